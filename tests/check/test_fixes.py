"""The edits that `statewalk check` proves, and `check --fix`."""

import itertools
import re
import types
import unittest

import readings
import support
from support import EXAMPLES, ROOT

MISTAKES = ROOT / "tests" / "check" / "mistakes"
WORDS = "action word { n++; }\nmain := (lower+ %word ' '*)* '\\n';"
SAME = "accepts the same input"

# A grammar's statements; what its best edit replaces, and by what; and how its effect begins.
REWRITES = [
    ("n = digit; s = ' '*; main := n? . s . n? 'x';", "n? . s", "(n? . (s - zlen))?",
     "no longer accepts “11x”"),
    ("w = lower+; main := w ' '* w;", "' '*", "' '+", "no longer accepts “aa”"),
    (WORDS, ")*", ")**", SAME + "; runs other actions on “aa\\n”"),
    (WORDS.replace(")*", ")+"), "(lower+ %word ' '*)+", "((lower+ %word ' '*)** - zlen)", SAME),
    ("main := (lower+ %{ i(); } | 'if' %{ k(); }) ';';", "lower+", "(lower+ - 'if')",
     SAME + "; runs other actions on “if;”"),
    ("main := 'a'+ ${ a(); } . # .\n ('a' | 'b')* ${ b(); } ';';", ". # .", "<: # .", SAME),
    ("main := (lower+ (' ' lower+)*) %{ e(); } ' '* '=';", " %{ e(); } ' '* '='",
     " ' '* '=' @{ e(); }", SAME + "; runs other actions"),
    ("main := |* 'a' %{ n++; }; 'ab' => { b(); }; *|;", "%{ n", "=> { n", SAME),
    ("main := '/*' any* '*/';", "any*", "any* :>>", "no longer accepts “/**/*/”"),
    ("main := '[' any* ']';", "any", "[^\\]]", "no longer accepts “[]]”"),
    ("main := '<' print* '>'+ '.';", "print", "(print - '>')", "no longer accepts “<>"),
    ("main := |* '//' any* => { c(); }; lower; *|;", "any", "[^\\n]", "no longer accepts “//\\n”"),
    ("main := any* '#' any{12};", "any*", "[^#]*", "no longer accepts “##"),
    ("main := |* 'go' => { a(); }; any+ => { b(); }; *|;", "any+", "any", SAME),
    ("main := |* lower+ => { a(); }; 'if' => { b(); }; *|;",
     "lower+ => { a(); }; 'if' => { b(); };", "'if' => { b(); }; lower+ => { a(); };",
     SAME + "; runs other actions on “if”"),
    ("main := |*\n\tlower+ => { a(); };\n\t'if' => { b(); }; # a word\n*|;",
     "\tlower+ => { a(); };\n\t'if' => { b(); }; # a word\n",
     "\t'if' => { b(); }; # a word\n\tlower+ => { a(); };\n", SAME),
    ("main := (lower | '%' @{ p--; })*;", " p--;", "", "now accepts “%”; changes host code"),
    ("x := 'b'; main := 'a' $~{ fnext x; } 'c';", "fnext", "fgoto", ""),
    ("main := ('a'* 'b'){,2};", "('a'* 'b'){,2}", "(('a'* 'b') ('a'* 'b')?)?",
     "no longer accepts “a”"),
    ("main := ('1'-'9') digit?;", "-", "..", "now accepts “2”"),
    ("main := 'x' (any - '\\r\\n')*;", "(any - '\\r\\n')*", "(any* -- '\\r\\n')",
     "no longer accepts “x\\r\\n”"),
    ("main := 'a' zlen @{ d(); } 'b';", "@", "%", SAME + "; runs other actions on “ab”"),
    ("action u { u(); }\n  a = 'a' 'b'; # old\n  b = a @u;\nmain := 'c';",
     "action u { u(); }\n  a = 'a' 'b'; # old\n  b = a @u;\n", "", SAME),
]


def apply(edit, text):
    for replacement in reversed(edit["replacements"]):
        text = (text[:replacement["start"]] + replacement["text"].encode()
                + text[replacement["end"]:])
    return text


class Case(support.TestCase):
    def findings(self, *arguments, **options):
        result = self.statewalk("check", "--json", *arguments, status=None, **options)
        self.assertLess(result.returncode, 2, result.stderr)
        return support.json_lines(result.stdout)

    def finding(self, statements):
        finding, = self.findings("--host=c", self.grammar(statements))
        return finding


