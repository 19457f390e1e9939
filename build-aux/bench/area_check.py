"""`statewalk check` against one compile by `ragel`, which finds none of what it reports; and
`check` and `diff` on files that are large in one way, each at two sizes."""

from collections.abc import Iterator

from area_compile import find_host_flag, list_grammars
from area_reading import GRAMMARS
from harness import Bench, Row


def make_table(count: int) -> str:
    """A ring of states with ten rows each, of which two overlap."""
    conditions = ["[a-c]", "[d-f]", "[f-h]", "\\d", "\\s", "x", "y", "z", "é", "."]
    states = count // len(conditions)
    return "src,dst,condition\n" + "".join(
        f"s{state},s{(state + step + 1) % states},{condition}\n"
        for state in range(states) for step, condition in enumerate(conditions)
    )


def measure_large(bench: Bench, title: str, extension: str, *texts: str) -> Iterator[Row]:
    """The second text is the first with a small change at its end."""
    paths = [bench.write(f"large-{i}.{extension}", text) for i, text in enumerate(texts)]
    yield Row("check", title, bench.time(bench.statewalk, "check", paths[0], statuses=(0, 1)))
    yield Row("diff", title, bench.time(bench.statewalk, "diff", *paths, statuses=(0, 1)))


def measure(bench: Bench) -> Iterator[Row]:
    for title, path in list_grammars(bench):
        ours = bench.time(bench.statewalk, "check", path, statuses=(0, 1))
        peer = bench.time_peer("ragel", find_host_flag(bench, path), "-o", "peer.out", path)
        yield Row("check", title, ours, "ragel", peer)
    if bench.files:
        return
    for count in (10_000, 100_000):
        text = make_table(count)
        yield from measure_large(bench, f"table of {count:,} rows", "csv", text,
                                 text[:text.rindex("\n", 0, -1) + 1])
    for title, make, smaller in GRAMMARS:
        for size in (smaller, 10 * smaller):
            text = "%%{ machine bench; " + make(size)
            yield from measure_large(bench, title.format(size), "rl", text + " }%%\n",
                                     text.removesuffix(";") + " '!'; }%%\n")
