"""An overlap of actions is a warning if it changes what the program observes, whatever the code
calls things."""

import random
import re
import unittest

import support
import test_findings

HEADER = """
#define MARK(field, at) (parser->field = (at))
#define NOTIFY(field, at) notify(parser->field, (at))
struct state { const char *from; int total; };
static void keep(struct state *own, const char *at) { own->from = at; }
static void tally(struct state *own) { own->total++; }
static void tell(struct state *own, const char *at) { own->from = at; puts(at); }
static int blank(char c) { return c == ' '; }
"""
WORDS = "lower+ (' ' lower+)*"

# Each row is (statements, what the warning says of the program, or None if there is none).
ROWS = [
    # Macros and functions count for what they do.
    ("main := 'ab' >{ MARK(from, fpc); } | 'ac';", None),
    ("main := 'ab' >{ NOTIFY(from, fpc); } | 'ac';", "once too often"),
    ("main := 'ab' >{ MARK_UNSEEN(from, fpc); } | 'ac';", "once too often"),
    ("main := 'ab' >{ keep(parser, p); } | 'ac';", None),
    ("main := 'ab' >{ tell(parser, p); } | 'ac';", "once too often"),
    ("main := 'ab' >{ tally(parser); } | 'ac';", "the wrong `parser->total`"),
    ("main := 'k' >{ keep(parser, p); } ('v' >{ MARK(from, p); } 'x' | 'vy')"
     " %{ put(parser->from); };", "`{put(parser->from);}` then works with the wrong value"),
    # A store does no harm if it is overwritten before any use.
    (f"main := ({WORDS}) >mark %{{ name = copy(start, p); }} ' '* '=';", None),
    (f"main := ({WORDS}) >mark %{{ if (!blank(*start)) len = p - start; }} ' '* '=';", None),
    (f"main := ({WORDS}) >mark %{{ name = join(name, start, p); }} ' '* '=';", "the wrong `name`"),
    ("main := ('ab' >take | 'ac') ';' @reset;", None),
    ("main := ('ab' >take | 'ac') ';' @{ put(n); n = 0; };", "works with the wrong value"),
    ("main := ('ab' >{ item.kind = 1; } | 'ac') ';' @{ memset(&item, 0, sizeof item); };", None),
    ("main := ('ab' >{ item.kind = 1; } | 'ac') ';' @{ add(item); item.kind = 0; };",
     "works with the wrong value"),
    (f"main := ({WORDS}) >mark %{{ item.name.assign(start, p); }} ' '* '=';", None),
    (f"main := ({WORDS}) >mark %{{ item.name.append(start, p); }} ' '* '=';", "once too often"),
    ("action keep_host { if (start) host = copy(start, p); }"
     " main := ([a-z:]+ '@')? lower+ >mark %keep_host (':' digit+)? ';';", None),
    ("main := 'ab' >{ parser->at = (fpc) - socket->buffer; } | 'ac';", None),
    ("main := 'ab' >{ ts = p; } | 'ac';", None),
    ("main := ('%%' | '%' @{ item = none; } ('+' @{ item.plus = 1; })? 'd' @{ add(item); })*;",
     None),
    ("main := ('ab' >{ last = *start; } | 'ac') >mark"
     " ';' @{ if (start) { put(start); start = 0; } last = 0; };", None),
    # A condition that looks ahead can keep two readings apart.
    ("main := (('\\r\\n' | '\\n' | '\\r' when { p[1] != '\\n' }) %A)* ';';", None),
    ("main := (('\\r\\n' | '\\n' | '\\r' when other) %A)* ';';", "`A` runs"),
    # An unused action counts if the program can miss it.
    ("action begin { start = p; } main := 'a' @take;", None),
    ("action begin { start = p; } main := 'a' @emit;", "never runs"),
    ("action later { } main := 'a' @take;", None),
    ("action later { /* put(); */ } main := 'a' @take;", None),
    # What a token leaves behind counts only if a later one can read it.
    ("main := |* '-' >{ sign = 1; } digit => { put(sign); }; '-'; *|;", None),
    ("main := |* '-' >{ sign = 1; } digit; '-'; digit => { put(sign); sign = 0; }; *|;",
     "the wrong `sign`"),
    # A special case may be laid over a general one, but not under it.
    ("main := (lower+ %{ kind = 2; } | 'if' %{ kind = 1; }) ';';", None),
    ("main := ('if' %{ kind = 1; } | lower+ %{ kind = 2; }) ';';", "runs both"),
    ("main := ('n=' digit+ ${ n = n * 10 + fc; } | lower '=' digit+ %emit) ';';", None),
    ("main := ('if' %{ put(1); } | lower+ %{ put(2); }) ';';", "runs both"),
    ("main := ('n=' digit+ %{ size(p); } | lower+ '=' digit+ %emit) ';';", None),
    ("s := 'c'; main := ('[' @{ fgoto s; } | print @emit)*;", None),
    ("s := 'c'; main := (print @emit | '[' @{ fgoto s; })*;", "`emit` runs"),
    ("main := ('z9' %{ is_new = 1; })? alnum+ ';';", None),
    ("main := (digit+ >reset ${ n = n * 10 + fc; } ','?)* ';';", "`reset` runs"),
    # A special case whose code may jump away falls back on the general one, if that comes later.
    ("s := 'c'; main := ('[' @{ if (on) fgoto s; } | print @emit)*;", None),
    ("s := 'c'; main := (print @emit | '[' @{ if (on) fgoto s; })*;", "`emit`"),
    # A table of keys may name more than are used, and a literal may have a backslash to spare.
    ("n1 = 1; n2 = 2; n3 = 3; n4 = 4; main := n1 n2 n3;", None),
    ("n1 = 1; n2 = 2; n3 = 3; n4 = 4; w = 'if'; main := n1 n2 n3 n4;", "`w` is defined"),
    (r"main := '\\\pi';", None),
    (r"main := '\pi';", "no escape"),
    # The other reading may be written to expect an action.
    ("main := ('\\r' @take | '\\r\\n' @{ n--; }) ';';", None),
    ("main := ('\\r' @take | '\\r\\n' @{ n += 1; }) ';';", "the wrong `n`"),
    ("main := ('\\r' @take | '\\r\\n' @{ n -= 2; }) ';';", "the wrong `n`"),
    ("main := ('>=' >{ offer(1); } %{ put(1); } | '>' >{ offer(2); } '>' %{ put(2); }) ';';", None),
    ("main := ('>=' >{ offer(1); } %{ put(1); } | '>>' %{ put(2); }) ';';", "once too often"),
    ("main := |* space; '\\n' @take; *|;", None),
    ("main := |* space => emit; '\\n' @take ';'; *|;", "the wrong `n`"),
    # A loop may be meant to run on to the last of its terminators.
    ("main := '<' any* '>' @{ if (p + 1 == pe) put(); };", None),
    ("main := '<' any* '>' @{ if (on) put(); };", "should end it"),
    ("main := '<' [^ ]* 0;", None),
    ("main := '<' [^ ]* 0 ';';", "should end it"),
    ("main := '<' [^\\n]* ' '+ digit+ '\\n';", None),
    ("main := '<' ([^\\n]* $take) ' '+ digit+ '\\n';", "should end it"),
]

