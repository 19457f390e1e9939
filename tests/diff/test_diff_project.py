"""`statewalk diff` on what the other files of two versions of a project define."""

import unittest

import support

C_INCLUDE = '#include "util.h"\n'
# A host, the code before the machine, the action's code, the other files with a gap, what fills the
# gap before and after, and the definition that is blamed.
CHANGES = [
    ("c", C_INCLUDE, "f(N);", {"util.h": "#define N %s\n"}, "1", "2", "N"),
    ("c", C_INCLUDE, "f(N);", {"util.h": '#include "sub/n.h"\n#define N M\n',
                               "sub/n.h": "enum { L, %s M };\n"}, "", "K,", "M"),
    ("c", C_INCLUDE, "f(N);", {"util.h": "#if %s\n#define N 1\n#endif\n"}, "A", "B", "N"),
    ("c", C_INCLUDE, "g();", {"util.h": "#ifdef %s\nvoid g() {}\n#endif\n"}, "A", "B", "g"),
    ("c", C_INCLUDE, "f(N);",
     {"util.h": "#define A\n#if B\n#undef A\n#endif\n#ifndef A\n#define N %s\n#endif\n"},
     "1", "2", "N"),
    ("c", C_INCLUDE, "g();", {"util.h": "void g();\n", "util.c": "void g() { h(%s); }\n"},
     "1", "2", "g"),
    ("c", C_INCLUDE, "g();", {"util.h": "void g(int n = %s);\n"}, "1", "2", "g"),
    ("c", C_INCLUDE, "g_a();", {"util.h": "#define D(n, v) int g_##n() { return v; }\nD(a, %s)\n"},
     "1", "2", "g_a"),
    ("c", C_INCLUDE, "f(t);", {"util.h": 'int t[] = {\n#include "t.inc"\n};\n', "t.inc": "1, %s\n"},
     "2", "3", "t"),
    ("c", C_INCLUDE, "f(t);", {"util.h": "ALIGNED(8) SECTION(x) int t[] = { %s };\n"},
     "1", "2", "t"),
    ("c", C_INCLUDE, "s->depth++;", {"util.h": "struct s { %s depth; };\n"},
     "char", "int", "depth"),
    ("c", C_INCLUDE, "f((count) n);", {"util.h": "typedef %s count;\n"}, "char", "int", "count"),
    ("go", "package p\n", "m.g()", {"util.go": "package p\nfunc (m *M) g() { h(%s) }\n"},
     "1", "2", "g"),
    ("go", "package p\n", "f(C)", {"util.go": "package p\nconst (\nA = iota\n%s\nC\n)\n"},
     "", "B", "C"),
    ("go", "package p\n", "f(t)", {"util.go": "package p\nvar t = map[int]int{1: %s}\n"},
     "1", "2", "t"),
    ("java", "class P {}\n", "f(Util.N);", {"Util.java": "class Util { static int N = %s; }\n"},
     "1", "2", "N"),
    ("ruby", "require_relative 'util'\n", "self.g = 1",
     {"util.rb": "class P\n  def g=(n)\n    h(%s)\n  end\nend\n"}, "1", "2", "g"),
    ("ruby", "require_relative 'util'\n", "g",
     {"util.rb": "if OLD\n  def g\n    h(%s)\n  end\nend\n"}, "1", "2", "g"),
    ("ruby", "require_relative 'util'\n", "f(T)", {"util.rb": "T = <<A\n a%sb\nA\n"},
     " ", "  ", "T"),
]
UNGET = "package p\ntype L struct { p int }\nfunc (l *L) unget() { l.p-- }\n"
GO_LEXER = ("package p\n%%{ machine m; variable p l.p; main := 'a' @{ l.unget() } 'ab'; }%%\n"
            "func (l *L) lex() {\n%% write exec;\n}\n")

EQUAL = {"equal": True, "changes": []}


