"""Recordings of 100 MB: writing them with `ragel --record`, and replaying them."""

import math
from collections.abc import Iterator

from area_trace import KINDS, MEGABYTE, PROGRAM, write_input
from harness import Bench, Row, Word

# A run adds to a recording that is there.
RECORD: list[Word] = ["sh", "-c", "rm -f run.swr && STATEWALK_RECORD=run.swr exec ./record input"]


def measure(bench: Bench) -> Iterator[Row]:
    if bench.files:
        return
    recording = bench.folder / "run.swr"
    for title, grammar, make in KINDS:
        source = bench.write("bench.rl", PROGRAM.replace("GRAMMAR", grammar))
        bench.prepare(bench.statewalk, "ragel", "--record", source, "-o", "record.c")
        bench.prepare("cc", "-w", "-O2", "record.c", "-o", "record")
        write_input(bench, make, 1)
        bench.prepare(*RECORD)
        megabytes = math.ceil(100 * MEGABYTE / recording.stat().st_size)
        write_input(bench, make, megabytes)
        recorded = bench.time(*RECORD)
        name = f"{title}, {megabytes} MB to {recording.stat().st_size // MEGABYTE:,} MB"
        yield Row("record", name, recorded)
        yield Row("replay", name, bench.time(bench.statewalk, "trace", source, "--recording",
                                             recording, "--summary", timeout=300))