# What the languages define, which no renaming may touch.
RESERVED = set("""
    machine action alphtype export prepush when err main start final zlen any ascii extend alpha
    digit alnum lower upper xdigit cntrl graph print punct space fhold fgoto fcall fret fnext fexec
    fbreak fpc fc p pe ts top if else sizeof memset puts define struct static void const char int
    unsigned return assign ts
""".split())
# Names that sound as if they meant something.
NAMES = [form.format(word) for form in ["{}", "{}_it", "do_{}"] for word in """
    MARK mark Mark SAVE save END AT_EOF DATA HALT DONE RESET ON OFF clear my_memset my_bzero ws pad
    comment error skip depth eol fail
""".split()]
# A literal, a class or a regular expression; or else a name.
TOKEN = re.compile(r"""'(?:\\.|[^'])*'|"(?:\\.|[^"])*"|\[(?:\\.|[^]])*]|/<[^/]*/|\b[A-Za-z_]\w*""")


def make_file(statements):
    return HEADER + test_findings.make_grammar(statements)


def rename(text, rng):
    """The text with other names for its actions, definitions, variables, functions and macros."""
    unused = rng.sample(NAMES, len(NAMES))
    names = {}

    def replace(match):
        word = match.group()
        if not word.isidentifier() or word in RESERVED:
            return word
        if word not in names:
            names[word] = unused.pop()
        return names[word]

    return TOKEN.sub(replace, text)


