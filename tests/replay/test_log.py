"""Choices answered by what a real program did: --log."""

import re
import unittest

import support
from tracing import TraceCase

# A digit counts the bytes that follow; after '#' it counts bytes to jump over.
PROGRAM = r"""
#include <stdio.h>
#include <string.h>
%%{ machine counted;
  action log { printf("%d %d\n", (int) (p - data), ftargs); }
  action count { n = fc - '0'; }
  action more { n > 0 }
  action take { n--; }
  action jump { fexec p + 1 + (fc - '0'); }
  action close { if (strchr(p, '!') == p + 1) fgoto *target; }
  last := '!' $*log;
  main := (digit @count (any when more @take)* (';' when !more @close) | '#' digit @jump)* $*log;
}%%
%% write data;
int main(int argc, char **argv) {
  char *data = argv[1], *p = data, *pe = p + strlen(p);
  int cs, n = 0, target = counted_en_last;
  %% write init;
  %% write exec;
  printf("%d %d\n", (int) (p - data), cs);
}
"""
TEXT = "2;a;#3xyz1;;!"
ACTIONS = "count@0 take@1 take@2 close@3 jump@5 count@9 take@10 close@11"


@support.needs("ragel", "cc")
class Log(TraceCase):
    def test_a_log_answers_conditions_branches_offsets_and_states(self):
        self.write("counted.rl", PROGRAM)
        support.run("sh", "-c", "ragel counted.rl && cc counted.c -o counted", cwd=self.folder)
        lines = support.run(self.folder / "counted", TEXT).stdout.splitlines()
        run = "counted.rl", "--input", TEXT, "--log"

        steps, result = self.trace(*run, self.write("log", "\n".join(lines)))
        self.assertEqual([f"{at['p']} {at['cs']}" for at in [*steps, result]], lines)
        self.assertEqual(re.sub(r" ?log@\d+", "", self.actions(*run, "log")).strip(), ACTIONS)
        self.assertNotIn("assumed", result)
        self.assertIn("edge leads to line 3", self.statewalk("trace", *run, "log").stderr)

        worded = "\ufeffp and cs\r\n" + "".join("p={}, cs={}\r\n\r\n".format(*line.split())
                                                for line in lines)
        self.assertEqual(self.trace(*run, self.write("log", worded)), (steps, result))
        self.assertEqual(self.trace(*run, self.write("log", "\n".join(lines[:1] + lines[3:]))),
                         (steps, result))
        self.assertEqual(self.trace(*run, self.write("log", "\n".join(lines[:3]))), (steps, result))
        self.write("log", "\n".join([lines[0], "1 0", *lines[2:]]))
        self.assertRegex(self.refusal(*run, "log"), r"log:[23]: no run")
        self.assertIn("log:1: a line", self.refusal(*run, self.write("log", "1 2 3")))

    def log_of(self, program, style):
        self.write("counted.rl", program)
        support.run("sh", "-c", f"ragel {style} counted.rl && cc counted.c -o counted",
                    cwd=self.folder)
        return support.run(self.folder / "counted", TEXT).stdout

    def test_ftargs_gives_one_log_in_every_style_and_a_stale_cs_is_named(self):
        run = "counted.rl", "--input", TEXT, "--log", "log"
        self.write("log", self.log_of(PROGRAM, "-G2"))
        self.assertEqual(re.sub(r" ?log@\d+", "", self.actions(*run)).strip(), ACTIONS)
        for style in "-T0", "-F1", "-G1":
            self.assertEqual(self.log_of(PROGRAM, style), (self.folder / "log").read_text())
        self.write("log", self.log_of(PROGRAM.replace("ftargs", "cs"), "-G2"))
        self.assertRegex(self.refusal(*run), "no run.*print ftargs, not cs.*-G2")

    def test_a_log_that_goes_on_after_fbreak_resumes(self):
        file = self.grammar("main := ('a' @{ fbreak; })*;")
        self.assertEqual(self.end(file, "--input", "aaa", "--log", self.write("log", "0 1\n2 1\n")),
                         ("accepted", 2))


if __name__ == "__main__":
    unittest.main()
