"""`statewalk export --view`: the rules, the map of a lexer's modes, and the path of a run."""

import unittest

import support
from support import EXAMPLES
from test_export import CURRENT, SVG, ExportTest, Picture

WORDS = "key = 'k'; word = key ('first' | 'second' | 'fourth'); main := '<' word '>' | 'unvisited';"
LEXER = """
    string := |* '"' => { fret; }; 'x'; *|;
    tag := |* '"' => { fcall string; }; '>' => { fret; }; 'y'; *|;
    main := |* '<' => { fcall tag; }; 'z'; *|;
"""


def chain(depth):
    """Rules inside each other, deeper than a first picture opens."""
    rules = [f"r{n} = 'open{n}' r{n + 1} 'close{n}' 'and_more';" for n in range(depth)]
    return f"r{depth} = 'end';" + "".join(reversed(rules)) + "main := r0;"


def many_modes(count):
    """m0 calls m1 and so on. The source has the last first, and all lists fit no screen."""
    filler = "".join(f"'word{n}' digit+;" for n in range(9))
    modes = [f"m{n} := |* '(' => {{ fcall m{n + 1}; }}; {filler} *|;" for n in range(count)]
    last = f"m{count} := |* ')' => {{ fret; }}; *|;"
    return last + "".join(reversed(modes)) + f"main := |* '(' => {{ fcall m0; }}; {filler} *|;"


def names(picture, kind, color=None):
    """What each group says first; with a colour, of those that are filled with it."""
    return [
        group.find(SVG + "text").text
        for group in picture.groups(kind)
        if color is None or group.find(SVG + "rect").get("fill") == color
    ]


def places(picture):
    boxes = [it for kind in ("frame", "rule", "pill", "mode") for it in picture.groups(kind)]
    texts = [box.find(SVG + "text") for box in boxes]
    return [(text.text, text.get("x"), text.get("y")) for text in texts]


class ViewTest(ExportTest):
    def rules(self, statements, *arguments):
        return self.draw(self.grammar(statements), "--view", "rules", *arguments)


class Rules(ViewTest):
    def test_states_are_the_default(self):
        file = self.grammar(WORDS)
        self.assertEqual(self.draw(file).texts, self.draw(file, "--view", "states").texts)
        self.assertEqual(self.draw(file).groups("frame"), [])

    def test_a_machine_too_large_for_states_has_rules(self):
        picture = self.rules("main := 'id' digit{1200};")
        self.assertEqual(names(picture, "frame"), ["main"])
        self.assertLess(int(picture.root.get("width")), 500)

    def test_open_shows_a_rule_and_those_around_it(self):
        self.assertNotIn("r6", names(self.rules(chain(8)), "frame"))
        opened = names(self.rules(chain(8), "--open", "r6"), "frame")
        self.assertEqual(opened, ["main"] + [f"r{n}" for n in range(7)])

    def test_both_readings_are_lit(self):
        picture = self.rules(WORDS, "--input", "<kfirst>", "--step", "3")
        self.assertEqual(names(picture, "pill", CURRENT), ["'first'", "'fourth'"])
        picture = self.rules(WORDS, "--input", "<kfirst>", "--step", "4")
        self.assertEqual(names(picture, "pill", CURRENT), ["'first'"])

    def test_no_box_moves_in_a_walk_through(self):
        text = "".join(f"open{n}" for n in range(6))
        file = self.grammar(chain(8))
        self.statewalk(
            "export", file, "--view", "rules", "--input", text, "--step", "all", "-o", "w.svg"
        )
        pictures = [Picture(path) for path in sorted(self.folder.glob("w-*.svg"))]
        self.assertEqual(len(pictures), len(text) + 1)
        for position, picture in enumerate(pictures[1:]):
            self.assertEqual(places(picture), places(pictures[0]))
            self.assertEqual(names(picture, "pill", CURRENT), [f"'open{position // 5}'"])

    def test_every_view_rejects_in_the_grammars_words(self):
        for view in ("states", "rules", "path"):
            picture = self.draw(self.grammar(WORDS), "--view", view, "--input", "<kf!")
            self.assertIn("In word: expected 'i' or 'o', found '!'", " ".join(picture.texts))

    @support.needs("pdftotext")
    def test_every_format_has_the_rules(self):
        arguments = ("export", self.grammar(WORDS), "--view", "rules")
        svg = self.rules(WORDS).root
        self.statewalk(*arguments, "--scale", "1", "-o", "out.png")
        self.assertEqual(self.png_size("out.png"), (int(svg.get("width")), int(svg.get("height"))))
        self.statewalk(*arguments, "--input", "<k", "--step", "all", "-o", "out.pdf")
        pages = support.run("pdftotext", self.folder / "out.pdf", "-").stdout.split("\f")[:-1]
        self.assertEqual(["'fourth'" in page for page in pages], [True] * 3)


