"""Seeded random Ragel grammars that cover the whole language, and their shrinking.

    grammar = grammars.generate(seed, grammars.ALL - {"quirks", "conditions"})
    grammar.text()                                  # "%%{ machine m; ... }%%"
    grammar.text(action=lambda name: f'log("{name}");', condition=lambda name: "n++ % 2")
    grammar.inputs(20)                              # short byte strings, mostly of a, b and c
    grammars.shrink(grammar, still_fails)           # a minimal grammar that still fails

The same seed and features always give the same grammar. Without "quirks", Ragel compiles nearly
every one, but a test should still skip those where it fails.
"""

import random
import re
from typing import NamedTuple

ALL = frozenset({
    "actions",        # > @ $ %
    "anonymous",      # actions written in place
    "state_actions",  # to-state, from-state and EOF
    "errors",         # global and local error actions
    "priorities",
    "guards",         # :> :>> <: **
    "differences",    # & - -- ! ^
    "counts",         # {n} {,n} {n,} {n,m}
    "conditions",
    "labels",         # labels that actions jump to, and epsilon transitions outside joins
    "joins",
    "scanners",
    "definitions",
    "instances",      # more than one :=
    "control",        # fhold fgoto fnext fbreak fexec
    "calls",          # fcall fret
    "high_keys",      # 0 and keys above 127
    "alphtype",
    "quirks",         # a star on a star, a condition twice over, labels in repetitions
})

# These matter to the compiler alone: what they add need not compile as C, or run.
COMPILER_ONLY = frozenset({
    "paths",          # jumps and epsilon transitions to definitions, and to labels inside them
    "spellings",      # made-up sets and regular expressions, more alphabets, anonymous conditions
})

JOIN, UNION, SEQUENCE, LABEL, EPSILON, EMBED, REPEAT, NEGATE, ATOM = range(9)
PATTERNS = -1

ACTIONS = "ABCD"
CONDITIONS = ("c1", "c2", "c3")
LITERALS = ["'a'", "'b'", "'c'"] * 5 + [
    "'ab'", "'ba'", "'abc'", "'aa'", '"bc"', "'a'i", "[ab]", "[bc]", "[a-c]", "[^a]", "[^bc]",
    "'a'..'c'", "'b'..100", "97", "0x62", "any", "any", "lower", "alnum", "/a.c/", "/ab*/",
    "/[ab]*c/", "/[a-b]c/i", "'\\n'",
]
EMPTY_LITERALS = ["''", "zlen", "/a*/", "null"]
HIGH_LITERALS = ["0x80..0xff", "0xff", "0", "ascii", "extend", "cntrl", "0x90 0xc3"]
STATE_SIGNS = [">", "$", "%", "@", "<", "<>"]
STATE_KINDS = {"~": "to", "*": "from", "/": "eof", "!": "err", "^": "lerr"}


class Node(NamedTuple):
    """An expression. Each part is text, or a child with the lowest level that needs no brackets."""

    level: int
    parts: tuple
    may_be_empty: bool = False
    conditions: frozenset = frozenset()
    has_epsilon: bool = False  # outside a join

    def render(self, lowest=PATTERNS):
        text = "".join(p if isinstance(p, str) else p[0].render(p[1]) for p in self.parts)
        return f"({text})" if self.level < lowest else text

    def smaller(self):
        """Yields each expression that is one step simpler, the largest steps first."""
        children = [(i, part) for i, part in enumerate(self.parts) if not isinstance(part, str)]
        for _, (child, _) in children:
            if (child.level == PATTERNS) == (self.level == PATTERNS):
                yield child
        if self.level != PATTERNS and self.parts != ("'a'",):
            yield Node(ATOM, ("'a'",))
        for i, (child, lowest) in children:
            for simpler in child.smaller():
                parts = self.parts[:i] + ((simpler, lowest),) + self.parts[i + 1:]
                yield self._replace(parts=parts)


def node(level, *parts, may_be_empty):
    children = [part[0] for part in parts if not isinstance(part, str)]
    conditions = frozenset().union(*(child.conditions for child in children))
    return Node(level, parts, may_be_empty, conditions, any(c.has_epsilon for c in children))


