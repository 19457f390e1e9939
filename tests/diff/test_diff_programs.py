"""`statewalk diff` on random grammars and small changes to them, against Ragel's generated C.

Where it says equal, the two programs must do the same on every short input, from every entry point,
whether they go on after an fbreak or not. Each witness must do the same in them as in `trace`.
STATEWALK_SEEDS=FIRST:END tries other grammars than the usual ones.
"""

import collections
import random
import re
import unittest

import grammars
import support
from support import c_string, seeds

FEATURES = grammars.ALL - {"quirks", "alphtype"}
EDITS = [
    ("'a'", "'b'"), ("'c'", "[bc]"), (r"\*", "+"), (r"(?<!p )\+", "*"),
    (" @", " $"), (r" %(?=\w)", " @"),
    (r" >(?=\w)", " $"), (r" \$", " >"), ("~", "*"), (r"\$/", "$!"), (" :> ", " "),
    (" <: ", " :> "), (r"A\b(?![\" ]*[{,])", "B"), (r"(?<=when )c", "!c"),
    ("fgoto", "fnext"), ("fhold;", ""),
    (r"\|\* ", "|* 'c'+; "), (r"\|\* ", "|* 'c'; "), (r"\*\|", "'ab' 'c'?; *|"),
    (r" => \w+;", ";"), ('note \\("', 'note (" '),
]
# These leave the program as it is.
REWRITES = [(r"(?<!\")\bA\b", "Renamed"), (r"note \(", "note /* it */ ("), ("'ab'", "('a' 'b')")]

DRIVER = r"""
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

typedef const char *Run (const char *data, int length, const char *entry, int resumes);
static jmp_buf escape;
static char record[8000], *at;
static int sees_ts;

static void require (int is_sound) { if (!is_sound) longjmp (escape, 1); }
static void note (const char *name, long p, long ts) {
  require (at < record + 4000);
  at += sprintf (at, "%s@%ld:%ld,", name, p, sees_ts ? ts : 0);
}
/* NULL if the run is endless, or leaves its input or its stack. */
static char *run (Run *machine, const char *data, int length, const char *entry, int resumes) {
  at = record;
  if (setjmp (escape)) return NULL;
  const char *verdict = machine (data, length, entry, resumes);
  sprintf (at, " %s", verdict);
  return record;
}
static void show (Run *machine, const char *data, int length, const char *entry, int resumes) {
  puts (run (machine, data, length, entry, resumes) ? record : "wild");
}
static void compare (Run *first, Run *second, const char *entry) {
  char data[6], other[sizeof record];
  for (int length = 0, count = 1; length < 6; length++, count *= 4)
    for (int n = 0; n < 2 * count; n++) {
      for (int i = 0; i < length; i++) data[i] = 'a' + (n >> (2 * i + 1) & 3);
      if (run (first, data, length, entry, n & 1) && strcpy (other, record)
          && run (second, data, length, entry, n & 1) && strcmp (other, record) != 0) {
        printf ("%.*s from '%s', resumes %d: %s / %s\n", length, data, entry, n & 1, other, record);
        return;
      }
    }
  puts ("same");
}
"""
PARSER = """
%%{{ machine {name};
getkey (require (p >= data && p < pe && ++steps < 500), *p);
prepush {{ require (top < 100); }}
{body}
}}%%
static const char *{name} (const char *data, int length, const char *entry, int resumes) {{
  const char *p = data, *pe = data + length, *eof = pe, *ts = 0, *te = 0;
  int cs, act, top, stack[100], paused, steps = 0;
  %% write data;
  %% write init;
  {entries}
  do {{
    paused = 0;
    require (p >= data && p <= pe && ++steps < 500);
    %% write exec;
  }} while (paused && resumes && p <= pe && cs != {name}_error);
  if (cs == {name}_error) note ("end", p - data, 0);
  return cs == {name}_error ? "rejected" : cs >= {name}_first_final ? "accepted" : "incomplete";
}}
"""


def make_pair(seed):
    """The statements of a grammar, and of one that is a step away from it."""
    rng = random.Random(seed)
    grammar = grammars.generate(seed, FEATURES, size=9)
    grammar = grammar._replace(controls={
        name: code.replace("fret;", "require (top > 0); fret;")
                  .replace("fbreak;", "paused = 1; fbreak;")
        for name, code in grammar.controls.items()})
    other = rng.choice([grammar, *grammar.smaller()]) if rng.random() < 0.4 else grammar
    first, second = (
        each.body(action=lambda name: f'note ("{name}", fpc - data, ts ? ts - data : -1);',
                  condition=lambda name: f"(p - data) % 3 == {name[1]} % 3")
        for each in (grammar, other))
    places = [(found, new) for old, new in EDITS for found in re.finditer(old, second)]
    if other is grammar and places:
        found, new = rng.choice(places)
        second = second[:found.start()] + new + second[found.end():]
    return first, re.sub(*rng.choice(REWRITES), second)