class DiffProject(support.TestCase):
    def write_project(self, folder, around, code, files, filling=None):
        self.write(folder + "/m.rl", around + "%%{ machine m; main := 'a' @{ " + code + " }; }%%\n")
        for name, text in files.items():
            self.write(f"{folder}/{name}", text % filling if "%s" in text else text)

    def diff(self, *arguments, status=0):
        return support.json_lines(self.statewalk("diff", "--json", *arguments,
                                                 status=status).stdout)[0]

    def test_a_definition_in_another_file_counts_if_it_is_used(self):
        for n, (host, around, code, files, first, second, name) in enumerate(CHANGES):
            with self.subTest(files):
                arguments = f"a{n}/m.rl", f"b{n}/m.rl", "--host", host
                self.write_project(f"a{n}", around, code, files, first)
                self.write_project(f"b{n}", around, code, files, first)
                self.assertEqual(self.diff(*arguments), EQUAL)
                self.write_project(f"b{n}", around, code, files, second)
                result = self.diff(*arguments, status=1)
                self.assertEqual((result["differs"], result["definition"], result["witness"]),
                                 ("code", name, "a"))
                self.assertIn(result["second_place"]["file"].split(f"b{n}/")[-1], files)
                self.write_project(f"a{n}", around, "other();", files, first)
                self.write_project(f"b{n}", around, "other();", files, second)
                self.assertTrue(self.diff(*arguments)["equal"])

    def test_what_is_only_added_or_moved_does_not_count(self):
        header = "#define N 1\nstruct s { int n; };\nint g(void) { return N; }\n"
        self.write_project("a", header, "s->n = g();", {})
        self.write_project("b", C_INCLUDE, "s->n = g();",
                           {"util.h": "int g(void);\nstruct t { char n; };\n" + header})
        self.assertIn("host code around", self.diff("a/m.rl", "b/m.rl")["caveat"])

    def test_a_helper_that_steers_shows_in_the_runs(self):
        for folder, helper in ("a", UNGET), ("b", UNGET.replace("l.p--", "")):
            self.write(folder + "/m.rl", GO_LEXER)
            self.write(folder + "/util.go", helper)
        result = self.diff("a/m.rl", "b/m.rl", status=1)
        self.assertEqual((result["witness"], result["first"], result["second"]),
                         ("ab", "accepted", "rejected"))

    def test_generated_code_in_the_same_folder_does_not_count(self):
        for name in "a", "b":
            self.write(name + ".rl", GO_LEXER)
            self.write(name + ".go", "package p\nconst m_start int = 1\n"
                       "func (l *L) lex() { " + name + "() }\n")
        self.write("util.go", UNGET)
        self.assertEqual(self.diff("a.rl", "b.rl"), EQUAL)

    def test_a_handwritten_file_with_the_name_of_the_grammar_is_read(self):
        for name in "a.rl", "b.rl":
            self.write(name, GO_LEXER)
        self.write("a.go", UNGET)
        self.assertEqual(self.diff("a.rl", "b.rl"), EQUAL)
        self.statewalk("trace", "a.rl", "--input", "ab")

    def test_a_file_that_one_side_cannot_find_is_named(self):
        self.write_project("a", C_INCLUDE, "f(N);", {})
        self.write_project("b", C_INCLUDE, "f(N);", {"util.h": "#define N 1\n"})
        self.assertIn("b/util.h was not compared", self.diff("a/m.rl", "b/m.rl")["caveat"])
        self.assertIn("“util.h” could not be read", self.diff("a/m.rl", "a/m.rl")["caveat"])
        self.assertEqual(self.diff("a/m.rl", "b/m.rl", "--first-include", "b"), EQUAL)

    def test_runs_are_not_compared_if_one_side_cannot_find_what_steers_them(self):
        for folder in "a", "b":
            self.write(folder + "/m.rl", GO_LEXER)
        self.write("b/util.go", UNGET)
        output = self.statewalk("diff", "a/m.rl", "b/m.rl", status=2)
        self.assertIn("--first-include", output.stderr)
        self.assertEqual(self.diff("a/m.rl", "b/m.rl", "--first-include", "b"), EQUAL)

    def test_a_shared_folder_must_not_hide_a_header(self):
        for folder, value in ("a", "1"), ("b", "2"):
            self.write_project(folder, C_INCLUDE, "f(N);", {"h/util.h": "#define N %s\n"}, value)
        output = self.statewalk("diff", "a/m.rl", "b/m.rl", "-I", "a/h", "-I", "b/h", status=2)
        self.assertIn("--second-include", output.stderr)
        self.diff("a/m.rl", "b/m.rl", "--first-include", "a/h", "--second-include", "b/h", status=1)

    def test_a_constant_or_closure_of_the_function_around_the_machine_counts(self):
        for host, head in (("c", "void f() { const int g = %s;"),
                           ("c", "void f() { auto g = [&] () { h(%s); };"),
                           ("go", "func f() { g := func() { h(%s) }")):
            with self.subTest(head):
                for name, value in ("a.rl", "1"), ("b.rl", "2"):
                    self.write(name, head % value
                               + "\n%%{ machine m; main := 'a' @{ use(g); }; write exec; }%%\n}\n")
                result = self.diff("a.rl", "b.rl", "--entry", "main", "--host", host, status=1)
                self.assertEqual(result["definition"], "g")


if __name__ == "__main__":
    unittest.main()
