"""A run starts as the program starts the machine: its state, its eof, and its p and pe."""

import json
import unittest

from tracing import TraceCase

WORDS = "main := 'a'+ ';';"
C_HEAD = "int cs, top, stack[4]; const char *p = s, *pe = s + len;\n%% write init;\n"


class HostEntry(TraceCase):
    def program(self, statements, code, host="c"):
        self.write("m.rl", f"%%{{ machine m; {statements} }}%%\n{code}\n")
        return "m.rl", "--host", host, "--input"

    def in_c(self, statements, setup, options=""):
        return self.program(statements, "void parse(const char *s, size_t len) {\n"
                            f"{C_HEAD}{setup}\n%% write exec{options};\n}}")

    def test_another_entry_point(self):
        run = self.in_c("other := 'b'; main := 'a';", "cs = m_en_other;")
        self.assertEqual([self.end(*run, "b"), self.end(*run, "a")],
                         [("accepted", 1), ("rejected", 0)])
        self.assertEqual(self.result(*run, "b")["program_entry"], "other")
        for option in (["--entry", "main"], ["--assume", "host.caller=no"]):
            self.assertEqual(self.end(*run, "a", *option), ("accepted", 1))
        self.assertEqual(self.end(*run, "b", "--assume", "*=no"), ("accepted", 1))

    def test_an_entry_point_that_the_text_does_not_decide_is_a_choice(self):
        for setup in ("cs = x ? m_en_b : m_en_c;", "if (x) cs = m_en_b; else cs = m_en_c;"):
            with self.subTest(setup):
                run = self.in_c("b := 'b'; c := 'c'; main := 'a';", setup)
                self.assertEqual(self.result(*run, "b")["choice"]["id"], "host.start")
                for options in (["--set", "x=1"], ["--assume", "host.start=b"], ["--entry", "b"],
                                ["--assume-ok"]):
                    self.assertEqual(self.end(*run, "b", *options), ("accepted", 1))

    def test_the_machines_start_will_do_if_the_program_may_use_it(self):
        for setup in ("if (x) cs = m_en_b;", "cs = x ? m_en_b : m_en_main;"):
            run = self.in_c("b := 'b'; main := 'a';", setup)
            self.assertEqual(self.end(*run, "a"), ("accepted", 1))
            self.assertIn("can also start at another", self.text(*run, "a"))
            self.assertEqual(self.end(*run, "b", "--set", "x=1"), ("accepted", 1))
            self.assertEqual(self.end(*run, "b", "--assume", "host.start=b"), ("accepted", 1))

    def test_the_input_may_decide_the_entry_point(self):
        run = self.in_c("b := 'b'; main := 'a';", "if (*p == 'b') cs = m_en_b;")
        self.assertEqual([self.end(*run, text)[0] for text in "ab"], ["accepted"] * 2)

    def test_several_functions_or_a_parameter_leave_the_entry_point_open(self):
        function = "void run_%s(char *p, char *pe%s) { %s\n%%%% write exec;\n}\n"
        for code in ("".join(function % (name, "", f"int cs = m_en_{name};") for name in "ba"),
                     function % ("a", ", int cs", "") + "void f(char *s) { run_a(s, s, m_en_b); }"):
            run = self.program("a := 'a'; b := 'b'; main := 'c';", code)
            self.assertEqual(self.end(*run, "b")[0], "undecided")

    def test_an_entry_point_that_another_function_sets_after_write_init(self):
        run = self.program("access r->; b := 'b'; main := 'a';",
                           "struct R { int cs; };\n"
                           "void init(struct R *r) {\n%% write init;\nr->cs = m_en_b; }\n"
                           "void run(struct R *r, char *p, char *pe) {\n%% write exec;\n}")
        self.assertEqual(self.end(*run, "b"), ("accepted", 1))

    def test_a_state_that_is_pushed_before_the_start(self):
        run = self.in_c("sub := 'b' @{ fret; }; main := 'a';", "stack[top++] = cs; cs = m_en_sub;")
        self.assertEqual(self.end(*run, "ba"), ("accepted", 2))

    def test_a_loop_that_feeds_the_input_in_parts_feeds_all_of_it(self):
        run = self.program(WORDS, "void parse(char *p, char *end) { int cs;\n%% write init;\n"
                                  "while (p < end) { char *pe = end; if (pe - p > 2) pe = p + 2;\n"
                                  "%% write exec;\n} }")
        self.assertEqual(self.end(*run, "aaaa;"), ("accepted", 5))

    def test_a_last_call_with_null_ends_the_file(self):
        run = self.program("main := 'a'+ %/{ fgoto *m_error; };",
                           "static int cs;\nvoid feed(char *p, char *pe) { char *eof = 0;\n"
                           "%% write exec;\n}\nvoid finish(void) { feed(NULL, NULL); }")
        self.assertEqual(self.end(*run, "a")[0], "rejected")

    def test_a_call_through_an_extern_pointer(self):
        run = self.program("main := 'a' @{ hook(); };", "extern void (*hook)(void);")
        self.assertEqual(self.end(*run, "a"), ("accepted", 1))

    def test_an_eof_that_is_never_set(self):
        fails_at_eof = "main := 'a'+ %/{ fgoto *m_error; };"
        for setup, verdict in (("const char *eof = 0;", "accepted"),
                               ("const char *eof = pe; eof = NULL;", "accepted"),
                               ("const char *eof = pe;", "rejected"),
                               ("const char *eof = 0; if (last()) eof = s + len;", "rejected")):
            with self.subTest(setup):
                self.assertEqual(self.end(*self.in_c(fails_at_eof, setup), "aa")[0], verdict)

    def test_an_eof_that_a_later_round_sets(self):
        run = self.program("main := 'a'+ %/{ fgoto *m_error; };",
                           "void parse(char *p, char *pe) { int cs; char *eof = 0;\n"
                           "%% write init;\nwhile (fill()) {\n%% write exec;\neof = p + 1; } }")
        self.assertEqual(self.end(*run, "aa")[0], "rejected")

    def test_an_eof_of_zero_is_the_end_of_an_empty_input(self):
        run = self.program("main := 'a'* %/{ fgoto *m_error; };",
                           "func parse(data []byte) {\ncs, p, pe, eof := 0, 0, len(data), 0\n"
                           "%% write init;\n%% write exec;\n}", "go")
        self.assertEqual([self.end(*run, text)[0] for text in ("a", "")], ["accepted", "rejected"])

    def test_moves_of_p_and_pe(self):
        for setup, text, bounds in (
                ('if (len >= 3 && memcmp(p, "BOM", 3) == 0) p += 3;', "BOMa;", (3, 5)),
                ('if (len >= 3 && memcmp(s, "BOM", 3) == 0) p = s + 3;', "BOMa;", (3, 5)),
                ('if (len >= 3 && memcmp(p, "BOM", 3) == 0) p += 3;', "aaa;", (0, 4)),
                ("while (p < pe && *p == ' ') p++;", "  a;", (2, 4)),
                ("if (pe[-1] == '\\n') pe--;", "a;\\n", (0, 2))):
            with self.subTest(setup=setup, text=text):
                steps, result = self.trace(*self.in_c(WORDS, setup), text)
                self.assertEqual((result["verdict"], steps[0]["p"], result["pe"]),
                                 ("accepted", *bounds))

    def test_an_eof_that_stays_behind_a_moved_pe_is_never_reached(self):
        for again, verdict in (("", "accepted"), ("eof = pe;", "rejected")):
            run = self.in_c("main := 'a'+ %/{ fgoto *m_error; };",
                            f"const char *eof = pe; if (pe[-1] == '.') pe--; {again}")
            self.assertEqual(self.end(*run, "aa.")[0], verdict)

    def test_a_constructor_may_choose_the_entry_point(self):
        run = self.program("b := 'b'; main := 'a';",
                           "struct P { int cs; P() : cs(m_en_b) {}\n"
                           "void run(char *p, char *pe) {\n%% write exec;\n} };")
        self.assertEqual(self.result(*run, "b")["choice"]["id"], "host.start")

    def test_a_move_of_a_parameter_or_of_an_index(self):
        run = self.program(WORDS, "void parse(char *p, char *pe) { int cs; if (*p == '+') ++p;\n"
                                  "%% write init;\n%% write exec;\n}")
        self.assertEqual(self.end(*run, "+a;"), ("accepted", 3))
        run = self.program(WORDS, "func parse(data []byte) {\ncs, p, pe := 0, 0, len(data)\n"
                                  "if data[0] == '+' { p = 1 }\n%% write init;\n%% write exec;\n}",
                           "go")
        self.assertEqual([self.end(*run, text)[0] for text in ("+a;", "a;")], ["accepted"] * 2)

    def test_a_piece_of_rubys_input_may_equal_an_array(self):
        run = self.program("main := 'a' @{ p += 1 if data[p, 1] == [97] } any*;",
                           "data = text.bytes\n%% write init;\n%% write exec;", "ruby")
        self.assertEqual(self.end(*run, "abc")[0], "undecided")

    def test_resume_follows_a_loop_that_skips_between_tokens(self):
        run = self.program("main := 'a'+ ';' @{ fbreak; };",
                           "void parse(char *p, char *pe) { int cs; while (p < pe) {\n"
                           "while (*p == ' ') p++;\n%% write init;\n%% write exec;\n} }")
        self.assertEqual(self.end(*run, " a; a;", "--resume"), ("accepted", 6))

    def test_a_move_that_is_not_known_is_named(self):
        run = self.in_c(WORDS, "p = skip_header(p, pe);")
        self.assertEqual(self.end(*run, "a;"), ("accepted", 2))
        self.assertIn("what the host code at 5:1 leaves", self.text(*run, "a;"))

    def test_setting_p_and_pe_is_no_move(self):
        for setup in ("char *p = 0, *pe = 0; p = s + offset; pe = s + len;",
                      "char *p, *pe; next_chunk(&p, &pe); other();",
                      "char *p, *pe; if (len) p = s, pe = s + len; else p = pe = empty;"):
            with self.subTest(setup):
                run = self.program(WORDS, f"void parse(char *s, int len) {{ int cs; {setup}\n"
                                          "%% write init;\n%% write exec;\n}")
                self.assertNotIn("host code", self.text(*run, "a;"))

    def test_with_noend_the_end_of_the_input_is_no_end(self):
        run = self.in_c("main := 'a'+ (0 @{ fbreak; })?;", "", " noend")
        self.assertEqual([self.end(*run, text)[0] for text in ("aa", "aa\\0")],
                         ["incomplete", "accepted"])

    def test_a_case_starts_the_machine_itself_unless_it_says_otherwise(self):
        self.in_c("other := 'b'; main := 'a';", "cs = m_en_other;")
        self.write("m.cases", "[own]\ninput=a\nverdict=accepted\n"

                              "[program]\ninput=b\nverdict=accepted\nassume=host.caller=yes\n")
        output = self.statewalk("test", "m.rl", "m.cases", "--host", "c")
        self.assertIn("another entry point", output.stderr)

    def test_a_witness_replays(self):
        run = self.in_c("other := 'b'; main := 'a' @{ fhold; fgoto main; };", "cs = m_en_other;")
        lines = self.statewalk("check", "--json", *run[:3], status=1).stdout.splitlines()
        loop = next(one for one in map(json.loads, lines) if one.get("kind") == "endless-loop")
        answers = [word for answer in loop["assume"] for word in ("--assume", answer)]
        self.assertEqual(self.end(*run, loop["witness"], *answers)[0], "stuck")

    def test_a_callback_may_steer_a_parser_that_has_a_method_for_it(self):
        for method, verdict in (("", "accepted"), ("def skip\n@p += 1\nend", "undecided")):
            run = self.program("variable p @p; main := 'a' @{ @listener.on_a } 'b';",
                               f"class M\n{method}\ndef run(data)\n%% write init;\n"
                               "%% write exec;\nend\nend", "ruby")
            self.assertEqual(self.end(*run, "ab")[0], verdict)

    def test_another_file_may_move_a_p_that_is_not_static(self):
        for storage, verdict in (("static", "accepted"), ("", "undecided")):
            run = self.program("main := 'a' @{ report(); } 'b';",
                               f"{storage} char *p; void report(void);\n"
                               "void run(char *pe) { int cs;\n%% write init;\n%% write exec;\n}")
            self.assertEqual(self.end(*run, "ab")[0], verdict)

    def test_a_use_of_what_is_known_to_be_null_is_named_in_the_verdict(self):
        for host, action in (("c", "struct s *r = 0; if (r->n) fhold;"),
                             ("go", "var m map[int]int; m[1] = 2; p += len(m)"),
                             ("ruby", "k = nil; p += 1 if k + 1 > 0")):
            with self.subTest(host):
                run = self.program(f"action a {{ {action} }} main := 'a' @a;", "", host)
                result = self.result(*run, "a", "--assume-ok")
                self.assertEqual([one["action"] for one in result["unless"]], ["a"])


if __name__ == "__main__":
    unittest.main()
