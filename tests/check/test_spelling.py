"""Faults in how a grammar is written: literals that Ragel misreads, and slips in a union."""

import unittest

import support

ACTIONS = {"emit": "emit();", "mark": "start = p;", "keep": "op = fc;", "flag": "on = 1;",
           "line": "line++;"}

# Each is (statements, the source at the finding's place, the witness, the statements as meant).
MISREAD = [
    (r"alphtype unsigned char; main := [a-z\x80-\xff]+;", r"\x80", r"\xe0",
     r"alphtype unsigned char; main := ([a-z] | 0x80..0xFF)+;"),
    (r"main := [\d]+;", r"\d", "1", "main := digit+;"),
    (r"main := [\w.]+;", r"\w", "a", "main := ([.] | (alnum | '_'))+;"),
    (r"main := [^\s,]+;", r"\s", "s", "main := ^([,] | space)+;"),
    (r"main := [^\S];", r"\S", "a", "main := ^(^space);"),
    ("main := [0x00-0x7F];", "0x00", "a", "main := 0x00..0x7F;"),
    ("main := [^0x0a]*;", "0x0a", "a", "main := ^0x0A*;"),
    ("main := [0x0-0xd];", "0x0", r"\n", "main := 0x00..0x0D;"),
    (r"main := [\101-\132];", r"\101", "A", "main := 0x41..0x5A;"),
    ("main := [a..f_];", "a..f", "b", "main := [a-f_];"),
    (r"main := '\x1b[' digit;", r"\x1b", "x1b", "main := (0x1B '[') digit;"),
    (r'main := ( "a\eb"i );', r"\e", "ae", 'main := ( ("a"i 0x1B "b"i) );'),
    (r"main := '\033';", r"\033", r"\033", "main := 0x1B;"),
    (r"alphtype unsigned char; main := '\u00e9';", r"\u", "u00e9",
     "alphtype unsigned char; main := (0xC3 0xA9);"),
    (r"main := '\u' xdigit{4};", r"\u", "u", r"main := '\\u' xdigit{4};"),
    (r"main := /v\d+\.\d*/;", r"\d", "vd", r"main := (/v/ digit+ /\./ digit*);"),
    (r"main := /a[\s]b/;", r"\s", "a ", "main := (/a/ space /b/);"),
    ("main := /[0-9]+px/;", "+px", "1+", "main := ([0-9]+ /px/);"),
    ("main := /[[:alpha:]]/;", "[:alpha", None, None),
]
PRECEDENCE = [
    ("w = ' '*; main := w 'on' | 'off' w;", "w 'on'", "on ",
     "w = ' '*; main := w ('on' | 'off') w;"),
    ("main := space* 'a' | 'b' | 'c' space*;", "space*", "a ",
     "main := space* ('a' | 'b' | 'c') space*;"),
    ("main := 'mode=' 'fast' | 'slow' ';';", "'mode='", "mode=fast;",
     "main := 'mode=' ('fast' | 'slow') ';';"),
    ("main := '(' digit+ | lower+ ')';", "'('", "(1)", "main := '(' (digit+ | lower+) ')';"),
    ("n = digit+; s = lower+; main := ' '* n | s ' '*;", "' '* n", "1 ",
     "n = digit+; s = lower+; main := ' '* (n | s) ' '*;"),
    (r"main := 'yes' | 'no' '\n';", r"'\n'", r"yes\n", r"main := ('yes' | 'no') '\n';"),
    ("main := ' '+ 'yes' | 'no';", "' '+", " n", "main := ' '+ ('yes' | 'no');"),
    ("main := 'GET' | 'PUT' %emit;", "%emit", "GET", "main := ('GET' | 'PUT') %emit;"),
    ("main := 'y'i | 'on'i | 'true'i @flag;", "@flag", "y",
     "main := ('y'i | 'on'i | 'true'i) @flag;"),
    ("main := 'yes' | 'true' @flag;", "@flag", "yes", "main := ('yes' | 'true') @flag;"),
    ("main := '+' | '-' @keep;", "@keep", "+", "main := ('+' | '-') @keep;"),
    ("main := 'in' | 'cm' >mark %emit;", ">mark", "in", "main := ('in' | 'cm') >mark %emit;"),
    ("a = 'ab'; b = 'cd'; main := a | b @emit;", "@emit", "ab",
     "a = 'ab'; b = 'cd'; main := (a | b) @emit;"),
    (r"main := '\n' | '\r\n' @line;", "@line", r"\n", r"main := ('\n' | '\r\n') @line;"),
    ("main := 'a' | 'b' | 'c'+;", "+", "aa", "main := ('a' | 'b' | 'c')+;"),
    (r"main := 'x' (' ' | '\t'*) 'y';", "*", "x  ", r"main := 'x' ((' ' | '\t')*) 'y';"),
    ("main := '0' | '1'{8};", "{8}", "00", "main := ('0' | '1'){8};"),
    ("main := lower | upper+;", "+", "aa", "main := (lower | upper)+;"),
]
REPEATED = [
    ("main := 'if' | 'do' | 'if';", "'if';", None, "main := 'if' | 'do';"),
    ("main := ('+' | '-' | 0x2B) digit;", "0x2B", None, "main := ('+' | '-') digit;"),
    ("main := 'a' | (\"a\" | 'b');", '"a"', None, "main := 'a' | ('b');"),
    ("main := ('ab'i | 'cd'i | 'AB'i) @emit;", "'AB'", None, "main := ('ab'i | 'cd'i) @emit;"),
    ("k = 'if'; main := k | 'do' | k;", "k;", None, "k = 'if'; main := k | 'do';"),
    ("main := 'a' @emit | 'b' | 'a' @emit;", "'a' @emit;", None, "main := 'a' @emit | 'b';"),
    ("main := |* 'if' | 'if' => emit; any; *|;", "'if' =>", None,
     "main := |* 'if' => emit; any; *|;"),
]
MISTAKES = {"misread-literal": MISREAD, "union-precedence": PRECEDENCE,
            "repeated-alternative": REPEATED}

