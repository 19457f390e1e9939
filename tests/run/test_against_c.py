"""Steps random grammars beside the C that Ragel generates for them.

STATEWALK_SEEDS=FIRST:END picks other grammars than the usual ones.
"""

import os
import re
import unittest

import grammars
import support

FIRST, END = map(int, os.environ.get("STATEWALK_SEEDS", "0:80").split(":"))
BATCH = 120
MAX_ACTIONS = 400
VALUES = {"c1": "1011", "c2": "0110", "c3": "11001"}  # by asking; the last repeats

PRELUDE = r"""
#include <setjmp.h>
#include <stdio.h>
#include <string.h>
static jmp_buf way_out;
static int n_actions, askings[4];
static void note(const char *name, long p) {
  printf("%s@%ld ", name, p);
  if (++n_actions == MAX_ACTIONS) longjmp(way_out, 1);
}
static int ask(int number, const char *values) {
  int last = strlen(values) - 1, asking = askings[number]++;
  return values[asking < last ? asking : last] == '1';
}
#define RUN(function, type, length, ...) { \
  type keys[] = {0, __VA_ARGS__}; \
  n_actions = 0; memset(askings, 0, sizeof askings); \
  if (setjmp(way_out)) puts("endless"); else function(keys + 1, length); }
""".replace("MAX_ACTIONS", str(MAX_ACTIONS))

FUNCTION = """
{spec}
%% write data;
static void run_{name}({type} *data, int length) {{
  {type} *p = data, *pe = data + length, *eof = pe, *ts, *te;
  int cs, act, top, stack[1000];
  %% write init;
  %% write exec;
  printf("p=%d cs=%d\\n", (int) (p - data), cs);
}}
"""


def action(name):
    return f'note("{"anon" if name.startswith("anon") else name}", fpc - data);'


def condition(name):
    return f'ask({name[1]}, "{VALUES[name]}")'


def assumptions():
    for name, values in VALUES.items():
        yield name + "=" + ",".join("yes" if value == "1" else "no" for value in values)


@support.needs("ragel", "cc")
class AgainstC(support.TestCase):
    def prepare(self, seed):
        """Returns the grammar's C, and each input that C can take with the stepper's run on it."""
        grammar = grammars.generate(seed, grammars.ALL - {"quirks"})
        name, kind = f"m{seed}", grammar.alphtype or "char"
        spec = grammar.text(name, action=action, condition=condition)
        path = self.write("one.rl", FUNCTION.format(spec=spec, name=name, type=kind))
        compiled = support.run("timeout", "2", "ragel", "-L", path, "-o", "/dev/stdout")
        # Ragel sometimes hangs, or leaves out a condition's code.
        if compiled.returncode != 0 or re.search(r"\n\s*\) _widec", compiled.stdout):
            return "", []
        charts = (support.run(*program, "-V", path).stdout
                  for program in (["ragel"], [support.STATEWALK, "ragel"]))
        if next(charts) != next(charts):
            print(f"seed {seed} gives another machine, which is for the builder's tests to judge")
            return "", []
        inputs = grammar.inputs(12)
        result = support.run(support.BUILD / "tests" / "run" / "step-inputs", path, *assumptions(),
                             stdin="".join(text.hex() + "\n" for text in inputs))
        self.assertEqual(result.returncode, 0, f"seed {seed}\n{spec}{result.stderr}")
        *runs, n_long_steps = result.stdout.splitlines()
        self.n_long_runs += int(n_long_steps) > 1000
        return compiled.stdout, [
            (f"RUN(run_{name}, {kind}, {len(text)}, {', '.join(map(str, [*text, 0]))})", run,
             f"seed {seed}, input {text}\n{spec}")
            for text, run in zip(inputs, runs) if "?" not in run
        ]

    def compare(self, seeds):
        prepared = [self.prepare(seed) for seed in seeds]
        cases = [case for _, some in prepared for case in some]
        calls = "\n".join(call for call, _, _ in cases)
        self.write("all.c", PRELUDE + "".join(code for code, _ in prepared)
                   + f"int main(void) {{\n{calls}\n}}\n")
        compiled = support.run("cc", "-w", "-fsigned-char", "all.c", "-o", "all", cwd=self.folder)
        self.assertEqual(compiled.returncode, 0, compiled.stderr[:2000])
        lines = support.run(self.folder / "all").stdout.splitlines()
        for (_, ours, where), theirs in zip(cases, lines + ["crashed"]):
            with self.subTest(where):
                if ours.endswith("endless") and theirs.endswith("endless"):
                    shared = min(len(ours), len(theirs)) - len("endless")
                    ours, theirs = ours[:shared], theirs[:shared]
                self.assertEqual(ours, theirs)
        return len(cases)

    def test_same_actions_at_the_same_p_and_the_same_end(self):
        self.n_long_runs = 0
        n_cases = sum(self.compare(range(first, min(first + BATCH, END)))
                      for first in range(FIRST, END, BATCH))
        print(f"{n_cases} runs beside C, {self.n_long_runs} long runs by the lazy DFA")
        self.assertGreater(n_cases, 8 * (END - FIRST))
        self.assertGreater(self.n_long_runs, (END - FIRST) // 10)


if __name__ == "__main__":
    unittest.main()
