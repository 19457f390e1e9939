"""The search on random grammars, against every short input and against Ragel's generated C.

STATEWALK_SEEDS=FIRST:END tries other grammars than the usual ones.
"""

import random
import unittest

import grammars
import support
from support import c_string, seeds

FEATURES = grammars.ALL - {"quirks", "alphtype"}

PARSER = """
static void run_%(n)d (const char *data, int length) {
  const char *p = data, *pe = data + length, *eof = pe, *ts, *te;
  int cs, act, top, stack[4096];
  %(spec)s
  %%%% write data;
  %%%% write init;
  %%%% write exec;
  puts (cs == m%(n)d_error ? "rejected" : cs >= m%(n)d_first_final ? "accepted" : "incomplete");
}
"""


def call(name):
    return f"{name}();"


def steer(name):
    """Code that goes back to a mark, and code that asks."""
    code = {"A": "mark = p;", "B": "if (again) { fexec mark; }", "C": "if (stop) { fbreak; }"}
    return code.get(name, call(name))


class Search(support.TestCase):
    def test_witnesses_suggestions_and_differences_agree_with_every_short_input(self):
        paths = []
        for seed in seeds(150):
            grammar = grammars.generate(seed, FEATURES, size=10)
            other = random.Random(seed).choice([grammar, *grammar.smaller()])
            if seed % 4 == 1:
                grammar, other = other, grammar
            for name, each in ((f"{seed}.rl", grammar), (f"{seed}-other.rl", other)):
                text = each.text(action=steer if seed % 3 == 2 else call)
                paths.append(self.write(name, text).name)
        program = support.BUILD / "tests" / "search" / "brute-force"
        result = support.run(program, 4, *paths, cwd=self.folder, timeout=280)
        self.assertEqual(result.returncode, 0, result.stderr)
        *faults, counts = result.stdout.splitlines()
        self.assertEqual(faults, [])
        witnesses, equal, verdicts, actions, unknown = map(int, counts.split())
        self.assertGreater(min(witnesses // 100, equal, verdicts, actions), 0)
        self.assertLess(unknown, equal)

    @support.needs("ragel", "cc")
    def test_suggested_cases_give_their_verdicts_in_ragels_c(self):
        parsers, calls, stated = [], [], []
        for seed in seeds(60):
            spec = grammars.generate(seed, FEATURES - {"conditions"}).text(name=f"m{seed}")
            parser = PARSER % {"n": seed, "spec": spec}
            self.write("one.rl", parser)
            # Ragel crashes on a few grammars, and never ends on fewer.
            if support.run("sh", "-c", "ulimit -t 2; ragel one.rl", cwd=self.folder).returncode:
                continue
            parsers.append((self.folder / "one.c").read_text())
            output = self.statewalk("test", "one.rl", "--host", "c", "--suggest", "--json").stdout
            for case in support.json_lines(output):
                if case["verdict"] != "stuck" and "assume" not in case:
                    calls.append(f"run_{seed} ({c_string(case['input'])});\n")
                    stated.append((seed, case["input"], case["verdict"]))
        main = "int main (void) {\n" + "".join(calls) + "}\n"
        self.write("all.c", "#include <stdio.h>\n" + "".join(parsers) + main)
        built = support.run("cc", "-w", "-o", "all", "all.c", cwd=self.folder, timeout=280)
        self.assertEqual(built.returncode, 0, built.stderr)
        verdicts = support.run(self.folder / "all").stdout.split()
        self.assertGreater(len(stated), 100)
        self.assertEqual(len(verdicts), len(stated))
        self.assertEqual([case for case, real in zip(stated, verdicts) if case[2] != real], [])


if __name__ == "__main__":
    unittest.main()
