"""Gives `statewalk trace` host code that is cut short or shuffled: damage.py LANGUAGE SEED COUNT

It may refuse a file, but must not crash or hang. The files of each failure stay in ./wrong.
"""

import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import compare
import rules
from languages import LANGUAGES

WORD = re.compile(r'"[^"\n]*"|\w+|[-+<>=&|:*]+|\s+|.')
# Ragel needs these in place, or no host code is read at all.
RAGEL_WORD = re.compile(r"""[{}'"/#%]|f(hold|goto|next|call|ret|break|exec|entry)$|.*[/'"]""")
ACTION = re.compile(r"(?<=action \w \{).*?(?=\}\n(action|main|second|inner|prepush|\n))", re.DOTALL)


def shuffle(text, chance, spare, may_change=lambda word: True):
    """Drops, repeats, swaps and replaces some words, and may cut the text short."""
    words = WORD.findall(text)
    places = [i for i, word in enumerate(words) if may_change(word) and word != " "]
    spare = [word for word in spare if may_change(word)]
    for _ in range(chance.randint(0, 6) if places else 0):
        here, there = chance.choice(places), chance.choice(places)
        way = chance.randrange(6)
        if way == 0:
            words[here], words[there] = words[there], words[here]
        elif way == 1:
            words[here] *= chance.choice([2, 3, 2000])
        elif way == 2 and chance.random() < 0.3:
            for later in places[places.index(here):]:
                words[later] = ""
        else:
            words[here] = chance.choice(["", chance.choice(spare), chance.choice(spare) + " "])
    return "".join(words)


def damage(program, chance):
    parts = {part: program.as_read(part) for part in program.parts}
    spare = WORD.findall("".join(parts.values()))
    pieces = re.split(r"(%%\{.*\}%%|%% write.*?;)", parts["file"], flags=re.DOTALL)

    def shuffle_action(match):
        return shuffle(match[0], chance, spare, lambda word: not RAGEL_WORD.match(word))

    def shuffle_host(text):
        return shuffle(text, chance, spare) if chance.random() < 0.4 else text

    program.parts = {part: shuffle_host(text) for part, text in parts.items()}
    program.parts["file"] = "".join(
        ACTION.sub(shuffle_action, piece) if piece.startswith("%%") else shuffle_host(piece)
        for piece in pieces)


def try_all(name, seeds, keep=None):
    """Yields each seed, with "read", "refused" or what went wrong. Every other takes a trick."""
    tricks = list(rules.tricks(name))
    for seed, program in zip(seeds, rules.random_programs(name, seeds)):
        chance = random.Random(seed)
        program = rules.Program(**vars(chance.choice(tricks))) if seed % 2 else program
        damage(program, chance)
        with tempfile.TemporaryDirectory(prefix="statewalk-") as scratch:
            folder = Path(scratch, f"damaged-{name}-{seed}")
            try:
                output = compare.trace(LANGUAGES[name], program, folder)
                outcome = {0: "read", 1: "read", 2: "refused", 3: "read"}.get(
                    output.returncode, f"status {output.returncode}: {output.stderr[:2000]}")
            except subprocess.TimeoutExpired:
                outcome = "no end"
            if keep and outcome not in ("read", "refused"):
                shutil.copytree(folder, keep / folder.name, dirs_exist_ok=True)
        yield seed, outcome


def main(name, first, count):
    outcomes = []
    for seed, outcome in try_all(name, range(int(first), int(first) + int(count)), Path("wrong")):
        outcomes.append(outcome)
        if outcome not in ("read", "refused"):
            print(f"seed {seed}: {outcome}", flush=True)
    print(f"{name}: {outcomes.count('read')} read, {outcomes.count('refused')} refused")
    return not set(outcomes) <= {"read", "refused"}


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
