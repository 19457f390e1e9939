"""`statewalk export`, read back with an XML parser, poppler, Graphviz and ImageMagick."""

import re
import struct
import unicodedata
import unittest
from xml.etree import ElementTree

import support
from support import EXAMPLES

SVG = "{http://www.w3.org/2000/svg}"
VIM = EXAMPLES / "vim.rl"
HELLO = r"hellohello\e"
CURRENT = "#1660d6"


class Picture:
    def __init__(self, path):
        self.root = ElementTree.parse(path).getroot()
        self.texts = ["".join(text.itertext()) for text in self.root.iter(SVG + "text")]

    def groups(self, kind):
        return [group for group in self.root.iter(SVG + "g") if group.get("class") == kind]

    def titles(self, kind, color=None):
        """Of the groups of a kind; with a colour, of those that have a shape in it."""
        return [
            group.find(SVG + "title").text
            for group in self.groups(kind)
            if color is None or any(color in (it.get("fill"), it.get("stroke")) for it in group)
        ]


class ExportTest(support.TestCase):
    def draw(self, *arguments, **options):
        self.statewalk("export", *arguments, "-o", "out.svg", **options)
        return Picture(self.folder / "out.svg")

    def refuse(self, *arguments, **options):
        before = sorted(self.folder.iterdir())
        message = self.statewalk("export", *arguments, status=2, **options).stderr
        self.assertEqual(sorted(self.folder.iterdir()), before)
        return message

    def png_size(self, name):
        content = (self.folder / name).read_bytes()
        self.assertEqual(content[:8], b"\x89PNG\r\n\x1a\n")
        return struct.unpack(">II", content[16:24])


class Charts(ExportTest):
    @support.needs("ragel")
    def test_every_state_and_edge_of_ragels_chart_has_a_title(self):
        for name, host in (("http.rl", "-C"), ("visual.rl", "-R")):
            dot = support.run("ragel", host, "-V", EXAMPLES / name).stdout
            edges = re.findall(r"^\t(\d+) -> (\d+) ", dot, re.M)
            picture = self.draw(EXAMPLES / name)
            titled = [re.match(r"(\d+) → (\w+)", it).groups() for it in picture.titles("edge")]
            self.assertCountEqual([edge for edge in titled if edge[1] != "error"], edges)
            self.assertCountEqual(
                [re.search(r"\d+", title)[0] for title in picture.titles("state")],
                {state for edge in edges for state in edge},
            )

    def test_a_tables_large_class_keeps_the_form_it_was_written_in(self):
        self.write("t.csv", "src,dst,condition\nfirst,second,\\w\nsecond,first,[()]\n")
        self.assertLessEqual({"first", "second", r"\w", "'('..')'"}, set(self.draw("t.csv").texts))

    def test_a_large_machine_needs_around_or_whole(self):
        file = self.grammar("main := digit{1200};")
        message = self.refuse(file, "-o", "out.svg")
        for word in ("1000", "--view rules", "--view path", "--around", "--whole", "chart-states"):
            self.assertIn(word, message)
        self.assertEqual(len(self.draw(file, "--whole").groups("state")), 1201)
        near = self.draw(file, "--around", "600", "--no-fold").titles("state")
        self.assertLessEqual({"State 599", "State 600", "State 601"}, set(near))
        self.assertLess(len(near), 100)

    def test_coverage_dots_what_no_case_takes(self):
        file = self.grammar("main := 'ab' | 'cd';")
        self.write("test.cases", "[one]\ninput=ab\nverdict=accepted\n")
        picture = self.draw(file, "--coverage", "test.cases")
        dotted = [
            group.find(SVG + "title").text[-3:]
            for group in picture.groups("edge")
            if any(shape.get("stroke-dasharray") for shape in group)
        ]
        self.assertCountEqual(dotted, ["'c'", "'d'"])
        self.assertIn("States covered: 3 of 4. Transitions: 2 of 4.", picture.texts[-1])

    def test_a_folder_of_samples_covers_as_cases_do(self):
        file = self.grammar("main := 'ab' | 'cd' | 'ef';")
        (self.folder / "samples/rejected").mkdir(parents=True)
        self.write("samples/one.txt", "ab")
        self.write("samples/rejected/half.txt", "cx")
        picture = self.draw(file, "--coverage", "samples")
        self.assertIn("States covered: 4 of 5. Transitions: 3 of 6.", picture.texts[-1])

    def test_numbers_are_the_same_in_german(self):
        self.draw(VIM)
        plain = (self.folder / "out.svg").read_text()
        self.draw(VIM, env=support.german() | {"LANGUAGE": "en"})
        german = (self.folder / "out.svg").read_text()
        self.assertEqual(german, plain)


