"""`statewalk diff` as a review: each change, and what is responsible for it."""

import shlex
import unittest

import support

ACTIONS = "action A { a(); } action B { b(); }\n"
ERROR_MODE = """action bad { fhold; fgoto skip; }
day = %s digit;
skip := any*;
main := ('d' day ';') $!bad;
"""


class Changes(support.TestCase):
    def write_pair(self, first, second):
        self.second = self.folder / self.grammar(second, "b.rl")
        return self.grammar(first, "a.rl"), "b.rl", "--host", "c"

    def changes(self, first, second):
        output = self.statewalk("diff", "--json", *self.write_pair(first, second), status=1).stdout
        return support.json_lines(output)[0]["changes"]

    def text(self, first, second):
        return self.statewalk("diff", *self.write_pair(first, second), status=1).stdout

    def line_of(self, change):
        return self.second.read_text().splitlines()[change["line"] - 1]

    def assert_changes(self, first, second, *expected):
        found = [(change["change"], change["witness"], change.get("rule", change.get("name")))
                 for change in self.changes(first, second)]
        self.assertEqual(found, list(expected))

    def test_every_kind_is_listed_with_verdicts_first_and_the_shortest_first(self):
        text = ACTIONS + "action C { %s }\nword = %s;\nsign = '+' @%s;\n"
        text += "main := word | sign | 'c' @C;"
        self.assert_changes(
            text % ("f();", "'old'", "A"), text % ("g();", "'newer'", "B"),
            ("now-rejected", "old", "word"), ("now-accepted", "newer", "word"),
            ("actions", "+", "sign"), ("code", "c", "C"))

    def test_each_edited_rule_gets_a_witness_and_its_line(self):
        text = "key = [a-%s];\nsep = %s;\nvalue = digit%s;\nmain := key sep value ';';"
        changes = self.changes(text % ("c", "'='", ""), text % ("d", "'=' | ':'", "+"))
        read = {change["rule"]: change["witness"][:change["p"] + 1] for change in changes}
        self.assertEqual(read, {"key": "d", "sep": "a:", "value": "a=11"})
        for change in changes:
            self.assertTrue(self.line_of(change).startswith(change["rule"] + " ="), change)

    def test_two_edits_in_one_rule_each_get_a_witness(self):
        text = "value = %s;\nmain := 'k=' value;"
        changes = self.changes(text % "(lower | '=')+", text % "lower")
        self.assertLessEqual({"k==", "k=aa"}, {change["witness"] for change in changes})

    def test_two_rules_that_add_keys_to_one_transition_each_get_a_witness(self):
        text = "mark = '-'%s;\nreserved = '/'%s;\nmain := (mark | reserved)+;"
        changes = self.changes(text % ("", ""), text % (" | '!'", " | '?'"))
        self.assertEqual({change["witness"]: change["rule"] for change in changes},
                         {"!": "mark", "?": "reserved"})

    def test_an_edit_of_actions_is_found_behind_one_that_every_run_meets(self):
        text = ACTIONS + "head = 'h' %s;\ntail = 't' %s;\nmain := head tail;"
        changes = self.changes(text % ("", ""), text % ("@A", "@B"))
        self.assertEqual([(change["rule"], change["p"]) for change in changes],
                         [("head", 0), ("tail", 1)])

    def test_an_edit_of_what_is_subtracted_is_responsible(self):
        text = "special = [%s];\nend = %s;\ntoken = lower - special;\nmain := token+ end;"
        self.assert_changes(text % ("x", "';'"), text % ("xy", "';' | ';'"),
                            ("now-rejected", "y;", "special"))

    def test_an_edit_that_does_nothing_is_not_blamed_but_is_listed(self):
        text = "name = lower%s;\nlist = (',' name)*;\nmain := 'x' list%s ';';"
        pair = text % ("", "?"), text % ("*", "")
        self.assertEqual({change["rule"] for change in self.changes(*pair)}, {"name"})
        self.assertRegex(self.text(*pair), r"“main”\n-.*\n\+.*\n  No input was found")

    def test_another_alphtype_is_no_edit_of_the_rules(self):
        text = "quoted = '<' [^>]* '>';\nmain := quoted 0xc4;"
        output = self.text(text, "alphtype unsigned char; getkey ((unsigned char) *p);\n" + text)
        self.assertIn("getkey", output)
        self.assertNotIn("in the rule", output)

    def test_a_rule_that_only_a_dead_reading_is_in_is_not_blamed(self):
        text = "key = %s;\nvalue = lower%s;\nmain := key '=' value;"
        changes = self.changes(text % ("(lower | '=')+", "+"), text % ("lower+", ""))
        self.assertEqual([change["rule"] for change in changes if change["witness"] == "a=aa"],
                         ["value"])

    def test_new_names_for_rules_and_actions_are_no_edits(self):
        text = "action {0} {{ n++; }}\n{1} = digit @{0};\nend = {2};\nmain := {1}+ end;"
        output = self.text(text.format("count", "number", "';'"), text.format("add", "n", "[;,]"))
        self.assertIn("1 change from", output)
        self.assertEqual(output.count("in the rule"), 1)

    def test_each_pattern_of_a_scanner_is_responsible_by_itself(self):
        text = ACTIONS + "main := |*\n'if' => %s;\ndigit%s => A;\nlower+ => B;\n*|;"
        changes = self.changes(text % ("A", ""), text % ("B", "+"))
        self.assertEqual({change["witness"]: self.line_of(change) for change in changes},
                         {"if": "'if' => B;", "11": "digit+ => A;"})

    def test_code_that_steers_the_runs_apart_is_responsible(self):
        text = "action go {\nfgoto %s;\n}\nx := 'x'; y := 'yy';\nmain := '=' @go;"
        self.assert_changes(text % "x", text % "y", ("now-rejected", "=x", "go"),
                            ("now-accepted", "=yy", "go"), ("code", "=", "go"))

    def test_a_token_whose_action_now_leaves_the_machine_is_blamed_on_that_code(self):
        text = "main := |*\n'gt;' => { f(); };\n'gt' => { g(); %s };\n*|;"
        change = self.changes(text % "", text % "fbreak;")[0]
        self.assertEqual((change["change"], change["name"]), ("now-accepted", "{g();}"))

    def test_each_edited_action_is_listed_and_an_edited_macro_once(self):
        text = "main := 'a' @{ f(%d); } 'b' @{ same(); } 'c' @{ g(%d); };"
        self.assert_changes(text % (1, 1), text % (2, 2),
                            ("code", "a", "{f(1);}"), ("code", "abc", "{g(1);}"))
        text = "#define N %d\n%%%%{ machine m; main := 'a' @{ f(N); } 'b' @{ g(N); }; }%%%%\n"
        files = self.write("a.rl", text % 1), self.write("b.rl", text % 2)
        output = self.statewalk("diff", *files, status=1).stdout
        self.assertIn("1 change from", output)
        self.assertIn("“N”, which “{f(N);}” and 1 other action use", output)

    def test_only_the_step_where_the_runs_part_is_shown(self):
        text = ACTIONS + "action C { c(); } main := ('a' @C){20} 'b' @%s;"
        output = self.text(text % "A", text % "B")
        self.assertIn("(the runs part at p = 20)\n    before: reads 'b', runs A. Accepted.\n"
                      "    after:  reads 'b', runs B. Accepted.\n", output)
        self.assertNotIn("runs C", output)

    def test_a_run_that_ends_in_an_error_mode_says_so(self):
        pair = ERROR_MODE % "'0'", ERROR_MODE % "' '"
        output = self.text(*pair)
        self.assertIn("No longer an error: “d 1;”", output)
        self.assertIn("Now an error: “d01;”", output)
        self.assertIn("fails on '0', runs bad, goes to “skip”. Accepted after an error.", output)
        [change] = [change for change in self.changes(*pair) if change["witness"] == "d01;"]
        self.assertEqual((change["second"], change["second_recovers"], change["second_actions"]),
                         ("accepted", True, ["bad@1"]))
        self.assertNotIn("first_recovers", change)

    def test_a_verdict_that_an_error_at_the_end_gives_comes_with_its_actions(self):
        text = "action bad { fgoto skip; } skip := any*; main := 'ab' %s;"
        change = self.changes(text % "", text % "$!bad")[0]
        self.assertEqual((change["change"], change["witness"], change["second_actions"]),
                         ("now-accepted", "", ["bad@0"]))
        self.assertIn("Now accepted, but only after an error", self.text(text % "", text % "$!bad"))

    def test_many_answers_are_given_briefly_and_still_replay(self):
        tests = "".join(f"if (t{n}()) {{ fgoto other; }}\n" for n in range(30))
        text = "other := 'o'; last := [%s]; main := '=' @{" + tests + "if (u()) { fgoto last; } };"
        output = self.text(text % "ab", text % "a")
        [command] = [line for line in output.splitlines() if "$ statewalk" in line]
        self.assertLess(len(command), 120)
        self.assertIn("Rejected", self.statewalk(*shlex.split(command)[2:], status=1).stdout)

    def test_in_a_table_each_edited_row_is_responsible(self):
        text = "src,dst,event,final\ns,t,go,\nt,%s,on,\nu,w,end,yes\nv,w,quit,yes\n%s"
        files = (self.write("a.csv", text % ("u", "")),
                 self.write("b.csv", text % ("v", "s,w,out,yes\n")))
        output = self.statewalk("diff", "--json", *files, "--unmatched", "reject", status=1).stdout
        self.assertEqual(
            {change["witness"]: (change["rule"], change["line"])
             for change in support.json_lines(output)[0]["changes"]},
            {"out": ("s", 6), "go,on,end": ("t", 3), "go,on,quit": ("t", 3)})

    def test_edited_lines_are_printed_as_text(self):
        output = self.text("main := 'a';", "main := 'b'; # \x1b[31m")
        self.assertNotIn("\x1b", output)


if __name__ == "__main__":
    unittest.main()
