"""Each corner of the language's spelling gives Ragel's chart, or is refused as Ragel refuses it."""

import unittest

import support

ACTIONS = "action A {} action B {} action c {1}\n"

LITERALS = r"""
'\0\a\b\t\n\v\f\r\\\'\"\x41\e' "\"'" 'é'
'aB1'i "z"i 'a' i'b'
'a'if
[\]\-\^a^] [^\n] [a-cb-f\0-\t] [] [ ] [#] [é] [;}%%]
[a-]
[-a]
[]a]
[z-a]
[a-c-e]
[a]i
/a.b*[c-e]*\/\.\*+?(|)^$/ // /[]/ /[/]/ /#/
/[^a]/i /[X-c]/i /[0-Z]x/i /.*/
/*a/
/a**/
0 010 127 0x7f 0x80 0xff 0x00ff . -1 . - 128
0x80..0xff | -3..3 | 'a'..0x7a | "A" .. 90 | '\t'..'\n'
128
-129
0x100
0..0xff
0X41
-0x1
+5
99999999999999999999999
'ab'..'z'
'a'i..'z'
'1'i..'9'
[a]..'z'
any ascii extend alpha digit alnum lower upper xdigit cntrl graph print punct space zlen null
empty
"""

OPERATORS = r"""
any -1 | any --1 | any - -1
'a' | 'b' 'c' & 'bc' - 'd' -- 'e' | 'f'
'a'* <: 'a' 'b' :> 'c'* :>> 'cd' . 'e'
!'a'* ^'b'+ !^'c' ^!'d'
'a'{2} 'b'{,2} 'c'{2,} 'd'{1,3} 'e'{0} 'f'{0,1} 'g'{002} 'h'{2}{2} 'i'?+
'a'{ 2}
'a'{3,2}
'a'{,}
'a'* * 'b'
'a' @A*
'a' >A $B @(A) % B >{x} ${ y; }
'a' > 1 $+2 @-3 %(p, 4) >(p,-1) | 'a' 'b' $(p, +1)
'a' >0x1
'a' >(p, A)
'a' >99999999999 | 'ab' >1
'abc' >~A $~A %~A <~A @~A <>~A >*B $*B %*B <*B @*B <>*B
'abc' >/A $/A %/A </A @/A <>/A >!B $!B %!B <!B @!B <>!B
'abc' >^A $^A %^A <^A @^A <>^A $^(main, B) $^(other, {x})
'abc' >to A $from(B) %eof{x} <err A @lerr(main, B) <>to B > eof A
'a' > ~A
'a' <A
'a' <>A
'a' $!(main, A)
'a' when c 'b' inwhen !c 'c' outwhen {x} 'd' >when c 'e' $?c 'f' %?(c) 'g' >?!c
'a' @when c
'a' when !!c
one: two: 'a' -> three three: 'b'
start: ('a' -> next | 'b' -> final), next: ('c' -> start -> final)
(start: 'a' -> x::y, x: ('b' y: 'c' -> final))
'a' -> nowhere
'a' -> final
'a', 'b'
start: 'a', start: 'b'
'a' l: 'b' @{ fgoto l; fnext main::l; fcall ::main; x = fentry ( l ); }
'a' @{ fgoto nowhere; }
'a' @{ fgoto *x; fnext * fentry(main); fcall *(fcurs + ftargs); fexec fpc + fc; }
'a' @{ fhold }
'a' @{ fhold ; fret ; fbreak ; }
'a' @{ fgoto /* to */ main; }
'a' @{ "}" '}' /* } */ { fhold_not; } }
'a' @{ fexec; }
'a' @{ fentry; }
'a' @C
A
()
'a' |
|* 'a'; 'b' => A; 'c' { x }; 'd' => { y }; 'e' => (B); *|
|* x = 'a'; action C {} x => C; * |
|* *|
|* 'a' *|
|* 'a'; *| | 'b'
|* 'a' @{ fcall main; }; *|
|* action k { fcall main; } 'a' @k 'c'; 'b' => k; *|
"""

