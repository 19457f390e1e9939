"""`statewalk ragel -V` against `ragel -V`, on the grammars given or on synthetic heavy ones."""

import random
import re
import string
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import EXAMPLES, Bench, Failure, Row

HOST_FLAGS = {
    "C": "-C", "D": "-D", "Go": "-Z", "Java": "-J", "Ruby": "-R", "C#": "-A", "OCaml": "-O",
}


def make_words(count: int) -> list[str]:
    chance = random.Random(count)
    return [
        "".join(chance.choices(string.ascii_lowercase, k=chance.randint(3, 12)))
        for _ in range(count)
    ]


def keywords(count: int) -> str:
    return "main := " + " |\n".join(f"'{word}'" for word in make_words(count)) + ";"


def scanner(count: int) -> str:
    words = make_words(count)
    patterns = "".join(f"'{word}'i => {{ token = {n}; }};\n" for n, word in enumerate(words))
    return f"main := |*\n{patterns} alpha alnum* => {{ token = -1; }}; digit+; space; *|;"


def unicode_classes(count: int) -> str:
    """Classes of three-byte characters, each used several times, as a text segmenter has."""
    chance = random.Random(count)
    text = "alphtype unsigned char;\n"
    for name, lead in (("letter", 0xE1), ("mark", 0xE5), ("number", 0xE9)):
        ranges = []
        for _ in range(count):
            first, second = lead + chance.randrange(4), chance.randrange(0x80, 0xC0)
            low = chance.randrange(0x80, 0xB8)
            ranges.append(f"{first} {second} {low}..{low + chance.randrange(8)}")
        text += f"{name} = " + " |\n".join(ranges) + ";\n"
    return text + """
        word = letter (letter | mark)* ("'" letter mark*)?;
        figure = number mark* ([.,] number mark*)*;
        main := (word | figure) (' ' (word | figure))*;"""


def addresses(count: int) -> str:
    """Small definitions that are used within each other, as in a grammar taken from an RFC."""
    return f"""
        action start {{ start = p; }} action stop {{ stop = p; }}
        octet = digit | [1-9] digit | '1' digit digit | '2' [0-4] digit | '25' [0-5];
        ipv4 = octet ('.' octet){{3}};
        group = xdigit{{1,4}};
        tail = group ':' group | ipv4;
        ipv6 = (group ':'){{6}} tail | (group (':' group){{0,4}})? '::' (group ':'){{0,4}} tail?;
        label = alnum ((alnum | '-')* alnum)?;
        host = ('[' ipv6 ']' | ipv4 | label ('.' label)*) >start %stop (':' digit{{1,5}})?;
        main := host (',' host){{{count - 1}}};"""


def lookback(count: int) -> str:
    return f"main := any* 'a' any{{{count}}};"


SYNTHETIC = [
    ("union of {:,} keywords", keywords, (300, 3000)),
    ("scanner of {:,} keywords", scanner, (100, 1000)),
    ("3 classes of {:,} UTF-8 ranges", unicode_classes, (100, 1000)),
    ("list of {:,} network addresses", addresses, (3, 30)),
    ("any* 'a' any{{{}}}", lookback, (10, 14)),
]


def list_grammars(bench: Bench) -> Iterator[tuple[str, Path]]:
    if bench.files:
        yield from ((path.name, path) for path in bench.files if path.suffix == ".rl")
        return
    yield "http.rl", EXAMPLES / "http.rl"
    for title, make, sizes in SYNTHETIC:
        for size in sizes:
            text = "#include <stdio.h>\n%%{ machine bench;\n" + make(size) + "\n}%%\n"
            yield title.format(size), bench.write(f"{make.__name__}-{size}.rl", text)


def find_host_flag(bench: Bench, path: Path) -> str:
    """Ragel must be told the host language, which the heading of a trace names."""
    script = '"$0" trace --summary --input "" "$1" 2>&1 || true'
    heading = bench.prepare("env", "LC_ALL=C", "sh", "-c", script, bench.statewalk, path)
    host = re.search(r", (\S+?)(?:/\S+)? host code", heading)
    return HOST_FLAGS.get(host[1], "-C") if host else "-C"


def measure(bench: Bench) -> Iterator[Row]:
    failures = 0
    for title, path in list_grammars(bench):
        flags = [find_host_flag(bench, path), "-V", str(path)]
        try:
            ours = bench.time(bench.statewalk, "ragel", *flags)
            yield Row("compile", title, ours, "ragel -V", bench.time_peer("ragel", *flags))
        except Failure as failure:
            print(failure, file=sys.stderr)
            failures += 1
    if failures:
        raise Failure(f"{failures} of the grammars did not compile")
