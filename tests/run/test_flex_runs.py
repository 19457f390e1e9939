"""What `trace` asks and says about a flex scanner, beyond its tokens."""

import json
import pathlib
import subprocess
import tempfile
import unittest

from support import STATEWALK

ASKING = """%x S
%%
a    { if (is_special ()) BEGIN (S); }
b    { if (lookup (yytext)) return WORD; return NAME; }
c    { yy_switch_to_buffer (other); }
<S>. ;
"""
RIVALS = """%x S
%%
if      ;
[a-z]+  ;
i       ;
"if ("  ;
^if.    ;
<S>.+   ;
"""


class FlexRuns(unittest.TestCase):
    def trace(self, scanner, text, *options, log=None):
        with tempfile.TemporaryDirectory() as folder:
            pathlib.Path(folder, "s.l").write_text(scanner)
            pathlib.Path(folder, "s.log").write_text(log or "")
            return subprocess.run(
                [STATEWALK, "trace", "s.l", "--input", text, *options,
                 *(["--log", "s.log"] if log else [])], cwd=folder, capture_output=True, text=True)

    def objects(self, *arguments, **more):
        lines = self.trace(*arguments, "--json", **more).stdout.splitlines()
        return [json.loads(line) for line in lines]

    def modes(self, *arguments, **more):
        steps = self.objects(*arguments, **more)
        return [token["mode"] for step in steps for token in step.get("tokens", [])]

    def test_a_test_is_asked_only_if_it_steers(self):
        self.assertIn("Is “is_special ()” true?", self.trace(ASKING, "ab").stdout)
        done = self.trace(ASKING, "bb")
        self.assertEqual(done.returncode, 0)
        self.assertIn("perhaps return WORD, perhaps return NAME", done.stdout)

    def test_the_tree_has_the_token_whose_action_asks(self):
        nodes = self.objects(ASKING, "ab", "--tree")
        self.assertEqual([(n["line"], n["end"]) for n in nodes if n.get("token")], [(3, 1)])
        self.assertEqual(nodes[-1]["verdict"], "undecided")

    def test_another_buffer_is_never_passed_over_in_silence(self):
        self.assertIn("turns to another input", self.trace(ASKING, "cb").stdout)
        self.assertEqual(len(self.modes(ASKING, "cb", "--assume", "*=yes")), 2)

    def test_the_debug_output_of_flex_answers(self):
        log = '--accepting rule at line 3 ("a")\n--accepting rule at line 6 ("b")\n'
        self.assertEqual(self.modes(ASKING, "ab", log=log), ["INITIAL", "S"])
        self.assertIn("s.log:2", self.trace(ASKING, "ac", log=log).stderr)

    def test_a_log_answers_where_the_prologue_may_return_again_and_again(self):
        log = '--accepting rule at line 6 ("a")\n--accepting rule at line 7 ("b")\n'
        for test in "is_pending ()", "!is_ready ()":
            scanner = (f"%x S\n%%\n%{{\nif ({test}) return 1;\n%}}\n"
                       "a { if (is_special ()) BEGIN (S); return 2; }\n<S>. ;\n")
            self.assertEqual(self.modes(scanner, "ab", log=log), ["INITIAL", "S"])

    def test_an_entry_starts_after_the_prologue(self):
        scanner = "%x S\n%%\n  BEGIN (S);\n<*>. return 1;\n"
        self.assertEqual(self.modes(scanner, "ab"), ["S", "S"])
        self.assertEqual(self.modes(scanner, "ab", "--entry", "INITIAL"), ["INITIAL", "S"])

    def test_why_gives_each_rival_its_length_and_reason(self):
        why = [line for line in self.objects(RIVALS, " if x", "--why") if "winner" in line][1]
        self.assertEqual(why["winner"], {"line": 3, "length": 2})
        self.assertEqual([(r["line"], r["length"], r["reason"]) for r in why["rivals"]],
                         [(4, 2, "later"), (6, 3, "failed"), (5, 1, "shorter"),
                          (None, 1, "shorter"), (7, 3, "mid-line"), (8, 4, "inactive")])


if __name__ == "__main__":
    unittest.main()
