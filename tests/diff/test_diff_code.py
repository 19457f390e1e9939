"""`statewalk diff` on the host code of two machines whose charts are the same."""

import unittest

import support

# Each row has a host, and an action's code before and after.
SAME = [
    ("c", "f(a, b);", "f (a,/* and */\n  b) ; // done\n"),
    ("c", "\n#if A\n f();\n#endif\n", "\n#  if  A /* on */\nf ();\n#endif\n"),
    ("go", "a()\n b()\n", " a(); b() "),
    ("go", "if a {\n b()\n}", "if a { b() }"),
    ("ruby", "a = 1 # one\n\n b(a)\n", "a=1; b(a)"),
    ("ruby", "x = a - 1; y = x / 2", "x = a-1; y = x/2"),
    ("ruby", "f(a,\n b\n)", "f(a, b)"),
    ("ruby", 'f("#{a}", b)', 'f( "#{a}",b )'),
    ("ocaml", "n := !n + 1", "n := !n+1 (* more *)"),
]
DIFFERENT = [
    ("c", 'puts("a b");', 'puts("ab");'),
    ("c", 'puts("/* a */");', 'puts("/* b */");'),
    ("c", "c = ' ';", "c = '\t';"),
    ("c", "a + ++b;", "a++ + b;"),
    ("c", "int a;", "inta;"),
    ("c", "f(); // g();\n", "f(); //\n g();\n"),
    ("c", "// note\n f();", "// note \\\n f();"),
    ("c", "\n#if A\n f();\n#endif\n", "\n#if B\n f();\n#endif\n"),
    ("c", "\n#define A f();\n g();", "\n#define A f(); g();\n"),
    ("c", 'f(R"(" a ")");', 'f(R"("  a ")");'),
    ("csharp", 'f(@"\\", " a \\"");', 'f(@"\\", "  a \\"");'),
    ("java", 'f("""\n " a " \n""");', 'f("""\n "  a " \n""");'),
    ("d", "f(q{a b});", "f(q{a  b});"),
    ("d", 'f(r"\\", " a \\"");', 'f(r"\\", "  a \\"");'),
    ("d", 'f(q"(" a ")");', 'f(q"("  a ")");'),
    ("d", 'f("a\n b");', 'f("a\n  b");'),
    ("csharp", 'f($"{g("a b")}");', 'f($"{g("a  b")}");'),
    ("ocaml", "f {x|a b|x}", "f {x|a  b|x}"),
    ("go", "f(`a b`)", "f(`a  b`)"),
    ("go", "return\n f()", "return f()"),
    ("ruby", "f\n g", "f g"),
    ("ruby", "f -1", "f - 1"),
    ("ruby", "f [1]", "f[1]"),
    ("ruby", "f(<<A)\n a b\nA\n", "f(<<A)\n a  b\nA\n"),
    ("ruby", "x = <<~A\n # a\nA\n", "x = <<~A\n # b\nA\n"),
    ("ruby", "x = %q(a b)", "x = %q(a  b)"),
    ("ruby", "x.split /a b/", "x.split /a  b/"),
    ("ruby", 'f("#{g("a b")}")', 'f("#{g("a  b")}")'),
    ("ocaml", "f !a", "f a"),
]
# A host, the code around the machine with a gap, what fills the gap before and after, the action's
# code, and the definition that is blamed.
DEFINITIONS = [
    ("c", "#define A %s\n", "1", "2", "f(A);", "A"),
    ("c", "#define B(x) x %s \\\n 1\n#define A B(2)\n", "+", "-", "f(A);", "B"),
    ("c", "#define A%s(x) (x)\n", "", " ", "A(1);", "A"),
    ("c", "#define A 1 /*\n*/ + %s\n", "1", "2", "f(A);", "A"),
    ("c", "#ifdef %s\n#define A 1\n#else\n#define A 2\n#endif\n", "X", "Y", "f(A);", "A"),
    ("c", "#define A 1\n%s\n", "", "#undef A", "f(A);", "A"),
    ("c", "%s\n", "", "#define f g", "f();", "f"),
    ("c", "#define MAX_URI %s\n#define M(n) MAX_##n\n", "1", "2", "f(M(URI));", "MAX_URI"),
    ("c", "static int g(void) { return %s; }\nvoid f() { g(); }\n", "1", "2", "f();", "g"),
    ("c", "static const int limits[] = { 1, %s };\n", "2", "3", "f(limits);", "limits"),
    ("c", "enum { A = %s, B };\n", "1", "2", "f(B);", "A"),
    ("java", "class P { void f() throws E { g(%s); } }\n", "1", "2", "f();", "f"),
    ("go", "func (m *M) f() (int, error) {\n g(%s)\n}\n", "1", "2", "m.f()", "f"),
    ("go", "const (\n A = iota + %s\n B\n)\n", "1", "2", "f(B)", "A"),
    ("ruby", "def f\n  if a\n    b\n  end\n  g(%s)\nend\n", "1", "2", 'puts "#{f}"', "f"),
    ("ruby", "def initialize\n  @f = lambda { g(%s) }\nend\n", "1", "2", "@f.call", "@f"),
    ("ruby", "LIMIT = %s\n", "1", "2", "f(LIMIT)", "LIMIT"),
    ("ocaml", "let f x =\n  g %s\nlet h = 1\n", "1", "2", "f 1", "f"),
]
EQUAL = {"equal": True, "changes": []}


