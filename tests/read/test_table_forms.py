"""Tables as people write them: other headings, matrices, JSON's wrappers, Markdown and signs."""

import json
import unittest

import support
from support import EXAMPLES

DOOR = {
    "bars.md": "| src | event | dst | callback |\n|---|---|---|---|\n| shut | push | open | - |\n"
               "| open | pull | shut | - |\n",
    "comment.csv": 'src,event,dst\n# from, on, to\nshut,push,open\n# a, "b\nopen,pull,shut\n',
    "from-to.csv": "from,to,event\nshut,open,push # hard\nopen,shut,pull\n",
    "title.csv": "Door\n\nCurrent State;Trigger (UI);next_state\nshut;push;open\nopen;pull;shut",
    "final-state.csv": "Initial state,Action,Final state\nshut,push,open\nopen,pull,shut\n",
    "condition.csv": "From,To,Condition\nshut,open,push\nopen,shut,pull\n",
    "marked.csv": "from,event,to\nopen,pull,shut\n-> shut,push,open\n",
    "no-header.tsv": "# door\nshut\tpush\topen\n\n# back\nopen\tpull\tshut\n",
    "event-last.csv": "shut,open,push\nopen,shut,pull\n",
    "matrix.csv": "state,push,pull\nshut,open,\nopen,-,shut\n",
    "state-last.csv": "pull,push,state\n,open,shut\nshut,,open\n",
    "two-headers.csv": "State,Next state,\n,push,pull\nshut,open,\nopen,,shut\n",
    "turned.csv": "event\\state,shut,open\npush,open,\npull,,shut\n",
    "square.md": "| From \\ To | shut | open |\n|-|-|-|\n| shut | — | push |\n| open | pull | |\n",
    "arrows.md": "| Transition | Trigger |\n|-|-|\n| `shut` → `open` | push |\n"
                 "| `open` → `shut` | pull |\n",
    "remark.md": "| From | Event | To |\n|-|-|-|\n| shut | push | open (wide) |\n"
                 "| **open** | `pull` / `tug` | shut |\n",
    "wrapped.json": '{"initial": "shut", "transitions": [{"src": "open", "dst": "shut", '
                    '"event": "pull"}, {"src": "shut", "dst": "open", "event": "push"}]}',
    "javascript.json": '{"init": "shut", "events": [{"name": "pull", "to": "shut"}, '
                       '{"name": "push", "from": ["shut"], "to": "open"}]}',
    "triples.json": '{"transitions": [["shut", "push", "open"], ["open", "pull", "shut"]]}',
    "in-a-list.json": '[{"start": "shut", "transitions": [["shut", "push", "open"], '
                      '["open", "pull", "shut"]]}]',
    "pairs.json": '{"delta": {"shut,push": "open", "open,pull": "shut"}}',
    "by-source.json": '{"delta": {"shut": {"push": "open"}, "open": {"pull": ["shut"]}}}',
    "groups.csv": "state,event,next\nshut,,\n,push,open\nopen,,\n,pull,shut\n",
    "matrix.json": '[[null, "push", "pull", null], ["shut", "open", null], ["open", null, "shut"]]',
    "tables-in-cells.json": '[{"src": "shut", "dst": "open", "event": "push", "log": [{"from": 1, '
                            '"to": 1, "on": 2}]}, {"src": "open", "dst": "shut", "event": "pull"}]',
    "bare.json": '{"shut": {"push": "open", "wait": 3}, "open": {"pull": {"target": "shut"}}}',
    "start-among.json": '{"start": "shut", "open": {"pull": "shut"}, "shut": {"push": "open"}}',
    "states.json": '{"initial": "shut", "states": {"open": {"pull": "shut", "label": "Open"}, '
                   '"shut": {"push": "open"}}}',
    "inner.json": '{"states": {"shut": {"transitions": {"push": "open"}}, '
                  '"open": {"note": "shut", "transitions": {"pull": "shut"}}}}',
    "ids.json": '{"states": [{"id": "shut", "name": "Shut", "on": [{"event": "push", '
                '"next": "open"}]}, {"id": "open", "name": "Open", "on": [{"event": "pull", '
                '"state": "shut"}]}]}',
    "any-key.json": '[{"state": "shut", "moves": {"push": "open"}}, '
                    '{"state": "open", "moves": {"pull": "shut"}}]',
    "by-event.json": '{"events": {"push": {"from": ["shut"], "to": "open"}, '
                     '"pull": {"from": "open", "to": "shut"}}}',
    "rows-of-lists.json": '[{"state": "shut", "event": "push", "next": ["open"]}, '
                          '{"state": "open", "event": "pull", "next": ["shut"]}]',
}

