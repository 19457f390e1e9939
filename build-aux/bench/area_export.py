"""`statewalk export` against `ragel -Vp | dot`, in each format, and whole walk-throughs."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from area_compile import addresses, find_host_flag, keywords, scanner
from harness import EXAMPLES, Bench, Cost, Row

PEER = "ragel -Vp, dot"
PEER_TIMEOUT = 30

SYNTHETIC = [
    ("union of {:,} keywords", keywords, (15, 150)),
    ("scanner of {:,} keywords", scanner, (10, 100)),
    ("list of {:,} network addresses", addresses, (1, 10)),
]


def list_grammars(bench: Bench) -> Iterator[tuple[str, Path]]:
    if bench.files:
        yield from ((path.name, path) for path in bench.files if path.suffix == ".rl")
        return
    for name in ("vim.rl", "visual.rl", "http.rl"):
        yield name, EXAMPLES / name
    for title, make, sizes in SYNTHETIC:
        for size in sizes:
            text = "#include <stdio.h>\n%%{ machine bench;\n" + make(size) + "\n}%%\n"
            yield title.format(size), bench.write(f"{make.__name__}-{size}.rl", text)


def time_dot(bench: Bench, path: Path, extension: str) -> Cost | None:
    if not (shutil.which("ragel") and shutil.which("dot")):
        return None
    script = f'ragel {find_host_flag(bench, path)} -Vp "$0" | dot -T{extension} -o peer.{extension}'
    return bench.time("sh", "-c", script, path, timeout=PEER_TIMEOUT)


def measure(bench: Bench) -> Iterator[Row]:
    for title, path in list_grammars(bench):
        export = (bench.statewalk, "export", path, "--whole", "-o")
        peer = None
        for extension in ("svg", "png", "pdf"):
            # A layout that does not finish for one format does not for the next.
            if peer is None or not peer.timed_out:
                peer = time_dot(bench, path, extension)
            ours = bench.time(*export, f"out.{extension}")
            yield Row(f"export {extension.upper()}", title, ours, PEER, peer)
        peer = bench.time_peer("ragel", find_host_flag(bench, path), "-Vp", "-o", "peer.dot", path)
        yield Row("export DOT", title, bench.time(*export, "out.dot"), "ragel -Vp", peer)
    if bench.files:
        return

    for count in (2, 20):
        walk = (EXAMPLES / "vim.rl", "--input", r"hellohello\e" * count, "--step", "all")
        for extension in ("svg", "png", "pdf"):
            ours = bench.time(bench.statewalk, "export", *walk, "-o", f"walk.{extension}")
            yield Row(f"walk-through {extension.upper()}", f"{11 * count + 1} positions", ours)
    for count in (1000, 10000):
        path = bench.write("large.rl", f"%%{{ machine bench;\n{keywords(count)}\n}}%%\n")
        ours = bench.time(bench.statewalk, "export", path, "--around", "1", "-o", "near.svg")
        yield Row("export --around", f"union of {count:,} keywords", ours)
    for count in (100, 1000):
        path = bench.write("cover.rl", f"%%{{ machine bench;\n{keywords(count)}\n}}%%\n")
        suggested = bench.prepare(bench.statewalk, "test", path, "--suggest")
        cases = bench.write("cover.cases", suggested)
        export = (bench.statewalk, "export", path, "--whole", "-o")
        ours = bench.time(*export, "cover.svg", "--coverage", cases)
        yield Row("export --coverage", f"union of {count:,} keywords", ours)
