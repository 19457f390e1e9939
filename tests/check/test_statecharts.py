"""The findings of statecharts and tables: each fires, with a witness that runs, and stays quiet."""

import json
import shlex
import unittest

import support

CONFLICT, DEAD, LOOP, SLIP = "conflicting-transitions", "dead-part", "endless-loop", "similar-names"


def mermaid(*lines):
    """Its first own line is line 3."""
    return "m.mmd", "\n".join(["stateDiagram-v2", "[*] --> A", *lines, ""])


def scxml(*lines):
    """Its first own line is line 2."""
    return "m.scxml", "\n".join(['<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">',
                                 *lines, "</scxml>", ""])


def guarded(first, second, *more):
    return mermaid(f"A --> B : go [{first}]", f"A --> C : go [{second}]", "B --> A : back",
                   "C --> A : back", *more)


def regions(first, second):
    return scxml('<parallel id="p">', f'<state id="l"><transition {first}/></state>',
                 f'<state id="r"><transition {second}/></state>', "</parallel>",
                 '<final id="x"/><final id="y"/>')


class Statecharts(support.TestCase):
    def check(self, *charts, options=("--all",)):
        """The findings of each chart, from one process."""
        names = [self.write(f"{i}{name}", text).name for i, (name, text) in enumerate(charts)]
        result = self.statewalk("check", "--json", *options, *names, status=None)
        self.assertEqual(result.stderr, "")
        found = support.json_lines(result.stdout)
        return [[f for f in found if f["file"] == name] for name in names]

    def expect(self, *cases, options=("--all",)):
        """Each case is a chart and its findings: kind, severity, line and witness."""
        for (chart, *expected), found in zip(
                cases, self.check(*(case[0] for case in cases), options=options)):
            with self.subTest(chart[1]):
                self.assertEqual([(f["kind"], f["severity"], f["line"], f["witness"])
                                  for f in found], expected)

    def test_transitions_of_one_state(self):
        self.expect(
            (mermaid("A --> B : go", "B --> A : back", "B --> B : back"),
             (CONFLICT, "warning", 5, "go,back")),
            (guarded("n >= 5", "n <= 5"), (CONFLICT, "warning", 4, "go")),
            (guarded("n > 0", "n > 10"), (CONFLICT, "warning", 4, "go")),
            (guarded("isVip", "hasCoupon"), (CONFLICT, "warning", 4, "go")),
            (guarded("guard1()", "guard2()"), (CONFLICT, "warning", 4, "go")),
            (guarded("n > 10", "n > 0"), (CONFLICT, "note", 4, "go")),
            (guarded("!n", "n == 3"), (CONFLICT, "note", 4, "go")),
            (guarded("n != a", "n == b"), (CONFLICT, "note", 4, "go")),
            (guarded("approved", "declined"), (CONFLICT, "note", 4, "go")),
            (("t.csv", "from,event,guard,to\na,go,n < 3,b\na,go,n > 1,a\nb,go,,a\n"),
             (CONFLICT, "warning", 3, "go")),
            (scxml('<state id="a"><transition event="x"/>', '<transition event="x y"/></state>'),
             (CONFLICT, "warning", 3, "x")))

    def test_exclusive_guards_and_defaults_are_quiet(self):
        self.expect(
            *((guarded(*pair),) for pair in [
                ("x", "!x"), ("ready", "not ready"), ("x", "else"), ("n < 3", "n >= 3"),
                ("n <= 2", "n >= 3"), ("m == 'a'", "m == 'b'"), ("a && b", "!a || !b"),
                ("a < b", "b <= a"), ("on == true", "on == false"), ("f(x)", "!(f(x))")]),
            (mermaid("A --> B : go [x]", "A --> A : go", "B --> A : back"),),
            (scxml('<state id="a"><transition event="x.y"/><transition event="x"/>',
                   '<transition event="*"/></state>'),))

    def test_inline_guards_of_one_name_are_not_one_guard(self):
        ways = [{"guard": "inline:m.a#go[-1]#guard", "target": target} for target in "bc"]
        machine = {"initial": "a", "states": {"a": {"on": {"go": ways}}, "b": {}, "c": {}}}
        self.expect((("m.json", json.dumps(machine)),), options=())

    def test_regions(self):
        found, harmless, apart = self.check(
            regions('event="e" target="x"', 'event="e" target="y"'),
            regions('event="e" target="x"', 'event="e" target="x"'),
            regions('event="e" target="x"', 'event="f" target="y"'), options=())
        self.assertEqual([(f["kind"], f["line"], f["witness"]) for f in found],
                         [(CONFLICT, 4, "e")])
        self.assertEqual([f["kind"] for f in harmless], [DEAD])  # nothing leads to y
        self.assertEqual(apart, [])

    def test_a_transition_that_never_fires(self):
        outer = '<state id="o"><transition event="e" target="o"/>'
        inner = '<state id="a"><transition event="e" target="b"/></state>'
        self.expect(
            (scxml(outer, inner,
                   '<state id="b"><transition event="e" target="a"/></state></state>'),
             (DEAD, "warning", 2, "e")),
            (scxml(outer, inner, '<state id="b"/></state>'),),
            (mermaid("A --> B : go", "B --> A : / log", "B --> A : back"),
             (DEAD, "warning", 5, "go")))

    def test_states(self):
        self.expect(
            (mermaid("A --> A : go", "state Lost {", "[*] --> X", "X --> Y : x", "}"),
             (DEAD, "note", 2, ""), (DEAD, "warning", 4, None)),
            (mermaid("A --> B : go", "A --> [*] : quit"), (DEAD, "warning", 3, "go")),
            (mermaid("A --> B : go"), (DEAD, "note", 3, "go")),
            (("t.csv", "from,event,to\na,go,b\n"), (DEAD, "note", 2, "go")),
            (mermaid("A --> B : go", "B --> C : go", "C --> B : go", "A --> [*] : quit"),
             (DEAD, "warning", 3, "go")),
            (mermaid("A --> B : go", "B --> [*]"),))

    def test_states_behind_an_unreached_one_share_its_warning(self):
        self.expect((mermaid("A --> [*] : go", "Y --> A : go", "X --> Y : go"),
                     (DEAD, "warning", 5, None)), options=())

    def test_many_of_one_sort_share_a_warning(self):
        ends = [f"A --> End{i} : e{i}" for i in range(9)]
        self.expect((mermaid(*ends, "A --> [*] : quit"), (DEAD, "warning", 3, "e0")), options=())

    def test_loops(self):
        def loop(first, second):
            return mermaid("A --> B : go", f"B --> C : {first}", f"C --> B : {second}",
                           "C --> A : back")

        found = self.check(loop("/ f", "/ g"), loop("[x]", "[x]"), loop("[x] / f", "[x]"),
                           loop("[x]", "[!x]"), loop("/ f", "again"))
        self.assertEqual([[(f["severity"], f["line"], f["witness"]) for f in own
                           if f["kind"] == LOOP] for own in found],
                         [[("error", 4, "go")], [("warning", 4, "go")], [("note", 4, "go")],
                          [], []])

    def test_a_witness_answers_the_guards_on_its_way(self):
        chart = mermaid("state c <<choice>>", "A --> c : go / f", "c --> A : [n > 3]",
                        "c --> B : [else]", "B --> c : again", "B --> Stuck : stop [is sure]",
                        "A --> [*] : quit")
        self.write("m.md", f"# One\n```mermaid\n{mermaid()[1]}```\n"
                           f"# The other\n```mermaid\n{chart[1]}```\n")
        text = self.statewalk("check", "m.md", status=1).stdout
        options = shlex.split(text.split("witness:")[1].splitlines()[0])
        self.assertIn("cs = Stuck", self.statewalk("trace", "m.md", *options).stdout)

    def test_names(self):
        def events(first, second):
            return mermaid(f"A --> B : {first}", f"B --> A : {second}")

        self.expect(
            *((events(*pair), (SLIP, "warning", 4, ",".join(pair))) for pair in [
                ("cancel", "Cancel"), ("door_open", "doorOpen"), ("receive", "recieve"),
                ("approve", "aprove"), ("timeout", "timeot")]),
            *((events(*pair),) for pair in [
                ("step1", "step2"), ("open", "opened"), ("lock", "unlock"), ("close", "closed"),
                ("a", "A"), ("sending", "pending"), ("goLeftA", "goLeftB"), ("unlock", "unblock")]),
            (mermaid("A --> B : x / save_file", "B --> A : y / saveFile"),
             (SLIP, "warning", 4, "x,y")),
            (mermaid("A --> B : x [isReady]", "B --> A : y [isRaedy]"),
             (SLIP, "warning", 4, "x,y")))

    def test_a_misspelt_state_is_one_warning_with_a_rename(self):
        [found] = self.check(mermaid("A --> Running : go", "Running --> A : stop",
                                     "A --> [*] : quit", "A --> Runing : resume"), options=())
        self.assertEqual([(f["kind"], f["line"], f["witness"]) for f in found],
                         [(SLIP, 6, "resume")])
        self.assertIn("Write `Running` for `Runing`", json.dumps(found[0]["edits"]))

    def test_comments_silence(self):
        self.expect(
            (mermaid("A --> A : go", f"%% statewalk: ignore {CONFLICT}", "A --> A : go"),),
            (("m.puml", "@startuml\n[*] --> A\nA --> A : go\n' statewalk: ignore\nA --> A : go\n"
              "@enduml\n"),),
            (("m.dot", "digraph {\na -> a [label=x]\na -> a [label=x] // statewalk: ignore\n}\n"),),
            (("t.csv", "from,event,to\na,go,a\n# statewalk: ignore shadowed-pattern\na,go,a\n"),),
            (scxml('<final id="a"/>', "<!-- statewalk: ignore -->", '<final id="b"/>'),),
            (mermaid("A --> A : go", f"%% statewalk: ignore {DEAD}", "A --> A : go"),
             (CONFLICT, "warning", 5, "go")))


if __name__ == "__main__":
    unittest.main()
