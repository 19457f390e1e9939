"""`statewalk test`, `test --suggest` and `diff`, beside one compile by `ragel`."""

from collections.abc import Iterator
from pathlib import Path

from area_compile import addresses, find_host_flag, keywords, list_grammars, make_words
from area_reading import csv_table, literal
from harness import Bench, Row


def wrap(statements: str) -> str:
    return "#include <stdio.h>\n%%{ machine bench;\n" + statements + "\n}%%\n"


def measure_grammar(bench: Bench, title: str, path: Path) -> Iterator[Row]:
    peer = bench.time_peer("ragel", find_host_flag(bench, path), "-o", "compiled", path)
    suggest: list[str | Path] = [bench.statewalk, "test", path, "--suggest"]
    cases = bench.write("suggested.cases", bench.prepare(*suggest))
    yield Row("test --suggest", title, bench.time(*suggest), "ragel", peer)
    yield Row("test", title, bench.time(bench.statewalk, "test", path, cases), "ragel", peer)
    yield Row("diff, equal", title, bench.time(bench.statewalk, "diff", path, path), "ragel", peer)


def measure_changes(bench: Bench, count: int) -> Iterator[Row]:
    """Each change shows only on an input longer than all others, so all of those come first."""
    longest = f" | '{'z' * 20}'"
    first = bench.write("first.rl", wrap(keywords(count)[:-1] + longest + ";"))
    peer = bench.time_peer("ragel", "-o", "compiled", first)
    for feature, ending in (("diff, a verdict", " 'z';"), ("diff, an action", " @{ n++; };")):
        second = bench.write("second.rl", wrap(keywords(count)[:-1] + longest + ending))
        ours = bench.time(bench.statewalk, "diff", first, second, statuses=[1])
        yield Row(feature, f"union of {count:,} keywords", ours, "ragel", peer)


def measure_cases(bench: Bench, count: int) -> Row:
    grammar = bench.write("words.rl", wrap("action word {} main := (lower+ %word ' '?)**;"))
    text = "".join(
        f"[case {n}]\ninput={word} {word}\nverdict=accepted\nactions=word;word;\n\n"
        for n, word in enumerate(make_words(count))
    )
    bench.write("words.cases", text)
    return Row("test", f"{count:,} cases", bench.time(bench.statewalk, "test", grammar))


def measure_growth(bench: Bench, title: str, path: Path) -> Iterator[Row]:
    suggest: list[str | Path] = [bench.statewalk, "test", path, "--suggest"]
    cases = bench.write("suggested.cases", bench.prepare(*suggest))
    yield Row("test --suggest", title, bench.time(*suggest))
    yield Row("test", title, bench.time(bench.statewalk, "test", path, cases))


def list_large_files(bench: Bench, scale: int) -> Iterator[tuple[str, Path]]:
    """The last has a case for each key, so its cases grow with the square of its length."""
    yield f"table of {10_000 * scale:,} rows", bench.write("t.csv", csv_table(10_000 * scale))
    for title, statements in [
        (f"literal of {100_000 * scale:,} bytes", literal(100_000 * scale)),
        (f"'a'{{1,{10_000 * scale}}}", f"main := 'a'{{1,{10_000 * scale}}};"),
        (f"list of {30 * scale} network addresses", addresses(30 * scale)),
        (f"literal of {500 * scale:,} keys, $!", f"{literal(500 * scale)[:-1]} $!{{ n++; }};"),
    ]:
        yield title, bench.write("large.rl", wrap(statements))


def measure(bench: Bench) -> Iterator[Row]:
    for title, path in list_grammars(bench):
        yield from measure_grammar(bench, title, path)
    if not bench.files:
        for count in (1000, 10000):
            yield from measure_changes(bench, count)
        for count in (1000, 10_000, 100_000):
            yield measure_cases(bench, count)
        for scale in (1, 10):
            for title, path in list_large_files(bench, scale):
                yield from measure_growth(bench, title, path)
