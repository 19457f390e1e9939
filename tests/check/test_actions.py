"""Faults that only the host code gives away, each in several languages."""

import unittest

import support

# A program for each language, with places for declarations, the grammar and the value of eof.
PROGRAMS = {
    "c": """#include <string.h>
struct state { int neg, n; const char *p; };
enum { PLAIN, HEX = 16 };
$helpers
%%{ machine m; $grammar }%%
%% write data;
int parse(struct state *s, const char *p, int length) {
  const char *pe = p + length, *ts, *te, *mark;
  const char *eof = $eof;
  int cs, act, top, stack[8], neg = 0, n = 0, base = 10, code = 0;
  %% write init;
  %% write exec;
  return cs < m_first_final ? code : neg ? -n : n;
}
""",
    "go": """package main
type state struct { neg bool; n int; p int }
$helpers
%%{ machine m; $grammar }%%
%% write data;
func (s *state) parse(data []byte) int {
  cs, p, pe, top, ts, te, act, n := 0, 0, len(data), 0, 0, 0, 0, 0
  eof := $eof
  var stack [8]int
  %% write init;
  %% write exec;
  return n
}
""",
    "java": """class Parser {
  boolean neg; int n, p; StringBuilder text = new StringBuilder();
  $helpers
  %%{ machine m; $grammar }%%
  %% write data;
  int parse(char[] data) {
    int cs, pe = data.length, top, ts, te, act;
    int eof = $eof;
    int[] stack = new int[8];
    p = 0;
    %% write init;
    %% write exec;
    return neg ? -n : n;
  }
}
""",
    "ruby": """class Parser
  %%{ machine m; $grammar }%%
  %% write data;
  $helpers
  def parse(data)
    stack = []
    %% write init;
    eof = $eof
    %% write exec;
    @neg ? -@n : @n
  end
end
""",
}
NUMBER = "action minus {{ {} }} action begin {{ {} }} action add {{ {} }} "
LATE = "main := ('-' @minus)? digit+ >begin $add;"
EARLY = "main := (('-' @minus)? digit+ $add) >begin;"
# Each is (language, helpers, the code of minus, begin and add).
NUMBERS = [
    ("c", "", "neg = 1;", "neg = 0; n = 0;", "n = n * 10 + (neg ? '0' - fc : fc - '0');"),
    ("c", "", "neg = 1;", "n = neg = 0;", "n = n * 10 + fc - '0';"),
    ("c", "", "base = -1;", "base = 1; n = 0;", "n = n * 10 + base * (fc - '0');"),
    ("c", "", "s->neg = MINUS;", "s->neg = PLUS;", "put(s);"),
    ("c", "", "neg = 0;", "neg = 1;", "put(neg, fc);"),
    ("c", "", "neg = !neg;", "neg = 0;", "put(neg, fc);"),
    ("c", "", "neg |= 2;", "log(fc); neg = 0;", "put(neg, fc);"),
    ("c", "", "s->neg = 1;", "memset(s, 0, sizeof *s);", "s->n = s->n * 10 + fc - '0';"),
    ("c", "static void reset(struct state *t) { t->neg = 0; t->n = 0; }",
     "s->neg = 1;", "reset(s);", "put(s);"),
    ("c", "#define SET(x, v) do { (x) = (v); } while (0)", "SET(neg, 1);", "SET(neg, 0);", "n++;"),
    ("c", "", "mark = p;", "mark = fpc;", "put(mark, p);"),
    ("go", "", "s.neg = true", "s.neg, n = false, 0", "n = n*10 + int(fc-'0')"),
    ("go", "func (t *state) reset() { t.neg = false }", "s.neg = true", "s.reset()", "s.put(fc)"),
    ("java", "", "neg = true;", "text.setLength(0); neg = false;", "text.append(fc);"),
    ("java", "void reset() { this.neg = false; }", "neg = true;", "reset();", "n++;"),
    ("ruby", "", "@neg = true", "@neg = false; @n = 0", "@n = @n * 10 + fc - 48"),
    ("ruby", "", "sign = :minus", "sign = :plus", "put(sign, fc)"),
]
LOST = [
    ("c", "", "main := ('0x' @{ base = HEX; })? [1-9]+ >{ base = 10; } ${ n = n * base + fc; };"),
    ("c", "", "main := digit+ ${ n = n * 10 + fc; } ';' @{ n = 0; } @{ put(n); };"),
    ("c", "", "action h { n = get(p); } action i { n = get(p - 1); }"
              "main := digit @h ':' digit @i;"),
    ("c", "", "num := digit+ >{ neg = 0; };"
              "main := '-' @{ neg = 1; fgoto num; } | '+' @{ fgoto num; };"),
    ("c", "", "action minus { neg = 1; } action begin { neg = 0; }"
              "main := ('-' @minus)? digit >begin ',' @{ put(neg); } ('-' @minus)? digit;"),
    ("c", "", "sign = '-' @{ neg = 1; };"
              "main := sign? digit >{ neg = 0; } ',' @{ put(neg); } sign? digit;"),
    ("c", "", "main := digit+ 'k' @{ n = 1000; } 'B' @{ n = 1; } %{ put(n); };"),
    ("c", "", "action m { mark = p; } main := ('-' >m)? digit+ >m %{ put(mark, p); };"),
    ("c", "int sign;", NUMBER.format("sign = 1;", 'puts("n"); sign = 0;', "n++;") + LATE),
]
KEPT = [
    ("c", "", NUMBER.format("neg = 1;", "put(neg); neg = 0;", "n++;") + LATE),
    ("c", "", NUMBER.format("neg = 1;", "if (n) neg = 0;", "n++;") + LATE),
    ("c", "", NUMBER.format("neg = 1; put(neg);", "neg = 0;", "n++;") + LATE),
    ("c", "", NUMBER.format("neg = 1;", "neg = 1;", "n++;") + LATE),
    ("c", "", NUMBER.format("s->neg = 1;", "flush(s); s->neg = 0;", "n++;") + LATE),
    ("c", "int sign;", NUMBER.format("sign = 1;", "flush(); sign = 0;", "n++;") + LATE),
    ("c", "", NUMBER.format("s->neg = 1;", "s = s + 1; s->neg = 0;", "n++;") + LATE),
    ("c", "static void maybe(struct state *t) { if (t->n) t->neg = 0; }",
     NUMBER.format("s->neg = 1;", "maybe(s);", "n++;") + LATE),
    ("java", "", NUMBER.format("neg = true;", "flush(); neg = false;", "n++;") + LATE),
    ("ruby", "", NUMBER.format("@neg = true", 'puts "#{@neg}"; @neg = false', "@n += 1") + LATE),
    ("c", "", "main := ('-' @{ neg = 1; })? digit* >{ neg = 0; } <eof{ put(); } | '-' ';';"),
    ("c", "", "main := ('-' @{ neg = 1; })? (digit when { !neg }) @{ neg = 0; };"),
    ("c", "", "main := (('-' @{ neg = 1; })? digit @{ neg = 0; }) $err{ put(neg); };"),
    # A default that every path replaces.
    ("c", "", "main := 'x' >{ n = 0; } ('a' @{ n = 1; } | 'b' @{ n = 2; });"),
    ("c", "", "main := 'x' >{ n = -1; } digit @{ n = get(p); };"),
    ("c", "", "main := 'x' >{ s->n = UNSET; } digit @{ s->n = get(p); };"),
    # A part that is needed for its store elsewhere.
    ("c", "", "a = 'a' @{ n = 1; }; b = 'b' @{ n = 2; };"
              "main := (a | b)? (a | b) ';' @{ put(n); };"),
    ("c", "", "action m { mark = p; } w = lower+ >m; main := w '=' w %{ put(mark, p); };"),
    ("c", "", "action m { mark = p; } main := (' ' >m)? digit+ >m %{ put(mark, p); };"),
    # What the program is told about an input that fails.
    ("c", "", "main := 'ab' >{ code = 1; } ('cd' >{ code = 2; })?"
              " 'ef' >{ code = 3; } %{ code = 0; };"),
    ("c", "", "main := '<' @{ code = 1; } lower* '>' @{ code = 0; };"),
]