class Modes(ViewTest):
    def test_a_small_lexer_has_its_lists_in_the_map(self):
        picture = self.rules(LEXER)
        self.assertCountEqual(names(picture, "frame"), ["main", "tag", "string"])
        self.assertEqual(picture.groups("mode"), [])
        jumps = [title.split("\n")[0] for title in picture.titles("jump")]
        self.assertCountEqual(jumps, ["main calls tag", "tag calls string"])

    def test_a_large_lexer_opens_the_modes_nearest_its_start_within_a_screen(self):
        picture = self.rules(many_modes(7))
        opened = names(picture, "frame")
        self.assertEqual(len(picture.groups("mode")), 9)
        self.assertIn(len(opened), range(2, 9))
        self.assertEqual(opened, ["main"] + [f"m{n}" for n in range(len(opened) - 1)])
        self.assertLessEqual(int(picture.root.get("width")), 1600)
        self.assertLessEqual(int(picture.root.get("height")), 900)

    def test_the_runs_mode_is_lit_and_open_and_its_callers_wait(self):
        picture = self.rules(many_modes(7), "--input", "(" * 7 + "word", "--step", "9")
        waiting = [
            group.find(SVG + "text").text
            for group in picture.groups("mode")
            if group.find(SVG + "rect").get("stroke-dasharray")
        ]
        self.assertEqual(names(picture, "mode", CURRENT), ["m6"])
        self.assertIn("m6", names(picture, "frame"))
        self.assertCountEqual(waiting, ["main"] + [f"m{n}" for n in range(6)])

    def test_a_mode_opened_by_name_stays_open_during_a_run(self):
        picture = self.rules(many_modes(7), "--open", "m7", "--input", "(" * 7 + "w")
        self.assertLessEqual({"m6", "m7"}, set(names(picture, "frame")))


class Paths(ViewTest):
    def test_a_path_leaves_out_what_the_run_did_not_reach(self):
        for view, has_it in (("states", True), ("path", False)):
            self.statewalk(
                "export", self.grammar(WORDS), "--view", view, "--input", "<kf", "-o", "out.dot"
            )
            self.assertEqual("'v'" in (self.folder / "out.dot").read_text(), has_it)


class Refusals(ViewTest):
    def test_a_bad_combination_names_its_cause(self):
        file = self.grammar("spare = 's';" + WORDS)
        for options, cause in (
            ("--view rule", "states, rules or path"),
            ("--open word", "--open needs --view rules"),
            ("--view path", "needs an input"),
            ("--view path --input k --whole", "--whole has no meaning"),
            ("--view rules --around 1", "--around has no meaning"),
            ("--view rules --no-fold", "--no-fold has no meaning"),
            ("--view rules --bookkeeping", "--bookkeeping has no meaning"),
            ("--view rules --open wrod", "did you mean “word”?"),
            ("--view rules --open spare", "--entry spare"),
            ("--view rules --open digit", "built in"),
        ):
            with self.subTest(options):
                self.assertIn(cause, self.refuse(file, *options.split(), "-o", "out.svg"))
        self.assertIn("DOT", self.refuse(file, "--view", "rules", "-o", "out.dot"))

    def test_a_table_has_no_rules(self):
        message = self.refuse(EXAMPLES / "day.csv", "--view", "rules", "-o", "out.svg")
        self.assertIn("a table has no rules", message)


if __name__ == "__main__":
    unittest.main()
