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

    def test_a_jump_at_the_end_passes_pe(self):
        for finding in self.assert_kinds(JUMPS, "jump-at-eof"):
            self.assertIsNotNone(finding["witness"])

    def test_a_jump_that_stops_at_pe_is_silent(self):
        self.assert_kinds(SAFE_JUMPS)

    def test_a_helper_that_moves_p_can_close_a_cycle(self):
        self.assertEqual({f["witness"] for f in self.assert_kinds(REWINDS, "endless-loop")}, {"$"})

    def test_without_eof_the_last_part_is_not_finished(self):
        for grammar, witness in (LIST, "1"), (WORDS, "a"):
            rows = [(host, "", grammar, eof) for host, eof in NULLS]
            found = self.assert_kinds(rows, "unset-eof")
            self.assertEqual({(f["witness"], *f.get("assume", [])) for f in found}, {(witness,)})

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
