"""`statewalk check` as its users meet it: real mistakes, tables, comments, output and limits."""

import re
import unittest

import support
from support import EXAMPLES, ROOT

MISTAKES = ROOT / "tests" / "check" / "mistakes"
# The kind of each mistake that a machine alone gives away, and a word that must be in its sentence.
CAUSES = {
    "break_at_eof": ("portability", "-G2"),
    "catchall_shadow": ("shadowed-pattern", "any+"),
    "cond_before_reset": ("condition-order", "reset"),
    "eof_unset": ("unset-eof", "total"),
    "greedy_delimiter": ("swallowed-terminator", "any*"),
    "helper_rewind": ("endless-loop", "back(lx, 1)"),
    "hex_escape": ("misread-literal", "\\x80"),
    "high_bytes": ("portability", "signed"),
    "high_range": ("portability", "-G2"),
    "hold_loop": ("endless-loop", "fhold"),
    "lost_store": ("lost-store", "begin"),
    "nested_star": ("ambiguous-parse", "word_end"),
    "newline_twice": ("stray-action", "line"),
    "padded_union": ("union-precedence", "pad"),
    "return_at_eof": ("jump-at-eof", "fret"),
    "state_blowup": ("state-explosion", "8192"),
    "trailing_space": ("stray-action", "emit"),
}
# The same for mistakes in longer grammars, after the language of their actions.
HOSTED = {
    "bom": ("c", "portability", "0xEF"),
    "bulk_length": ("c", "condition-order", "seen"),
    "cdata": ("go", "swallowed-terminator", "]]>"),
    "crlf_class": ("ruby", "swallowed-terminator", "crlf"),
    "deep_list": ("java", "call-stack", "prepush"),
    "duration": ("go", "stray-action", "minutes"),
    "exponent": ("ruby", "stray-action", "fraction"),
    "goto_return": ("c", "call-stack", "fret"),
    "half_keyword": ("c", "shadowed-pattern", "xdigit"),
    "ini_value": ("ruby", "stray-action", "value"),
    "json_escape": ("c", "stray-action", "escape"),
    "late_keyword": ("java", "shadowed-pattern", "true"),
    "log_line": ("c", "swallowed-terminator", "print+"),
    "recover_loop": ("go", "endless-loop", "fhold"),
    "sql_keyword": ("java", "ambiguous-parse", "null"),
    "trailer": ("go", "state-explosion", "sync"),
    "twice_count": ("c", "ambiguous-parse", "width"),
}
AMBIGUOUS = "n = digit;\n{}main := n? n? 'x'{}\n;"


