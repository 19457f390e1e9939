"""Opening and checking flex scanners, beside one compile by `flex`."""

from collections.abc import Iterator
from pathlib import Path

from area_compile import make_words
from harness import Bench, Row

DEFINITIONS = "%option noyywrap\nBLANK [ \\t]\nID [A-Za-z_][A-Za-z0-9_]*\n"


def keywords(count: int) -> str:
    rules = "".join(f'"{word}" return {n + 2};\n' for n, word in enumerate(make_words(count)))
    return DEFINITIONS + "%%\n" + rules + "{ID} return 1;\n.|\\n ;\n"


def conditions(count: int) -> str:
    """Each has rules of its own, and they share some."""
    words = make_words(10 * count)
    text = DEFINITIONS + "%x " + " ".join(f"C{n}" for n in range(count)) + "\n%%\n"
    text += '"{" BEGIN (C0);\n'
    for n, word in enumerate(words):
        text += f'<C{n % count}>"{word}"{{BLANK}}*"(" {{ BEGIN (C{(n + 1) % count}); return 2; }}\n'
    return text + '<*>"/*"([^*]|"*"+[^*/])*"*"+"/" ;\n<*>{ID} return 1;\n<*>.|\\n ;\n'


def declarations(count: int) -> str:
    """Lists of attributes before a name, as Fortran has them. Flex's DFA of these is far from
    minimal."""
    words = "|".join(make_words(count))
    return (
        DEFINITIONS + "%option caseless\n"
        f'ATTRIBUTE ({words})({{BLANK}}*"("[^)\\n]*")")?\n'
        "PREFIX ({ATTRIBUTE}{BLANK}*){0,4}\n%%\n"
        "^{BLANK}*{PREFIX}(function|subroutine){BLANK}+{ID} return 2;\n"
        "{ID} return 1;\n.|\\n ;\n"
    )


def list_scanners(bench: Bench) -> Iterator[tuple[str, Path]]:
    yield "30 keywords", bench.write("few.l", keywords(30))
    yield "2,000 keywords", bench.write("many.l", keywords(2000))
    yield "100 start conditions", bench.write("conditions.l", conditions(100))
    yield "lists of 150 attributes", bench.write("declarations.l", declarations(150))


def measure(bench: Bench) -> Iterator[Row]:
    for title, path in list_scanners(bench):
        peer = bench.time_peer("flex", "-o", "compiled", path)
        ours = bench.time(bench.statewalk, "trace", "--summary", "--input=", path)
        yield Row("open", title, ours, "flex", peer)
        ours = bench.time(bench.statewalk, "check", path, statuses=(0, 1))
        yield Row("check", title, ours, "flex", peer)