class Edits(Case):
    def test_faulty_cut_ties_the_first_count_to_the_register(self):
        path = EXAMPLES / "faulty_cut.rl"
        finding, = self.findings(path)
        texts = [apply(edit, path.read_bytes()) for edit in finding["edits"]]
        self.assertIn(b"cut = (count? register)? count? 'x';", texts[0])
        self.assertRegex(finding["edits"][0]["effect"], "^no longer accepts “[1-9][1-9]x”$")
        for text in texts:
            self.statewalk("trace", self.write("cut.rl", text), "--input", "22x", status=1)
            self.statewalk("trace", "cut.rl", "--input", '2"a3x')

    def test_each_rewrite_keeps_the_layout_and_the_line_ends(self):
        for (statements, old, new, effect), end in itertools.product(REWRITES, ["\n", "\r\n"]):
            with self.subTest(statements, end=end):
                text = "\ufeff%%{ machine m;\n" + statements + "\n}%%"
                path = self.write("m.rl", text.replace("\n", end))
                finding, = self.findings("--host=c", path)
                self.assertEqual(apply(finding["edits"][0], path.read_bytes()).decode(),
                                 text.replace(old, new).replace("\n", end))
                self.assertTrue(finding["edits"][0]["effect"].startswith(effect), finding["edits"])

    @support.needs("ragel")
    def test_most_mistakes_get_an_edit_that_ragel_takes_and_that_leaves_no_warning(self):
        found = self.findings(*MISTAKES.glob("*.rl"))
        self.assertGreaterEqual(sum(bool(f["edits"]) for f in found), len(found) * 3 // 4)
        for finding in found:
            for edit in finding["edits"]:
                with self.subTest(finding["file"], edit=edit["title"]):
                    text = apply(edit, (MISTAKES / finding["file"]).read_bytes())
                    path = self.write("edited.rl", text)
                    host = "-Z" if text.startswith(b"package") else "-C"
                    self.assertEqual(support.run("ragel", host, path).returncode, 0)
                    self.assertEqual(self.findings(path), [])

    def test_an_edit_that_only_silences_or_loses_input_is_not_offered(self):
        self.assertEqual(self.finding("n = digit; main := n? 'a'? 'b'? n? 'x';")["edits"], [])

    def test_an_edit_that_brings_a_new_warning_is_not_offered(self):
        finding = self.finding("main := digit* ${ a(); } digit* ${ b(); } ';';")
        self.assertEqual(finding["edits"], [])

    def test_the_body_of_an_if_is_not_deleted(self):
        self.assertEqual(self.finding("main := ('%' @{ if (1) fhold; f(); })*;")["edits"], [])

    def test_advice_names_no_operator_that_was_not_proved(self):
        for finding in self.findings(*MISTAKES.glob("*.rl"), EXAMPLES / "faulty_cut.rl"):
            self.assertNotRegex(finding["fix"], r"<:|:>|\*\*")
        self.assertIn("`..`", self.finding("main := '1'-'9';")["fix"])
        self.assertIn("does not work", self.finding("main := '9'-'1';")["fix"])

    def test_other_actions_before_a_condition_are_not_called_the_same_input(self):
        finding, = self.findings(MISTAKES / "cond_before_reset.rl")
        self.assertNotIn(SAME, finding["edits"][0]["effect"])
        self.assertFalse(finding["edits"][0]["safe"])

    def test_a_plain_check_leaves_costly_edits_to_the_option(self):
        name = self.grammar(WORDS)
        tight = {"env": {"STATEWALK_LIMITS": "fix-steps=2000000"}}
        finding, = self.findings(name, **tight)
        self.assertEqual((finding["edits"], finding["edits_untried"]), ([], True))
        self.assertIn("--edits", self.statewalk("check", name, status=1, **tight).stderr)
        self.assertEqual(len(self.findings(name, "--edits", **tight)[0]["edits"]), 1)

    def test_the_preview_is_inert_and_short(self):
        name = self.grammar("main := '/*' any* '*/'; # \x1b[2J " + "é" * 500)
        shown = self.statewalk("check", "--host=c", name, status=1).stdout.partition("fix:")[2]
        self.assertIn("any* :>> '*/'; # \\e[2J éé", shown)
        self.assertNotIn("\x1b", shown)
        self.assertLess(len(shown), 600)


class Fix(Case):
    def assert_left(self, name, *others):
        before = {path: path.read_bytes() for path in self.folder.rglob("*.*")}
        result = self.statewalk("check", "--fix", name, *others, status=1)
        self.assertIn("effect:", result.stdout)
        self.assertEqual({path: path.read_bytes() for path in self.folder.rglob("*.*")}, before)

    def test_it_makes_the_safe_edits_and_lists_the_others(self):
        text = (b"\xef\xbb\xbf/* \xe9 */\r\n%%{ machine m;\r\n\tunused = 'uv';\r\n"
                b"\twords := (lower+ %{ n++; } ' '*)* '.';\r\n\tmain := '/*' any* '*/';\r\n}%%")
        path = self.write("real/m.rl", text)
        path.chmod(0o640)
        (self.folder / "link.rl").symlink_to(path)
        shown = self.statewalk("check", "--fix", "--host=c", "link.rl", status=1).stdout
        self.assertEqual(path.read_bytes(),
                         text.replace(b"\tunused = 'uv';\r\n", b"").replace(b")*", b")**"))
        self.assertEqual((shown.count("fixed:"), shown.count("fix:")), (2, 1))
        self.assertIn("link.rl:4:15: warning", shown)
        self.assertEqual(path.stat().st_mode & 0o777, 0o640)
        self.assertTrue((self.folder / "link.rl").is_symlink())
        self.assert_left("link.rl", "--host=c")

    def test_json_has_only_what_is_left(self):
        result = self.statewalk("check", "--fix", "--json", self.grammar(WORDS))
        self.assertEqual(result.stdout, "")
        self.assertIn("fixed:", result.stderr)

    def test_it_never_deletes_what_may_be_meant(self):
        self.assert_left(self.grammar("main := ('1'-'9') digit?;"))
        self.assert_left(self.write("t.csv", "src,dst,condition\na,b,\\w\na,a,x\nb,a,y\n"))

    def test_it_leaves_host_code(self):
        self.assert_left(self.write("m.rl", (MISTAKES / "break_at_eof.rl").read_bytes()))

    def test_it_leaves_text_that_others_share(self):
        self.grammar(WORDS, "words.rl")
        self.assert_left(self.grammar('include "words.rl";', "user.rl"))
        self.assert_left("words.rl")
        self.write("two.rl", "%%{ machine a; " + WORDS + " }%%\n%%{ machine b; include a; }%%\n")
        self.assert_left("two.rl")

    def test_it_leaves_a_whole_program_that_another_folder_includes(self):
        self.write("a/base.rl", "%%{ machine base; " + WORDS + " write data; }%%\n")
        self.write("b/user.rl", '%%{ machine user; include base "../a/base.rl"; write data; }%%\n')
        self.assert_left("a/base.rl")

    def test_it_does_not_write_to_a_pipe(self):
        text = "%%{ machine m; " + WORDS + " }%%"
        result = self.statewalk("check", "--fix", "/dev/stdin", stdin=text, status=2)
        self.assertNotIn("fixed:", result.stdout)


@support.needs("ragel")
class RandomGrammars(Case):
    def build(self, text):
        grammar = types.SimpleNamespace(main=None, text=lambda tagged: text.decode())
        return readings.Oracle(grammar, self.folder / "oracle.rl")

    def confirm(self, effect, old, new):
        inputs = ["".join(keys) for length in range(5)
                  for keys in itertools.product(readings.KEYS + "d", repeat=length)]
        for claim, witness in re.findall("(no longer|now) accepts (?:“(.*?)”|the empty)", effect):
            self.assertEqual([machine.run(witness) is None for machine in (old, new)],
                             [claim == "now", claim != "now"])
        for keys in inputs if effect.startswith(SAME) else []:
            runs = old.run(keys), new.run(keys)
            self.assertEqual(runs[0] is None, runs[1] is None, keys)
            if "actions" not in effect:
                self.assertEqual(*({e for e in run or [] if e[1]} for run in runs), keys)

    def test_ragel_bears_out_each_effect(self):
        paths = [self.write(f"{seed}.rl", readings.Grammar(seed).text().replace("{ }", "{ n++; }"))
                 for seed in support.seeds(80)]
        found = [f for f in self.findings("--all", "--host=c", *paths) if f.get("edits")]
        self.assertGreater(len(found), len(paths) // 5)
        for finding in found:
            text = (self.folder / finding["file"]).read_bytes()
            old = self.build(text)
            for edit in finding["edits"]:
                with self.subTest(edit["title"], grammar=text):
                    self.confirm(edit["effect"], old, self.build(apply(edit, text)))


if __name__ == "__main__":
    unittest.main()
