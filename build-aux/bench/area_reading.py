"""Opening large tables, and grammars that are large in one way, each at two sizes."""

import json
from collections.abc import Callable, Iterator

from area_compile import keywords, make_words
from harness import Bench, Row

CONDITIONS = ("[a-z]", r"\d", r"\s", "[()]", r"\w")


def make_rows(count: int) -> list[dict[str, str]]:
    return [
        {
            "src": f"s{n // len(CONDITIONS)}",
            "dst": f"s{(7 * n + 1) % (count // len(CONDITIONS))}",
            "condition": CONDITIONS[n % len(CONDITIONS)],
            "callback": f"on{n % 100}",
        }
        for n in range(count)
    ]


def csv_table(count: int) -> str:
    rows = make_rows(count)
    return "".join(",".join(cells) + "\n" for cells in [rows[0], *(row.values() for row in rows)])


def json_table(count: int) -> str:
    return json.dumps(make_rows(count), indent=2)


def definitions(count: int) -> str:
    lines = "".join(f"d{n} = '{word}';\n" for n, word in enumerate(make_words(count)))
    return lines + "main := " + " | ".join(f"d{n}" for n in range(count)) + ";"


def literal(count: int) -> str:
    return "main := '" + "ab" * (count // 2) + "';"


def one_line(count: int) -> str:
    return keywords(count).replace("\n", " ")


Inputs = list[tuple[str, Callable[[int], str], int]]

TABLES: Inputs = [("csv", csv_table, 10_000), ("json", json_table, 10_000)]
GRAMMARS: Inputs = [
    ("{:,} keywords on one line", one_line, 10_000),
    ("{:,} definitions", definitions, 1_000),
    ("a literal of {:,} bytes", literal, 100_000),
]


def measure(bench: Bench) -> Iterator[Row]:
    def open_file(title: str, name: str, text: str) -> Row:
        command = [bench.statewalk, "trace", "--summary", "--input=", bench.write(name, text)]
        return Row("open", title, bench.time(*map(str, command), statuses=(0, 1)))

    for extension, make, smaller in TABLES:
        for size in (smaller, 10 * smaller):
            yield open_file(f"{size:,} rows of {extension}", f"table.{extension}", make(size))
    for title, make, smaller in GRAMMARS:
        for size in (smaller, 10 * smaller):
            text = "%%{ machine bench; " + make(size) + " }%%\n"
            yield open_file(title.format(size), "bench.rl", text)