CALL = "unit := lower* %{{ {} }}; main := digit+ ':' @{{ fcall unit; }} ' '*;"
JUMPS = [
    ("go", "", CALL.format("fret;")),
    ("java", "", CALL.format("n++; fret;")),
    ("ruby", "", CALL.format("fret;")),
    ("go", "", CALL.format("if s.neg { fret; }")),
    ("go", "", "rest := ' '*; main := digit+ %{ fgoto rest; };"),
    ("java", "", "skip := any*; main := (digit+ ';') $err{ fgoto skip; };"),
    ("ruby", "", "rest := ' '*; main := digit+ $eof{ fcall rest; };"),
    ("c", "", "main := |* lower+ %{ fgoto main; }; *|;"),
]
SAFE_JUMPS = [
    ("c", "", CALL.format("fret;")),
    ("go", "", CALL.format("fhold; fret;")),
    ("go", "", CALL.format("if p == pe { fhold; }; fret;")),
    ("java", "", CALL.format("if (p != pe) { fret; }")),
    ("ruby", "", CALL.format("if p == pe then fhold; end; fret;")),
    ("go", "", "rest := ' '*; main := digit+ %{ fnext rest; };"),
    ("java", "", "skip := any*; main := (digit+ ';') $err{ fhold; fgoto skip; };"),
    ("go", "", "unit := |* lower+ => { fret; }; *|; main := digit+ ':' @{ fcall unit; } ' '*;"),
]

