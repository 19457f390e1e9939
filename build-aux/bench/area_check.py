"""`statewalk check` against one compile by `ragel`, which finds none of what it reports."""

from collections.abc import Iterator

from area_compile import find_host_flag, list_grammars
from harness import Bench, Row


def make_table(count: int) -> str:
    """A ring of states with ten rows each, of which two overlap."""
    conditions = ["[a-c]", "[d-f]", "[f-h]", "\\d", "\\s", "x", "y", "z", "é", "."]
    states = count // len(conditions)
    return "src,dst,condition\n" + "".join(
        f"s{state},s{(state + step + 1) % states},{condition}\n"
        for state in range(states) for step, condition in enumerate(conditions)
    )


def measure(bench: Bench) -> Iterator[Row]:
    for title, path in list_grammars(bench):
        ours = bench.time(bench.statewalk, "check", path, statuses=(0, 1))
        peer = bench.time_peer("ragel", find_host_flag(bench, path), "-o", "peer.out", path)
        yield Row("check", title, ours, "ragel", peer)
    for count in () if bench.files else (10_000, 100_000):
        path = bench.write(f"table-{count}.csv", make_table(count))
        ours = bench.time(bench.statewalk, "check", path, statuses=(1,))
        yield Row("check", f"table of {count:,} rows", ours)