class Jumps(ExportTest):
    def draw_jumps(self, action, around=""):
        """`other` is state 2, and the edge with the action ends in state 3."""
        self.write("m.rl", around + "%%{ machine m; other := 'b'; main := 'a' @{ " + action
                   + " }; }%%\nvoid f (char *p, char *pe) { int cs;\n%% write exec;\n}\n")
        return self.draw("m.rl", "--host", "c").titles("jump")

    def test_host_code_that_sets_the_state_is_drawn_as_fnext_is(self):
        self.write("util.h", "#define GO(state) do { cs = (state); } while (0)\n"
                   "static void enter (int *at, int state) { *at = state; }\n")
        jumps = ["3 → 2 (other): fnext"]
        self.assertEqual(self.draw_jumps("fnext other;"), jumps)
        for action in "cs = fentry(other);", "GO(m_en_other);", "if (x) enter(&cs, m_en_other);":
            with self.subTest(action):
                self.assertEqual(self.draw_jumps(action, '#include "util.h"\n'), jumps)

    def test_host_code_that_only_reads_the_state_is_no_jump(self):
        self.assertEqual(self.draw_jumps('log(cs, "cs = 2"); { int cs; cs = 2; }'), [])


class Runs(ExportTest):
    def test_the_walk_through_has_a_picture_for_each_position(self):
        self.statewalk("export", VIM, "--input", HELLO, "--step", "all", "-o", "walk.svg")
        self.assertEqual(len(list(self.folder.iterdir())), 12)
        pictures = [Picture(self.folder / f"walk-{n:02}.svg") for n in range(12)]
        for p, cs in enumerate([2] * 5 + [1] * 6 + [2]):
            self.assertIn(f"p = {p}   cs = {cs}", "\n".join(pictures[p].texts))
            self.assertRegex(*pictures[p].titles("state", CURRENT), f"^State {cs}")
            self.assertEqual("Accepted" in pictures[p].texts, p == 11)
        self.assertEqual(pictures[11].titles("edge", CURRENT), ["1 → 3: ESC / return\nescape: ESC"])
        self.assertEqual(pictures[11].titles("jump", CURRENT), ["3 → 2 (normal_mode): fret"])
        self.assertEqual(len({picture.root.get("viewBox") for picture in pictures}), 1)

    def test_a_rejection_says_what_was_expected(self):
        picture = self.draw(self.grammar("main := 'a' digit;"), "--input", "ax")
        self.assertIn("Rejected", picture.texts)
        self.assertEqual(picture.texts[-1], "In main: expected digit, found 'x' (state 2).")
        self.assertEqual(picture.titles("state", CURRENT), [])

    def test_a_run_that_stops_at_a_choice_is_drawn_and_undecided(self):
        file = self.grammar("action ok { n < 3 } main := 'a' ('b' when ok);")
        self.assertIn("Undecided", self.draw(file, "--input", "ab", status=3).texts)
        self.assertIn("Accepted", self.draw(file, "--input", "ab", "--assume", "ok=yes").texts)

    def test_the_tape_shows_characters_over_their_bytes(self):
        file = self.grammar("main := any*;")
        texts = set(self.draw(file, "--input", r"a€\xff\n").texts)
        self.assertLessEqual({"a", "€", "E2", "82", "AC", "FF", r"\n"}, texts)
        self.assertNotIn("61", texts)
        self.assertLessEqual({"a", "61"}, set(self.draw(file, "--input", "a", "--hex").texts))

    def test_the_tape_names_rules_tokens_and_marks(self):
        file = self.grammar("word = alpha+ >{ start = p; }; main := |* word; digit+; ' '; *|;")
        texts = self.draw(file, "--input", "hello 12345 ").texts
        self.assertEqual(texts.count("word"), 1)  # the token and its rule share a box
        self.assertLessEqual({"digit+", "start"}, set(texts))

    def test_the_tape_of_a_long_input_shows_the_cursors_stretch(self):
        self.write("input", "a" * 200000 + "b")
        picture = self.draw(self.grammar("main := 'a'*;"), "--input-file", "input")
        self.assertLessEqual({"200000", "b"}, set(picture.texts))
        self.assertLess(len(picture.texts), 200)


class Tape(ExportTest):
    def test_a_long_position_stays_over_the_tape(self):
        self.write("input", "a" * 1234567)
        picture = self.draw(self.grammar("main := any*;"), "--input-file", "input")
        badge = next(it for it in picture.root.iter(SVG + "text") if it.text == "1234567")
        right = float(badge.get("x")) + float(badge.get("textLength"))
        self.assertLess(right, float(picture.root.get("width")) - 24)  # the margin