class Check(support.TestCase):
    def findings(self, *arguments, **options):
        result = self.statewalk("check", "--json", *arguments, **{"status": None, **options})
        return support.json_lines(result.stdout)

    def test_faulty_cut_has_two_readings(self):
        finding, = self.findings(EXAMPLES / "faulty_cut.rl", status=1)
        lines = (EXAMPLES / "faulty_cut.rl").read_text().split("\n")
        places = [(place["line"], place["column"]) for place in [finding, *finding["places"]]]
        self.assertEqual((finding["kind"], finding["witness"]), ("ambiguous-parse", "1x"))
        self.assertEqual(len(set(places)), 2)
        for (line, column), reading in zip(places, finding["readings"]):
            self.assertTrue(lines[line - 1][column - 1:].startswith("count?"))
            self.assertEqual([(part["start"], part["end"]) for part in reading], [(0, 1), (1, 2)])
            self.assertEqual((reading[0]["line"], reading[0]["column"]), (line, column))
            self.assertTrue(reading[0]["rules"].endswith("› count"))

    def test_the_other_examples_are_silent(self):
        paths = [path for path in EXAMPLES.iterdir()
                 if path.suffix in (".rl", ".csv") and path.name != "faulty_cut.rl"]
        result = self.statewalk("check", *paths)
        self.assertEqual(result.stdout + result.stderr, "")

    def test_each_mistake_gets_one_warning_for_its_cause(self):
        for name, (kind, word) in CAUSES.items():
            with self.subTest(name):
                finding, = self.findings(MISTAKES / f"{name}.rl", status=1)
                self.assertEqual(finding["kind"], kind)
                self.assertIn(word, finding["message"])

    def test_no_fix_gets_a_warning(self):
        self.assertEqual(self.findings(*MISTAKES.glob("*.fixed.rl"), status=0), [])

    def test_a_mistake_in_any_host_gets_one_warning_and_its_fix_none(self):
        for name, (host, kind, word) in HOSTED.items():
            with self.subTest(name):
                paths = [MISTAKES / "hosts" / (name + end) for end in (".rl", ".fixed.rl")]
                finding, = self.findings("--host", host, *paths, status=1)
                self.assertEqual((finding["file"], finding["kind"]), (str(paths[0]), kind))
                self.assertIn(word, finding["message"])

    def test_a_comment_silences_one_finding(self):
        for above, beside, count in [
            ("", "", 1),
            ("", " # statewalk: ignore ambiguous-parse", 0),
            ("# statewalk: ignore ambiguous-parse, since counts multiply\n# more\n\n", "", 0),
            ("#Statewalk: Ignore dead-part, ambiguous-parse\r\n", "", 0),
            ("", " # statewalk: ignore", 0),
            ("", " # statewalk: ignore stray-action", 1),
            ("m = 'm'; # statewalk: ignore\n", " m", 1),
            ("", " # statewalk: ignore ambigous-parse", 2),
            ("s := n* n*;\n", " # statewalk: ignore ambiguous-parse", 1),
        ]:
            with self.subTest(above + beside):
                found = self.findings(self.grammar(AMBIGUOUS.format(above, beside)))
                self.assertEqual(len(found), count)

    def test_a_comment_above_a_definition_covers_all_its_lines(self):
        statements = "n = digit;\n# statewalk: ignore ambiguous-parse\nmain := 'a'\n  n?\n  n?;"
        self.assertEqual(self.findings(self.grammar(statements), status=0), [])

    def test_a_quirk_is_told_once_and_can_be_silenced(self):
        result = self.statewalk("check", self.grammar("main := ('a'* 'b'){,2};"), status=1)
        self.assertEqual((result.stdout + result.stderr).count("warning:"), 1)
        name = self.grammar("main := ('a'* 'b'){,2}; # statewalk: ignore ragel-quirk")
        self.assertEqual(self.statewalk("check", name).stderr, "")

    def test_the_worst_file_decides_the_status_and_all_are_checked(self):
        self.grammar("main := nothing;", "broken.rl")
        self.grammar(AMBIGUOUS.format("", ""), "faulty.rl")
        self.assertEqual(len(self.findings("broken.rl", "faulty.rl", status=2)), 1)
        self.statewalk("check", "faulty.rl", EXAMPLES / "cut.rl", status=1)
        self.statewalk("check", "--all", self.grammar("main := 'a'* 'a'*;"), status=0)

    def test_a_spent_budget_names_what_was_not_checked(self):
        name = self.grammar("n = digit; small := n? n?; main := (lower ' '?){500};")
        found = self.findings(name, env={"STATEWALK_LIMITS": "check-steps=20000"})
        self.assertEqual([finding["kind"] for finding in found], ["ambiguous-parse", "unchecked"])
        self.assertRegex(found[1]["message"], "`main`.*STATEWALK_LIMITS=check-steps=")
        self.assertEqual([finding["kind"] for finding in self.findings(name)], ["ambiguous-parse"])

    def test_the_sign_of_char_depends_on_the_host(self):
        name = self.grammar("main := 0xC3 0xA9;")
        for host, count in [("c", 1), ("ruby", 1), ("go", 0), ("java", 0)]:
            with self.subTest(host):
                self.assertEqual(len(self.findings(name, "--host", host)), count)

    def test_a_file_that_is_included_may_define_more_than_is_used(self):
        self.write("common.rl", "%%{ machine common; a = 'a'; b = 'b'; action spare { } }%%")
        self.statewalk("check", self.grammar('include common "common.rl"; main := a;'))

    def test_a_fault_in_a_file_that_two_grammars_include_is_told_once(self):
        self.write("common.rl", "%%{ machine common; n = digit; two = n? n? 'x'; }%%")
        names = [self.grammar('include common "common.rl"; main := two;', name)
                 for name in ("a.rl", "b.rl")]
        self.assertEqual([f["file"] for f in self.findings(*names, status=1)], ["common.rl"])

    def test_text_stays_text(self):
        name = self.grammar("main := '%s\x1b[2J' >{ \x07 } '\\0' | '%s\x1b[2J' 'x';", "a\x1b%n.rl")
        result = self.statewalk("check", name, status=1)
        self.assertIsNone(re.search("[\x00-\x09\x0b-\x1f]", result.stdout + result.stderr))
        self.assertIn(r"%s\e[2Jx", self.findings(name)[0]["witness"])


class Tables(support.TestCase):
    def findings(self, rows, *options, header="src,dst,condition"):
        self.write("t.csv", "\n".join([header, *rows]) + "\n")
        result = self.statewalk("check", "--json", "t.csv", *options, status=None)
        return [(finding["kind"], finding["severity"], finding["line"], finding["witness"])
                for finding in support.json_lines(result.stdout)]

    def test_rows_that_overlap(self):
        self.assertEqual(self.findings(["s,t,x", "t,s,[a-m]", "t,t,[h-z]"]),
                         [("overlapping-rows", "warning", 4, "xh")])

    def test_a_last_row_for_all_else_is_a_note(self):
        rows = ["s,t,x", "s,s,.", "t,s,\\d", "t,s,\\w"]
        self.assertEqual(self.findings(rows), [])
        self.assertEqual(self.findings(rows, "--all"), [("overlapping-rows", "note", 3, "x"),
                                                        ("overlapping-rows", "note", 5, "x1")])

    def test_a_row_that_earlier_ones_cover_together(self):
        self.assertEqual(self.findings(["s,s,[a-m]", "s,s,[n-z]", "s,s,[k-p]"]),
                         [("shadowed-pattern", "warning", 4, "k")])

    def test_an_event_that_is_named_twice(self):
        rows = ["off,on,push", "on,off,push", "on,on,push"]
        self.assertEqual(self.findings(rows, header="src,dst,event"),
                         [("shadowed-pattern", "warning", 4, "push,push")])

    def test_a_condition_that_matches_nothing(self):
        self.assertEqual(self.findings(["s,s,a", "s,s,[^\\s\\S]"]),
                         [("dead-part", "warning", 3, None)])

    def test_states_that_cannot_be_reached_or_left(self):
        self.assertEqual(self.findings(["s,t,a", "t,t,b", "u,s,c"], "--all"),
                         [("dead-part", "note", 2, "a"), ("dead-part", "warning", 4, None)])

    def test_a_final_state_need_not_be_left(self):
        header = "src,dst,condition,final"
        self.assertEqual(self.findings(["s,t,a,yes"], header=header), [])
        self.assertEqual(self.findings(["s,t,a,yes", "s,u,b,", "u,v,c,", "v,u,d,"], header=header),
                         [("dead-part", "warning", 3, "b")])


if __name__ == "__main__":
    unittest.main()
