#!/usr/bin/env python3
"""Compares the machines of random grammars with Ragel's, and shrinks each difference.

usage: oracle.py [COUNT] [--seed FIRST] [--without FEATURE,...] [--size N] [-d -n -m -e -MNAME]
       oracle.py --file FILE.rl [-d -n -m -e -MNAME]

It reads `ragel -x`. Only -V heeds -M, so with -M it compares the two programs' charts.
"""

import argparse
import collections
import difflib
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
import grammars  # noqa: E402
import support  # noqa: E402

DUMPER = support.BUILD / "tests" / "compile" / "dump-machine"
FEATURES = grammars.ALL | grammars.COMPILER_ONLY
BATCH = 50
ERROR = "error"
CRASH = "crash"
TOO_LARGE = "too large"
# A few random grammars explode, and Ragel can take minutes over those.
SMALL_LIMITS = "states=1500"

# Ragel orders some sets by address. Where these settings change its answer, it has no one answer.
TUNINGS = ["tcache_count=0", "tcache_count=0:glibc.malloc.mxfast=0", "tcache_count=1",
           "tcache_count=0:glibc.malloc.perturb=85", "tcache_count=60000", "mmap_threshold=0"]
ALLOCATORS = [{"LD_PRELOAD": str(DUMPER.with_name("libno-reuse.so"))},
              *({"GLIBC_TUNABLES": "glibc.malloc." + tuning} for tuning in TUNINGS)]


def read_action_names(xml):
    """Each action as its name or place, with the states that it jumps to."""
    names = []
    pattern = r'<action id="\d+"(?: name="(\w+)")? line="(\d+)" col="(-?\d+)">(.*?)</action>'
    for name, line, column, code in re.findall(pattern, xml, re.S):
        targets = re.findall(r"<(?:goto|call|next|entry)>(-?\d+)<", code)
        names.append((name or f"{line}:{column}")
                     + "".join(">" + target for target in targets if name != "switch"))
    return names


def fuse(rows):
    runs = []
    for low, high, rest in rows:
        if runs and runs[-1][2] == rest and runs[-1][1] + 1 == int(low):
            runs[-1][1] = int(high)
        else:
            runs.append([int(low), int(high), rest])
    return [f"  {low} {high} {rest}" for low, high, rest in runs]


def read_xml(xml):
    """The first machine in the form that dump-machine prints."""
    xml = xml.partition("</ragel_def>")[0]
    start = re.search(r"<start_state>(\d+)", xml)
    if start is None:
        return ERROR
    names = read_action_names(xml)

    def spell(ids):
        return "[" + " ".join(names[int(i)] for i in ids.split()) + "]"

    tables = dict(re.findall(r'<action_table id="(\d+)" length="\d+">([^<]*)', xml), x="")
    spelled = {key: spell(ids) for key, ids in tables.items()}
    spaces = dict(re.findall(r'<cond_space id="(\d+)" length="\d+">-?\d+([^<]*)', xml))
    error = re.search(r"<error_state>(\d+)", xml)
    lines = [f"start {start[1]} error {error[1] if error else -1}"]
    lines += [f"entry {n} {s}" for n, s in re.findall(r'<entry name="(\w+)">(\d+)', xml)]
    for number, final, body in re.findall(r'<state id="(\d+)"( final)?(.*?)</state>', xml, re.S):
        found = re.search(r"<state_actions>(\w+) (\w+) (\w+)", body)
        to, from_, eof = found.groups() if found else "xxx"
        found = re.search(r"<eof_t>(\w+) (\w+)", body)
        eof_target, at_end = found.groups() if found else (-1, "x")
        lines.append(f"state {number} final={int(bool(final))} to/from/eof {spelled[to]} "
                     f"{spelled[from_]} {spell(tables[eof] + ' ' + tables[at_end])} {eof_target}")
        lines += fuse((low, high, "tests " + spell(spaces[space]))
                      for low, high, space in re.findall(r"<c>(\S+) (\S+) (\d+)", body))
        transitions = re.findall(r"<t>(\S+) (\S+) (\w+) (\w+)", body)
        lines += fuse((low, high, f"-> {target.replace('x', '0')} {spelled[table]}")
                      for low, high, target, table in transitions if (target, table) != ("x", "x"))
    return "\n".join(lines)