STATEMENTS = r"""
main = 'a';
main := 'a'; main := 'b';
any = 'a'; main := any;
action A {} main := 'a';
A = 'a'; main := A @A;
x = x; main := 'a';
x := 'a'; main := x;
x = |* 'a'; *|; main := 'a';
x = 'z'..'a'; main := 'a';
x = 300; main := 'a';
x = 'a' @{ fgoto nowhere; }; main := 'a';
start = 'a'; final = 'b'; main := start final;
to = 'a'; main := 'a';
one := 'a'; two := 'b';
export x = 'a'; export y = 98; main := x y;
export main := 'a';
main := 0xff 200; alphtype unsigned char;
alphtype short; main := 0xff 0xffff 'é' [^a] extend;
alphtype unsigned  short; main := 0xffff 'é' [^a] extend;
alphtype int; main := -2147483648 0x80000000 2147483647;
alphtype unsigned int; main := 4294967295 any;
alphtype long; main := 0x7fffffffffffffff [^a];
alphtype signed char; main := 'a';
alphtype unsigned; main := 'a';
alphtype unsigned char; main := -1;
alphtype short; alphtype char; main := 0xff;
access s->; getkey fpc->id; variable p s.p; variable data d; main := 'a';
variable q x; main := 'a';
prepush { a } postpop { b } main := 'a';
prepush { a } prepush { b } main := 'a';
write data noerror; write nonsense; main := 'a';
write; main := 'a';
; main := 'a';
main := 'a' é 'b';
include missing; main := 'a';
include; main := 'a';
"""

FILES = [
    "%% machine m;\n%% main := 'a';\n",
    "%% machine m; main := 'a' # runs on\n 'b';\n",
    "%% machine m; action A {\n} main := 'a' @A;\n",
    "%% machine m; main := 'a'\n%% 'b';\n",
    "%%{ machine m; main := 'a' }%% %%{ ; }%%",
    "%%{ machine m; main := 'a'; # }%%\n",
    "%%{ main := 'a'; }%%",
    "x %%{ machine m; d = 'a'; }%% %%{ machine n; }%% %%{ machine m; main := d; }%%",
    "%%{ machine m; main := 'a'; }%% %%{ machine n; x = y; }%%",
    "%%{ machine m; main := 'a'; }%% %%{ machine n; main := 'z'..'a'; }%%",
    "%%{ machine m; main := 'a\nb\\\nc' [d\n] /e\n/; }%%",
    "%%{ machine m; main := 'a'\f'b'; }%%",
    "%%{ machine m; main := 'a\0b'; }%% \0",
    "no section at all\n",
]

HOST_CODE = [
    '"%%{" \'%%\' "\\"%%"',
    "// %% x\n/* %% x */",
    "# %% x\n",
    "a / b %% c / d\n",
    "x = `%% x`\n",
    "it's\n",
    "%%{ machine m; action A { # }\n } }%%",
    "%%{ machine m; action A { // }\n } }%%",
    "%%{ machine m; action A { x = /}/ } }%%",
]