class Grammar(NamedTuple):
    seed: int
    alphtype: str      # empty for the default
    controls: dict     # from an action's name to the control statement that ends it
    statements: tuple  # of (name, "=" or ":=", Node)

    def body(self, action=lambda name: "", condition=lambda name: "1"):
        """The statements alone. The two functions give the host code for a name."""
        lines = []
        for name, sign, expr in self.statements:
            text = expr.render()
            lines.append(f"{name} {sign} " + (f"|* {text}*|;" if expr.level == PATTERNS
                                              else f"{text};"))
        machines = "\n".join(lines)
        words = set(re.findall(r"\w+", machines))
        head = [f"alphtype {self.alphtype};"] if self.alphtype else []
        head += [f"action {name} {{ {condition(name)} }}" for name in CONDITIONS if name in words]
        for name, control in {**dict.fromkeys(ACTIONS, ""), **self.controls}.items():
            if name in words:
                code = " ".join(filter(None, [action(name), control]))
                head.append(f"action {name} {{ {code} }}")
        machines = re.sub(r"\{(anon\d+)\}", lambda m: f"{{ {action(m[1])} }}", machines)
        return "\n".join([*head, machines])

    def text(self, name="m", **code):
        return f"%%{{ machine {name};\n{self.body(**code)}\n}}%%\n"

    def inputs(self, count, longest=8):
        rng = random.Random(self.seed)
        keys = b"aaaabbbcccd" * 3 + b"A\n\0\x90\xc3\xff"
        return [bytes(rng.choices(keys, k=rng.randint(0, longest))) for _ in range(count)]

    def smaller(self):
        statements = self.statements
        for i in range(len(statements)):
            if len(statements) > 1:
                yield self._replace(statements=statements[:i] + statements[i + 1:])
        for i, (name, sign, expr) in enumerate(statements):
            for simpler in expr.smaller():
                changed = statements[:i] + ((name, sign, simpler),) + statements[i + 1:]
                yield self._replace(statements=changed)
        for name, control in self.controls.items():
            if control:
                yield self._replace(controls={**self.controls, name: ""})
        if self.alphtype:
            yield self._replace(alphtype="")


def shrink(grammar, still_fails):
    """still_fails takes a Grammar, which may well be one that does not compile."""
    while (simpler := next(filter(still_fails, grammar.smaller()), None)) is not None:
        grammar = simpler
    return grammar