class Formats(ExportTest):
    @support.needs("pdftotext")
    def test_a_pdf_has_a_page_of_real_text_for_each_position(self):
        self.statewalk("export", VIM, "--input", "hi", "--step", "all", "-o", "walk.PDF")
        pages = support.run("pdftotext", self.folder / "walk.PDF", "-").stdout.split("\f")[:-1]
        self.assertEqual([re.search(r"p *= *(\d)", page)[1] for page in pages], ["0", "1", "2"])

    @support.needs("pdftoppm", "pdftotext", "convert")
    def test_a_pdf_shows_what_a_png_does(self):
        for word in ("é", "Ж"):  # the second needs Pango
            self.write("t.csv", f"src,dst,condition,callback\nstart,{word},a,go\n{word},start,b,\n")
            for name in ("out.pdf", "out.png"):
                self.statewalk("export", "t.csv", "--input", "ac", "--scale", "3", "-o", name)
            render = ("pdftoppm", "-r", "288", "-png", "-singlefile", "out.pdf", "page")
            self.assertEqual(support.run(*render, cwd=self.folder).stderr, "")
            self.assertIn(word, support.run("pdftotext", self.folder / "out.pdf", "-").stdout)
            # The blur hides that each rounds glyphs to pixels in its own way.
            far_apart = support.run(
                "convert", "out.png", "page.png", "-blur", "0x4", "-compose", "difference",
                "-composite", "-format", "%[fx:maxima]", "info:", cwd=self.folder)
            self.assertLess(float(far_apart.stdout), 0.2)

    @support.needs("pdfinfo")
    def test_a_pdf_has_no_date_so_that_it_changes_only_with_the_chart(self):
        self.statewalk("export", VIM, "-o", "out.pdf")
        facts = support.run("pdfinfo", self.folder / "out.pdf").stdout
        self.assertRegex(facts, r"Title: +vim")
        self.assertNotIn("Date", facts)

    def test_a_full_disk_is_reported_in_every_format(self):
        for name in "out.png", "out.pdf", "out.svg", "out.dot":
            (self.folder / name).symlink_to("/dev/full")
            self.assertIn("No space left", self.refuse(VIM, "-o", name))

    @support.needs("pdftotext")
    def test_a_machine_with_no_states_has_a_pdf(self):
        self.statewalk("export", self.grammar("main := any - any;"), "-o", "out.pdf")
        self.assertEqual(support.run("pdftotext", self.folder / "out.pdf", "-").stderr, "")

    @support.needs("convert")
    def test_a_png_has_the_current_state_where_the_svg_has_it(self):
        arguments = (VIM, "--input", "hi", "--step", "2")
        circles = self.draw(*arguments).root.iter(SVG + "circle")
        circle = next(it for it in circles if it.get("fill") == CURRENT)
        x, y = (3 * round(float(circle.get(name))) for name in ("cx", "cy"))
        self.statewalk("export", *arguments, "--scale", "3", "-o", "out.png")
        pixels = f"%[hex:p{{{x - 33},{y}}}] %[hex:p{{1,1}}]"
        colors = support.run("convert", self.folder / "out.png", "-format", pixels, "info:").stdout
        self.assertEqual(colors.lower(), f"{CURRENT[1:]} ffffff")

    def test_a_png_may_be_wider_than_cairos_surfaces(self):
        file = self.grammar("main := (digit{12})*;")
        self.statewalk("export", file, "--scale", "20", "-o", "out.png")
        self.assertGreater(self.png_size("out.png")[0], 32767)

    @support.needs("dot")
    def test_dot_has_every_edge_of_a_folded_word(self):
        self.statewalk("export", self.grammar(f"main := '{'ab' * 15}';"), "-o", "out.dot")
        plain = support.run("dot", "-Tplain", self.folder / "out.dot").stdout
        edges = re.findall(r"^edge (\d+) (\d+) ", plain, re.M)
        self.assertCountEqual(edges, [(str(n), str(n + 1)) for n in range(1, 31)])

    @support.needs("dot")
    def test_text_stays_text(self):
        names = ['<b>&amp;"', r"\N\\%s", "]]>*/日本"]
        quoted = ['"' + name.replace('"', '""') + '"' for name in names]
        self.write("t.csv", "src,dst,event,callback\n{},{},go,{}\n".format(*quoted))
        self.statewalk("export", "t.csv", "-o", "out.dot")
        support.run("dot", "-Tsvg", "-o", "dot.svg", "out.dot", cwd=self.folder)
        for picture in (self.draw("t.csv"), Picture(self.folder / "dot.svg")):
            for name in names:
                self.assertIn(name, "\n".join(picture.texts))

    def test_an_arrow_keeps_its_direction_between_names_that_read_from_the_right(self):
        self.write("t.csv", "src,dst,event\nאב,גד,go\n")
        self.assertIn("\u200eאב\u200e → \u200eגד\u200e: go",
                      self.draw("t.csv", "--input", "go").texts)

    def test_keys_that_read_from_the_right_keep_their_order(self):
        """A left-to-right character must part any two, or a viewer shows the second first."""
        for rows in ("condition\na,b,[א-ת]", "condition\na,b,[א-גה-זט-כמ-סק-ת]",
                     "condition\na,b,[اي]", "event\na,b,אב\na,b,גד"):
            with self.subTest(rows):
                self.write("t.csv", f"src,dst,{rows}\nb,a,x\n")
                arguments = ("t.csv", "--input=x", "--unmatched=reject")
                self.statewalk("export", *arguments, "-o", "out.dot")
                lines = self.draw(*arguments).texts
                lines += (self.folder / "out.dot").read_text().split("\n")
                classes = [" ".join(map(unicodedata.bidirectional, line)) for line in lines]
                lists = [line for line in classes if len(re.findall(r"\b(R|AL)\b", line)) > 1]
                self.assertGreaterEqual(len(lists), 3)  # a label, what was expected, and DOT
                for line in lists:
                    self.assertNotRegex(line, r"\b(R|AL)( (ON|ES|CS|WS))+ (R|AL)\b")

    @support.needs("dot")
    def test_graphviz_reads_a_label_of_many_combining_marks(self):
        name = "e" + "\u0301" * 20000
        self.write("t.csv", f"src,dst,event,callback\na,{name},{name},{name}\n")
        self.statewalk("export", "t.csv", "-o", "out.dot")
        result = support.run("dot", "-Tcanon", "out.dot", cwd=self.folder)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_bytes_that_are_not_text_become_escapes(self):
        self.write("t.rl", b'%%{ machine t; main := 0 @{ f("\x1b\xff\xef\xbf\xbf"); }; }%%\n')
        picture = self.draw("t.rl", "--input", r"\0")
        self.assertRegex(picture.titles("edge")[0], r"NUL / \{f\(\"\\(e|x1b)\\xff")
        for name in ("out.png", "out.pdf"):
            self.statewalk("export", "t.rl", "--input", r"\0\xff", "-o", name)