REWIND = ("name := |* '$' lower+ => {{ fret; }}; any => {{ {0} fret; }}; *|;"
          "main := |* '$' => {{ {0} fcall name; }}; any; *|;")
REWINDS = [
    ("c", "static void back(struct state *t) { t->p--; }",
     "variable p s->p;" + REWIND.format("back(s);")),
    ("c", "static void back(const char **at, int k) { *at -= k; }", REWIND.format("back(&p, 1);")),
    ("c", "static const char *before(const char *at) { return at - 1; }",
     REWIND.format("p = before(p);")),
    ("c", "#define UNGET() (p--)", REWIND.format("UNGET();")),
    ("go", "func (t *state) unget(k int) { t.p = t.p - k }",
     "variable p s.p;" + REWIND.format("s.unget(1);")),
    ("java", "void back(int k) { p -= k; } void unget() { back(1); }", REWIND.format("unget();")),
    ("ruby", "def back; @p -= 1; end", "variable p @p;" + REWIND.format("back;")),
]

LIST = "action total { put(); } main := digit+ %total (',' digit+ %total)*;"
WORDS = "main := |* lower+ => { put(); }; ' '; *|;"
NULLS = [("c", "NULL"), ("c", "0"), ("go", "-1"), ("java", "-1"), ("java", "0"), ("ruby", "nil")]


def make_program(host, helpers, grammar, eof="pe"):
    return (PROGRAMS[host].replace("$helpers", helpers).replace("$eof;", eof + ";")
            .replace("$eof\n", eof + "\n").replace("$grammar", grammar))