class Generator:
    def __init__(self, seed, features):
        self.rng = random.Random(seed)
        # Each grammar leaves out some features, so that the rest meet each other more often.
        self.features = {name for name in sorted(features) if self.rng.random() < 0.6}
        self.statements = []
        self.definitions = []
        self.targets = []
        self.may_call = False
        self.serial = 0

    def has(self, feature, chance=1.0):
        return feature in self.features and self.rng.random() < chance

    def pick(self, *choices):
        """Each choice is (weight, feature or None, value)."""
        choices = [c for c in choices if c[1] is None or c[1] in self.features]
        if not choices:
            return None
        return self.rng.choices(choices, [choice[0] for choice in choices])[0][2]

    def fresh(self, prefix):
        self.serial += 1
        return f"{prefix}{self.serial}"

    def action(self):
        if self.has("control", 0.2):
            return self.rng.choice(["J1", "J2"])
        if self.may_call and self.has("calls", 0.25):
            return self.rng.choice(["Call", "Ret"])
        if self.has("anonymous", 0.15):
            return "{" + self.fresh("anon") + "}"
        return self.rng.choice(ACTIONS)

    def leaf(self):
        if self.definitions and self.rng.random() < 0.3:
            name, expr = self.rng.choice(self.definitions)
            return expr._replace(level=ATOM, parts=(name,))
        if self.rng.random() < 0.04:
            return Node(ATOM, (self.rng.choice(EMPTY_LITERALS),), True)
        if self.has("differences", 0.01):
            return Node(ATOM, ("empty",))
        if self.has("spellings", 0.3):
            return self.made_up_literal()
        if self.has("high_keys", 0.15):
            return Node(SEQUENCE, (self.rng.choice(HIGH_LITERALS),))
        return Node(ATOM, (self.rng.choice(LITERALS),))

    def made_up_set(self):
        keys = ["\\0", "\\t", "0", "A", "Z", "\\]", "a", "b", "c", "~"]
        ranges = [sorted(self.rng.choices(range(len(keys)), k=self.rng.randint(1, 2)))
                  for _ in range(self.rng.randint(1, 3))]
        members = "".join("-".join(keys[i] for i in ends) for ends in ranges)
        return "[" + self.rng.choice(["", "", "^"]) + members + "]"

    def made_up_literal(self):
        if self.rng.random() < 0.4:
            return Node(ATOM, (self.made_up_set(),))
        items = [self.rng.choice([*"abB.+", "\\/", self.made_up_set()])
                 + self.rng.choice(["", "", "*"]) for _ in range(self.rng.randint(1, 3))]
        text = "/" + "".join(items) + self.rng.choice(["/", "/i"])
        return Node(ATOM, (text,), all(item.endswith("*") for item in items))

    def path(self, size, may_label):
        """The one use of a new definition, which actions may jump into."""
        name, first_label = self.fresh("e"), len(self.targets)
        x = self.expr(size, may_label)
        self.statements.append((name, "=", x))
        self.targets[first_label:] = [f"{name}::{label}" for label in self.targets[first_label:]]
        self.targets += [name] if may_label else []
        use = x._replace(level=ATOM, parts=(name,))
        if self.rng.random() < 0.7:
            return use
        return node(SEQUENCE, (use, SEQUENCE), f" 'c' -> {name}",
                    may_be_empty=True)._replace(has_epsilon=True)

    def expr(self, size, may_label=False):
        if size <= 1:
            return self.leaf()
        return self.pick(
            (22, None, self.sequence), (14, None, self.union), (16, None, self.repeat),
            (2, None, self.brackets), (36, None, self.embed), (6, "differences", self.difference),
            (2, "differences", self.negate), (5, "labels", self.label), (4, "joins", self.join),
            (5, "paths", self.path),
        )(size - 1, may_label)

    def pair(self, size, may_label):
        left = self.rng.randint(1, size)
        return self.expr(left, may_label), self.expr(size - left + 1, may_label)

    def brackets(self, size, may_label):
        x = self.expr(size, may_label)
        return node(ATOM, "(", (x, JOIN), ")", may_be_empty=x.may_be_empty)

    def sequence(self, size, may_label):
        x, y = self.pair(size, may_label)
        sign = self.pick((8, None, " "), (1, None, " . "), (2, "guards", " :> "),
                         (2, "guards", " :>> "), (2, "guards", " <: "))
        return node(SEQUENCE, (x, SEQUENCE), sign, (y, LABEL),
                    may_be_empty=x.may_be_empty and y.may_be_empty)

    def union(self, size, may_label):
        x, y = self.pair(size, may_label)
        return node(UNION, (x, UNION), " | ", (y, SEQUENCE),
                    may_be_empty=x.may_be_empty or y.may_be_empty)

    def difference(self, size, _):
        x, y = self.pair(size, False)
        sign = self.rng.choice([" - ", " - ", " -- ", " -- ", " & "])
        return node(UNION, (x, UNION), sign, (y, SEQUENCE), may_be_empty=x.may_be_empty)

    def negate(self, size, _):
        sign = self.rng.choice("!^")
        return node(NEGATE, sign, (self.expr(size), NEGATE), may_be_empty=sign == "!")

    def repeat(self, size, may_label):
        low = self.rng.choice([0, 1, 1, 2, 2, 3])
        sign = self.pick(
            (6, None, "*"), (5, None, "+"), (3, None, "?"), (3, "guards", "**"),
            (1, "counts", f"{{{low}}}"), (1, "counts", f"{{,{low}}}"), (1, "counts", f"{{{low},}}"),
            (2, "counts", f"{{{low},{low + self.rng.randint(0, 2)}}}"))
        x = self.expr(size, may_label and (sign in ("*", "**", "?")
                                           or sign == "+" and self.has("quirks")))
        # Ragel's other loops on the empty string crash, or differ from one run to the next.
        is_loop = sign in ("*", "**", "+") or sign.endswith(",}")
        if x.may_be_empty and sign != "?" and (is_loop and sign != "*" or not self.has("quirks")):
            x = node(SEQUENCE, (x, SEQUENCE), self.rng.choice([" 'a'", " 'b'", " 'c'"]),
                     may_be_empty=False)
        is_optional = sign in ("*", "**", "?") or sign[:2] in ("{0", "{,")
        return node(REPEAT, (x, REPEAT), " " * (x.level == REPEAT) + sign,
                    may_be_empty=x.may_be_empty or is_optional)

    def embed(self, size, may_label):
        embedding = self.pick(
            (10, "actions", self.on_transitions), (3, "state_actions", self.on_states),
            (3, "errors", self.on_errors), (4, "priorities", self.priority),
            (4, "conditions", self.condition))
        if embedding is None:
            return self.sequence(size, may_label)
        return embedding(self.expr(size, may_label))

    @staticmethod
    def embedded(x, text):
        return node(EMBED, (x, EMBED), " " + text, may_be_empty=x.may_be_empty)

    def on_transitions(self, x):
        return self.embedded(x, self.rng.choice(">@$%") + self.action())

    def on_states(self, x, kinds="~*/"):
        sign, kind, action = self.rng.choice(STATE_SIGNS), self.rng.choice(kinds), self.action()
        if kind == "^" and self.rng.random() < 0.3:
            action = f"({self.rng.choice(['main', 'd1', 'd2'])}, {action})"
        if self.rng.random() < 0.2:
            kind = STATE_KINDS[kind] + " "
        return self.embedded(x, sign + kind + action)

    def on_errors(self, x):
        return self.on_states(x, "!^")

    def priority(self, x):
        value = self.rng.choice(["0", "1", "2", "-1"])
        if self.rng.random() < 0.4:
            value = f"({self.rng.choice(['p', 'p', 'q', 'main'])}, {value})"
        return self.embedded(x, self.rng.choice(">@$%") + value)

    def condition(self, x):
        names = [c for c in CONDITIONS if c not in x.conditions or self.has("quirks", 0.3)]
        if not names:
            return x
        name = self.rng.choice(names)
        word = self.rng.choice(["when", "when", "when", "inwhen", "outwhen", "$?", ">when", "%?"])
        if self.has("spellings", 0.3):
            word = self.rng.choice(["$when", "%when", ">?"])
            name = "{" + self.fresh("anon") + "}"
        x = self.embedded(x, f"{word} {self.rng.choice(['', '', '!'])}{name}")
        return x._replace(conditions=x.conditions | {name})

    def label(self, size, may_label):
        name = self.fresh("l")
        if self.rng.random() < 0.3:
            x, y = self.pair(size, False)
            x = node(LABEL, f"{name}: ", (x, LABEL), may_be_empty=x.may_be_empty)
            y = node(EPSILON, (y, EPSILON), f" -> {name}", may_be_empty=y.may_be_empty)
            x, y = self.rng.sample([x, y._replace(has_epsilon=True)], 2)
            return node(SEQUENCE, (x, SEQUENCE), " ", (y, LABEL), may_be_empty=True)
        x = self.expr(size, may_label)
        if may_label:
            self.targets.append(name)
        return node(LABEL, f"{name}: ", (x, LABEL), may_be_empty=x.may_be_empty)

    def join(self, size, may_label):
        names = ["start"] + [self.fresh("s") for _ in range(self.rng.randint(1, 2))]
        self.targets += names[1:] if may_label else []
        members = []
        for name in names:
            ways = None
            for _ in range(self.rng.randint(1, 2)):
                x = self.expr(self.rng.randint(1, max(1, size // 2)))
                way = node(EPSILON, (x, EPSILON), " -> " + self.rng.choice([*names, "final"] * 2),
                           may_be_empty=x.may_be_empty)
                ways = way if ways is None else node(UNION, (ways, UNION), " | ", (way, SEQUENCE),
                                                     may_be_empty=True)
            members += [", " if members else "", f"{name}: ", (ways, LABEL)]
        return node(JOIN, *members, may_be_empty=True)

    def scanner(self, size):
        patterns = None
        for _ in range(self.rng.randint(1, 4)):
            self.may_call = False
            x = self.expr(self.rng.randint(1, max(2, size // 2)))
            self.may_call = True
            end = f" => {self.action()}; " if self.rng.random() < 0.8 else "; "
            pattern = node(PATTERNS, (x, JOIN), end, may_be_empty=False)
            patterns = pattern if patterns is None else node(
                PATTERNS, (patterns, PATTERNS), (pattern, PATTERNS), may_be_empty=False)
        return patterns

    def instance(self, size):
        if self.has("scanners", 0.4):
            return self.scanner(size)
        self.may_call = True
        return self.expr(size, may_label=True)

    def control(self):
        target = self.rng.choice(self.targets)
        return self.rng.choice([
            f"fgoto {target};", f"fgoto {target};", f"fnext {target};", f"fnext {target};",
            f"fhold; fgoto {target};", f"fgoto *fentry({target});", "fhold;", "fbreak;",
            f"fnext {target}; fbreak;", "fexec p + 1;"])

    def grammar(self, seed, size):
        statements = self.statements
        for i in range(self.rng.randint(1, 3) if self.has("definitions") else 0):
            expr = self.expr(self.rng.randint(1, max(2, size // 2)))
            statements.append((f"d{i + 1}", "=", expr))
            self.definitions.append((f"d{i + 1}", expr))
        names = ["main"] + ["other", "third"][:self.rng.randint(0, 2) * self.has("instances")]
        self.rng.shuffle(names)
        self.targets += names
        statements += [(name, ":=", self.instance(self.rng.randint(2, size))) for name in names]
        controls = {"J1": self.control(), "J2": self.control(),
                    "Call": f"fcall {self.rng.choice(self.targets)};", "Ret": "fret;"}
        alphtype = ""
        if self.has("alphtype", 0.3):
            alphtype = self.rng.choice(["unsigned char", "unsigned char", "short", "int"])
        if self.has("spellings", 0.2):
            alphtype = self.rng.choice(["char", "unsigned short", "unsigned int"])
        return Grammar(seed, alphtype, controls, tuple(statements))


def generate(seed, features=ALL, size=14):
    """size bounds the operators and operands in one instance."""
    assert set(features) <= ALL | COMPILER_ONLY, features
    return Generator(seed, features).grammar(seed, size)