class Observation(support.TestCase):
    def check(self, texts, *options):
        names = [self.write(f"{i}.rl", text).name for i, text in enumerate(texts)]
        result = self.statewalk("check", "--json", "--host=c", *options, *names, status=None)
        self.assertIn(result.returncode, (0, 1), result.stderr)
        found = [[] for _ in names]
        for finding in support.json_lines(result.stdout):
            found[names.index(finding["file"])].append(finding)
        return found

    def test_a_warning_says_what_the_program_observes(self):
        for (statements, meaning), found in zip(ROWS, self.check(make_file(r[0]) for r in ROWS)):
            messages = [finding["message"] for finding in found]
            with self.subTest(statements, messages=messages):
                self.assertEqual(len(messages), meaning is not None)
                if meaning is not None:
                    self.assertIn(meaning, messages[0])

    def test_renaming_changes_no_finding(self):
        def summarise(findings):
            return sorted((f["kind"], f["severity"], f["line"], f.get("witness") or "")
                          for f in findings)

        rng = random.Random(17)
        mistakes = [row for rows in test_findings.MISTAKES.values() for row in rows]
        texts = [make_file(statements)
                 for statements in test_findings.SOUND + [row[0] for row in ROWS + mistakes]]
        expected = self.check(texts, "--all")
        for _ in range(3):
            renamed = [rename(text, rng) for text in texts]
            for text, before, after in zip(renamed, expected, self.check(renamed, "--all")):
                with self.subTest(text):
                    self.assertEqual(summarise(after), summarise(before))

    def test_the_letters_of_a_literal_change_no_finding(self):
        forms = ["main := |* '{}' any* => emit; any; *|;", "main := |* '{}' any*; any; *|;",
                 "main := any* '{}';", "main := '(' any* '{}' lower+ $A;",
                 "main := |* '{}' => A; [^\\n]+ => B; *|;"]
        words = ["__END__", "APPENDS", "EOFDATA", "{<[=]>}", "field1="]
        for form in forms:
            found = self.check((make_file(form.format(word)) for word in words), "--all")
            verdicts = {frozenset((f["kind"], f["severity"]) for f in own) for own in found}
            with self.subTest(form):
                self.assertEqual(len(verdicts), 1, verdicts)

    def test_ruby_has_negative_bytes_if_it_unpacks_them_so(self):
        def count(form):
            text = (f"%%{{ machine m; main := 0xC3 0xA9; }}%%\n%% write data;\ndef run(text)\n"
                    f"  data = text.unpack('{form}')\n  %% write init;\n  %% write exec;\nend\n")
            result = self.statewalk("check", "--json", "--host=ruby", self.write("m.rl", text).name,
                                    status=None)
            return len(support.json_lines(result.stdout))

        self.assertEqual((count("c*"), count("C*")), (0, 1))

    def test_a_setter_stores_whatever_it_is_called(self):
        def make(body):
            main = f"main := ({WORDS}) >mark %{{ url->put(text(start, p)); }} ' '* '=';"
            return (f"class Url {{ void put(const std::string &v) {{ {body}; }} }};\n"
                    + make_file(main))

        self.assertEqual([len(own) for own in self.check([make("host = v"), make("host += v")])],
                         [0, 1])

    def test_an_empty_action_does_nothing_in_a_finished_program(self):
        grammar = make_file("main := ('ab' >A | 'ac') >mark ';' @emit;")
        program = "void run(char *p, char *pe) { int cs;\n%% write exec;\n}\n"
        self.assertEqual([len(own) for own in self.check([grammar, grammar + program])], [1, 0])

    def test_a_large_machine_has_its_shortest_witness(self):
        (finding,), = self.check([make_file("main := 'x'{6000} | 'ab' 0xC3;")])
        self.assertEqual(finding["witness"], "ab\\xc3")

    def test_a_macro_may_take_arguments_in_one_definition_only(self):
        macros = "#ifdef OLD\n#define add(a, b) (a + b)\n#else\n#define add plus\n#endif\n"
        (finding,), = self.check([macros + make_file("main := 'ab' >{ add(1, 2); } | 'ac';")])
        self.assertEqual(finding["kind"], "stray-action")

    def test_a_gap_in_generated_code_names_the_input_and_the_condition(self):
        (finding,), = self.check([make_file("main := 'x' ([^a] | 'a' when other);")])
        self.assertRegex(finding["message"], "rejects “a” at the end of “xa” while `other` is false"
                                             ", but code from `ragel -G2` lets it through")


if __name__ == "__main__":
    unittest.main()