ALPHABETS = {
    "-D": ["byte", "ubyte", "char", "short", "ushort", "wchar", "int", "uint", "dchar", "long"],
    "-Z": ["byte", "int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "rune", "int"],
    "-J": ["byte", "short", "char", "int", "long"],
    "-R": ["char", "int", "byte"],
    "-A": ["sbyte", "byte", "short", "ushort", "char", "int", "uint", "long"],
    "-O": ["int", "char"],
}

COMMON = """%%{ machine common; letter = [a-z]; }%%
%%{ machine broken; this is not Ragel; }%%
%%{ machine common; word = letter+; }%%
%%{ machine m; number = digit+; }%%
%%{ machine whole; main := 'w'; }%%
"""

TOKENS = """#define ONE 1
#define HEX 0x41
#define MINUS -1
#define BRACKETS (2)
/* #define HIDDEN 3 */
enum { SUM = 7 + 1, LETTER = 'x' };
const char *TEXT = "ab";
%%{ machine tokens; INSIDE = 4; }%%
"""

INCLUDES = r"""
include common "common.rl"; main := word;
include "common.rl"; main := number;
include "common.rl"; main := word;
include whole 'common.rl';
include common "common.rl"; include common "common.rl"; main := word;
include common "common.rl"; include common "./common.rl"; main := word;
include broken "common.rl"; main := 'a';
include absent "common.rl"; main := 'a';
include "absent.rl"; main := 'a';
include "deep/outer.rl"; main := outer;
include "inner.rl"; main := inner;
import "tokens.h"; main := ONE HEX SUM LETTER TEXT;
import "tokens.h"; main := MINUS;
import "tokens.h"; main := BRACKETS;
import "tokens.h"; main := HIDDEN;
import "tokens.h"; main := INSIDE;
import "tokens.h"; import "tokens.h"; main := ONE;
"""


def lines(text):
    return text.strip().split("\n")


@support.needs("ragel")
class SameAsRagel(support.TestCase):
    def compare(self, text, *flags):
        with self.subTest(text=text, flags=flags):
            self.write("test.rl", text)
            theirs = support.run("ragel", "-V", *flags, "test.rl", cwd=self.folder)
            ours = self.statewalk("ragel", "-V", *flags, "test.rl", status=None)
            self.assertEqual(ours.returncode, theirs.returncode, ours.stderr + theirs.stderr)
            if theirs.returncode == 0:
                self.assertEqual(ours.stdout, theirs.stdout)

    def compare_statements(self, statements, *flags):
        self.compare(f"%%{{ machine m; {ACTIONS}{statements}\n}}%%\n", *flags)

    def test_literals(self):
        for expression in lines(LITERALS):
            self.compare_statements(f"main := {expression};")

    def test_operators(self):
        for expression in lines(OPERATORS):
            self.compare_statements(f"main := {expression};")

    def test_statements(self):
        for statements in lines(STATEMENTS):
            self.compare_statements(statements)

    def test_sections(self):
        for text in FILES:
            self.compare(text)

    def test_what_host_code_hides(self):
        for code in HOST_CODE:
            for flag in ("-C", "-R"):
                self.compare(code + '\n%%{ machine m; main := "a"; }%%\n', flag)

    def test_each_hosts_alphabets(self):
        for flag, names in ALPHABETS.items():
            for statement in ["", *(f"alphtype {name};" for name in names)]:
                self.compare_statements(f"{statement} main := [^a] 'é' extend 0xff;", flag)

    def test_includes_and_imports(self):
        self.write("common.rl", COMMON)
        self.write("tokens.h", TOKENS)
        self.write("deep/outer.rl", '%%{ machine m; include "inner.rl"; outer = inner+; }%%')
        self.write("deep/inner.rl", "%%{ machine m; inner = 'i'; }%%")
        self.write("more/inner.rl", "%%{ machine m; inner = 'more'; }%%")
        for statements in lines(INCLUDES):
            self.compare_statements(statements, "-I", "more")


class AsPeopleSaveIt(support.TestCase):
    MAIN = """# caf\xe9
%%{
  machine m; # caf\xe9
  include "part.rl";
  action A { x = 1 # caf\xe9
  }
  main := word @A
    'ab' %{ y };
}%%
%% write data;
%% other := 'c';
"""
    PART = "%%{ machine m;\n  word = [a-z]+; # caf\xe9\n}%%\n"
    FORMS = {
        "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
        "BOM": lambda text: text.encode("utf-8-sig"),
        "Latin-1": lambda text: text.encode("latin-1"),
        "no final newline": lambda text: text.rstrip().encode(),
    }

    def chart(self, save):
        self.write("main.rl", save(self.MAIN))
        self.write("part.rl", save(self.PART))
        result = self.statewalk("ragel", "-R", "-V", "main.rl")
        self.assertEqual(result.stderr, "")
        return result.stdout

    def test_each_form_gives_the_same_machine(self):
        clean = self.chart(str.encode)
        self.assertIn('label = "other"', clean)
        for name, save in self.FORMS.items():
            with self.subTest(name):
                self.assertEqual(self.chart(save), clean)


if __name__ == "__main__":
    unittest.main()
