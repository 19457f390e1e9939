"""Each kind of finding: mistakes that must be found, and look-alikes that must pass in silence."""

import re
import unittest

import support

ACTIONS = {
    "A": "", "B": "", "mark": "start = p;", "stop": "end = p;", "emit": "emit(start, p);",
    "reset": "n = 0;", "take": "n++;", "room": "n < 3", "full": "n == 3", "other": "flag",
    "ret": "fret;", "halt": "fbreak;",
}

# Each mistake is (statements, the source at the finding's place, the shortest witness).
MISTAKES = {
    "ambiguous-parse": [
        ("n = digit; main := n? 'r'? n? 'x';", "n? 'r'", "1x"),
        ("key = lower+; value = alnum+; main := key value;", "key value", "aaa"),
        ("word = lower+; main := word+;", "word+", "aa"),
        ("main := 'if' %A | lower+ %B;", "'if'", "if"),
        ("kw = 'if'; id = lower+; main := (kw | id) ';';", "kw |", "if;"),
        ("main := (digit+ %A ','?)*;", "(digit+", "11"),
        ("main := ' '* (print* >A) '\\n';", "' '*", " \\n"),
        ("main := ('a'? %A | 'b'? %B) 'c';", "('a'?", "c"),
        ("n = digit @A; main := (n? 'r'? n? 'x' @B)*;", "n? 'r'", "1x"),
        ("n = digit; main := |* n? 'r'? n? 'x' => A; *|;", "n? 'r'", "1x"),
        ("main := ('a' | [a-c] @A) ';';", "'a' |", "a;"),
        ("part = 'a' | 'aa'; main := part{2};", "part{2}", "aaa"),
        ("main := 'x' @A | 'x' when other @B;", "'x' @A", "x"),
        ("ws = ' '*; item = ws lower+ ws; main := item (',' ws item)*;", "ws item", "a, a"),
        ("main := start: ('a' @A -> s | 'a' @B -> t), s: ('b' -> final), t: ('b' -> final);",
         "s:", "ab"),
        ("main := |* (digit+ %A)+ '.' => B; *|;", "(digit+", "11."),
        ("sub := 'a' @A | lower @B; main := '(' @{ fgoto sub; };", "'a' @A", "(a"),
        ("s := lower* ')' @ret; p = '(' @{ fcall s; }; main := (p @A | p @B) ';';", "p @A", "();"),
        ("s := 'x' ')' @ret; p = '(' @{ fcall s; }; main := p 'a' @A | p lower @B;", "p 'a'",
         "(x)a"),
        ("s := digit* ^digit @{ fhold; fret; }; p = '#' @{ fcall s; };"
         " main := p ';' @A | p punct @B;", "p ';'", "#;"),
        ("h = lower @{ fhold; }; main := h 'k' @A | h [k-m] @B;", "h 'k'", "k"),
        ("s := ')' @ret; p = '(' @{ fcall s; }; main := p? 'r'? p? 'x';", "p? 'r'", "()x"),
        ("main := 'if' %{ kind = 1; } | lower+ %{ kind = 2; };", "'if'", "if"),
        ("main := 'if' %{ is_if = 1; } | lower+ %{ is_name = 1; };", "'if'", "if"),
        ("main := (lower+ >mark ' '*)* ';' @emit;", "(lower+", "aa;"),
        ("main := (lower+ >{ MARK(word, fpc); } ' '*)* ';';", "(lower+", "aa;"),
        ("main := lower+ '-'? (lower+ >mark) ';' @emit;", "lower+ '-'", "aaa;"),
        ("n = digit; m = [1-9]; main := |* n? 'r'? m? 'x' => A; *|;", "n? 'r'", "1x"),
    ],
    "stray-action": [
        ("main := 'ab' >A | 'ac';", ">A", "ac"),
        ("main := 'GET' @A | 'GETX' @B;", "@A", "GETX"),
        ("main := digit+ %A ('.' digit+)? | digit+ '.' '.';", "%A", "1.."),
        ("name = lower+ ('-' lower+)*; main := name %A '->';", "%A", "a-a->"),
        ("main := ('<' lower+ $A '>' | '<' lower+ '/>');", "$A", "<a/>"),
        ("main := |* digit+ ('.' @A digit+)? => B; '.'; *|;", "@A", "1."),
        ("main := |* 'a' >A 'b'; 'ac'; *|;", ">A", "ac"),
        ("main := |* 'ab' %A; 'abc'; *|;", "%A", "abc"),
        ("main := 'x' ('abc' >mark | 'a' 'bd') | 'y' ('ef' >A | 'eg');", ">A", "yeg"),
        ("main := 'ab' >{ kind = 1; } | 'ac';", ">{", "ac"),
        ("main := |* digit+ ('.' @{ dot = 1; } digit+)? => { use(dot); }; '.'; *|;", "@{", "1."),
        ("main := ('k' >mark ('v' >mark 'x' | 'vy')) %emit;", ">mark 'x'", "kvy"),
        ("s := ')' @ret; p = '(' @{ fcall s; }; main := 'a' @A p 'x' | 'a' p 'y';", "@A", "a()y"),
        ("s := 'c'; main := 'if' @{ fgoto s; } | lower+ ';';", "@{ fgoto", "if"),
        ("s := ')' @ret; main := '(' @{ fcall s; } | '(*';", "@{ fcall", "()"),
        ("main := lower+ %{ if (hook) hook(p); } (' ' lower+)? | lower+ ' ;';", "%{", "a ;"),
        ("main := 'ab' >{ if (n < 9) n++; } | 'ac';", ">{", "ac"),
        ("main := '1' digit* ${ n = n * 10 + fc; } | '10x';", "${", "10x"),
        ("main := |* '<' (lower | '\\n' @take)* '>'; any; *|;", "@take", "<\\n"),
        ("t = lower+ (' ' lower+)*;"
         " main := t >mark %{ if (start) { put(start, p); start = 0; } } ' '* '=';", "%{", "a a="),
        ("t = lower+ (' ' lower+)*; main := t %{ if (!n) n = p - buf; } ' '* '=';", "%{", "a a="),
        ("main := ('!' @{ on = 1; })? ('ab' >{ if (on) put(); } | 'ac');", ">{", "ac"),
        ("main := 'ab' >{ mark_dirty(doc); } | 'ac';", ">{", "ac"),
        ("main := '<' any* %take :>> '-->';", "%take", "<-->"),
    ],
    "swallowed-terminator": [
        ("main := '/*' any* '*/';", "any*", "/**/*/"),
        ("main := '\"' print* '\"';", "print*", '"""'),
        ("body = any*; main := '<' body '>' @A;", "any*", "<>>"),
        ("main := (any* '\\n' @A)*;", "any*", "\\n\\n"),
        ("main := '/*' (any* - '*/') '*/';", "any*", "/**/a*/"),
        ("main := '#' [^\\r]+ '\\n';", "[^\\r]+", "#a\\n\\n"),
        ("main := /<.*>/;", "/<", "<>>"),
        ("main := '<!--' extend* '--' '>';", "extend*", "<!---->-->"),
        ("main := '[' any* ' '* ']';", "any*", "[]]"),
        ("main := 'BEGIN' any* 'END';", "any*", "BEGINENDEND"),
        ("main := '{' (alnum | punct)* '}';", "(alnum", "{}}"),
        ("main := '#' any* '\\n'+;", "any*", "#\\n\\n"),
        ("main := '(' ([^\\\\] | '\\\\' any)* ')';", "([^", "())"),
        ("main := |* '//' any* => A; lower+; *|;", "any*", "//a"),
        ("main := |* 'REM' any* => A; lower+; *|;", "any*", "REMa"),
        ("main := any* >mark %emit 'END';", "any*", "ENDEND"),
        ("main := 'From:' any* $A 'To:' lower+ ';';", "any*", "From:To:To:a;"),
        ("main := 'type:' any* 'name=' lower+ $A ';';", "any*", "type:name=name=a;"),
        ("main := |* 'APPEND' any* => emit; lower+; *|;", "any*", "APPENDa"),
        ("main := |* 'EOF' any*; lower+; *|;", "any*", "EOFa"),
        ("main := 'BEGIN' any* 'END' digit+;", "any*", "BEGINENDEND1"),
        ("rest = any+; main := |* '#' rest | '/*' any* :>> '*/'; any; *|;", "any+", "#a"),
    ],
    "shadowed-pattern": [
        ("main := |* lower+ => A; 'if' => B; *|;", "'if'", "if"),
        ("main := |* lower+; 'do' => A; 'while' => B; *|;", "'do'", "do"),
        ("main := |* 'a' => A; 'b' => A; [ab] => B; *|;", "[ab]", "a"),
        ("main := |* digit+ => A; any* => B; *|;", "any*", "1a"),
        ("main := |* 'go' => A; ' '; '\\n'; [^\\n]+ => B; *|;", "[^\\n]+", "goa"),
        ("main := |* '<' => A; '>'; [^>]+ => B; *|;", "[^>]+", "<a"),
        ("main := |* 'go' => A; (any | '\\n')+ => B; *|;", "(any", "goa"),
        ("main := |* '{{' => A; '\\n'; [^\\n]+ => B; *|;", "[^\\n]+", "{{a"),
        ("main := |* '<' lower+ '>' => A; print+ => B; *|;", "print+", "<a>a"),
    ],
    "endless-loop": [
        ("main := ('a' | 'b' @{ fhold; })*;", "fhold", "b"),
        ("main := |* 'a'; any => { fexec ts; }; *|;", "fexec", "b"),
        ("main := 'a'* $!{ fhold; fgoto main; };", "fhold", "b"),
        ("s := any @{ p--; fret; }; main := ('a' @{ fcall s; } | 'b' @{ fhold; fcall s; })*;",
         "p--", None),
        ("prepush { grow(); } e := digit @{ fhold; fcall e; } '+' @ret; main := '=' @{ fcall e; };",
         "fhold", "=1"),
        ("main := 'a'; lone := ('x' @{ fhold; })*;", "fhold", "x"),
    ],
    "call-stack": [
        ("main := 'a' ')' @ret;", "fret", "a)"),
        ("s := ')' @ret; main := ('(' @{ fcall s; } | '[' @{ fgoto s; })*;", "fret", "[)"),
        ("s := ('(' @{ fcall s; })* ')' @ret; main := '(' @{ fcall s; };", "fcall s; })*", "((("),
        ("s := ';' @{ fgoto main; }; main := '(' @{ fcall s; };", "fcall", "(;("),
        ("s := '[' @{ fcall t; } | ')' @ret; t := '(' @{ fgoto s; }; main := '(' @{ fcall s; };",
         "fcall t", "([(["),
    ],
    "condition-order": [
        ("main := ((digit when room @take)+ >reset ';')+;", "when room", "1;1"),
        ("main := ((digit when room @take)+ >{ n = FIRST; } ';')+;", "when room", "1;1"),
        ("main := ((digit when { p - start < 8 })+ >mark ';')+;", "when {", "1;1"),
        ("main := ('#' %reset (digit when room @take)+)+;", "when room", "#1"),
        ("main := ((digit @take){1,4} when room >{ n = 0; } ',')+;", "when room", "1,1"),
    ],
    "portability": [
        ("main := 'caf' 0xC3 0xA9;", "0xC3", "caf\\xc3"),
        ("main := 'é';", "'é'", "\\xc3"),
        ("main := 'a' 'b'? %/halt;", "fbreak", "a"),
        ("s := 'b'; main := 'a' %~{ fnext s; };", "fnext", "a"),
        ("main := [^a] | 'a' when !other;", "when !other", "a"),
        ("main := [^a] | 'a' when other;", "when other", "a"),
        ("main := ([^a] | 'a' when other) $!A;", "when other", "a"),
        ("s := 'b' @ret; t := 'c'; main := 'a' @{ fnext t; fcall s; };", "fcall", "a"),
    ],
    "ragel-quirk": [
        ("main := ('a'* 'b'){,2};", "('a'*", "a"),
        ("main := ('a'*)*;", "('a'*", "a"),
    ],
    "state-explosion": [
        ("main := [ab]* 'a' [ab]{9};", "[ab]*", "a" * 10),
        ("main := any* 'x' any any any any any any any any any;", "any*", "x" * 10),
        ("main := ('a'{7})* | ('a'{11})* | ('a'{13})*;", "('a'{7", "a"),
        ("s := " + " | ".join(f"'0'{{40}} {i}" for i in range(99))
         + "; main := [ab]* 'a' [ab]{9};", "[ab]*",
         "a" * 10),
    ],
    "dead-part": [
        ("main := 'a' & 'b';", "main", None),
        ("main := digit* <: '0';", "main", None),
        ("main := 'x' | 'y' [ab]* <: 'b';", "'y'", "y"),
        ("main := 'a' zlen @A;", "@A", None),
        ("main := 'a' @A zlen $A 'b';", "$A", None),
        ("s := 'c'; main := 'a' @{ fgoto s; } 'b' @A;", "@A", None),
        ("main := (any - '\\r\\n')*;", "'\\r\\n'", None),
        ("main := lower+ - '1';", "'1'", None),
        ("main := lower - digit;", "digit", None),
        ("spare = 'b'; main := 'a';", "spare", None),
        ("action spare { } main := 'a';", "{ } main", None),
    ],
}