class Actions(support.TestCase):
    def check(self, rows):
        """For each row of arguments to make_program(), its findings."""
        names = [self.write(f"{i}/parser.rl", make_program(*row)) for i, row in enumerate(rows)]
        found = []
        for host in {row[0] for row in rows}:
            own = [name for name, row in zip(names, rows) if row[0] == host]
            result = self.statewalk("check", "--json", "--host", host, *own, status=None)
            self.assertIn(result.returncode, (0, 1), result.stderr)
            found += support.json_lines(result.stdout)
        return [[finding for finding in found if finding["file"] == str(name)] for name in names]

    def assert_kinds(self, rows, *kinds):
        all_found = self.check(rows)
        for row, found in zip(rows, all_found):
            with self.subTest(row, found=[finding["message"] for finding in found]):
                self.assertEqual([finding["kind"] for finding in found], list(kinds))
        return [finding for found in all_found for finding in found]

    def test_a_reset_after_the_sign_loses_it(self):
        rows = [(host, helpers, NUMBER.format(*code) + LATE) for host, helpers, *code in NUMBERS]
        found = self.assert_kinds(rows, "lost-store")
        self.assertEqual({(f["witness"], f["edits"][0]["title"]) for f in found},
                         {("-1", "Move `>begin` to the start of the whole")})

    def test_a_reset_before_the_sign_does_not(self):
        self.assert_kinds([(host, helpers, NUMBER.format(*code) + EARLY)
                           for host, helpers, *code in NUMBERS])

    def test_other_stores_are_lost_too(self):
        self.assert_kinds(LOST, "lost-store")

    def test_a_store_that_may_be_read_or_does_no_harm_is_silent(self):
        for row, found in zip(KEPT, self.check(KEPT)):
            with self.subTest(row):
                self.assertEqual([f["message"] for f in found if f["kind"] == "lost-store"], [])

    def test_a_store_to_one_field_is_none_to_another_of_its_type(self):
        text = """struct range { int to; };
struct a { struct range x, y; };
struct b { struct range z; };
%%{ machine m; main := 'a' @{ v->z.to = p - buf; } ';' @{ put(v); }
  'b' @{ u->x.to = p - buf; } 'c' @{ u->y.to = p - buf; }; }%%
void parse(struct a *u, struct b *v, const char *buf, const char *pe) {
  const char *p = buf;
  int cs;
  %% write init;
  %% write exec;
}
"""
        result = self.statewalk("check", "--json", "--all", self.write("a.rl", text))
        self.assertEqual(support.json_lines(result.stdout), [])

    def test_a_jump_at_the_end_passes_pe(self):
        for finding in self.assert_kinds(JUMPS, "jump-at-eof"):
            self.assertIsNotNone(finding["witness"])
            self.assertIn("fhold;", finding["edits"][0]["replacements"][0]["text"])

    def test_a_jump_that_stops_at_pe_is_silent(self):
        self.assert_kinds(SAFE_JUMPS)

    def test_a_helper_that_moves_p_can_close_a_cycle(self):
        self.assertEqual({f["witness"] for f in self.assert_kinds(REWINDS, "endless-loop")}, {"$"})

    def test_without_eof_the_last_part_is_not_finished(self):
        for grammar, witness in (LIST, "1"), (WORDS, "a"):
            rows = [(host, "", grammar, eof) for host, eof in NULLS]
            found = self.assert_kinds(rows, "unset-eof")
            self.assertEqual({(f["witness"], *f.get("assume", [])) for f in found}, {(witness,)})
            self.assertEqual({f["edits"][0]["replacements"][0]["text"] for f in found}, {"pe"})

    def test_eof_is_also_unset_in_a_loop_over_buffers_and_with_no_value(self):
        whole = make_program("c", "", LIST, "NULL")
        loop = "while ((pe = refill(&p)) != p) {{ {}\n%% write exec;\n}}"
        for text, kinds in [
            (whole.replace("%% write exec;", loop.format("")), ["unset-eof"]),
            (whole.replace("eof = NULL", "eof"), ["unset-eof"]),
            (whole.replace("%% write exec;", loop.format("if (is_last()) eof = pe;")), []),
            (whole.replace("%% write exec;", loop.format("get_end(&eof);")), []),
        ]:
            with self.subTest(text):
                result = self.statewalk("check", "--json", self.write("a.rl", text), status=None)
                self.assertEqual([f["kind"] for f in support.json_lines(result.stdout)], kinds)

    def test_a_run_has_no_end_where_a_loop_over_buffers_never_sets_eof(self):
        whole = make_program("c", "", "action total { n++; } main := digit+ %total;", "NULL")
        for statement, runs in ("", False), ("eof = pe;", True):
            text = whole.replace("%% write exec;",
                                 f"while ((pe = refill(&p)) != p) {{ {statement}\n"
                                 "%% write exec;\n}")
            result = self.statewalk("trace", "--json", "--input", "1", self.write("a.rl", text),
                                    status=None)
            with self.subTest(statement):
                self.assertEqual(support.json_lines(result.stdout)[-1].get("program_no_eof", False),
                                 not runs)

    def test_a_program_may_do_without_eof(self):
        words, numbers = (make_program("c", "", grammar, "NULL") for grammar in (WORDS, LIST))
        start = "int start(void) { int cs;\n%% write init;\nreturn cs; }\n"
        for text, kinds in [
            (words.replace("  return cs", "  if (ts) { put(ts); ts = 0; } return cs"), []),
            (words.replace("  return cs", "  if (ts) ts = move(ts); return cs"), ["unset-eof"]),
            (numbers.replace("%% write init;", "cs = s->n;") + start, []),
            (words.replace("%% write init;", "cs = s->n;") + start, ["unset-eof"]),
            (make_program("c", "", "main := ';' %{ mark = p; } ('x' @{ put(mark); })?;", "0"), []),
        ]:
            with self.subTest(text):
                result = self.statewalk("check", "--json", self.write("a.rl", text), status=None)
                self.assertEqual([f["kind"] for f in support.json_lines(result.stdout)], kinds)

    def test_eof_may_be_null_where_nothing_waits_for_it(self):
        self.assert_kinds([("c", "", grammar, eof) for grammar, eof in [
            (LIST, "pe"),
            (LIST, "s->n ? pe : NULL"),
            ("main := digit+ %{ put(); } ';';", "NULL"),
            ("main := (digit+ ';') $err{ put(); };", "NULL"),
            ("main := digit+ %{ /* nothing yet */ };", "NULL"),
            ("main := |* lower+ => { put(); }; 0 => { fbreak; }; *|;", "NULL"),
        ]])


if __name__ == "__main__":
    unittest.main()