class DiffCode(support.TestCase):
    def diff(self, first, second, host="c", status=1):
        """Each side is the host code before the machine, and the machine's statements."""
        for name, (around, statements) in ("a.rl", first), ("b.rl", second):
            self.write(name, around + "%%{ machine test;\n" + statements + "\n}%%\n")
        output = self.statewalk("diff", "--json", "a.rl", "b.rl", "--host", host, status=status)
        return support.json_lines(output.stdout)[0]

    def diff_actions(self, host, first, second, status):
        sides = [("", "action A {" + code + "} main := 'a' @A;") for code in (first, second)]
        return self.diff(*sides, host, status)

    def test_layout_and_comments_do_not_count(self):
        for row in SAME:
            with self.subTest(row):
                self.assertEqual(self.diff_actions(*row, status=0), EQUAL)

    def test_each_token_counts(self):
        for row in DIFFERENT:
            with self.subTest(row):
                result = self.diff_actions(*row, status=1)
                self.assertEqual((result["differs"], result["name"], result["witness"]),
                                 ("code", "A", "a"))

    def test_the_first_token_that_differs_is_given(self):
        result = self.diff(("", "main := 'a' @{ f(1); };"), ("", "main := 'a' @{\nf(2); };"))
        self.assertEqual((result["first_place"], result["second_place"]),
                         ({"file": "a.rl", "line": 2, "column": 18},
                          {"file": "b.rl", "line": 3, "column": 3}))

    def test_the_definitions_that_an_action_uses_count(self):
        for host, around, first, second, code, name in DEFINITIONS:
            with self.subTest(around):
                used = "main := 'a' @{ " + code + " };"
                result = self.diff((around % first, used), (around % second, used), host)
                self.assertEqual((result["differs"], result["definition"]), ("code", name))
                unused = "main := 'a' @{ other() };"
                result = self.diff((around % first, unused), (around % second, unused), host, 0)
                self.assertIn("host code around", result["caveat"])

    def test_a_macro_of_an_included_file_counts(self):
        for name, value in ("one.rl", "1"), ("two.rl", "2"):
            self.write(name, f"#define N {value}\n" + "%%{ machine c; action A { f(N); } }%%\n")
        sides = [("", f"include c '{name}'; main := 'a' @A;") for name in ("one.rl", "two.rl")]
        self.assertEqual(self.diff(*sides)["second_place"]["file"], "two.rl")

    def test_code_that_never_runs_does_not_count(self):
        for machines in "main := 'a';", "main := 'a' @{ fgoto main; } 'b' @A;":
            text = "action A { f(%d); } " + machines
            self.assertEqual(self.diff(("", text % 1), ("", text % 2), status=0), EQUAL)

    def test_an_edit_behind_many_answers_gets_a_witness(self):
        tests = " ".join(f"if (n{i}) {{ fcall sub; }}" for i in range(12))
        text = ("action A { f(%d); } action T { " + tests + " } sub := [a-z] @T '.' @{ fret; };"
                "main := ('a' @T){30} 'b' @A;")
        result = self.diff(("", text % 1), ("", text % 2))
        self.assertEqual((result["name"], result["witness"]), ("A", "a" * 30 + "b"))

    def test_the_code_of_a_condition_counts(self):
        for first, second in (
            (("", "action c { n > 1 } main := 'a' when c;"),
             ("", "action c { n < 1 } main := 'a' when c;")),
            (("", "main := 'a' when { n > 1 };"), ("", "main := 'a' when { n < 1 };")),
            (("const int N = 1;\n", "action c { n > N } main := 'a' when c;"),
             ("const int N = 2;\n", "action d { n > N } main := 'a' when d;")),
        ):
            result = self.diff(first, second)
            self.assertEqual((result["differs"], result["subject"]), ("code", "condition"))

    def test_the_order_of_conditions_counts_if_one_can_act(self):
        main = "main := ('a' when a) when b;"
        for code, status in ("g()", 1), ("n", 0):
            first, second = f"action a {{ {code} }}", "action b { v }"
            self.diff(("", first + second + main), ("", second + first + main), status=status)

    def test_frozen_literals_count(self):
        main = "main := 'a' @{ s = ''; s << fc };"
        result = self.diff(("#!ruby\n# frozen_string_literal: true\n", main), ("", main), "ruby")
        self.assertEqual(result["name"], "frozen_string_literal")

    def test_statements_that_shape_the_program_count(self):
        for name, first, second in (
            ("getkey", "getkey (*p);", "getkey (*p | 32);"),
            ("getkey", "", "getkey p->kind;"),
            ("prepush", "prepush { grow(1); }", "prepush { grow(2); }"),
            ("postpop", "postpop { shrink(); }", ""),
            ("access", "access a->;", "access b->;"),
            ("variable cs", "variable cs a;", "variable cs b;"),
            ("alphtype", "alphtype short;", "alphtype int;"),
            ("export K", "export K = 1;", "export K = 2;"),
            ("export K", "", "export K = 2;"),
            ("write", "write init; write exec;", "write init nocs; write exec;"),
            ("write", "write exec;", "write exec noend;"),
            ("write", "write init; write exec;", "write exec;"),
        ):
            with self.subTest(second):
                result = self.diff(("", first + "main := 'a';"), ("", second + "main := 'a';"))
                self.assertEqual((result["differs"], result["subject"], result["name"]),
                                 ("code", "statement", name))
        text = "getkey KEY; main := 'a';"
        result = self.diff(("#define KEY p[0]\n", text), ("#define KEY p[1]\n", text))
        self.assertEqual((result["name"], result["definition"]), ("getkey", "KEY"))

    def test_the_function_that_runs_the_machine_counts_unless_an_entry_is_named(self):
        files = ("a.rl", "pe", "'a'+"), ("b.rl", "0", "'a'+"), ("c.rl", "pe", "'a' 'a'*")
        for name, eof, machine in files:
            self.write(name, "int f (char *p, char *pe) {\n char *eof = " + eof + ";\n"
                       "%%{ machine m; main := " + machine + "; write exec; }%%\n}\n")
        output = self.statewalk("diff", "a.rl", "b.rl", status=1).stdout
        self.assertIn("the function “f”", output)
        self.assertIn("b.rl:2:14", output)
        self.statewalk("diff", "a.rl", "b.rl", "--entry", "main")
        self.statewalk("diff", "a.rl", "c.rl")

    def test_the_sign_of_a_byte_counts_only_if_a_key_depends_on_it(self):
        unsigned = "alphtype unsigned char; "
        self.diff(("", "main := 'a' any;"), ("", unsigned + "main := 'a' any;"), status=0)
        result = self.diff(("", "main := 0xc3;"), ("", unsigned + "main := 0xc3;"))
        self.assertEqual(result["name"], "alphtype")


if __name__ == "__main__":
    unittest.main()