ORDER = """src,event,guard,action,dst,notes
New,submit,cart not empty,reserve stock; send email,Pending,
Pending,pay,amount >= total,capture,Paid,
Pending,pay,else,"notify(a, b)",Pending,partial
Paid,deliver,,,Delivered,
*,refund,,refund money,Refunded,from anywhere
"""


class Forms(support.TestCase):
    def walk(self, name, table, text, *options):
        """Each step's target and actions, and then the verdict."""
        self.write(name, table)
        result = self.statewalk("trace", name, "--json", f"--input={text}", *options, status=None)
        self.assertNotEqual(result.returncode, 2, result.stderr)
        self.heading = result.stderr.split("\n")[0]
        *steps, end = support.json_lines(result.stdout)
        return [" ".join([step["next"] or "error", *step["actions"]]) for step in steps
                if "next" in step] + [end["verdict"]]

    def refuse(self, name, table, *options):
        self.write(name, table)
        return self.statewalk("trace", name, "--input=", *options, status=2).stderr

    def test_each_form_gives_the_same_machine(self):
        for name, table in DOOR.items():
            with self.subTest(name):
                self.assertEqual(self.walk(name, table, "push,pull,push"),
                                 ["open", "shut", "open", "accepted"])
                self.assertTrue(self.heading.endswith(", 2 states"), self.heading)

    def test_guards_are_choices_and_a_cell_may_have_several_actions(self):
        self.assertEqual(self.walk("t.csv", ORDER, "submit"), ["undecided"])
        self.assertIn("not used: “notes”", self.heading)
        self.assertEqual(
            self.walk("t.csv", ORDER, "submit,pay,pay,refund", "--assume=cart not empty=yes",
                      "--assume=amount >= total=no,yes"),
            ["Pending reserve stock send email", "Pending notify(a, b)", "Paid capture",
             "Refunded refund money", "accepted"])
        self.assertEqual(self.walk("t.csv", ORDER, "deliver")[-1], "rejected")
        self.assertEqual(self.walk("t.csv", "src,dst,event,condition\na,b,go,x > 1\n", "go",
                                   "--assume=x > 1=no")[-1], "rejected")

    def test_a_state_in_json_has_its_transitions_beside_its_properties(self):
        table = json.dumps({
            "a": {"on": {"to": "b", "action": "lit"}, "exit": "c"},
            "b": {"go": [{"target": "c", "guard": "ok"}, {"target": "a"}], "onExit": "bye"},
            "c": {"isFinal": True, "description": "The end"},
            "*": {"reset": "a"},
        })
        self.assertEqual(self.walk("t.json", table, "on,go,on,go,reset,exit", "--assume=ok=no,yes"),
                         ["b lit", "a bye", "b lit", "c bye", "a", "c", "accepted"])
        self.assertIn("not used: “description”), 3 states", self.heading)
        self.assertEqual(self.walk("t.json", table, "on"), ["b lit", "incomplete"])

    def test_a_state_may_only_list_its_targets(self):
        for name, table in [("t.json", '{"a": ["b", "c"], "b": ["a"], "c": []}'),
                            ("t.json", '[{"id": "a", "to": ["b", "c"]}, '
                                       '{"id": "b", "to": ["a"]}, "c"]'),
                            ("t.md", "| State | Allowed transitions |\n|-|-|\n| a | b, c |\n"
                                     "| b | a |\n")]:
            self.assertEqual(self.walk(name, table, "b,a,c,a"),
                             ["b", "a", "c", "error", "rejected"])

    def test_a_mealy_matrix_may_have_commas(self):
        self.assertEqual(self.walk("t.csv", 'state,0,1\nA,"A,0","B, 1"\nB,"A,1","B,0"\n', "110"),
                         ["B 1", "B 0", "A 1", "accepted"])

    def test_an_events_cell_may_be_a_whole_label(self):
        self.assertEqual(self.walk("t.csv", "from,event,to\na,pay [ok] / charge,b\n", "pay",
                                   "--assume=ok=yes"), ["b charge", "accepted"])

    def test_json_that_is_no_flat_table_is_refused(self):
        inner = [{"id": "x", "on": {"e": "y"}}, {"id": "y", "on": {"e": "x"}}]
        for table, words in [
            ({"StartAt": "A", "States": {"A": {"Next": "B"}, "B": {}}}, "Amazon States Language"),
            ({"states": [{"id": "a", "on": {"e": "b"}}, {"id": "b", "states": inner}]}, "nested"),
            ({"states": [{"id": "a", "on": {"e": "x"}}, {"id": "b", "states": inner}]}, "error"),
            ({"scripts": {"test": "make"}, "engines": {"node": "20"}}, "a table in JSON is"),
        ]:
            self.assertIn(words, self.refuse("t.json", json.dumps(table)))

    def test_signs_and_lists(self):
        table = ('from,event,to\n*,reset,a\na,go,b\n,skip,c\n"a, b",wait,=\nb,reset,c\n'
                 'any except a,stop,a\nc,*,b\nc,go,(unchanged)\n')
        self.assertEqual(self.walk("t.csv", table, "wait,go,wait,reset,go,skip,stop,skip,stop"),
                         ["a", "b", "b", "c", "c", "b", "a", "c", "a", "accepted"])
        self.assertEqual(self.walk("t.csv", table, "reset,stop")[-1], "rejected")

    def test_a_name_that_looks_like_a_sign_or_a_list_stays_a_name(self):
        table = 'src,dst,event\na,any,x\nany,"a, b",x\n"a, b",#b,x\n#b,Ignored,x\n'
        self.assertEqual(self.walk("t.csv", table, "x,x,x,x"),
                         ["any", "a, b", "#b", "Ignored", "accepted"])

    def test_a_matrix_of_characters_with_marks_and_several_targets(self):
        table = "states,0,1\nq1,q2,\n->q0,q0,{q0,q1}\n*q2,,\n"
        self.assertEqual(self.walk("t.csv", table, "01"), ["q0", "undecided"])
        self.assertIn("by characters (several targets are a choice)", self.heading)
        self.assertEqual(self.walk("t.csv", table, "110", "--assume=to q0=yes,no"),
                         ["q0", "q1", "q2", "accepted"])
        self.assertEqual(self.walk("t.csv", table, "0,0", "--columns=state,events"),
                         ["q0", "q0", "incomplete"])

    def test_a_matrix_with_outputs_and_a_column_for_final_states(self):
        table = "state,name,0-9,other,accepting\n0,start,1/a,0,0\n1,number,1,0/b,1\n"
        self.assertEqual(self.walk("t.csv", table, "7?4"), ["1 a", "0 b", "1 a", "accepted"])
        self.assertIn("not used: “name”", self.heading)

    def test_a_column_for_final_states_is_about_the_side_that_it_agrees_with(self):
        table = "from,input,to,accepting\na,0,a,no\na,1,b,no\nb,0,a,yes\nb,1,b,yes\n"
        self.assertEqual(self.walk("t.csv", table, "0"), ["a", "incomplete"])
        self.assertIn("marks each row's source", self.heading)

    def test_rows_that_disagree_are_named(self):
        self.assertEqual(self.walk("t.csv", "from,event,to\na,go,b\na,go,a\n", "go")[0], "b")
        self.assertIn("line 2 does over line 3", self.heading)

    def test_python_transitions(self):
        table = json.dumps({
            "states": [{"name": "a", "on_exit": "leave"}, {"name": "b", "on_enter": ["come"]}, "c"],
            "initial": "a", "auto_transitions": False,
            "transitions": [
                {"trigger": "go", "source": "a", "dest": "b", "conditions": ["hot", "wet"],
                 "unless": "late", "before": "pack", "after": ["rest"]},
                {"trigger": "ping", "source": "*", "dest": None, "after": "pong"},
                {"trigger": "ping", "source": "b", "dest": "c"}]})
        answers = ["--assume=hot=yes", "--assume=wet=yes"]
        self.assertEqual(self.walk("t.json", table, "go,ping", *answers, "--assume=late=no"),
                         ["b pack leave come rest", "b pong", "accepted"])
        self.assertIn("not used: “auto_transitions”", self.heading)
        self.assertEqual(self.walk("t.json", table, "go", *answers, "--assume=late=yes")[-1],
                         "rejected")

    def test_spec_and_as_choose_among_the_machines_of_a_document(self):
        text = ("# States\n| State | Meaning |\n|-|-|\n| shut | no way in |\n\n# Door\n"
                + DOOR["bars.md"] + "\n# Lamp\n| From | To |\n|-|-|\n| off | on |\n| on | off |\n")
        self.assertIn("1 or “Door” (line 7), 2 or “Lamp”", self.refuse("t.md", text))
        self.assertEqual(self.walk("t.md", text, "on", "--spec=Lamp"), ["on", "accepted"])
        text += "\n```mermaid\nstateDiagram-v2\n[*] --> x\nx --> y: push\n```\n"
        self.assertEqual(self.walk("t.md", text, "push")[0], "y")
        self.assertEqual(self.walk("t.md", text, "push", "--as=table", "--spec=1")[0], "open")

    def test_columns_settles_what_is_not_plain(self):
        table = "woher,wann,wer,wohin\nshut,push,me,open\nopen,pull,you,shut\n"
        self.assertIn("--columns", self.refuse("t.csv", table))
        self.assertEqual(self.walk("t.csv", table, "push", "--columns=from,event,-,to")[0], "open")
        self.assertIn("not used: “wer”", self.heading)
        self.assertIn("“wer”", self.refuse("t.csv", table, "--columns=from,event,wer,to"))
        for unclear in ("woher,wann,wohin\na,go,b\nb,go,a\n", "0,0,1\n1,1,0\n0,1,0\n"):
            self.assertIn("--columns", self.refuse("t.csv", unclear))

    def test_what_would_change_the_run_is_refused(self):
        for name, table, words in [
            ("t.csv", "state,a,ε\n0,1,\n1,,0\n", "t.csv:3:4: error: an NFA's moves on “ε”"),
            ("t.csv", "state,a\n->p,q\n->q,p\n", "both “p” and “q”"),
            ("t.csv", "from,event,to\na,go,b\nany but the last,go,a\n", "not clear which states"),
            ("t.md", "|from|event|to|\n|-|-|-|\n|a|`x|y`|a|\n", "a bar in a cell"),
            ("t.json", DOOR["wrapped.json"][:-1] + ', "states": [{"id": "a", "children": ["b"]}]}',
             "“children” inside a state"),
        ]:
            with self.subTest(words):
                self.assertIn(words, self.refuse(name, table))

    def test_a_folder_gives_its_tables_and_no_other_data(self):
        machines = ["bars.md", "from-to.csv", "matrix.csv", "wrapped.json"]
        for name, table in {
            **{name: DOOR[name] for name in machines},
            "mail.csv": "from,to,name\nann,bob,an event\nbob,ann,hello\n",
            "census.csv": "state,2020,2021\nOhio,11,12\nUtah,3,4\n",
            "log.csv": "time,from,event,to\n" + "1,a,go,b\n2,b,go,a\n" * 3,
            "package.json": '{"events": [{"from": 1, "to": 2, "name": "talk"}], "state": "draft"}',
            "schema.json": '{"event": {"ref": "input"}, "input": {"ref": "event"}}',
            "README.md": "| From | To | Change |\n|-|-|-|\n| 1.0 | 1.1 | x |\n| 1.1 | 2.0 | y |\n",
            "two.md": "# A\n" + DOOR["bars.md"] + "\n# B\n" + DOOR["bars.md"],
        }.items():
            self.write(f"project/{name}", table)
        result = self.statewalk("check", "project")
        self.assertIn(f"Checked {len(machines) + 2} machines", result.stderr + result.stdout)

    def test_the_example(self):
        result = self.statewalk("trace", EXAMPLES / "order.csv", "--input=submit,pay,ship,deliver",
                                "--assume=*=yes")
        self.assertIn("cs = Delivered", result.stdout)


if __name__ == "__main__":
    unittest.main()
