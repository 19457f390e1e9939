"""Runs the commands that the README and the manual show.

Each page runs in a scratch copy of the repository's data, docs and tests, with the built statewalk
on the PATH. In a ```console block, a line that starts with "$ " is a command, and goes on after a
final backslash. What follows it is its output, both streams together, in which "..." stands for any
text. A command with no output shown must exit with 0. A block that opens like ```ragel file=a.rl is
written to that file first.
"""

import os
import re
import shutil
import unittest

import support
from support import ROOT

BLOCK = re.compile(r"^```([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def trimmed(text):
    return "\n".join(line.rstrip() for line in text.strip("\n").split("\n"))


def matches(shown, output):
    parts = re.split(r"\s*\.\.\.\s*", trimmed(shown))
    return re.fullmatch(".*?".join(map(re.escape, parts)), trimmed(output), re.DOTALL)


class Docs(support.TestCase):
    def run_block(self, block, status):
        """Each command sees the status of the one before, for `echo $?`."""
        commands = COMMAND.findall(block)
        self.assertTrue(commands, "no command in:\n" + block)
        path = f"{support.STATEWALK.parent}{os.pathsep}{os.environ['PATH']}"
        for command, shown in commands:
            result = support.run(
                "bash", "-c", f"exec 2>&1; (exit {status}); {command}",
                cwd=self.folder, env={"PATH": path, "DISPLAY": None, "WAYLAND_DISPLAY": None},
            )
            status = result.returncode
            with self.subTest(command):
                if not shown.strip():
                    self.assertEqual(status, 0, result.stdout)
                elif not matches(shown, result.stdout):
                    self.assertEqual(trimmed(shown), trimmed(result.stdout))
        return status

    def run_page(self, page):
        for name in ("data", "docs", "tests"):
            shutil.copytree(ROOT / name, self.folder / name)
        status = 0
        for info, block in BLOCK.findall(page.read_text()):
            if file := re.search(r"\bfile=(\S+)", info):
                self.write(file[1], block)
            elif info == "console":
                status = self.run_block(block, status)

    def test_links_lead_to_files(self):
        broken = [
            f"{page.name}: {target}"
            for page in PAGES
            for target in re.findall(r"\]\(([\w./-]+)[#)]", BLOCK.sub("", page.read_text()))
            if not (page.parent / target).exists()
        ]
        self.assertFalse(broken, "\n".join(broken))


for path in PAGES:
    if "```console" in path.read_text():
        name = "test_" + path.stem.lower().replace("-", "_")
        setattr(Docs, name, lambda self, page=path: self.run_page(page))

if __name__ == "__main__":
    unittest.main()
