"""`statewalk diff`."""

import unittest

import support
from support import EXAMPLES

ACTIONS = "action A {} action B {} action c { more } "
NESTED = """
action call { fcall inner; } action back { fret; } action A {}
inner := (%s)* ')' @back;
main := '(' @call;
"""


class Diff(support.TestCase):
    def diff(self, first, second, *options, status=1):
        files = self.grammar(first, "a.rl"), self.grammar(second, "b.rl")
        return self.diff_files(*files, "--host", "c", *options, status=status)

    def diff_files(self, *arguments, status=1):
        [result] = support.json_lines(
            self.statewalk("diff", "--json", *arguments, status=status).stdout
        )
        return result

    def assert_equal_machines(self, first, second, *options):
        self.assertEqual(self.diff(first, second, *options, status=0), {"equal": True})

    def test_the_faulty_cut_accepts_two_digits_and_x(self):
        self.assertEqual(
            self.diff_files(EXAMPLES / "faulty_cut.rl", EXAMPLES / "cut.rl"),
            {"equal": False, "differs": "verdict", "witness": "11x",
             "first": "accepted", "second": "rejected"},
        )

    def test_machines_whose_states_make_many_pairs_are_still_proved_equal(self):
        # Rings of 3,000 and 3,001 states meet in nine million pairs, and both accept any input.
        names = [self.write(f"{size}.csv", "src,dst,condition\n" + "".join(
            f"s{n},s{(n + 1) % size},a\n" for n in range(size))).name for size in (3000, 3001)]
        self.assertEqual(self.diff_files(*names, status=0), {"equal": True})

    def test_a_witness_of_tokens_is_input_text_with_the_names_beside_it(self):
        names = "alphtype int; export Ra = 16; export H = %d; "
        found = self.diff(names % 300 + "main := Ra H;", names % 300 + "main := Ra H H;")
        self.assertEqual((found["witness"], found["encoding"], found["keys"]),
                         (r"\x10\xc4\xac", "utf-8", "Ra,H"))
        renumbered = self.diff(names % 3 + "main := H;", names % 4 + "main := H H;")
        self.assertEqual((renumbered["witness"], renumbered.get("keys")), (r"\x03", None))
        negative = self.diff(names % 3 + "main := -500;", names % 3 + "main := H H;")
        self.assertEqual((negative["witness"], negative["witness_is_keys"]), ("-500", True))

        name = self.grammar("export Ra = 16; action A { f(); } main := (Ra @A | Ra Ra)*;")
        finding = support.json_lines(self.statewalk("check", "--json", name, status=1).stdout)[0]
        self.assertEqual(finding["witness"], r"\x10" * finding["keys"].count("Ra"))

    def test_machines_written_differently_are_equal(self):
        self.assert_equal_machines("main := ('a' | 'b')*;", "main := ('a'* 'b')* 'a'*;")

    def test_the_empty_input_can_be_the_witness(self):
        result = self.diff("main := 'a'+;", "main := 'a'*;")
        self.assertEqual((result["witness"], result["first"]), ("", "incomplete"))

    def test_a_verdict_comes_before_a_shorter_difference_in_actions(self):
        result = self.diff(ACTIONS + "main := 'a' @A | 'bbb';", ACTIONS + "main := 'a' @B;")
        self.assertEqual((result["differs"], result["witness"]), ("verdict", "bbb"))

    def test_actions_differ_by_name_order_and_position(self):
        for other, expected in (
            ("'a' @A @A 'b'", ["A@0"]),
            ("'a' @B @A 'b'", ["B@0", "A@0"]),
            ("'a' @A 'b' @B", ["A@0", "B@1"]),
        ):
            result = self.diff(ACTIONS + "main := 'a' @A @B 'b';", f"{ACTIONS}main := {other};")
            self.assertEqual((result["differs"], result["witness"]), ("actions", "ab"))
            self.assertEqual(result["first_actions"], ["A@0", "B@0"])
            self.assertEqual(result["second_actions"], expected)

    def test_actions_of_inputs_that_are_not_accepted_do_not_count(self):
        self.assert_equal_machines(ACTIONS + "main := 'ab' $!A;", "main := 'ab';")

    def test_an_anonymous_action_is_known_by_its_code(self):
        self.assert_equal_machines("main := 'a' @{ n++; };", "\n\n main := 'a' @{n ++;};")
        result = self.diff("main := 'a' @{ n++; };", "main := 'a' @{ n--; };")
        self.assertEqual(result["second_actions"], ["{n--;}@0"])

    def test_a_change_in_a_named_actions_code_is_mentioned(self):
        text = "action A { n += %d; } main := 'a' @A;"
        self.assertIn("“A”", self.diff(text % 1, text % 2, status=0)["caveat"])

    def test_calls_are_followed(self):
        self.assert_equal_machines(
            "sub := digit+ ';' @{fret;}; main := 'a' @{fcall sub;} 'z';",
            "sub := digit digit* ';' @{fret;}; main := 'a' @{fcall sub;} 'z';",
        )
        result = self.diff(
            "sub := digit+ ';' @{fret;}; main := 'a' @{fcall sub;} 'z';",
            "main := 'a' digit ';z';",
        )
        self.assertEqual(result["witness"], "a11;z")

    def test_recursion_is_proved_equal_where_the_charts_match(self):
        self.assert_equal_machines(NESTED % "'(' @call | 'x'", NESTED % "'x' | '(' @call")

    def test_recursion_that_is_only_compared_to_a_depth_is_not_called_equal(self):
        held = "action hold { fhold; fgoto step; } step := 'x' @{ fgoto inner; };"
        first = NESTED % "'(' @call | 'x'"
        second = held + NESTED % "'(' @call | 'x' @hold"
        self.assertIn("depth", self.diff(first, second))
        dead = "action hold { fhold; fgoto step; } step := empty;"
        result = self.diff(first, dead + NESTED % "'(' @call | 'x' | 'y' @hold", status=3)
        self.assertIsNone(result["equal"])
        self.assertGreater(result["depth"], 10)
        self.assertIn(str(result["depth"]), result["caveat"])

    def test_scanners_are_compared_by_the_actions_of_their_tokens(self):
        scanner = ACTIONS + "main := |* %s *|;"
        self.assert_equal_machines(
            scanner % "'ab' => A; 'a' => B; 'b';", scanner % "'b'; 'a' => B; 'ab' => A;"
        )
        result = self.diff(scanner % "'if' => A; lower+ => B;", scanner % "lower+ => B; 'if' => A;")
        self.assertEqual((result["witness"], result["first_actions"]), ("if", ["A@1"]))

    def test_a_token_that_is_decided_later_is_the_same_token(self):
        self.assert_equal_machines(
            ACTIONS + "main := |* 'a' => A; *|;", ACTIONS + "main := |* 'a' => A; 'ab' empty; *|;"
        )

    def test_a_token_that_is_decided_later_gets_the_same_answer(self):
        scanner = "action T { if (bad) { fgoto fail; } } fail := empty; main := |* %s *|;"
        self.assert_equal_machines(scanner % "'a' => T;", scanner % "'a' => T; 'ab' empty;")

    def test_both_machines_get_the_same_answers(self):
        self.assert_equal_machines(
            ACTIONS + "main := ('a' when c)+;", "action d { more } main := ('a'+) when d;"
        )
        result = self.diff(ACTIONS + "main := 'a' when c;", "main := 'a';")
        self.assertEqual((result["witness"], result["first_assume"]), ("a", ["c=no"]))
        self.assertIn("rests on answers", result["caveat"])

    def test_bytes_are_compared_across_signed_and_unsigned_hosts(self):
        self.grammar("main := 0x80..0xff;", "a.rl")
        self.grammar("main := 128..254;", "b.rl")
        result = self.diff_files("a.rl", "b.rl", "--host", "c", "--host", "go")
        self.assertEqual(result["witness"].lower(), "\\xff")
        result = self.diff_files("a.rl", "b.rl", "--host", "c", "--host", "java")
        self.assertEqual(result["encoding"], "bytes")

    def test_entry_points_of_one_file(self):
        self.grammar("x := 'a'+; y := 'a' | 'aa';")
        result = self.diff_files("test.rl", "test.rl", "--entry", "x", "--entry", "y")
        self.assertEqual((result["witness"], result["first"]), ("aaa", "accepted"))

    def test_a_table_against_a_grammar(self):
        self.write("t.csv", "src,dst,condition,final\ns,t,[0-9],yes\nt,t,[0-9],yes\n")
        arguments = "t.csv", self.grammar("main := digit+;"), "--unmatched", "reject"
        self.assertEqual(self.diff_files(*arguments, status=0), {"equal": True})
        self.grammar("main := digit{1,3};")
        self.assertEqual(self.diff_files(*arguments)["witness"], "1111")

    def test_events_are_matched_by_name(self):
        self.write("a.csv", "src,dst,event\ns,t,go\nt,s,back\n")
        self.write("b.csv", "src,dst,event\nx,y,go\ny,z,stop\ny,x,back\n")
        result = self.diff_files("a.csv", "b.csv", "--unmatched", "reject")
        self.assertEqual((result["witness"], result["second"]), ("go,stop", "accepted"))
        self.statewalk("diff", "a.csv", EXAMPLES / "cut.rl", status=2)

    def test_the_witness_is_printed_as_text(self):
        files = self.grammar("main := 27 '%s';", "a.rl"), self.grammar("main := 'abcd';", "b.rl")
        output = self.statewalk("diff", *files, status=1).stdout
        self.assertIn("a.rl accepts “\\e%s”, but b.rl rejects it.", output)


if __name__ == "__main__":
    unittest.main()
