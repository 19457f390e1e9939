"""How long an editor waits for the language server, by the clock."""

import json
import re
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from area_rules import list_grammars
from harness import Bench, Cost, Row

METHODS = ("completion", "definition", "hover", "references", "rename", "documentSymbol")
N_PLACES = 9


class Client:
    def __init__(self, server: "subprocess.Popen[bytes]") -> None:
        assert server.stdin and server.stdout
        self.input, self.output = server.stdin, server.stdout
        self.n_asked = 0

    def send(self, method: str, params: object, **more: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.input.flush()

    def wait(self, is_wanted: Callable[[Any], object]) -> None:
        while True:
            length = int(self.output.readline().split(b":")[1])
            while self.output.readline().strip():
                continue
            if is_wanted(json.loads(self.output.read(length))):
                return

    def time(self, method: str, params: object) -> float:
        self.n_asked += 1
        start = time.perf_counter()
        self.send(method, params, id=self.n_asked)
        self.wait(lambda message: message.get("id") == self.n_asked)
        return time.perf_counter() - start


def list_places(text: str) -> list[dict[str, int]]:
    """The names of some definitions, evenly spread."""
    sections = [match.span() for match in re.finditer(r"%%\{.*?\}%%", text, re.DOTALL)]
    definitions = re.finditer(r"^\s*(\w+)\s*:?= *[^\n;]*[|*+?'\"]", text, re.MULTILINE)
    starts = [match.start(1) for match in definitions
              if any(start < match.start() < end for start, end in sections)] or [0]
    return [{"line": text.count("\n", 0, start),
             "character": start - text.rfind("\n", 0, start) - 1}
            for start in starts[::-(-len(starts) // N_PLACES)]]


def measure_file(client: Client, title: str, path: Path) -> Iterator[Row]:
    text = path.read_text(errors="replace")
    uri = path.resolve().as_uri()
    asked = [{"textDocument": {"uri": uri}, "position": place, "newName": "renamed",
              "context": {"includeDeclaration": True}} for place in list_places(text)]

    client.time("initialize", {"capabilities": {}})
    client.send("textDocument/didOpen", {"textDocument": {"uri": uri, "version": 1, "text": text}})
    yield Row("definition, while compiling", title,
              Cost(client.time("textDocument/definition", asked[0])))
    client.send("textDocument/didChange", {"textDocument": {"uri": uri, "version": 2},
                                           "contentChanges": [{"text": text}]})
    start = time.perf_counter()
    client.wait(lambda message: message.get("params", {}).get("version") == 2)
    yield Row("keystroke to diagnostics", title, Cost(time.perf_counter() - start))
    for method in METHODS:
        times = [client.time(f"textDocument/{method}", params) for params in asked]
        yield Row(method, title, Cost(statistics.median(times)))


def measure(bench: Bench) -> Iterator[Row]:
    for title, path in list_grammars(bench):
        with subprocess.Popen([bench.statewalk, "lsp"],
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
            yield from measure_file(Client(server), title, path)
