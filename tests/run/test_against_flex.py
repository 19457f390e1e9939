"""Random scanners give the same tokens here as in the code that flex generates for them.

FLEX_SCANNERS=5000 makes it a long run, FLEX_SEED sets the first seed, and CC the compiler.
"""

import os
import pathlib
import random
import subprocess
import tempfile
import unittest

from support import BUILD

MAX_LINES = 120
KEYS = "aabbc\n"
# The program prints each match, each value that yylex returns, and how it ended. It forks for each
# input, and puts what flex -d prints beside that input.
HARNESS = r"""
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <sys/resource.h>
#include <sys/wait.h>
static int n_lines;
static void end (const char *how) { printf ("%s\n", how); fflush (NULL); _exit (0); }
static void count (void) { if (n_lines++ == MAX_LINES) end ("long"); }
static void record (int rule, int condition, const char *text, int length) {
  count ();
  printf ("%d %d ", rule, condition);
  while (length-- > 0) printf ("%02x", (unsigned char) *text++);
  printf ("\n");
}
/* A loop that runs no YY_USER_ACTION is not counted, but it fills the log. */
static void overflow (int number) { end ("fault"); }
static int coin (void) { return rand () >> 8 & 1; }
#define RECORD() \
  if (!JAMS || yy_act != YY_NUM_RULES) record (yy_act, YY_START, yytext, yyleng)
#define YY_FATAL_ERROR(message) \
  end (strstr (message, "underflow") ? "underflow" : strstr (message, "jam") ? "jam" : "fault")
#include "scanner.c"
int main (int argc, char **argv) {
  for (int i = 1; i < argc; i++, wait (NULL))
    if (fork () == 0) {
      char log[4096];
      FILE *in = fopen (argv[i], "r"), *out = fopen ("/dev/null", "w");
      snprintf (log, sizeof log, "%s.log", argv[i]);
      setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 1 << 18, 1 << 18 });
      signal (SIGXFSZ, overflow);
      freopen (log, "w", stderr);
#if IS_REENTRANT
      yyscan_t yyscanner;
      yylex_init (&yyscanner);
      struct yyguts_t *yyg = yyscanner;
      yyset_debug (1, yyscanner);
#define yylex() yylex (yyscanner)
#endif
      yyin = in, yyout = out;
      for (int value; (value = yylex ()) != 0; printf ("return %d\n", value)) count ();
      printf ("in %d\n", YY_START);
      end ("end");
    }
}
"""


