"""What a cases file holds about host code, and that one from 0.2.0 keeps its results."""

import unittest
from pathlib import Path

import support

STORED = Path(__file__).resolve().parent / "stored"
CHECKED = """action check { if (limit < 2 || is_bad[fc]) fgoto *0; }
action sep { if (fc != separator) fgoto *0; }
main := 'a' @check | [,;] @sep | 'q' @{ exit(1); } | 'm' @{ if (odd) abort(); }
      | 'u' @{ ADVANCE(); };"""


class Stored(support.TestCase):
    def report(self, *arguments, status=0):
        output = self.statewalk("test", "--json", *arguments, status=status).stdout
        return support.json_lines(output)[:-1]

    def run_case(self, lines, *options, status=0):
        self.write("test.rl", '#include "missing.h"\n%%{ machine test;\n' + CHECKED + "\n}%%\n")
        self.write("test.cases", "[case]\n" + lines)
        return self.report("test.rl", *options, status=status)[0]

    def test_cases_from_0_2_0_pass(self):
        cases = self.report(STORED / "choices.rl")
        self.assertGreater(len(cases), 40)

    def test_a_case_sets_values_and_assumes_that_checks_pass(self):
        self.run_case("input=a\nverdict=accepted\n", status=3)
        self.run_case("input=a\nset=limit=1\nverdict=rejected\n")
        self.run_case("input=a\nassume-ok=true\nverdict=accepted\n")
        self.run_case("input=a\nassume-ok=true\nset=limit=1\nverdict=rejected\n")
        self.run_case("input=;\nset=separator=';'; limit=1\nverdict=accepted\n")

    def test_the_options_hold_where_a_case_does_not_say(self):
        self.run_case("input=a\nverdict=accepted\n", "--assume-ok")
        self.run_case("input=a\nverdict=rejected\n", "--set", "limit=1")
        self.run_case("input=a\nset=limit=1\nverdict=rejected\n", "--set", "limit=5")
        self.statewalk("export", "test.rl", "-o", "out.dot", "--coverage", "test.cases",
                       "--set", "limit=1", "--assume-ok")

    def test_a_value_that_the_code_lacks_is_an_error(self):
        result = self.run_case("input=a\nset=limt=1\nverdict=accepted\n", status=2)
        self.assertIn("limt", result["message"])

    def test_an_abort_and_a_possible_one_are_reported(self):
        self.assertEqual(self.run_case("input=q\nverdict=rejected\n")["stop"], "abort")
        self.assertTrue(
            self.run_case("input=q\nassume=host.abort=no\nverdict=accepted\n")["overridden"])
        self.assertEqual(self.run_case("input=m\nverdict=accepted\n")["unless"][0]["p"], 0)
        self.assertRegex(self.statewalk("test", "test.rl").stdout, "May abort: +1 case; “case”")

    def test_a_case_passes_if_unread_code_need_only_have_no_effect(self):
        self.assertEqual(self.run_case("input=u\nverdict=accepted\n")["unread"], "ADVANCE()")
        self.assertIn("if ADVANCE() has no effect", self.statewalk("test", "test.rl").stdout)
        self.run_case("input=u\nverdict=undecided\n")
        self.run_case("input=u\nverdict=rejected\n", status=3)


if __name__ == "__main__":
    unittest.main()
