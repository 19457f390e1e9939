"""`statewalk diff`."""

import shlex
import unittest

import support
from support import EXAMPLES

ACTIONS = "action A {} action B {} action c { more } "
NESTED = """
action call { fcall inner; } action back { fret; } action A {}
inner := (%s)* ')' @back;
main := '(' @call;
"""
EQUAL = {"equal": True, "changes": []}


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
        self.assertEqual(self.diff(first, second, *options, status=0), EQUAL)

    def test_the_faulty_cut_accepts_two_digits_and_x(self):
        result = self.diff_files(EXAMPLES / "faulty_cut.rl", EXAMPLES / "cut.rl")
        [change] = result.pop("changes")
        self.assertEqual(result, {"equal": False, "differs": "verdict", "witness": "11x",
                                  "first": "accepted", "second": "rejected"})
        self.assertEqual([change[name] for name in ("change", "entry", "witness", "rule", "file")],
                         ["now-rejected", None, "11x", "cut", str(EXAMPLES / "cut.rl")])

    def test_machines_whose_states_make_many_pairs_are_still_proved_equal(self):
        # Rings of 3,000 and 3,001 states meet in nine million pairs, and both accept any input.
        names = [self.write(f"{size}.csv", "src,dst,condition\n" + "".join(
            f"s{n},s{(n + 1) % size},a\n" for n in range(size))).name for size in (3000, 3001)]
        self.assertEqual(self.diff_files(*names, status=0), EQUAL)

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

    def test_actions_count_on_input_that_is_not_accepted(self):
        for embedding, witness, verdict in (("$!A", "b", "rejected"), ("@/A", "", "incomplete")):
            result = self.diff(ACTIONS + f"main := 'ab' {embedding};", "main := 'ab';")
            self.assertEqual(
                (result["differs"], result["witness"], result["first"], result["first_actions"]),
                ("actions", witness, verdict, ["A@0"]))

    def test_to_state_and_from_state_actions_differ(self):
        result = self.diff(ACTIONS + "main := 'ab' $~A;", ACTIONS + "main := 'ab' $*A;")
        self.assertEqual(result["differs"], "actions")

    def test_machines_that_never_accept_differ_in_what_they_read(self):
        text = "main := '%s' @{ fgoto main; };"
        result = self.diff(text % "ab", text % "cd")
        self.assertEqual([result[name] for name in ("differs", "witness", "first", "second")],
                         ["verdict", "a", "incomplete", "rejected"])

    def test_every_entry_point_is_compared_unless_one_is_named(self):
        pair = "o := 'x' | 'y'; main := 'a';", "o := 'y'; main := 'a';"
        result = self.diff(*pair)
        self.assertEqual((result["entry"], result["witness"]), ("o", "x"))
        self.assert_equal_machines(*pair, "--entry", "main")

    def test_an_entry_point_that_one_side_lacks_is_a_difference(self):
        pair = "main := 'a';", "o := 'y'; main := 'a';"
        result = self.diff(*pair)
        self.assertEqual((result["differs"], result["subject"], result["name"]),
                         ("code", "entry", "o"))
        self.assertNotIn("first_place", result)
        self.assert_equal_machines(*pair, "--entry", "main")

    def test_what_follows_an_fbreak_is_compared(self):
        text = "main := 'a' @{ fbreak; } [%s];"
        result = self.diff(text % "bc", text % "c")
        self.assertEqual((result["witness"], result["resume"]), ("ab", True))

    def test_what_follows_a_return_is_compared(self):
        text = "main := 'a' @{ if (n) return 1; else return 2; } [%s];"
        result = self.diff(text % "bc", text % "c")
        self.assertEqual((result["witness"], result["entry"]), ("b", "2"))
        text = ("sub := 'a' @{ if (n) return 1; else return 2; } ';' @{ fret; };"
                "main := '(' @{ fcall sub; } [%s];")
        self.assertEqual(self.diff(text % "bc", text % "c", "--entry", "main")["witness"], "b")

    def test_where_a_token_starts_counts_only_if_it_has_an_action(self):
        scanner = ACTIONS + "main := |* %s *|;"
        self.assert_equal_machines(scanner % "' '; 'a' => A;", scanner % "' '+; 'a' => A;")
        result = self.diff(scanner % "' '; 'a' => A;", scanner % "' '; ' '? 'a' => A;")
        self.assertEqual((result["witness"], result["first_ts"], result["second_ts"]), (" a", 1, 0))

    def test_ragels_constants_are_known_states(self):
        text = "o := 'z'; main := %s '!' @{ cs = test_%s; fbreak; };"
        for constant in "first_final", "error", "start", "en_o":
            self.assert_equal_machines(text % ("'a'+", constant), text % ("'a' 'a'*", constant))
        result = self.diff(text % ("'a'", "first_final"), text % ("[ab]", "first_final"))
        self.assertEqual((result["witness"], result.get("second_assume")), ("b!", None))

    def test_one_test_has_one_answer_however_it_is_written(self):
        text = "a := 'a'; b := 'b'; main := '=' @{ %s };"
        for other in ("if (n) { fnext a; } else { fnext b; }", "if (!n) fgoto b; else fgoto a;",
                      "fnext b; if ((n)) fgoto a;", "fnext a; if (n) m++; else fgoto b;"):
            result = self.diff(text % "if (n) { fgoto a; } else { fgoto b; }", text % other)
            self.assertEqual(result["differs"], "code", other)
        result = self.diff(text % "if (n) fgoto a; else fgoto b;",
                           text % "if (!n) fgoto a; else fgoto b;")
        self.assertEqual(result["differs"], "verdict")

    def test_a_condition_that_acts_counts_each_time_that_it_is_tested(self):
        text = "action c { %s } main := 'a' when c | 'a' when !c;"
        self.assert_equal_machines(text % "n > 0", "main := 'a';")
        self.assertEqual(self.diff(text % "n++ > 0", "main := 'a';")["first_actions"], ["c@0"])

    def test_a_renamed_action_is_the_same_action(self):
        self.assert_equal_machines("action set { n++; } main := 'a' @set 'b' @set;",
                                   "action put { n++; } main := 'a' @put 'b' @{ n++; };")

    def test_two_copies_of_a_static_variable_are_not_one(self):
        code = "{ static int n; f(n++); }"
        self.diff(f"action A {code} main := 'a' @A 'b' @A;", f"main := 'a' @{code} 'b' @{code};")

    def test_each_side_finds_its_own_includes(self):
        for side, word in ("old", "lower+"), ("new", "alnum+"):
            self.write(f"{side}/inc/c.rl", "%%{ machine c; word = " + word + "; }%%\n")
            self.grammar('include c "c.rl"; main := word ";";', f"{side}/src/m.rl")
        files = "old/src/m.rl", "new/src/m.rl"
        for shared in ("-I", "old/inc", "-I", "new/inc"), ("-I", "new/inc"):
            message = self.statewalk("diff", *files, *shared, status=2).stderr
            self.assertIn("--first-include and --second-include", message)
        own = "--first-include", "old/inc", "--second-include", "new/inc"
        self.assertEqual(self.diff_files(*files, *own, "-I", "old/inc")["witness"], "1;")

        self.write("library/c.rl", "%%{ machine c; word = 'w'; }%%\n")
        self.assertIn("library/c.rl", self.diff_files(*files, "-I", "library", status=0)["caveat"])

    def test_a_printed_witness_comes_with_its_trace_command(self):
        self.write("inc/c.rl", "%%{ machine c; action pause { fbreak; } }%%\n")
        text = """include c "c.rl"; o := 'a' @pause [%s]; main := 'z';"""
        files = self.grammar(text % "bc", "a b.rl"), self.grammar(text % "c", "b.rl")
        lines = self.statewalk("diff", *files, "-I", "inc", status=1).stdout.splitlines()
        [command] = [shlex.split(line)[2:] for line in lines if line.startswith("    $ statewalk")]
        self.assertIn("Rejected", self.statewalk(*command, status=1).stdout)

    def test_an_anonymous_action_is_known_by_its_code(self):
        self.assert_equal_machines("main := 'a' @{ n++; };", "\n\n main := 'a' @{n ++;};")
        result = self.diff("main := 'a' @{ n++; };", "main := 'a' @{ n--; };")
        self.assertEqual(result["second_actions"], ["{n--;}@0"])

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

    def test_a_computed_jump_leads_to_the_entry_point_of_the_same_name(self):
        text = NESTED % "'(' @call | 'x' @{ fgoto *next; }" + "other := %s;"
        self.assert_equal_machines(text % "'a'+", text % "'a' 'a'*", "--entry", "main")
        result = self.diff(text % "'a'", text % "[ab]", "--entry", "main")
        self.assertEqual((result["witness"], result["second"]), ("(xb", "accepted"))

    def test_recursion_that_is_only_compared_to_a_depth_is_not_called_equal(self):
        held = "action hold { fhold; fgoto step; } step := 'x' @{ fgoto inner; };"
        first = NESTED % "'(' @call | 'x'"
        second = held + NESTED % "'(' @call | 'x' @hold"
        self.assertIn("depth", self.diff(first, second))
        scanner = NESTED % "'(' @call | 'x' @{ fgoto s; }"
        scanner += "s := |* %s; 'z' => { fgoto inner; }; *|;"
        result = self.diff(scanner % "' '", scanner % "' '+", status=3)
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
        self.assertEqual(self.diff_files(*arguments, status=0), EQUAL)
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
        self.assertIn("Now rejected: “\\e%s”", output)


if __name__ == "__main__":
    unittest.main()