class Scanner:
    """One random scanner. With has_coin, some of its tests are ones that only a log can answer."""

    def __init__(self, seed):
        self.random = rng = random.Random(seed)
        self.conditions = ["INITIAL"] + ["A", "B", "C"][:rng.randrange(4)]
        self.is_reentrant = rng.random() < 0.25
        self.jams = rng.random() < 0.15
        self.rejects = rng.random() < 0.4
        self.has_coin = rng.random() < 0.2
        self.last = ", yyscanner" if self.is_reentrant else ""
        self.only = self.last[2:]
        self.text = self.write()

    def pattern(self, depth):
        rng = self.random
        kind = rng.randrange(10 if depth > 0 else 3)
        if kind < 2:
            return rng.choice(["a", "b", "c", "\\n", "ab", '"ba"'])
        if kind == 2:
            return rng.choice([".", "[ab]", "[^a]", "[b\\n]", "[a-c]", "{D}"])
        first, second = self.pattern(depth - 1), self.pattern(depth - 1)
        if kind < 6:
            return first + second
        if kind == 6:
            return f"({first}|{second})"
        return f"({first})" + rng.choice(["*", "+", "+", "?", "{2}", "{1,2}"])

    def head(self):
        rng = self.random
        scope = rng.choice(["", "", "<*>", "<" + ",".join(self.some_conditions()) + ">"])
        tail = rng.choice(["", "", "", "", "$", "/" + self.pattern(rng.randrange(3))])
        return scope + "^" * (rng.random() < 0.2) + self.pattern(rng.randrange(4)) + tail

    def some_conditions(self):
        return self.random.sample(self.conditions, self.random.randint(1, len(self.conditions)))

    def condition(self):
        rng = self.random
        return rng.choice([rng.choice(self.conditions)] * 3 + [
            "saved", f"(YY_START + 1) % {len(self.conditions)}",
            f"{self.test()} ? {rng.choice(self.conditions)} : INITIAL"])

    def test(self):
        return self.random.choice([
            "n++ % 2", "n < 3", "yyleng > 1", "yytext[0] == 'a'", "YY_START == 1", "YY_AT_BOL ()",
            'strcmp (yytext, "ab") == 0', "strlen (yytext) == 2", "n % 3 && yyleng == 1",
        ] + ["coin ()"] * 6 * self.has_coin)

    def change_condition(self):
        return self.random.choice([
            f"BEGIN ({self.condition()});", f"BEGIN {self.random.choice(self.conditions)};",
            f"GO ({self.condition()});", f"go ({self.condition()}{self.last});",
            f"{{ yy_push_state ({self.condition()}{self.last}); depth++; }}",
            f"if (depth > 0) {{ depth--; yy_pop_state ({self.only}); }}",
            f"if (depth > 0) saved = yy_top_state ({self.only});",
            f"if (n == 4) yy_pop_state ({self.only});" * (self.random.random() < 0.2) + "n++;",
            f"switch (yyleng) {{ case 1: n++; break; case 2: BEGIN ({self.condition()}); "
            "default: saved = YY_START; }",
            "saved = YY_START;", f"yy_set_bol ({self.random.choice(['0', '1', 'n % 2'])});"])

    def move(self):
        """Flex leaves it undefined what yyless and yymore do after unput or input."""
        rng = self.random
        read = f"input ({self.only})"
        return rng.choice([
            "if (yyleng > 0) yyless (1);", "if (yyleng > 1) yyless (yyleng - 1);",
            "if (n++ % 3 == 0) yyless (0);", "yymore ();", "yymore ();",
            "{ if (yyleng > 1) yyless (yyleng / 2); yymore (); }",
            f"if (n++ < 5) unput ('{rng.choice('abc')}');",
            "if (n++ < 4) { unput ('\\n'); unput ('b'); unput ('a'); }",
            "if (yyleng > 1) unput (yytext[yyleng - 1]);",
            f"{{ int c = {read}; if (c == 'a') n++; else if (c != 0) unput (c); }}",
            f"{{ int c; while ((c = {read}) != 0 && c != 'b') n++; }}",
            f"skip ({self.only});",
        ] + ["REJECT;", f"if ({self.test()}) REJECT;"] * 4 * self.rejects)

    def maybe(self, statement):
        return self.random.choice([statement] * 2 + [f"if ({self.test()}) {{ {statement} }}"])

    def action(self):
        rng = self.random
        parts = [self.maybe(self.change_condition()) for _ in range(rng.randrange(3))]
        if rng.random() < 0.1:
            parts.append(f"if ({self.test()}) {rng.choice(['return 9', 'break'])};")
        if rng.random() < 0.45:
            parts.append(self.move())
        if rng.random() < 0.4:
            parts.append(f"return {rng.randint(1, 8)};")
        elif rng.random() < 0.05:
            parts.append("if (n > 2) yyterminate ();")
        return "{ " + " ".join(parts) + " }"

    def action_at_end(self):
        rng = self.random
        body = rng.choice([f"BEGIN ({rng.choice(self.conditions)});", "return 7;", "unput ('a');",
                           "unput ('\\n'); unput ('b'); BEGIN (saved); return 6;"])
        return rng.choice(["yyterminate ();", f"{{ if (ends++ > 1) return 0; {body} }}"])

    def write(self):
        rng = self.random
        parameter = "yyscan_t yyscanner" if self.is_reentrant else ""
        guts = "struct yyguts_t *yyg = (struct yyguts_t *) yyscanner;" * self.is_reentrant
        helpers = [f"static void go (int to{', ' * self.is_reentrant}{parameter})",
                   f"static void skip ({parameter})"]
        each = rng.choice(["", "", "", "n += yyleng;", "if (yyleng == 3) BEGIN (saved);"])
        lines = ["%option noyywrap stack" + " reentrant" * self.is_reentrant
                 + " nodefault" * self.jams, "D [ac]", "%{",
                 "static int n, depth, saved, ends;", "#define GO(to) BEGIN (to)",
                 f"#define YY_USER_ACTION RECORD (); {each}", *(h + ";" for h in helpers), "%}"]
        lines += [f"%{rng.choice('sx')} {name}" for name in self.conditions[1:]] + ["%%"]
        lines += rng.choice([[], [], [], ["  n++;"],
                             ["%{", "if (n % 4 == 0) { n++; BEGIN (saved); return 5; }", "%}"],
                             [f"  if (n < 2) BEGIN ({rng.choice(self.conditions)});"]])
        for _ in range(rng.randint(1, 8)):
            if rng.random() < 0.1:
                lines.append(rng.choice(["", "^"]) + self.pattern(2) + " |")
            lines.append(self.head() + " " + self.action())
        if rng.random() < 0.4:
            lines.append(f"<{','.join(self.some_conditions())}><<EOF>> {self.action_at_end()}")
        elif rng.random() < 0.3:
            lines.append("<<EOF>> " + self.action_at_end())
        lines += ["%%", f"{helpers[0]} {{ {guts} if (to != YY_START) BEGIN (to); }}",
                  f"{helpers[1]} {{ if (input ({self.only}) == 'c') input ({self.only}); }}"]
        return "\n".join(lines) + "\n"

    def inputs(self):
        lengths = [0, 1, 2, 3, 5, 8, 8, 12, 12, 20, 30, 900]
        return ["".join(self.random.choices(KEYS, k=length)) for length in lengths]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=120)
    if done.returncode != 0:
        raise AssertionError(f"{command[0]} failed: {done.stderr}")
    return done.stdout


