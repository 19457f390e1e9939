"""Small random grammars, and every reading of an input by brute force.

A reading is a set of events (offset, name): the literal that takes each key, the start of each
round of a repetition, its end, and the user's actions. Which of them a guard or a priority takes
away is Ragel's to say: it compiles the grammar with an action for every event, and a reading
stands if all of its events run.
"""

import collections
import itertools
import random
import re

import support

KEYS = "abc"
LITERALS = {
    "'a'": ["a"], "'b'": ["b"], "'c'": ["c"], "'ab'": ["a", "b"], "'aa'": ["a", "a"],
    "'bc'": ["b", "c"], "[ab]": ["ab"], "[bc]": ["bc"], "[a-c]": ["abc"], "any": [None],
}
REPEATS = {
    "*": (0, None), "+": (1, None), "**": (0, None), "{2}": (2, 2), "{1,2}": (1, 2),
    "{,2}": (0, 2), "{2,}": (2, None),
}
MAX_WAYS = 8


def thin(ways):
    """Of many ways to one place, keeps the first few, and one that has the events of them all."""
    return ways if len(ways) <= MAX_WAYS else ways[:MAX_WAYS - 1] + [frozenset().union(*ways)]


def is_copy(event):
    """Such an event runs no action. It says which of Ragel's copies of a loop's body begins."""
    return "#" in event[1]


def borrows(reading, other, ran):
    """Whether a reading may have no events of its own on some key. If the other begins a round
    there that it does not, the two are in different transitions, whose actions would run twice."""
    for offset in {event[0] for event in other - reading if is_copy(event)}:
        own = {event for event in reading if event[0] == offset and not is_copy(event)}
        if own <= other and any(ran[e] == 1 for e in own if re.fullmatch(r"e\d+_\d", e[1])):
            return True
    return False


class Input(str):
    """ran counts the events that a reading may have, or is None for all."""

    def __new__(cls, text, ran=None):
        self = super().__new__(cls, text)
        self.ran, self.known = ran, {}
        return self


class Expr:
    def __init__(self, kind, sign, *parts, name=None):
        self.kind, self.sign, self.parts, self.name = kind, sign, parts, name

    def is_nullable(self):
        if self.kind == "literal":
            return False
        if self.kind == "optional" or self.kind == "repeat" and REPEATS[self.sign][0] == 0:
            return True
        if self.kind == "union":
            return any(part.is_nullable() for part in self.parts)
        parts = self.parts if self.kind == "sequence" else self.parts[:1]
        return all(part.is_nullable() for part in parts)

    def text(self, tagged=False):
        """With tagged, every event has an action, and definitions are written out."""
        if self.kind == "literal":
            keys = [f"[{keys}]" if keys else "any" for keys in LITERALS[self.sign]]
            apart = " ".join(f"({key} ${self.name}_{i})" for i, key in enumerate(keys))
            return f"({apart})" if tagged else self.sign
        first = self.parts[0].text(tagged)
        if self.kind == "name":
            return first if tagged else self.name
        if self.kind == "repeat":
            return self.tag_rounds(first) if tagged else f"({first}{self.sign})"
        if self.kind in ("optional", "action", "priority"):
            return f"({first} {self.sign})"
        return f"({first} {self.sign} {self.parts[1].text(tagged and self.kind != 'filter')})"

    def tag_rounds(self, body):
        """An entering action would also run where a part is skipped, so it goes inside the `?`."""
        sign = {"*": "+", "{,2}": "{1,2}"}.get(self.sign, self.sign)
        rounds = f"({body} >{self.name}){sign}"
        if sign != "**":
            rounds = f"({rounds} >into_{self.name})" + "?" * (sign != self.sign)
        return f"({rounds} %after_{self.name})"

    def may_begin_round(self, text, at, is_first):
        """A reading that leaves a loop and comes back has every event of one that stays in it. So
        the second stands only if more rounds begin than there are ways into the loop."""
        return text.ran is None or text.ran[at, self.name] > (
            0 if is_first else text.ran[at, "into_" + self.name])

    def walk(self):
        yield self
        for part in self.parts:
            yield from part.walk()

    def read(self, text, at):
        """(end, events) for each way to match from an offset on."""
        if (self, at) not in text.known:
            ends = {}
            for end, events in getattr(self, "read_" + self.kind)(text, at):
                if text.ran is None or all(e in text.ran or is_copy(e) for e in events):
                    ends.setdefault(end, []).append(events)
            text.known[self, at] = [
                (end, events) for end, ways in ends.items()
                for events in thin(ways)]
        return text.known[self, at]

    def read_literal(self, text, at):
        sets = LITERALS[self.sign]
        if at + len(sets) <= len(text) and all(
                keys is None or text[at + i] in keys for i, keys in enumerate(sets)):
            yield at + len(sets), frozenset((at + i, f"{self.name}_{i}") for i in range(len(sets)))

    def read_name(self, text, at):
        return self.parts[0].read(text, at)

    read_priority = read_name

    def read_optional(self, text, at):
        return itertools.chain([(at, frozenset())], self.parts[0].read(text, at))

    def read_union(self, text, at):
        return itertools.chain(*(part.read(text, at) for part in self.parts))

    def read_sequence(self, text, at):
        for middle, first in self.parts[0].read(text, at):
            for end, second in self.parts[1].read(text, middle):
                yield end, first | second

    def read_repeat(self, text, at):
        least, most = REPEATS[self.sign]
        ways = {at: [frozenset()]}
        for done in itertools.count():
            if done >= least:
                yield from ((end, events | {(end, "after_" + self.name)})
                            for end in ways for events in ways[end])
            if done == most or not ways:
                return
            longer = {}
            names = [self.name, f"{self.name}#{min(done, most or least)}"]
            names += ["into_" + self.name] * (done == 0 and self.sign != "**")
            for middle, firsts in ways.items():
                for end, events in self.parts[0].read(text, middle):
                    if self.may_begin_round(text, middle, done == 0):
                        begun = events | {(middle, name) for name in names}
                        longer.setdefault(end, []).extend(first | begun for first in firsts)
            ways = {end: thin(all_ways) for end, all_ways in longer.items()}

    def read_filter(self, text, at):
        for end, events in self.parts[0].read(text, at):
            starts = range(at, end + 1) if self.sign == "--" else [at]
            matched = Input(text[:end])
            ends = [stop for start in starts for stop, _ in self.parts[1].read(matched, start)]
            if (bool(ends) if self.sign == "--" else end in ends) == (self.sign == "&"):
                yield end, events

    def read_action(self, text, at):
        for end, events in self.parts[0].read(text, at):
            offsets = {">": [at], "%": [end], "$": range(at, end), "@": range(at, end)[-1:]}
            yield end, events | {(i, self.sign[1:]) for i in offsets[self.sign[0]]}