class Refusals(ExportTest):
    def test_wrong_usage_names_its_cause(self):
        for arguments, words in (
            ((), "-o"),
            (("-o", "out.jpg"), ".png, .svg, .pdf or .dot"),
            (("-o", "out.svg", "--step", "1"), "--input"),
            (("-o", "out.svg", "--input", "h", "--step", "x"), "“x”"),
            (("-o", "out.svg", "--input", "h", "--step", "2"), "ends at position 1"),
            (("-o", "out.svg", "--around", "99"), "“99”"),
            (("-o", "out.png", "--scale", "nan"), "--scale"),
            (("-o", "missing/out.svg"), "missing/out.svg"),
        ):
            self.assertIn(words, self.refuse(VIM, *arguments))

    def test_limits_say_how_to_raise_them(self):
        file = self.grammar("main := digit{300} any*;")
        for scale, words in ("12", "picture-size="), ("32", "cannot be raised"):
            self.assertIn(words, self.refuse(file, "--no-fold", "--scale", scale, "-o", "out.png"))
        arguments = ("--input", "1" * 6000, "--step", "all", "-o", "out.png")
        self.assertIn("pictures=", self.refuse(file, *arguments))

    def test_the_limit_that_a_refusal_suggests_is_enough(self):
        arguments = (self.grammar("main := digit{30};"), "--scale", "1", "-o", "out.png")
        for limit in ("chart-states=3", "picture-size=1000", "source-size=5"):
            message = self.refuse(*arguments, env={"STATEWALK_LIMITS": limit})
            raised = re.search(r"STATEWALK_LIMITS=([\w-]+=\d+)", message)[1]
            self.statewalk("export", *arguments, env={"STATEWALK_LIMITS": raised})

    def test_a_whole_chart_must_fit_in_memory(self):
        arguments = (self.grammar("main := digit{2000};"), "--whole", "-o", "out.svg")
        message = self.refuse(*arguments, env={"STATEWALK_LIMITS": "memory=4M"})
        raised = re.search(r"STATEWALK_LIMITS=(memory=\d+)", message)[1]
        self.statewalk("export", *arguments, env={"STATEWALK_LIMITS": raised})

    def test_no_numbered_picture_replaces_the_input(self):
        self.write("out-1.svg", "hh")
        self.refuse(VIM, "--input-file", "out-1.svg", "--step", "all", "-o", "out.svg")
        self.assertEqual((self.folder / "out-1.svg").read_text(), "hh")

    def test_a_failed_write_keeps_the_old_picture(self):
        self.write("out.svg", "old")
        script = 'trap "" XFSZ; ulimit -f 1; exec "$0" export "$1" -o out.svg'
        result = support.run("sh", "-c", script, support.STATEWALK, VIM, cwd=self.folder)
        self.assertEqual(result.returncode, 2)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["old"])


if __name__ == "__main__":
    unittest.main()
