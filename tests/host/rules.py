"""Writes programs from the rules in rules/, which are a grammar for each host language.

A file of rules has sections, such as `[feature unions]`. A program takes the sections of the kind
`base`, one `frame`, one `machine` and a few `feature`s. Each line `name: text`, or `name 3: text`
with a weight, is one way to write a name. Indented lines continue it. In the text:

  «name»    is one of the ways, chosen anew each time. Deep down, it is the first.
  «Name»    is the same, but chosen once for the program.
  «*name»   is all of them, a line each.
  «1..9»    is a number.
  ¤         is a number of this text's own, for its variables and labels.
  §         is the program's number, which keeps its names apart from those of the others.
  ⟦text⟧    is in the program that runs, and not in the files that Statewalk reads.
"""

import itertools
import random
import re
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent
MAX_DEPTH = 7
# The files of rules, and of tricks, that a language uses besides its own.
BORROWED = {"c++": ["c"]}


@dataclass
class Program:
    name: str
    number: int
    parts: dict  # the text of `file`, `header`, `neighbour` and `hidden`
    input: str
    options: list
    may_be_undecided: bool = True

    def as_run(self, part):
        return re.sub("[⟦⟧]", "", self.parts[part])

    def as_read(self, part):
        return re.sub("⟦.*?⟧", "", self.parts[part], flags=re.DOTALL)


def read_sections(*names):
    """From each section's heading to its list of [name, weight, text]."""
    sections = {}
    for name in names:
        for line in (FOLDER / "rules" / f"{name}.txt").read_text("utf-8").splitlines():
            if line.startswith("["):
                rules = sections.setdefault(line.strip("[]"), [])
            elif line.startswith("  "):
                rules[-1][2] += "\n" + line[2:]
            elif line and not line.startswith("#"):
                rule, weight, text = re.fullmatch(r"([\w-]+) ?(\d*): ?(.*)", line).groups()
                rules.append([rule, int(weight or 1), text])
    return sections


class Writer:
    def __init__(self, rules, chance):
        self.chance = chance
        self.ways = {}
        self.chosen = {}
        self.numbers = itertools.count()
        for name, weight, text in rules:
            self.ways.setdefault(name, []).extend([text] * weight)

    def expand(self, text, depth=0):
        text = text.replace("¤", str(next(self.numbers)))
        return re.sub("«(.*?)»", lambda match: self.write(match[1], depth + 1), text)

    def write(self, name, depth=0):
        if ".." in name:
            return str(self.chance.randint(*map(int, name.split(".."))))
        if name.startswith("*"):
            return "\n".join(self.expand(text) for text in self.ways.get(name[1:], []))
        ways = self.ways[name]
        if not name[0].isupper():
            return self.expand(ways[0] if depth > MAX_DEPTH else self.chance.choice(ways), depth)
        if name not in self.chosen:
            self.chosen[name] = self.expand(self.chance.choice(ways))
        return self.chosen[name]

    def program(self, name, number):
        parts = {
            part: self.write("*" + part).replace("§", str(number)) + "\n"
            for part in ("file", "header", "neighbour", "hidden")
        }
        return Program(name, number, parts, self.write("Input"), self.write("*option").split())


def sections_of(language):
    return read_sections("machines", *BORROWED.get(language, []), language)


def random_programs(language, seeds):
    sections = sections_of(language)
    for seed in seeds:
        chance = random.Random(f"{language} {seed}")
        headings = ["base"]
        for kind, count in ("frame", 1), ("machine", 1), ("feature", chance.randint(1, 3)):
            headings += chance.sample([one for one in sections if one.split()[0] == kind], count)
        rules = [rule for heading in headings for rule in sections[heading]]
        yield Writer(rules, chance).program(f"seed {seed} ({', '.join(headings[1:])})", seed)


def tricks(language):
    """A line of tricks/ is an action, and after each ‖, a rule that it needs.

    It runs in the section `[trick]`, where n starts as 1. A line that starts with ? may be
    undecided, and ⏎ is a newline.
    """
    sections = sections_of(language)
    lines = (FOLDER / "tricks" / f"{language}.txt").read_text("utf-8").splitlines()
    for number, line in enumerate(lines, 1):
        if not line or line.startswith("#"):
            continue
        action, *others = line.removeprefix("? ").replace("⏎", "\n").split(" ‖ ")
        rules = [("Trick", 1, action)]
        rules += [(name, 1, text) for name, text in (other.split(": ", 1) for other in others)]
        frame = sections["frame " + next((t for n, _, t in rules if n == "frame"), "function")]
        writer = Writer(sections["base"] + frame + sections["trick"] + rules, random.Random(0))
        writer.ways.update(Input=writer.ways["Trick-input"], type=["int"], number=["1"])
        program = writer.program(f"{language}.txt:{number}: {line}", number)
        program.may_be_undecided = line.startswith("? ")
        yield program