def split_runs(output):
    runs = [[]]
    for line in output.splitlines():
        runs[-1].append(line)
        if line in ("end", "long", "jam", "underflow", "fault", "undecided", "stuck"):
            runs.append([])
    return runs[:-1]


def keep_matches(lines):
    """A log tells the rules and their texts, but not always the start condition."""
    return [line.split(" ")[::2] for line in lines if line[0].isdigit()]


class AgainstFlex(unittest.TestCase):
    def compare(self, scanner, folder):
        inputs = scanner.inputs()
        names = [f"{i}.txt" for i in range(len(inputs))]
        for name, text in zip(names + ["scanner.l", "main.c"], inputs + [scanner.text, HARNESS]):
            (folder / name).write_text(text)
        run("flex", "-d", "-w", "-o", "scanner.c", "scanner.l", cwd=folder)
        run(os.environ.get("CC", "cc"), "-w", f"-DMAX_LINES={MAX_LINES}",
            f"-DJAMS={scanner.jams:d}", f"-DIS_REENTRANT={scanner.is_reentrant:d}", "main.c", "-o",
            "scanner", cwd=folder)
        expected = split_runs(run("./scanner", *names, cwd=folder))
        actual = split_runs(run(BUILD / "tests/run/list-tokens", "scanner.l", str(MAX_LINES),
                                "log" if scanner.has_coin else "code", *names, cwd=folder))
        self.assertEqual(len(actual), len(inputs))
        for text, ours, theirs in zip(inputs, actual, expected):
            if scanner.has_coin:
                # No later line of the log tells how the last action went.
                is_cut = "long" in (ours[-1], theirs[-1]) or ours[-1] in ("undecided", "stuck")
                ours, theirs = keep_matches(ours), keep_matches(theirs)
                self.assertGreaterEqual(len(ours), min(len(theirs) - 8, 2))
                ours, theirs = ours[:len(theirs)], theirs[:len(ours) if is_cut else None]
            elif theirs[-1] == "fault":
                # Flex's own code fails if it meets the end twice while yymore() is in effect.
                ours, theirs = ours[:len(theirs) - 1], theirs[:-1]
            elif ours[-1] == "stuck" and theirs[-1] == "long":
                ours, theirs = ours[:-1], theirs[:len(ours) - 1]
            self.assertEqual(ours, theirs, f"on {text[:40]!r} with\n{scanner.text}")

    def test_random_scanners_give_the_tokens_of_flex(self):
        first = int(os.environ.get("FLEX_SEED", "1"))
        with tempfile.TemporaryDirectory() as folder:
            for seed in range(first, first + int(os.environ.get("FLEX_SCANNERS", "6"))):
                with self.subTest(seed=seed):
                    self.compare(Scanner(seed), pathlib.Path(folder))


if __name__ == "__main__":
    unittest.main()
