"""What the text of actions decides, what a run asks, and how answers stand to both."""

import unittest

from tracing import TraceCase

COUNTED = """
%%{ machine m;
  action count { n = fc - '0'; }
  action more { n > 0 }
  action take { n--; }
  main := digit @count (any when more @take)* (';' when !more);
}%%
"""


class HostValues(TraceCase):
    def machine(self, code, around="", host="c"):
        """On "abcde", `act` runs once, at offset 2."""
        self.write("host.rl", f"{around}\n%%{{ machine m;\naction act {{ {code}\n}}\n"
                              "out := '!';\nmain := 'ab' 'c' @act any*; }%%\n")
        return "host.rl", "--host", host, "--input", "abcde"

    def after(self, *arguments):
        return self.offsets(*arguments)[3]

    def test_a_counted_field_needs_no_answer(self):
        self.write("counted.rl", COUNTED)
        ends = {"2a;;": ("accepted", 4), "0;": ("accepted", 2), "1ab": ("rejected", 2)}
        for text, end in ends.items():

            with self.subTest(text=text):
                self.assertEqual(self.end("counted.rl", "--host", "c", "--input", text), end)

    def test_an_answer_overrides_the_code_unless_it_is_for_the_unknown(self):
        self.write("counted.rl", COUNTED)
        run = "counted.rl", "--host", "c", "--input", "2a;;", "--assume"
        result = self.result(*run, "more=no")
        self.assertEqual((result["verdict"], result["p"], result["overridden"]),
                         ("rejected", 1, True))
        for answer in "more=unknown:no", "more=yes,yes,no":
            result = self.result(*run, answer)
            self.assertEqual((result["verdict"], result.get("overridden")), ("accepted", None))

    def test_integers_keep_their_widths(self):
        for host, code in (
            ("c", "unsigned char n = 255; n++; if (n == 0) fhold;"),
            ("c", "unsigned n = 0; if (n - 1 > 5) fhold;"),
            ("java", "byte n = 127; n++; if (n < 0) fhold;"),
            ("go", "var n uint16 = 65535\nn += 2\nif n == 1 { fhold; }"),
            ("ruby", "n = -7 / 2\nif n == -4\nfhold;\nend"),
        ):
            with self.subTest(code=code):
                self.assertEqual(self.after(*self.machine(code, host=host)), 2)
        overflow = "int n = 2147483647; n++; if (n < 0) fhold;"
        self.assertEqual(self.end(*self.machine(overflow)), ("undecided", 2))

    def test_one_unknown_is_given_once(self):
        run = self.machine("if (version >= 2) p++; if (version == 3) p -= 2;",
                           "extern int version;")
        self.assertEqual(self.result(*run)["choice"]["set"], "version")
        self.assertEqual([self.after(*run, "--set", f"version={n}") for n in (1, 2, 3)], [3, 4, 2])

    def test_nothing_is_asked_if_every_answer_gives_the_same_run(self):
        for code in "if (f()) p++; else p += 1;", "if (f()) { p += 2; p--; } else p++;":
            with self.subTest(code=code):
                self.assertEqual(self.after(*self.machine(code)), 4)

    def test_a_switch_is_one_question(self):
        run = self.machine("switch (f()) { case 1: p++; break; case 2: p--; break; }")
        name = self.result(*run)["choice"]["id"]
        self.assertEqual([self.after(*run, "--assume", f"{name}={n}") for n in (1, 2)], [4, 2])

    def test_an_abort_that_is_known_stops_the_run(self):
        for host, code in (
            ("c", "if (fc == 'c') abort();"), ("c", "throw 1;"), ("c", 'rb_raise(e, "no");'),
            ("go", 'panic("no")'), ("java", "throw new Error();"), ("ruby", 'raise "no"'),
        ):
            with self.subTest(code=code):
                result = self.result(*self.machine(code, host=host))
                self.assertEqual((result["verdict"], result["p"], result["stop"]),
                                 ("rejected", 2, "abort"))

    def test_an_abort_that_may_run_is_named(self):
        result = self.result(*self.machine("if (f()) exit(1);"))
        self.assertEqual(result["verdict"], "accepted")
        self.assertEqual([(one["action"], one["p"]) for one in result["unless"]], [("act", 2)])
        self.assertNotIn("unless", self.result(*self.machine("if (fc == 'x') exit(1);")))

    def test_resume_enters_again_after_an_action_leaves(self):
        self.write("leave.rl", "%%{ machine m; action out { cs = ftargs; p++; goto done; }\n"
                               "main := 'a' 'b' @out 'cd'; }%%\n")
        run = "leave.rl", "--host", "c", "--input", "abcd"
        self.assertEqual(self.offsets(*run), [0, 1])
        self.assertEqual(self.end(*run, "--resume"), ("accepted", 4))

    def test_the_key_on_which_an_action_leaves_has_been_read(self):
        self.assertIn("2 keys are unread: “de”", self.text(*self.machine("goto done;")))

    def test_helpers_are_followed_into_the_project(self):
        self.write("lex.h", "#define BACK 1\nvoid unget(const char **at, int n);\n")
        self.write("lex.c", '#include "lex.h"\nvoid unget(const char **at, int n) { *at -= n; }\n')
        self.assertEqual(self.after(*self.machine("unget(&p, BACK);", '#include "lex.h"')), 2)
        self.write("back.go", "package lex\ntype Lexer struct { p int }\n"
                              "func (l *Lexer) unget(n int) { l.p -= n }\n")
        self.write("lex.rl", "package lex\n%%{ machine m; variable p l.p;\n"
                             "main := 'ab' 'c' @{ l.unget(1) } any*; }%%\n"
                             "func (l *Lexer) Lex() {\n%% write exec;\n}\n")
        self.assertEqual(self.after("lex.rl", "--input", "abcde"), 2)

    def test_a_missing_header_may_hold_a_macro(self):
        run = self.machine("SKIP();", '#include "skip.h"')
        choice = self.result(*run)["choice"]
        self.assertEqual(choice["id"], "SKIP()")
        self.assertIn("skip.h", choice["question"])
        self.assertEqual(self.after(*run, "--assume", "SKIP()=no"), 3)
        self.write("far/away/skip.h", "#define SKIP() p++\n")
        self.assertEqual(self.after(*run, "-I", "far/away"), 4)
        self.assertEqual(self.after(*self.machine("SKIP();")), 3)

    def test_errno_is_never_known(self):
        run = self.machine("errno = 0; strtol(s, 0, 10); if (errno) fhold;", "#include <errno.h>")
        self.assertEqual(self.end(*run), ("undecided", 2))

    def test_error_actions_run_where_a_negated_condition_fails(self):
        self.write("stop.rl", "%%{ machine m; action stop { *p == '.' } action oops { f(); }\n"
                              "main := (alpha when !stop)+ $err(oops); }%%\n")
        run = "stop.rl", "--host", "c", "--input", "abc"
        self.assertEqual(self.actions(*run, "--assume", "stop=no,yes"), "oops@1")


if __name__ == "__main__":
    unittest.main()
