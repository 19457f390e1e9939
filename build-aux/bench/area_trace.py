"""`statewalk trace` on large inputs, against the C that Ragel and flex generate by default."""

import random
import shutil
import string
from collections.abc import Callable, Iterator
from pathlib import Path

from harness import Bench, Row, Word

MEGABYTE = 1_000_000

# The peer maps its input, and its actions only count, so that its time is the machine's alone.
PROGRAM = """
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>
%%{ machine bench;
  action count { n++; }
  action mark { mark = p; }
  action take { n += p - mark; }
  GRAMMAR
}%%
%% write data;
int main(int argc, char **argv) {
  int file = open(argv[1], O_RDONLY), cs, act, top, stack[64];
  long size = lseek(file, 0, SEEK_END), n = 0;
  char *p = mmap(0, size, PROT_READ, MAP_PRIVATE, file, 0), *pe = p + size, *eof = pe;
  char *ts, *te, *mark = p;
  %% write init;
  %% write exec;
  printf("%ld\\n", n);
  return cs < bench_first_final;
}
"""

HTTP = r"""
  token = [\-_a-zA-Z0-9]+;
  header = token >mark %take ': ' [^\r\n]* >mark %take '\r\n';
  line = upper+ >mark %take ' ' graph+ >mark %take ' HTTP/' digit '.' digit '\r\n';
  main := (line header* '\r\n' @count)*;"""

JSON = r"""
  text = '"' ([^"\\] | '\\' any)* >mark %take '"';
  number = '-'? digit+ ('.' digit+)?;
  value = text | number %count | 'true' | 'false' | 'null'
    | '[' @{ fcall array; } | '{' @{ fcall object; };
  member = space* text space* ':' space* value space*;
  array := (space* value space* (',' space* value space*)*)? ']' @{ fret; };
  object := (member (',' member)*)? '}' @{ fret; };
  main := (value '\n')*;"""

LEXER = r"""
  main := |*
    'if' | 'else' | 'for' | 'while' | 'return' | 'int' | 'char' | 'static' => count;
    [a-zA-Z_] [a-zA-Z_0-9]* => count;
    digit+ ('.' digit+)? => count;
    '"' ([^"\\\n] | '\\' any)* '"' => count;
    '/*' any* :>> '*/';
    '==' | '->' | '++' | '<=' | punct - '"' => count;
    space+;
  *|;"""

FLEX_SCANNER = r"""
%option noyywrap
%%
[ \t\n]+                        ;
[A-Za-z_][A-Za-z_0-9]*          return 1;
[0-9][0-9a-fA-FxXuUlL.]*        return 2;
\"([^"\\\n]|\\.)*\"             return 3;
'([^'\\\n]|\\.)*'               return 4;
"/*"([^*]|\*+[^*/])*\*+"/"      ;
"->"|"++"|"--"|[-+*/<>=!&|]"="  return 5;
.                               return 6;
%%
int main (int argc, char **argv) {
  long n = 0;
  yyin = fopen (argv[1], "r");
  while (yylex () != 0) n++;
  printf ("%ld\n", n);
}
"""


def word(chance: random.Random) -> str:
    return "".join(chance.choices(string.ascii_lowercase, k=chance.randint(2, 10)))


def words(chance: random.Random, most: int, between: str = " ") -> str:
    return between.join(word(chance) for _ in range(chance.randint(1, most)))


def request(chance: random.Random) -> str:
    headers = [f"{words(chance, 2, '-')}: {words(chance, 9)}\r\n" for _ in range(8)]
    return f"GET /{words(chance, 5, '/')} HTTP/1.1\r\n{''.join(headers)}\r\n"


def json_value(chance: random.Random, depth: int = 0) -> str:
    kind = chance.randrange(6 if depth < 3 else 4) if depth > 0 else 5
    if kind < 4:
        return [f'"{words(chance, 4)}"', f'"{word(chance)}"', str(chance.randrange(9999)),
                "true"][kind]
    items = [json_value(chance, depth + 1) for _ in range(chance.randint(1, 6))]
    if kind == 4:
        return "[" + ", ".join(items) + "]"
    return "{" + ", ".join(f'"{word(chance)}": {item}' for item in items) + "}"


def statement(chance: random.Random) -> str:
    a, b, c = word(chance), word(chance), word(chance)
    return chance.choice([
        f"  if ({a}->{b} == {chance.randrange(999)})\n", f"  {a} = {b} ({c}, 1.5);\n",
        f"  for (int {a} = 0; {a} <= {b}; {a}++)\n", f"  /* {words(chance, 9)} */\n",
        f'  return {a} ("{words(chance, 4)}");\n',
    ])


KINDS: list[tuple[str, str, Callable[[random.Random], str]]] = [
    ("HTTP requests", HTTP, request),
    ("JSON, with calls", JSON, lambda chance: json_value(chance) + "\n"),
    ("C, with a scanner", LEXER, statement),
]


def write_input(bench: Bench, make: Callable[[random.Random], str], megabytes: int) -> Path:
    """A megabyte is more than a processor can learn by heart, so it may repeat."""
    chance = random.Random(1)
    piece = bytearray()
    while len(piece) < MEGABYTE:
        piece += make(chance).encode()
    return bench.write("input", bytes(piece) * megabytes)


def measure_flex(bench: Bench) -> Iterator[Row]:
    source = bench.write("bench.l", FLEX_SCANNER)
    path = write_input(bench, statement, 50)
    peer = None
    if shutil.which("flex") is not None:
        bench.prepare("sh", "-c", "flex -o flex.c bench.l && cc -w -O2 flex.c -o peer")
        peer = bench.time(bench.folder / "peer", path)
    ours = bench.time(bench.statewalk, "trace", source, "--input-file", path, "--summary")
    yield Row("trace --summary", "C, with a flex scanner, 50 MB", ours, "flex's C", peer)


def measure(bench: Bench) -> Iterator[Row]:
    yield from measure_flex(bench)
    has_peer = shutil.which("ragel") is not None
    for title, grammar, make in KINDS:
        source = bench.write("bench.rl", PROGRAM.replace("GRAMMAR", grammar))
        trace: list[Word] = [bench.statewalk, "trace", source, "--input-file"]
        if has_peer:
            bench.prepare("sh", "-c", "ragel bench.rl && cc -w -O2 bench.c -o peer")
        for megabytes in (10, 100):
            path = write_input(bench, make, megabytes)
            peer = bench.time(bench.folder / "peer", path) if has_peer else None
            yield Row("trace --summary", f"{title}, {megabytes} MB",
                      bench.time(*trace, path, "--summary"), "Ragel's C", peer)
            piped = bench.time("sh", "-c", 'cat input | "$@"', "sh", *trace, "-", "--summary")
            yield Row("trace --summary, piped", f"{title}, {megabytes} MB", piped)
        for megabytes in (1, 10):
            path = write_input(bench, make, megabytes)
            name = f"{title}, {megabytes} MB"
            yield Row("trace", name, bench.time(*trace, path))
            yield Row("trace --json", name, bench.time(*trace, path, "--json"))
            yield Row("trace --tree", name, bench.time(*trace, path, "--tree"))
            yield Row("trace --tree --json", name, bench.time(*trace, path, "--tree", "--json"))
