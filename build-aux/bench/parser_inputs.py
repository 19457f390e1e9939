"""Seeded inputs for the grammars in parsers/, with runs of a chosen length."""

import json
import random
import string
from collections.abc import Callable

WORD = string.ascii_lowercase
NAME = string.ascii_letters + string.digits + "_"
PROSE = string.ascii_letters + string.digits + "       .,;=/()-"


class Writer:
    def __init__(self, lengths: tuple[int, int]) -> None:
        self.chance = random.Random(lengths[0])
        self.lengths = lengths

    def word(self, letters: str = WORD, longest: int = 8) -> str:
        return "".join(self.chance.choices(letters, k=self.chance.randint(1, longest)))

    def run(self, letters: str = PROSE) -> str:
        """A header's value, a string, a query or a comment."""
        return "".join(self.chance.choices(letters, k=self.chance.randint(*self.lengths)))

    def some(self, make: Callable[[], str], most: int) -> list[str]:
        return [make() for _ in range(self.chance.randint(1, most))]

    def number(self) -> int:
        return self.chance.randrange(10 ** self.chance.randint(1, 5))

    def target(self) -> str:
        path = "/".join(self.some(self.word, 3))
        return f"/{path}?{self.word()}={self.run(NAME + '-&=')}"

    def http(self) -> str:
        names = ["Host", "Accept", "Cookie", "User-Agent", "Referer", "Accept-Language", "TE"]
        headers = self.some(lambda: f"{self.chance.choice(names)}: {self.run()}\r\n", 9)
        method = self.chance.choice(["GET", "GET", "POST", "PUT"])
        return f"{method} {self.target()} HTTP/1.1\r\n{''.join(headers)}\r\n"

    def value(self, depth: int) -> object:
        kind = self.chance.randrange(8 if depth < 3 else 6)
        size = range(self.chance.randint(1, 5))
        if kind < 6:
            return [self.number(), True, None, self.run(), self.run(), self.run()][kind]
        if kind == 6:
            return [self.value(depth + 1) for _ in size]
        return {self.word(): self.value(depth + 1) for _ in size}

    def json(self) -> str:
        return json.dumps({self.word(): self.value(0) for _ in range(4)}) + "\n"

    def uri(self) -> str:
        scheme = self.chance.choice(["http", "https", "ftp"])
        port = self.chance.choice(["", "", f":{self.number()}"])
        return f"{scheme}://{self.word()}.{self.word()}{port}{self.target()}\n"

    def log(self) -> str:
        address = ".".join(str(self.chance.randrange(256)) for _ in range(4))
        date = f"{self.chance.randint(10, 28)}/Mar/2024:10:{self.chance.randint(10, 59)}:00 +0100"
        return (f'{address} - {self.word()} [{date}] "{self.run()}" 200 {self.number()} '
                f'"{self.run()}" "{self.run()}"\n')

    def lexer(self) -> str:
        a, b, c = (self.word(WORD + "_") for _ in range(3))
        code = self.chance.choice([
            f"if ({a} <= {self.number()}) {{ {b}->{c}++; }}",
            f"static const int {a} = {b}[{c}] * 0x{self.number():x};",
            f"while ({a} && !{b}) {c} = {c} / {self.number()}.5;",
            f"return {a} ({b}, {c});",
        ])
        text = self.chance.choice(['{} ("{}");', "/* {} {} */", "// {} {}"]).format(a, self.run())
        return f"  {code}\n  {text}\n"


def make_input(grammar: str, lengths: tuple[int, int], size: int) -> str:
    make: Callable[[], str] = getattr(Writer(lengths), grammar)
    parts: list[str] = []
    while size > 0:
        parts.append(make())
        size -= len(parts[-1])
    return "".join(parts)