class DiffPrograms(support.TestCase):
    def generate(self, name, body):
        """Ragel's C for a parser, and its entry points; or None if Ragel gives none."""
        self.write("one.rl", PARSER.format(name=name, body=body, entries="/* entries */"))
        if support.run("sh", "-c", "ulimit -t 2; ragel -L one.rl", cwd=self.folder).returncode:
            return None
        code = (self.folder / "one.c").read_text()
        entries = re.findall(rf"int {name}_en_(\w+) =", code)
        starts = "".join(f'if (!strcmp (entry, "{e}")) cs = {name}_en_{e};' for e in entries)
        return code.replace("/* entries */", starts), entries

    def check_trace(self, path, side, result):
        arguments = ["--input", result["witness"]] + ["--resume"] * ("resume" in result)
        arguments += ["--entry", result["entry"]] if result["entry"] else []
        arguments += [f"--assume={answers}" for answers in result.get(f"{side}_assume", [])]
        output = self.statewalk("trace", path, "--host", "c", "--json", *arguments, status=None)
        *steps, end = support.json_lines(output.stdout)
        self.assertEqual(end["verdict"], result[side], (path, result))
        if f"{side}_actions" in result and result[side] != "stuck":
            said = [call for call in result[f"{side}_actions"] if not re.match(r"c\d@", call)]
            self.assertEqual(sum(len(step["actions"]) for step in steps), len(said), (path, result))

    @support.needs("ragel", "cc")
    def test_equal_programs_do_the_same_and_witnesses_do_what_is_said(self):
        parsers, calls, claims = [], [], []
        counts = collections.Counter()
        for seed in seeds(80):
            bodies, names = make_pair(seed), (f"a{seed}", f"b{seed}")
            generated = [self.generate(*side) for side in zip(names, bodies)]
            if None in generated:
                continue
            paths = [self.grammar(body, f"{name}.rl") for name, body in zip(names, bodies)]
            output = self.statewalk("diff", "--json", "--host", "c", *paths, status=None).stdout
            [result] = support.json_lines(output)
            counts[result["equal"]] += 1
            parsers += [code for code, _ in generated]
            calls.append(f"sees_ts = {int(all('|*' in body for body in bodies))};")
            if result["equal"]:
                self.assertEqual(*(sorted(entries) for _, entries in generated))
                for entry in "", *generated[0][1]:
                    calls.append(f'compare ({names[0]}, {names[1]}, "{entry}");')
                    claims.append((seed, result, 1))
            for change in result["changes"]:
                counts[change["change"]] += 1
                if change["witness"] is None:
                    continue
                self.check_trace(paths[0], "first", change)
                self.check_trace(paths[1], "second", change)
                if not {"first_assume", "second_assume"} & set(change):
                    calls += [f'show ({name}, {c_string(change["witness"])}, '
                              f'"{change["entry"] or ""}", {int("resume" in change)});'
                              for name in names]
                    claims.append((seed, change, 2))

        self.write("all.c", DRIVER + "".join(parsers) + "int main () {" + "\n".join(calls) + "}\n")
        built = support.run("cc", "-w", "-o", "all", "all.c", cwd=self.folder, timeout=280)
        self.assertEqual(built.returncode, 0, built.stderr)
        lines = iter(support.run(self.folder / "all", timeout=280).stdout.splitlines())
        for seed, result, n_lines in claims:
            runs = [next(lines) for _ in range(n_lines)]
            with self.subTest(seed=seed, result=result):
                if "equal" in result:
                    self.assertEqual(runs, ["same"])
                elif "wild" not in runs:
                    self.assertEqual([run.split()[-1] for run in runs],
                                     [result["first"], result["second"]])
                    if result["change"] != "code":
                        self.assertNotEqual(*runs)
        kinds = True, "now-accepted", "now-rejected", "actions", "code"
        self.assertGreater(min(counts[kind] for kind in kinds), 0)
        self.assertLess(counts[None], counts[True])


if __name__ == "__main__":
    unittest.main()