SOUND = [
    r"main := '\\x' xdigit{2} | '\\d' | [\\w];",
    r"""main := [\-\]\^\"\'\/\0\a\b\t\n\v\f\r] '\.' /\*\/\[a\]+/;""",
    r"main := '\0' '1' | '\01';",
    "main := '0x00' | [0xX] | [0-9a-fx] '.' | [0xa-f] ',';",
    "main := [+.,] /a+b/ /[+]x/ 'a..z' '[:alpha:]' [:a];",
    "main := '['..']' '\\''..'/' '/' '/';",
    "w = ' '*; main := w ('on' | 'off') w;",
    "w = ' '*; main := (w 'on') | ('off' w);",
    "w = ' '*; main := w 'on' w | w 'off' w;",
    "main := ' '+ ',' | ',' ' '+;",
    "main := 'quit' | 'get' ' ' lower+;",
    "main := 'none' | 'rgb' '(' digit+ ')';",
    "main := 'a' 'b' | 'c' 'd';",
    "main := '<' '/' | '-' '>';",
    "main := 'SYSTEM' ' ' digit | 'PUBLIC' ' ' digit digit;",
    "main := '(' digit+ ')' | '[' digit+ ']';",
    "main := ('+' | '-' @flag) digit;",
    "main := ('+' | '-' @emit) digit;",
    "main := 'n' | 'y' @flag;",
    "main := 'http' | 'https' @flag;",
    r"main := (' ' | '\t' | '\n' @line)*;",
    "main := 'GET' %emit | 'PUT' %emit;",
    "main := 'GET' | ('PUT' %emit);",
    "main := '*' | digit+;",
    "main := '0' | [1-9] digit*;",
    "main := 'a' | 'b'?;",
    r"main := (' ' | '\t'+)* 'x';",
    "main := 'a' | 'A' | 'aa' | 'b' 'a';",
    "main := ('a' | 'b') - 'a' | 'a';",
    "main := ('a' | 'b') ('a' | 'c');",
]


def make_grammar(statements):
    """The statements on line 3, after the actions that they use."""
    actions = " ".join(f"action {name} {{ {code} }}" for name, code in ACTIONS.items()
                       if name in statements)
    return f"%%{{ machine test;\n{actions}\n{statements}\n}}%%\n"


class Spelling(support.TestCase):
    def check(self, all_statements, *options):
        names = [self.write(f"{i}.rl", make_grammar(statements)).name
                 for i, statements in enumerate(all_statements)]
        result = self.statewalk("check", "--json", "--host=c", *options, *names, status=None)
        self.assertIn(result.returncode, (0, 1), result.stderr)
        found = support.json_lines(result.stdout)
        return [[finding for finding in found if finding["file"] == name] for name in names]

    def test_each_mistake_gives_one_warning_at_its_place(self):
        rows = [(kind, *row) for kind, mistakes in MISTAKES.items() for row in mistakes]
        for row, found in zip(rows, self.check(row[1] for row in rows)):
            kind, statements, place, witness, _ = row
            with self.subTest(statements, found=[f["message"] for f in found]):
                self.assertEqual([finding["kind"] for finding in found], [kind])
                self.assertEqual(statements[found[0]["column"] - 1:][:len(place)], place)
                self.assertEqual(found[0]["witness"], witness)

    def test_the_first_proved_edit_writes_what_was_meant(self):
        rows = [row for mistakes in MISTAKES.values() for row in mistakes if row[3]]
        for (statements, *_, meant), found in zip(rows, self.check(row[0] for row in rows)):
            with self.subTest(statements):
                text = make_grammar(statements)
                for change in reversed(found[0]["edits"][0]["replacements"]):
                    text = text[:change["start"]] + change["text"] + text[change["end"]:]
                self.assertEqual(text, make_grammar(meant))

    def test_what_was_meant_and_what_only_looks_alike_are_silent(self):
        rows = SOUND + [row[3] for mistakes in MISTAKES.values() for row in mistakes if row[3]]
        for statements, found in zip(rows, self.check(rows)):
            with self.subTest(statements):
                self.assertEqual([finding["message"] for finding in found], [])

    def test_an_escape_that_changes_nothing_is_a_note(self):
        found, = self.check([r"main := [0-9a-z\d];"], "--all")
        self.assertEqual([(f["kind"], f["severity"]) for f in found], [("misread-literal", "note")])

    def test_a_range_of_high_bytes_depends_on_the_sign_of_char(self):
        rows = ["main := (lower | 0x80..0xff)+;", "main := (alnum | -128..-1)+;",
                "main := (lower | ^ascii)+;", "main := (digit | (extend - ascii))* ';';"]
        for statements, found in zip(rows, self.check(rows)):
            with self.subTest(statements):
                self.assertEqual([finding["kind"] for finding in found], ["portability"])
        # Every code style sends a byte above 127 where these send the negative keys.
        sound = ["main := [^a-z]+;", "main := (0x20..0x7e | 0x80..0xff)+;",
                 "main := (0x20..0x7f | 0x80..0xff)+;"]
        self.assertEqual(self.check(sound), [[]] * len(sound))


if __name__ == "__main__":
    unittest.main()