SOUND = [
    "n = digit; main := (n? 'r')? n? 'x';",
    "main := 'a'* 'a'*;",
    "main := (alnum | digit | '_')+ @A;",
    "letter = alpha; hex = xdigit; main := (letter | hex)+;",
    "key = lower+; value = alnum+; main := key <: value;",
    "word = lower+ %A; main := (word ' '*)**;",
    "main := 'if' $1 %A | (lower+ - 'if') %B;",
    "main := ((lower+ $1 %0) %A ' '*)*;",
    "main := ' '* <: (print* >A) '\\n';",
    "main := 'x' when room @A | 'x' when full @B;",
    "main := 'x' when room @A | 'x' when !room @B;",
    "line = '\\n' @A; main := '/*' (any | line)* :>> '*/';",
    "main := ('ab' | 'ac') >A;",
    "main := 'ab' >A | 'ac' >A;",
    "main := ('ab' >mark %emit | 'ac');",
    "main := (lower+ %stop (' '+ lower+ %stop)*) >mark ' '* ';' @emit;",
    "main := digit+ @A;",
    "main := '/*' any* :>> '*/';",
    "main := '/*' any* $A :>> '*/';",
    "main := '/*' (any* -- '*/') '*/';",
    "main := '\"' any* :> '\"';",
    "main := '\"' ([^\"\\\\] | '\\\\' any)* '\"';",
    "main := '\"' ([^\"] | '\"\"')* '\"';",
    "main := [^\\n]* '\\r\\n';",
    "main := any* 'needle' @A;",
    "main := lower+ 'ing';",
    "main := |* ([^$] | '$' lower)+ => A; '$' => B; *|;",
    "main := [^ ]+ %emit space+ ';';",
    "main := alnum ((alnum | '-')* alnum)?;",
    "c := any* '*/' @{ fgoto main; }; main := '/*' @{ fgoto c; };",
    "main := any* '\\r\\n' @halt;",
    "main := |* 'if' => A; lower+ => B; ' '; any; *|;",
    "main := |* 'go' => A; [^ ]+ => B; ' '; *|;",
    "main := |* 'go' => A; [^\\n]+ => A; '\\n'; *|;",
    "main := |* '#' [^\\n]* => A; any; *|;",
    "main := |* digit+ >mark '.' digit+ => A; digit+ => B; '.'; *|;",
    "main := |* '\\n' @A; [^\\n]; *|;",
    "s := lower+ ' ' @{ fgoto main; }; main := (' ' | lower @{ fhold; fgoto s; })*;",
    "main := ('a' @{ if (n--) fhold; })*;",
    "s := ')' @ret; main := ('(' @{ fcall s; })*;",
    "main := (')' @{ if (depth > 0) fret; })*;",
    "string := [a-z]* '\"' @ret;",
    "prepush { grow(); } s := ('(' @{ fcall s; })* ')' @ret; main := '(' @{ fcall s; };",
    "s := ('(' @{ if (top < 9) fcall s; })* ')' @ret; main := '(' @{ fcall s; };",
    "main := ((digit when room @take)+ ';' @reset)+;",
    "main := ((digit when room >take)+ ';')+;",
    "main := ((any when room @take)* (any when !room @reset))+;",
    "main := (any when room @take)* %reset (any when !room);",
    "alphtype unsigned char; main := 0xC3 0xA9;",
    "main := [^\"]* '\"';",
    "main := ascii* - 'a';",
    "main := digit+ ';' @halt;",
    "s := 'b'; main := 'a' 'z' >*{ fnext s; fbreak; };",
    "main := ('a' when !other)+;",
    "main := any{500};",
    "gap = ' ' | '/**/'; main := '[' gap* 'a'? gap* ']' @A;",
    "token = print - ':'; main := (token - ':')+;",
    "word = lower+; main := word+ ';' @A;",
    "ws = ' '*; main := 'a' ws ws 'b' @A;",
    "main := ('ab' >{ kind = 1; } | 'ac') ';' @{ kind = 2; };",
    "main := |* digit+ ('.' @{ dot = 1; } digit+)? => A; '.'; *|;",
    "main := start: ('a' @{ fgoto main; } | 'b' -> final), s: ('c' -> start);",
    "main := (digit{1,3} '.'){60};",
    "main := (any - '\\n')* - '';",
    "main := 'a' @{ fgoto on; } | 'b' on: 'c' @A;",
    "main := start: ('a' @A -> s), s: ('b' -> start);",
    "main := [^a-c] | [a-c] when other;",
    "main := |* '__END__' any*; '#' [^\\n]*; any; *|;",
    "main := |* '#' any* :> '\\n'?; any; *|;",
    "s := 'c'; main := ('<' @{ fgoto s; } | any)*;",
    "s := 'c'; main := '--' @{ fgoto s; } | [^;]* ';';",
    "h = lower @{ fhold; }; main := h '1' @A | h digit @B;",
    "s := ')' @ret; gap = ' ' | '(' @{ fcall s; }; main := 'a' gap? ';'? gap? 'b';",
    "main := 'ab' >{ if (open) { close(p); open = 0; } } | 'ac';",
    "main := ' '* (print+ >mark) '\\n' @emit;",
    "main := '0'* (digit+ >mark) ';' @emit;",
    "main := ((digit when room)+ >{ n += 2; } ';')+;",
    "main := |* '(' @reset ('-' @take)* ')'; any; *|;",
    "main := |* ('#' ('\\\\\\\\' 'n')*) ${ kind = 1; } => { use(kind); }; any; *|;",
    "main := ('0'* [1-9] digit*) ${ n = n * 10 + fc; } ';' | '0'+ '.';",
    "main := ('close' %{ closes = 1; } | lower+ %emit) ';';",
    "main := (lower+ ' '*) %{ n = p - start; use = n; } ' '* ';' @{ start = p; };",
    "main := ((alnum | '.')* alnum) '.' @halt;",
    "main := lower+ -- ';';",
    "main := (print - '\\n' - '=')+;",
    "main := (any - cntrl - '\\r')*;",
    "text = [^\"]+ - 'x'; main := text -- '\":';",
    "main := |* '\"' => A; (any when other)+ => B; *|;",
    "main := '['? (print+ >{ memset(&item, 0, sizeof item); } '\\n');",
    "main := |* 'quit' any* => halt; lower+; *|;",
    "main := |* lower+ => emit; 'if' => emit; *|;",
    "main := |* lower+ => { f(1); }; 'if' => { f( 1 ); }; *|;",
    "main := |* space+; '\\n'; *|;",
    "s := '0'{300}; main := ([ab]* 'a' [ab]{9}) & ('a'{10} | 'b'{12});",
    "export tab = 9; main := 'a';",
]