def run(command, env=None, seconds=20):
    """The output, or else ERROR or CRASH."""
    try:
        done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=env,
                              timeout=seconds, close_fds=False)
    except subprocess.TimeoutExpired:
        return CRASH
    return {0: done.stdout.decode("latin-1"), 1: ERROR}.get(done.returncode, CRASH)


class Oracle:
    def __init__(self, folder, flags=(), limits=SMALL_LIMITS):
        self.folder = Path(folder)
        self.flags = list(flags)
        self.limits = limits
        self.seconds = 5 if limits else 600
        self.uses_charts = any(flag.startswith("-M") for flag in flags)

    def ragel(self, path, allocator=None):
        env = allocator and {**os.environ, **allocator}
        if self.uses_charts:
            return run(["ragel", *self.flags, "-V", path], env, self.seconds)
        output = run(["ragel", *self.flags, "-x", "-o", "/dev/stdout", path], env, self.seconds)
        return output if output in (ERROR, CRASH) else read_xml(output)

    def ours(self, paths):
        if self.uses_charts:
            return [run([support.STATEWALK, "ragel", *self.flags, "-V", path]) for path in paths]
        output = run([DUMPER, *self.flags, *paths], {**os.environ, "STATEWALK_LIMITS": self.limits})
        if output not in (ERROR, CRASH):
            return output.split("\n\n")[:-1]
        return [CRASH] if len(paths) == 1 else [self.ours([path])[0] for path in paths]

    def judge(self, path, ours):
        """Returns the verdict, and the difference if that is "differs"."""
        if ours == TOO_LARGE:
            return TOO_LARGE, ""
        theirs = self.ragel(path)
        if ours != CRASH:
            if theirs == ours:
                return "both refuse" if ours == ERROR else "same", ""
            if theirs == CRASH:
                return "Ragel crashes", ""
            if any(self.ragel(path, allocator) != theirs for allocator in ALLOCATORS):
                return "Ragel varies", ""
        lines = difflib.unified_diff(theirs.split("\n"), ours.split("\n"), "ragel", "statewalk",
                                     n=12, lineterm="")
        return "differs", "\n".join(list(lines)[:70])

    def write(self, name, grammar):
        path = self.folder / f"{name}.rl"
        path.write_text(grammar.text())
        return path

    def judge_grammar(self, grammar):
        path = self.write("shrinking", grammar)
        return self.judge(path, self.ours([path])[0])

    def explain(self, grammar):
        small = grammars.shrink(grammar, lambda g: self.judge_grammar(g)[0] == "differs")
        return small.text(), self.judge_grammar(small)[1]

    def compare(self, seeds, features=FEATURES, **options):
        """Yields each seed's grammar with its verdict."""
        for first in range(0, len(seeds), BATCH):
            batch = [grammars.generate(seed, features, **options)
                     for seed in seeds[first:first + BATCH]]
            paths = [self.write(i, grammar) for i, grammar in enumerate(batch)]
            for grammar, path, ours in zip(batch, paths, self.ours(paths), strict=True):
                yield grammar, self.judge(path, ours)[0]


def compare_many(oracle, options):
    features = FEATURES - set(filter(None, options.without.split(",")))
    seeds = range(options.seed, options.seed + options.count)
    counts, shown = collections.Counter(), set()
    for grammar, verdict in oracle.compare(seeds, features=features, size=options.size):
        counts[verdict] += 1
        if verdict == "differs" and counts[verdict] <= options.show:
            text, difference = oracle.explain(grammar)
            if text not in shown:
                print(f"seed {grammar.seed}:\n{text}{difference}\n", flush=True)
            shown.add(text)
    print(", ".join(f"{verdict}: {count}" for verdict, count in counts.most_common()))
    return counts["differs"] > 0


def main():
    parser = argparse.ArgumentParser(usage=__doc__, allow_abbrev=False)
    parser.add_argument("count", nargs="?", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--size", type=int, default=14)
    parser.add_argument("--without", default="", help=", ".join(sorted(FEATURES)))
    parser.add_argument("--show", type=int, default=5, help="how many differences to shrink")
    parser.add_argument("--file", help="compare this file instead")
    options, flags = parser.parse_known_args()
    with tempfile.TemporaryDirectory(prefix="statewalk-") as folder:
        oracle = Oracle(folder, flags, "" if options.file else SMALL_LIMITS)
        if options.file is None:
            return compare_many(oracle, options)
        verdict, difference = oracle.judge(options.file, oracle.ours([options.file])[0])
        print(difference or verdict)
        return verdict == "differs"


if __name__ == "__main__":
    sys.exit(main())
