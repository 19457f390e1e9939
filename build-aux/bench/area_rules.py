"""What the Rules view costs beyond compiling, and a walk-through of it."""

from collections.abc import Iterator
from pathlib import Path

from area_compile import addresses, keywords, scanner
from harness import EXAMPLES, Bench, Cost, Row


def modes(count: int) -> str:
    """A lexer whose modes each call two others, and go back to main."""
    text = ""
    for n in range(count):
        text += f"""mode{n} := |*
            '(' => {{ fcall mode{(2 * n + 1) % count}; }};
            '[' => {{ fcall mode{(2 * n + 2) % count}; }};
            ')' => {{ fret; }}; ';' => {{ fgoto main; }};
            alpha alnum*; digit+; space; *|;\n"""
    return text + "main := |* '<' => { fgoto mode0; }; any; *|;"


SYNTHETIC = [
    ("union of {:,} keywords", keywords, (100, 10_000)),
    ("scanner of {:,} keywords", scanner, (100, 1000)),
    ("list of {:,} network addresses", addresses, (1, 10)),
    ("lexer of {:,} modes", modes, (5, 20, 100)),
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


def measure(bench: Bench) -> Iterator[Row]:
    for title, path in list_grammars(bench):
        export = (bench.statewalk, "export", path, "-o", "out.svg")
        ours = bench.time(*export, "--view", "rules")
        # This is refused as soon as the machine has been built.
        compiling = bench.time(*export, "--around", "no-such-state", statuses=(2,))
        yield Row("export --view rules", title, ours, "compiling alone", compiling)
        yield Row("beyond compiling", title, Cost(max(ours.seconds - compiling.seconds, 0)))
    if bench.files:
        return

    request = r"GET /index.html HTTP/1.1\r\nHost: example.org\r\n\r\n"
    walk = (EXAMPLES / "http.rl", "--view", "rules", "--input", request, "--step", "all")
    for extension in ("svg", "pdf"):
        ours = bench.time(bench.statewalk, "export", *walk, "-o", f"walk.{extension}")
        yield Row(f"walk-through {extension.upper()}", "48 positions", ours)
