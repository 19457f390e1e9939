"""`--assume-ok`: the answers that it finds, and how they are listed and flipped."""

import unittest

from tracing import TraceCase

RECOVERING = """action check { if (%s) { fhold; fgoto skip; } }
action bad { fhold; fgoto skip; }
skip := [^\\n]* '\\n' @{ fgoto main; };
main := (digit+ '\\n' @check)* $err(bad);"""


class AssumeOk(TraceCase):
    def find(self, statements, text, *options):
        self.write("test.rl", "long n;\n%%{ machine test;\n" + statements + "\n}%%\n")
        steps, result = self.trace("test.rl", "--input", text, "--assume-ok", *options)
        self.ran = [action for step in steps for action in step["actions"]]
        self.found = [answer["assume"] for answer in result["answers"]]
        return result

    def test_a_check_passes_whichever_way_it_is_written(self):
        for test, answer in ("too_big()", "no"), ("!fits()", "no"), ("!valid", "no"):
            with self.subTest(test):
                result = self.find(RECOVERING % test, r"12\n3\n")
                self.assertEqual((result["verdict"], self.ran), ("accepted", ["check"] * 2))
                self.assertEqual(self.found, [f"check=unknown:{answer}"])
        self.find("main := 'a' @{ if (fits()) n++; else fgoto *0; } 'b';", "ab")
        self.assertRegex(self.found[0], "=unknown:yes$")

    def test_it_does_not_accept_by_way_of_the_machine_that_skips_errors(self):
        self.find(RECOVERING % "too_big()", r"1\nx\n2\n")
        self.assertEqual([name for name in self.ran if ":" not in name], ["check", "bad", "check"])
        self.assertEqual(self.found, ["check=unknown:no"])

    def test_it_does_not_accept_by_giving_up_in_a_final_state(self):
        result = self.find("main := ('a' @{ if (bad()) fbreak; })*;", "aax")
        self.assertEqual((result["verdict"], result["p"]), ("rejected", 2))

    def test_it_goes_back_to_an_answer_that_fails_much_later(self):
        result = self.find("action mode { if (is_html()) fgoto html; }\nhtml := 'a'* '>';\n"
                           "main := '<' @mode 'a'* '/';", "<" + "a" * 5000 + ">")
        self.assertEqual((result["verdict"], self.found), ("accepted", ["mode=unknown:yes"]))

    def test_an_answer_changes_where_it_must(self):
        result = self.find("action more { has_more() }\nmain := (any when more)* (';' when !more);",
                           "ab;")
        self.assertEqual(result["verdict"], "accepted")
        self.assertEqual(self.found, ["more=unknown:yes,unknown:yes,unknown:no"])

    def test_it_finds_a_state_an_offset_and_a_case(self):
        for code, text, answer in (
            ("fgoto *pick();", "ay", "second"),
            ("p += size();", "a123.", "+3"),
            ("switch (kind()) { case 1: fgoto first; case 2: fgoto second; }", "ay", "2"),
        ):
            with self.subTest(code):
                result = self.find(f"first := 'x'; second := 'y';\nmain := 'a' @{{ {code} }} '.';",
                                   text)
                self.assertEqual(result["verdict"], "accepted")
                self.assertEqual([each.split("=")[1] for each in self.found], ["unknown:" + answer])

    def test_it_overrides_neither_the_code_nor_the_user(self):
        rules = "action zero { n = 0; } action test { if (n == 0 || odd()) fgoto *0; }\n"
        result = self.find(rules + "main := 'a' @zero 'b' @test;", "ab")
        self.assertEqual((result["verdict"], self.found), ("rejected", []))
        self.assertNotIn("overridden", result)
        result = self.find(rules + "main := ('b' @test)*;", "bbb", "--assume", "test=?,?,yes")
        self.assertEqual((result["verdict"], result["p"]), ("rejected", 2))
        self.assertEqual(self.found, ["test=unknown:no,unknown:no,yes"])
        result = self.find(rules + "main := ('b' @test)*;", "b", "--set", "n=0")
        self.assertEqual((result["verdict"], self.found), ("rejected", []))

    def test_the_listed_answers_replay_the_run_and_each_can_be_flipped(self):
        result = self.find(RECOVERING % "too_big()", r"1\n")
        answer, = result["answers"]
        self.assertEqual((answer["id"], answer["p"], answer["line"]), ("check", 1, 3))
        self.assertEqual(self.actions("test.rl", "--input", r"1\n", "--assume", answer["assume"]),
                         "check@1")
        self.assertIn(f"--assume {answer['flip']}",
                      self.text("test.rl", "--input", r"1\n", "--assume-ok"))
        self.find(RECOVERING % "too_big()", r"1\n", "--assume", answer["flip"])
        self.assertEqual((len(self.ran), self.found), (2, []))

    def test_a_long_input_with_many_failures_is_read_to_its_end(self):
        self.grammar(RECOVERING % "too_big()")
        self.write("input", ("1\n" * 50 + "x\n") * 400)
        result = self.trace("test.rl", "--input-file", "input", "--assume-ok", "--summary")[1]
        self.assertEqual((result["verdict"], result["p"]), ("accepted", 102 * 400))
        self.assertEqual([each["assume"] for each in result["answers"]], ["check=unknown:no"])

    def test_a_search_that_runs_out_of_steps_says_so(self):
        rules = """action bit { if (f()) { n = n * 2 + 1; fhold; fgoto other; } n *= 2; }
                   other := 'a' @{ if (n > 0) fgoto bits; }; bits := ('a' @bit)*;
                   main := 'z' @{ n = 0; fgoto bits; };"""
        for length, is_cut_short in (3, None), (30, True):
            result = self.find(rules, "z" + "a" * length + "x")
            self.assertEqual((result["p"], result.get("cut_short")), (length + 1, is_cut_short))

    def test_resume_reads_a_chunked_body(self):
        rules = """action head { if (is_chunked()) cs = test_en_body; goto out; }
                   action data { p += chunk_size() - 1; }
                   body := (digit ':' any @data ';')* '.';
                   main := 'H' @head;"""
        result = self.find(rules, "H3:abc;1:x;.", "--resume")
        self.assertEqual((result["verdict"], result["p"]), ("accepted", 12))


if __name__ == "__main__":
    unittest.main()
