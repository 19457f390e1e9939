"""Random grammars of rules, and every reading of an input by trying them all.

An expression is a tuple: ("keys", "ab"), ("text", "ab"), ("rule", name, body), (".", left, right),
("|", left, right), ("-", left, right), ("--", left, right), ("&", left, right), or
("repeat", body, least, most), where most is None for no bound.

Whether a reading can still be finished is decided with Brzozowski's derivatives, so nothing here
shares a method with the NFA that it checks.
"""

import functools
import random
from typing import NamedTuple

KEYS = "abc"
EMPTY_TEXT = ("text", "")
NOTHING = ("keys", "")
ANYTHING = ("repeat", ("keys", KEYS), 0, None)
REPEATS = [(0, None), (0, None), (1, None), (1, None), (0, 1), (0, 1), (2, 2), (1, 3), (2, None)]


def generate(seed):
    """The expression of main."""
    chance = random.Random(seed)
    operators = [".", ".", ".", "|", "|", "repeat", "repeat"] + ["-", "--", "&"] * (seed % 3 == 0)
    rules = []

    def expression(depth):
        if depth == 0 or chance.random() < 0.15:
            if rules and chance.random() < 0.6:
                return chance.choice(rules)
            if chance.random() < 0.6:
                return "keys", chance.choice(["a", "a", "b", "c", "ab", "bc", "abc"])
            return "text", chance.choice(["ab", "ba", "aa", "abc", "cb", ""])
        operator = chance.choice(operators)
        if operator == "repeat":
            return "repeat", expression(depth - 1), *chance.choice(REPEATS)
        return operator, expression(depth - 1), expression(depth - 1)

    for number in range(chance.randint(1, 4)):
        rules.append(("rule", f"r{number}", expression(chance.randint(0, 2))))
    return "rule", "main", (chance.choice(".|"), expression(2), rules[-1])


def spell(expr, definitions):
    kind = expr[0]
    if kind in ("keys", "text"):
        return f"[{expr[1]}]" if kind == "keys" else f"'{expr[1]}'"
    if kind == "rule":
        body = spell(expr[2], definitions)
        definitions.setdefault(expr[1], body)
        return expr[1]
    if kind != "repeat":
        return f"({spell(expr[1], definitions)} {kind} {spell(expr[2], definitions)})"
    count = "{%d,%s}" % (expr[2], expr[3] or "")
    sign = {(0, None): "*", (1, None): "+", (0, 1): "?"}.get(expr[2:], count)
    return f"({spell(expr[1], definitions)}{sign})"


def text(main):
    definitions = {}
    spell(main, definitions)
    lines = [f"{name} {':=' if name == 'main' else '='} {body};"
             for name, body in definitions.items()]
    return "\n".join(["%%{ machine m;", *lines, "}%%", ""])


def parts(expr):
    return [part for part in expr[1:] if isinstance(part, tuple)]


@functools.cache
def size(expr):
    """How many uses it has."""
    return 1 + sum(map(size, parts(expr)))


def has_product(expr):
    return expr[0] in ("-", "--", "&") or any(map(has_product, parts(expr)))


def is_built_as_written(expr):
    """Ragel keeps the way into a part that matches nothing. And it loses the final state of a loop
    that matches the empty text, if that loop is repeated."""
    if expr[0] == "repeat" and expr[3] is None and is_nullable(expr[1]) and has_loop(expr[1]):
        return False
    return matches_something(expr) and all(map(is_built_as_written, parts(expr)))


def has_loop(expr):
    return (expr[0] == "repeat" and expr[3] is None) or any(map(has_loop, parts(expr)))


def join(kind, left, right):
    """An expression, simplified so that one has only finitely many derivatives."""
    if kind == "|":
        members = set()
        for side in left, right:
            while side[0] == "|":
                members.add(side[2])
                side = side[1]
            members.add(side)
        members = sorted(members - {NOTHING}, key=repr) or [NOTHING]
        return functools.reduce(lambda first, second: ("|", first, second), members)
    if left == NOTHING or (right == NOTHING and kind != "-"):
        return NOTHING
    if kind == "." and EMPTY_TEXT in (left, right):
        return right if left == EMPTY_TEXT else left
    return kind, left, right


def as_difference(expr):
    if expr[0] == "--":
        return "-", expr[1], (".", ANYTHING, (".", expr[2], ANYTHING))
    return expr


@functools.cache
def is_nullable(expr):
    kind, first, *rest = as_difference(expr)
    if kind in ("keys", "text"):
        return expr == EMPTY_TEXT
    if kind == "rule":
        return is_nullable(rest[0])
    if kind == "repeat":
        return rest[0] == 0 or is_nullable(first)
    left, right = is_nullable(first), is_nullable(rest[0])
    return {"|": left or right, "-": left and not right}.get(kind, left and right)


