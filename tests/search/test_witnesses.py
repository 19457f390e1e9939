"""Every witness replays with `trace` to what it claims, whatever the host code knows."""

import unittest

import support

# The code decides the first test, leaves the second open, aborts, and calls what cannot be read.
HOST = """action zero { n = 0; }
action known { if (n == 0) fgoto rest; }
action open { if (odd) fgoto rest; }
action quit { exit(1); }
action unread { ADVANCE(); }
rest := 'r' 's';
main := 'k' @zero 'k' @known 'w' | 'o' @open 'x' | 'q' @quit 'y' | 'u' @unread 'z';"""


class Witnesses(support.TestCase):
    def grammar(self, statements, name="test.rl"):
        self.write(name, '#include "missing.h"\n%%{ machine test;\n' + statements + "\n}%%\n")

    def lines(self, command, *arguments):
        return support.json_lines(self.statewalk(command, "--json", *arguments, status=None).stdout)

    def replay(self, file, text, answers):
        options = [word for answer in answers for word in ("--assume", answer)]
        *steps, result = self.lines("trace", file, "--input", text, *options)
        self.assertNotEqual(result["verdict"], "undecided")
        return steps, result

    def test_each_gap_replays_with_only_the_answers_that_it_needs(self):
        self.grammar(HOST)
        self.write("test.cases", "[empty]\ninput=\nverdict=incomplete\n")
        needs = {}
        for gap in self.lines("test", "test.rl")[-1]["missed"]:
            steps, result = self.replay("test.rl", gap["input"], gap.get("assume", []))
            self.assertEqual(result.get("overridden"), gap.get("overridden"))
            if gap["kind"] == "transition":
                self.assertIn((gap["cs"], gap["target"]), [(s["cs"], s["target"]) for s in steps])
                needs[gap["input"]] = gap.get("assume"), "overridden" in gap
        self.assertEqual(needs["kk"], (None, False))
        self.assertEqual(needs["q"], (None, False))
        self.assertEqual(needs["ox"], (["open=no"], False))
        self.assertEqual(needs["uz"], (["ADVANCE()=no"], False))
        self.assertEqual(needs["kkw"], (["known=no"], True))
        self.assertNotIn("qy", needs)
        self.assertRegex(self.statewalk("test", "test.rl").stdout, "'kkw'.*overrides the host code")

    def test_suggested_cases_pass_and_override_only_for_what_the_code_bars(self):
        self.grammar(HOST)
        self.write("test.cases", self.statewalk("test", "test.rl", "--suggest").stdout)
        self.statewalk("test", "test.rl", "--min-coverage", "100")
        cases = self.lines("test", "test.rl", "--suggest")
        self.assertEqual({case["input"] for case in cases if "overridden" in case}, {"kkw"})

    def test_a_longer_input_is_preferred_to_an_override(self):
        self.grammar("action zero { n = 0; } action count { n++; } action full { n == 3 }\n"
                     "main := '<' @zero ('a' @count)* ('>' when full);")
        self.write("test.cases", "[empty]\ninput=\nverdict=incomplete\n")
        gaps = self.lines("test", "test.rl")[-1]["missed"]
        self.assertEqual([gap["input"] for gap in gaps if gap["kind"] == "transition"],
                         ["<", "<a", "<aaa>"])
        cases = self.lines("test", "test.rl", "--suggest")
        self.assertEqual([each for each in gaps + cases if "assume" in each], [])
        self.assertEqual((cases[0]["input"], cases[0]["verdict"]), ("<aaa>", "accepted"))

    def test_suggestions_accept_where_an_action_sets_the_final_state_and_leaves(self):
        self.grammar("main := 'a' 'b' @{ cs = test_first_final; goto done; } 'c';")
        cases = self.lines("test", "test.rl", "--suggest")
        self.assertIn(("ab", "accepted"), [(case["input"], case["verdict"]) for case in cases])

    def test_a_loop_behind_unread_code_is_shown_with_that_answer(self):
        self.grammar("main := 'a' @{ ADVANCE(); } ('b' @{ fhold; })*;")
        finding, = [each for each in self.lines("check", "test.rl") if "loop" in each["kind"]]
        self.assertEqual((finding["severity"], finding["assume"]), ("warning", ["ADVANCE()=no"]))
        result = self.replay("test.rl", finding["witness"], finding["assume"])[1]
        self.assertEqual(result["stop"], "cycle")

    def test_a_loop_that_the_code_decides_is_an_error_with_no_answer(self):
        self.grammar("main := 'a' @{ n = 1; } ('b' @{ if (n) fhold; })*;")
        finding, = [each for each in self.lines("check", "test.rl") if "loop" in each["kind"]]
        self.assertEqual((finding["severity"], finding.get("assume")), ("error", None))

    def test_an_overlap_is_shown_past_an_abort_and_says_so(self):
        self.grammar("action one { a++; } action two { b++; }\n"
                     "main := 'a' @{ abort(); } ('b' 'c' @one | 'b' [cd] @two);")
        finding = self.lines("check", "test.rl")[0]
        self.assertEqual((finding["assume"], finding["overridden"]), (["host.abort=no"], True))
        steps = self.replay("test.rl", finding["witness"], finding["assume"])[0]
        self.assertEqual(steps[-1]["actions"], ["one", "two"])

    def differ(self, rules):
        for name, last in ("a.rl", "'y'"), ("b.rl", "'z'"):
            self.grammar(rules.replace("LAST", last), name)
        diff, = self.lines("diff", "a.rl", "b.rl")
        for file, side in ("a.rl", "first"), ("b.rl", "second"):
            result = self.replay(file, diff["witness"], diff.get(side + "_assume", []))[1]
            self.assertEqual(result["verdict"], diff[side])
        return diff

    def test_a_difference_behind_unread_code_replays(self):
        diff = self.differ("main := 'a' @{ ADVANCE(); } LAST;")
        self.assertEqual(diff["first_assume"], ["ADVANCE()=no"])

    def test_a_difference_drops_the_answers_that_the_code_gives(self):
        diff = self.differ("main := 'a' @{ n = 1; } 'b' @{ if (n > 1) fgoto *0; } LAST;")
        self.assertNotIn("first_assume", diff)

    def test_a_difference_that_needs_no_override_is_preferred(self):
        rules = "action on { n = 1; } action test { if (n) fgoto *0; }\n"
        self.assertTrue(self.differ(rules + "main := 'a' @on 'b' @test LAST;")["overridden"])
        diff = self.differ(rules + "main := 'a' @on 'b' @test LAST | 'long' LAST LAST;")
        self.assertEqual((diff["witness"][:4], diff.get("overridden")), ("long", None))


if __name__ == "__main__":
    unittest.main()
