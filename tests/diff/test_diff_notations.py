"""`diff` between machines in different notations."""

import unittest

import support
from support import EXAMPLES

DIAGRAM = """# Door
```mermaid
stateDiagram-v2
[*] --> Shut
Shut --> Open: push
Shut --> Locked: lock [key]
state Open {
  Ajar --> Wide: push
}
Open --> Shut: pull
```
"""
SCXML = """<scxml xmlns="http://www.w3.org/2005/07/scxml">
<state id="shut"><transition event="push" target="ajar"/>
  <transition event="lock" cond="key" target="locked"/></state>
<state id="locked"/>
<state id="open"><state id="ajar"><transition event="push" target="wide"/></state>
  <state id="wide"/>
  <transition event="pull" target="shut"/></state>
</scxml>
"""


class Notations(support.TestCase):
    def changes(self, *arguments, status=1):
        result = support.json_lines(self.statewalk("diff", "--json", *arguments,
                                                   status=status).stdout)[0]
        return [(item["change"], item["witness"], item["line"]) for item in result["changes"]]

    def test_a_diagram_equals_the_statechart_whatever_that_logs(self):
        self.write("README.md", DIAGRAM)
        self.write("a.scxml", SCXML.replace('"wide"/>\n  <t', '"wide"><onentry><log label="x"/>'
                                            "</onentry></state><t"))
        self.assertEqual(self.statewalk("diff", "README.md", "a.scxml").stdout,
                         "README.md and a.scxml accept the same inputs.\n")

    def test_statecharts_that_ignore_events_differ_in_those_that_they_take(self):
        self.write("a.scxml", SCXML)
        self.write("b.scxml", SCXML.replace('"pull" target="shut"', '"pull" target="locked"'))
        self.assertEqual(self.changes("a.scxml", "b.scxml"),
                         [("now-rejected", "push,pull,push", 7)])
        self.assertIn("--unmatched 'reject'",
                      self.statewalk("diff", "a.scxml", "b.scxml", status=1).stdout)
        self.statewalk("diff", "a.scxml", "b.scxml", "--unmatched=skip")

    def test_a_missing_transition_is_blamed_on_its_state(self):
        self.write("README.md", DIAGRAM)
        self.write("a.scxml", SCXML.replace('<transition event="push" target="wide"/>', ""))
        self.assertEqual(self.changes("README.md", "a.scxml"), [("now-rejected", "push,push", 5)])

    def test_an_event_that_one_side_lacks_is_named_or_matches_a_prefix(self):
        self.write("a.csv", "from,event,to\nup,error.io,down\nup,stop,down\n")
        self.write("b.csv", "from,event,to\nup,error.io,down\n")
        self.write("c.scxml", '<scxml><state id="up"><transition event="error" target="down"/>'
                              '</state><state id="down"/></scxml>')
        output = self.statewalk("diff", "a.csv", "b.csv", status=1).stdout
        self.assertIn("has no such event", output)
        self.assertIn("statewalk trace a.csv --input 'stop'", output)
        self.assertEqual(self.changes("b.csv", "c.scxml"), [("now-accepted", "error", 1)])

    def test_a_specification_and_its_parser_differ_both_ways(self):
        changes = self.changes(EXAMPLES / "version.abnf", EXAMPLES / "version.rl",
                               "--entry=version", "--entry=main")
        self.assertEqual([change[0] for change in changes], ["now-accepted", "now-rejected"])

    def test_actions_and_ways_of_failing_do_not_count(self):
        self.write("a.abnf", 'pair = 2%x61 / %x62\n')
        name = self.grammar("action n { n++; } main := 'a' @n 'a' | 'b' | 'cc' empty;")
        self.assertEqual(self.changes("a.abnf", name, "--host=c", status=0), [])

    def test_a_change_that_was_found_does_not_hide_that_only_ascii_was_compared(self):
        self.write("a.abnf", 'digit = "1"\n')
        self.assertIn("Only ASCII", self.statewalk("diff", "a.abnf", "--regex=é", status=1).stdout)

    def test_what_nests_too_deep_is_not_called_equal(self):
        self.write("a.abnf", 'list = "(" [list] ")"\n')
        name = self.grammar("main := '()' | '(())';")
        result = self.statewalk("diff", "a.abnf", name, "--host=c", "--depth=1", status=3)
        self.assertIn("deeper than --depth", result.stdout + result.stderr)


class Flex(support.TestCase):
    SCANNER = "%{\n#define YY_USER_ACTION col += yyleng;\n%}\n%%\n  depth = 0;\nc+/d+e return C;\n"

    def diff(self, text, old, new, status):
        self.write("a.l", text)
        self.write("b.l", text.replace(old, new))
        return self.statewalk("diff", "a.l", "b.l", status=status).stdout

    def test_a_pattern_may_be_spelled_otherwise(self):
        self.assertIn("the same actions", self.diff(self.SCANNER, "c+/", "cc*/", 0))

    def test_the_code_around_the_rules_counts(self):
        self.assertIn("“YY_USER_ACTION”", self.diff(self.SCANNER, "+=", "-=", 1))
        self.assertIn("“yylex”", self.diff(self.SCANNER, "= 0", "= 1", 1))

    def test_trailing_context_and_the_start_of_a_line_count(self):
        for rules, old, new, witness in [("a/b f ();\n", "a/b", "ab", "“ab”"),
                                         ("a+/b+c+ f ();\n", "/b+", "b+/", "“abc”"),
                                         ("^x f ();\n", "^x", "^y", "y”")]:
            self.assertIn(witness, self.diff("%%\n" + rules, old, new, 1))

    def test_a_rule_that_only_reject_leads_to_is_not_called_equal(self):
        text = "%%\n[a-z]+ { n++; REJECT; }\nab m++;\n"
        for old, new in [("ab", "ac"), ("m++", "m--")]:
            self.assertIn("REJECT", self.diff(text, old, new, 3))
        self.diff(text, "m++", "m ++", 0)


if __name__ == "__main__":
    unittest.main()
