"""What the rest of a program does to a run: its listeners, subclasses and the loop around it."""

import unittest

from tracing import TraceCase

GUARDED = ("%%{{ machine m; action tell {{ {call}\n}} action ok {{ {test} }}\n"
           "main := 'a' @tell (';' when ok); }}%%\n")
C_BODY = "int cs; {setup}\n%% write init;\n%% write exec;\n"


class HostCallers(TraceCase):
    def verdict(self, host, call, test, program):
        self.write("m.rl", GUARDED.format(call=call, test=test) + program)
        return self.end("m.rl", "--host", host, "--input", "a;")[0]

    def in_c(self, call, test, head, setup):
        body = C_BODY.format(setup=setup)
        return self.verdict("c", call, test, f"{head}\nvoid run(char *p, char *pe) {{ {body}}}\n")

    def in_java(self, call, members):
        body = C_BODY.format(setup="int p = 0, pe = data.length; stop = false;")
        return self.verdict("java", call, "!stop",
                            f"class M {{ private boolean stop; Runnable listener; {members}\n"
                            f"void run(char[] data) {{ {body}}} }}\n")

    def in_ruby(self, call, methods, more=""):
        return self.verdict("ruby", call, "!@stop",
                            f"class M\n{methods}\ndef run(data)\n@stop = false\n"
                            f"%% write init;\n%% write exec;\nend\nend\n{more}\n")

    def test_a_listener_may_call_a_setter(self):
        self.assertEqual(self.in_java("listener.run();", ""), "accepted")
        self.assertEqual(self.in_java("listener.run();", "void stop() { stop = true; }"),
                         "undecided")
        self.assertEqual(self.in_ruby("@listener.call", ""), "accepted")
        self.assertEqual(self.in_ruby("@listener.call", "def stop!\n@stop = true\nend"),
                         "undecided")

    def test_a_callback_may_write_to_the_callers_record(self):
        head = "struct X { int stop; void (*tell)(void); }; struct X *get(void);"
        setup = "struct X *x = get(); x->stop = 0;"
        self.assertEqual(self.in_c("puts(\"a\");", "!x->stop", head, setup), "accepted")
        self.assertEqual(self.in_c("x->tell();", "!x->stop", head, setup), "undecided")

    def test_a_cxx_function_may_take_a_reference(self):
        for call, verdict in (("std::from_chars(p, pe, n);", "undecided"),
                              ("read_into(n);", "undecided"), ("putchar(n);", "accepted"),
                              ("auto [a, b] = divide(1, 2);", "accepted")):
            with self.subTest(call=call):
                self.assertEqual(self.in_c(call, "n == 0", "#include <charconv>",
                                           "[[maybe_unused]] int n = 0;"), verdict)

    def test_a_pointer_that_is_no_longer_known_may_still_lead_to_its_variable(self):
        self.write("m.rl", "%%{ machine m; action ok { *one == 0 }\n"
                           "main := 'a' @{ if f() { both = &two }; r.n = 1; *one = 0; first = 2 }\n"
                           "(';' when ok); }%%\n"
                           "func run(r *R, data []byte) { cs, p, pe := 0, 0, len(data)\n"
                           "var first, last int32; one, two := &first, &last; both := &one\n"
                           "%% write init;\n%% write exec;\n}\n")
        self.assertIn(self.end("m.rl", "--host", "go", "--input", "a;")[0],
                      ("rejected", "undecided"))

    def test_a_hook_may_be_overridden(self):
        self.assertEqual(self.in_java("hook();", "protected void hook() {}"), "undecided")
        self.assertEqual(self.in_java("hook();", "private void hook() {}"), "accepted")
        hook = "def hook\n1\nend"
        self.assertEqual(self.in_ruby("hook", hook), "accepted")
        subclass = "class S < M\ndef hook\n@stop = true\nend\nend"
        self.assertEqual(self.in_ruby("hook", hook, subclass), "undecided")

    def test_eof_is_known_with_no_action_at_the_end(self):
        self.assertEqual(self.in_c("f();", "p + 1 == eof", "", "char *eof = pe;"), "accepted")

    def test_a_header_in_angle_brackets_may_be_the_projects(self):
        self.write("own.h", "#define LIMIT 0\n")
        self.assertEqual(self.in_c("f();", "LIMIT", "#include <own.h>", ""), "rejected")

    def test_a_goto_to_a_failure_is_named_in_the_verdict(self):
        self.write("m.rl", "%%{ machine m; action out { goto fail; } main := ('a' @out)*; }%%\n")
        result = self.trace("m.rl", "--host", "c", "--input", "a")[1]
        self.assertEqual([one["action"] for one in result["unless"]], ["out"])

    def test_resume_follows_a_caller_that_starts_the_machine_anew(self):
        self.write("m.rl", "%%{ machine m; main := ('a' | 'b') @{ p++; return 1; }; }%%\n"
                           "static int cs; static char *p, *pe;\n"
                           "int next(void) {\n%% write init;\n%% write exec;\nreturn 0; }\n")
        self.assertEqual(self.end("m.rl", "--host", "c", "--input", "aba", "--resume"),
                         ("accepted", 3))

    def test_resume_follows_a_caller_that_moves_p(self):
        self.write("m.rl", "%%{ machine m; main := (digit @{ n = fc - '0'; fbreak; })*; }%%\n"
                           "void run(char *p, char *pe) { int cs, n = 0;\n%% write init;\n"
                           "while (p < pe) {\n%% write exec;\np += n; n = 0; } }\n")
        run = "m.rl", "--host", "c", "--input", "2xx1y", "--resume"
        self.assertEqual((self.offsets(*run), self.end(*run)), ([0, 3], ("accepted", 5)))


if __name__ == "__main__":
    unittest.main()