class Grammar:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.has_priorities = self.rng.random() < 0.4
        self.serial = itertools.count()
        self.main = self.make(self.rng.randint(2, 9))

    def make(self, size):
        rng = self.rng
        if size <= 1:
            return Expr("literal", rng.choice(list(LITERALS)), name=f"e{next(self.serial)}")
        kind = rng.choices(
            ["sequence", "union", "repeat", "optional", "action", "name", "filter", "priority"],
            [30, 16, 22, 8, 12, 6, 6, 5 * self.has_priorities])[0]
        if kind in ("sequence", "union", "filter"):
            left = rng.randint(1, size - 1)
            signs = {"sequence": ["."] * 3 + [":>", ":>>", "<:"] * self.has_priorities,
                     "union": ["|"], "filter": ["-", "--", "&"]}[kind]
            return Expr(kind, rng.choice(signs), self.make(left),
                        self.make_plain() if kind == "filter" else self.make(size - left))
        inner = self.make(size - 1)
        if kind == "repeat":
            signs = [sign for sign in REPEATS if sign != "**" or self.has_priorities] + ["*", "+"]
            return inner if inner.is_nullable() else Expr(
                kind, rng.choice(signs), inner, name=f"e{next(self.serial)}")
        sign = {"optional": "?", "name": "", "action": rng.choice(">@$%") + rng.choice("AB"),
                "priority": f"{rng.choice('>@$%')}(p, {rng.randint(0, 2)})"}[kind]
        return Expr(kind, sign, inner, name=f"d{next(self.serial)}")

    def make_plain(self):
        first = self.make(1)
        return self.rng.choice([first, Expr("sequence", ".", first, self.make(1))])

    def text(self, tagged=False):
        exprs = list(self.main.walk())
        forms = {"literal": ["{}_0", "{}_1"], "repeat": ["{}", "into_{}", "after_{}"]}
        actions = ["A", "B"] + [form.format(e.name)
                                for e in exprs if tagged for form in forms.get(e.kind, [])]
        lines = [f"action {name} {{ }}" for name in actions]
        lines += [f"{e.name} = {e.parts[0].text()};"
                  for e in reversed(exprs) if e.kind == "name" and not tagged]
        return "\n".join(["%%{ machine m;", *lines, f"main := {self.main.text(tagged)};", "}%%\n"])


class Oracle:
    """The readings of a grammar that Ragel's machine for it keeps."""

    def __init__(self, grammar, path):
        path.write_text(grammar.text(tagged=True))
        chart = support.run("ragel", "-V", "-d", path, timeout=20).stdout
        self.main = grammar.main
        self.start = re.search(r"ENTRY -> (\d+)", chart)[1]
        self.finals = re.findall(r"\d+", re.search(r"doublecircle \];(.*?)node", chart, re.S)[1])
        self.edges = {}
        for source, target, label in re.findall(r'\t(\d+) -> (\w+) \[ label = "(.*)"', chart):
            keys, _, actions = label.partition(" / ")
            edge = keys.split(", "), target, actions.split(", ")
            self.edges.setdefault(source, []).append(edge)

    def step(self, state, key):
        """The target and the actions for a character, or for "EOF"."""
        for labels, target, actions in self.edges.get(state, []):
            for label in labels:
                ends = label.split("..")
                if label == key or key != "EOF" and label != "EOF" and (
                        label == "DEF" or int(ends[0]) <= ord(key) <= int(ends[-1])):
                    return target, actions
        return None, []

    def run(self, text):
        """How often each event runs, or None if the input is not accepted."""
        state, events = self.start, collections.Counter()
        for offset, key in enumerate(text):
            state, actions = self.step(state, key)
            events.update((offset, action) for action in actions)
        events.update((len(text), action) for action in self.step(state, "EOF")[1])
        return events if state in self.finals else None

    def readings(self, text):
        ran = self.run(text)
        return [] if ran is None else [
            events for end, events in self.main.read(Input(text, ran), 0) if end == len(text)]

    def is_ambiguous(self, text):
        found, ran = self.readings(text), self.run(text)
        return sum(not any(borrows(one, other, ran) for other in found) for one in found) > 1

    def find_ambiguous(self, longest):
        """One of the shortest inputs with two readings, or None."""
        for length in range(longest + 1):
            for keys in itertools.product(KEYS + "d" * (length < 3), repeat=length):
                if self.is_ambiguous("".join(keys)):
                    return "".join(keys)
        return None