def make_grammar(statements):
    """The statements on line 3, after the actions that they use."""
    words = set(re.findall(r"\w+", statements))
    actions = " ".join(f"action {name} {{ {code} }}" for name, code in ACTIONS.items()
                       if name in words)
    return f"%%{{ machine test;\n{actions}\n{statements}\n}}%%\n"


class Findings(support.TestCase):
    def check(self, all_statements, *options):
        """For each grammar its findings, each with the text from its place on."""
        texts = [make_grammar(statements) for statements in all_statements]
        names = [self.write(f"{i}.rl", text).name for i, text in enumerate(texts)]
        result = self.statewalk("check", "--json", "--host=c", *options, *names, status=None)
        self.assertIn(result.returncode, (0, 1), result.stderr)
        found = [[] for _ in names]
        for finding in support.json_lines(result.stdout):
            index = names.index(finding["file"])
            line = texts[index].encode().split(b"\n")[finding["line"] - 1]
            found[index].append({**finding, "text": line[finding["column"] - 1:].decode()})
        return found

    def test_each_mistake_gives_one_finding_at_its_place(self):
        rows = [(kind, *row) for kind, mistakes in MISTAKES.items() for row in mistakes]
        for (kind, statements, place, witness), found in zip(rows, self.check(r[1] for r in rows)):
            with self.subTest(statements, found=[(f["message"], f["witness"]) for f in found]):
                self.assertEqual([finding["kind"] for finding in found], [kind])
                self.assertEqual(found[0]["text"][:len(place)], place)
                self.assertTrue(found[0]["fix"])
                if witness is not None:
                    self.assertEqual(found[0]["witness"], witness)

    def test_sound_grammars_are_silent(self):
        for statements, found in zip(SOUND, self.check(SOUND)):
            with self.subTest(statements):
                self.assertEqual([finding["message"] for finding in found], [])

    def test_what_cannot_matter_is_a_note(self):
        rows = {
            "main := 'a'* 'a'*;": "ambiguous-parse",
            "main := 'ab' >mark | 'ac';": "stray-action",
            "main := any* 'needle';": "swallowed-terminator",
            "main := |* lower; ^lower; any; *|;": "shadowed-pattern",
            "main := ('a' @{ if (n--) fhold; })*;": "endless-loop",
        }
        for (statements, kind), found in zip(rows.items(), self.check(rows, "--all")):
            with self.subTest(statements):
                self.assertEqual([(f["kind"], f["severity"]) for f in found], [(kind, "note")])

    def test_a_tie_that_goes_to_an_error_action_is_no_gap(self):
        # Ragel's code runs A where the condition is true, in each code style.
        self.assertEqual(self.check(["main := (any when !other)+ $err(A);"], "--all"), [[]])

    def test_a_definition_gives_one_finding_however_often_it_is_used(self):
        found, = self.check(["n = digit; d = n? n? ';'; s := d d; main := d ('x' d){3};"])
        self.assertEqual([finding["text"][:5] for finding in found], ["n? n?"])

    def test_two_causes_give_two_findings(self):
        found, = self.check(["n = digit; w = lower; main := n? n? ';' w? w? ';';"])
        self.assertEqual([finding["text"][:5] for finding in found], ["n? n?", "w? w?"])

    def test_many_causes_hide_none(self):
        found, = self.check(["main := " + " ';' ".join(["('ab' >A | 'ac')"] * 9) + ";"])
        self.assertEqual([f["severity"] for f in found], ["warning"] * 9)

    def test_what_a_grammar_does_everywhere_is_one_warning_that_lists_it_all(self):
        def overlaps(count):
            parts = " ';' ".join(["word name"] * count)
            return f"word = lower+; name = alnum+; main := {parts};"

        def spares(count):
            return "".join(f"s{i} = 'b';" for i in range(count)) + "main := 'a';"

        found = self.check([overlaps(3), overlaps(6), spares(3), spares(6)])
        self.assertEqual([len(own) for own in found], [3, 1, 3, 1])
        self.assertEqual(len(found[3][0]["places"]), 5)

    def test_a_scanner_full_of_stray_actions_hides_no_fault(self):
        patterns = "".join(f"'<{i}' @{{ f({i}); }} '.>';" for i in range(12))
        found, = self.check([f"main := |* {patterns} '/*' any* '*/'; any; *|;"
                             " side := 'ab' >A | 'ac';"])
        self.assertEqual([f["text"][:2] for f in found], ["@{", "an", ">A"])

    def test_scanners_with_many_stray_actions_share_a_warning(self):
        def scanners(count):
            return "".join(f"s{i} := |* '<a' @{{ f({i}); }} '>'; any; *|;" for i in range(count))

        self.assertEqual([len(own) for own in self.check([scanners(3), scanners(12)])], [3, 1])

    def test_an_unused_definition_warns_if_the_machine_lacks_what_it_has(self):
        rows = {"upper": 0, "r0 | r1": 0, "[;/?]": 0, "r0 'if'": 0, "'x'": 1, "'fi'": 1, "r0 @A": 1}
        found = self.check(f"r0 = 'if'; r1 = ';'; spare = {spare}; main := r0 r1;"
                           for spare in rows)
        self.assertEqual([len(own) for own in found], list(rows.values()))

    def test_the_actions_that_one_definition_cannot_run_share_a_warning(self):
        found, = self.check(["s := 'c'; main := 'a' @{ fgoto s; } 'b' @A 'c' @B;"])
        self.assertEqual([len(finding["places"]) for finding in found], [1])

    def test_one_action_in_several_alternatives_is_one_cause(self):
        found, = self.check(["main := 'ab' >emit | 'ac' | 'xb' >emit | 'xc';"])
        self.assertEqual([len(finding["places"]) for finding in found], [2])

    def test_a_loser_takes_with_it_what_it_was_merged_with(self):
        # On the second a, the round that [ab]+ could go on with has lost together with [a-c].
        found, = self.check(["main := ([ab]+ | [a-c] <: [a-c])+;"], "--all")
        self.assertNotIn("aa", [f["witness"] for f in found])

    def test_the_gravest_warning_of_a_cause_lists_the_others(self):
        statements = "main := |* '<' 'a' @emit '>';\n'[' 'ab' @take ']'; {}\nany; *|;"
        (first,), (left,) = self.check([statements.format(""),
                                        statements.format("# statewalk: ignore")])
        self.assertEqual((first["text"][:5], left["text"][:5]), ("@take", "@emit"))
        self.assertIn("`emit` runs on “<a”", first["places"][-1]["message"])
        found, = self.check([statements.format("")], "--all")
        self.assertEqual([(f["severity"], f["witness"]) for f in found],
                         [("note", "<a"), ("warning", "[ab")])

    def test_a_special_case_may_add_an_action_but_the_general_one_may_not(self):
        special, general = self.check(["main := ('if' %A | lower+) ';';",
                                       "main := ('if' | lower+ %A) ';';"])
        self.assertEqual((len(special), len(general)), (0, 1))

    def test_a_constant_may_be_set_early(self):
        constant, counter = self.check(["main := digit+ %reset digit* ';';",
                                        "main := digit+ %take digit* ';';"])
        self.assertEqual((len(constant), len(counter)), (0, 1))

    def test_a_guard_before_a_part_that_may_be_empty_settles_its_rounds(self):
        found, = self.check(["main := ([a-c] :>> ('bc'? | [ab])){2};"], "--all")
        self.assertNotIn("aaa", [f["witness"] for f in found])

    def test_every_witness_runs_as_the_finding_says(self):
        verdicts = {"ambiguous-parse": "accepted", "swallowed-terminator": "accepted",
                    "endless-loop": "stuck"}
        rows = [row[0] for kind in verdicts for row in MISTAKES[kind]]
        for i, found in enumerate(self.check(rows)):
            finding = found[0]
            options = [f"--assume={answer}" for answer in finding.get("assume", [])]
            options += [f"--entry={finding['entry']}"] if "entry" in finding else []
            result = self.statewalk("trace", f"{i}.rl", "--host=c", "--json", "--summary",
                                    f"--input={finding['witness']}", *options, status=None)
            with self.subTest(rows[i]):
                self.assertEqual(support.json_lines(result.stdout)[0]["verdict"],
                                 verdicts[finding["kind"]])


if __name__ == "__main__":
    unittest.main()