@functools.cache
def derive(expr, keys):
    if len(keys) != 1:
        return functools.reduce(derive, keys, expr)
    kind, first, *rest = as_difference(expr)
    if kind == "keys":
        return EMPTY_TEXT if keys in first else NOTHING
    if kind == "text":
        return ("text", first[1:]) if first[:1] == keys else NOTHING
    if kind == "rule":
        return derive(rest[0], keys)
    if kind == "repeat":
        return NOTHING if rest[1] == 0 else join(".", derive(first, keys), after_rounds(expr, 1))
    if kind != ".":
        return join(kind, derive(first, keys), derive(rest[0], keys))
    skipping = derive(rest[0], keys) if is_nullable(first) else NOTHING
    return join("|", join(".", derive(first, keys), rest[0]), skipping)


def after_rounds(repeat, count):
    _, body, least, most = repeat
    return "repeat", body, max(least - count, 0), None if most is None else most - count


@functools.cache
def matches_something(expr):
    seen = {expr}
    pending = [expr]
    while pending:
        if is_nullable(expr := pending.pop()):
            return True
        new = {derive(expr, key) for key in KEYS} - seen
        seen |= new
        pending += new
    return False


class Reading(NamedTuple):
    """Of some keys. One that stops after its last key has the expression that is left to match."""

    leaves: tuple = ()  # the use that read each key
    nodes: frozenset = frozenset()  # (use, start, end)
    open: frozenset = frozenset()  # those that could read on
    rounds: frozenset = frozenset()  # (use, round) of the counted repeats around the last key
    rest: tuple = EMPTY_TEXT

    def then(self, other):
        return other._replace(leaves=self.leaves + other.leaves, nodes=self.nodes | other.nodes)


class TooMany(Exception):
    pass


class Input:
    def __init__(self, keys):
        self.keys = keys
        self.read = functools.cache(self.read)

    def read(self, expr, use, start, stops):
        """All complete readings from start on. With stops, those that stop at the input's end."""
        found = set()
        if not stops or start < len(self.keys):
            method = {"keys": self.literal, "text": self.literal, "rule": self.rule,
                      ".": self.sequence, "|": self.union, "repeat": self.repeat}
            for reading in method.get(expr[0], self.product)(expr, use, start, stops):
                found.add(reading)
                if len(found) > 400:
                    raise TooMany
        return found

    def literal(self, expr, use, start, stops):
        length = 1 if expr[0] == "keys" else len(expr[1])
        keys = self.keys[start:] if stops else self.keys[start:start + length]
        rest = derive(expr, keys)
        if rest == EMPTY_TEXT or (stops and rest != NOTHING):
            yield Reading((use,) * len(keys), rest=rest)

    def rule(self, expr, use, start, stops):
        for reading in self.read(expr[2], use + 1, start, stops):
            node = {(use, start, start + len(reading.leaves))}
            is_open = any(matches_something(derive(reading.rest, key)) for key in KEYS)
            yield reading._replace(nodes=reading.nodes | node,
                                   open=reading.open | node if is_open else reading.open)

    def sequence(self, expr, use, start, stops):
        _, left, right = expr
        for first in self.read(left, use + 1, start, False):
            for second in self.read(right, use + 1 + size(left), start + len(first.leaves), stops):
                yield first.then(second)
        for first in self.read(left, use + 1, start, True) if stops else []:
            yield first._replace(rest=join(".", first.rest, right))

    def union(self, expr, use, start, stops):
        yield from self.read(expr[1], use + 1, start, stops)
        yield from self.read(expr[2], use + 1 + size(expr[1]), start, stops)

    def product(self, expr, use, start, stops):
        kind, _, right = as_difference(expr)
        for reading in self.read(expr[1], use + 1, start, stops):
            rest = join(kind, reading.rest, derive(right, self.keys[start:][:len(reading.leaves)]))
            if stops or is_nullable(rest):
                yield reading._replace(rest=rest if stops else EMPTY_TEXT)

    def repeat(self, expr, use, start, stops, done=0):
        """A loop has no empty round, though the rounds of a count can be."""
        _, body, least, most = expr
        is_counted = (least, most) not in ((0, None), (1, None), (0, 1))
        is_loop = most is None and (done >= least or not is_counted)
        if not stops and (done >= least or (is_loop and is_nullable(body))):
            yield Reading()
        if done == most:
            return
        for first in self.read(body, use + 1, start, False):
            if first.leaves or not is_loop:
                for second in self.repeat(expr, use, start + len(first.leaves), stops, done + 1):
                    yield first.then(second)
        rounds = {(use, min(done, most or least) + 1)} if is_counted else set()
        for last in self.read(body, use + 1, start, True) if stops else []:
            yield last._replace(rest=join(".", last.rest, after_rounds(expr, done + 1)),
                                rounds=last.rounds | rounds)


@functools.cache
def complete_readings(main, keys):
    return [one for one in Input(keys).read(main, 0, 0, False) if len(one.leaves) == len(keys)]


@functools.cache
def prefix_readings(main, keys):
    """The readings of a beginning that some ending can finish."""
    return [one for one in Input(keys).read(main, 0, 0, True) if matches_something(one.rest)]
