"""Finds and runs the built programs, for tests written with unittest."""

import contextlib
import json
import math
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("STATEWALK_BUILD", ROOT / "_build")).resolve()
STATEWALK = BUILD / "app" / "statewalk"
EXAMPLES = ROOT / "data" / "examples"
# Under build-aux/test-sanitized, the exit status of a program in which a sanitizer found a fault.
SANITIZER_STATUS = 86


def run(*command, stdin=b"", cwd=None, env=None, timeout=60):
    """Runs a program. env adds to the environment, and a value of None removes from it.

    The result's stdout and stderr are text, with surrogate escapes for what is not UTF-8.
    """
    variables = {**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": None, **(env or {})}
    result = subprocess.run(
        [word if isinstance(word, bytes) else str(word) for word in command],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        cwd=cwd,
        env={name: str(value) for name, value in variables.items() if value is not None},
        timeout=timeout,
    )
    result.stdout = result.stdout.decode(errors="surrogateescape")
    result.stderr = result.stderr.decode(errors="surrogateescape")
    assert result.returncode != SANITIZER_STATUS, f"{result.args}\n{result.stderr[-6000:]}"
    return result


def statewalk(*arguments, **options):
    return run(STATEWALK, *arguments, **options)


def json_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def seeds(count):
    """The first count seeds, or those of STATEWALK_SEEDS=FIRST:END. The sanitizers get a share."""
    count = math.ceil(count / int(os.environ.get("STATEWALK_SEED_SHARE", 1)))
    return range(*map(int, os.environ.get("STATEWALK_SEEDS", f"0:{count}").split(":")))


def c_string(escaped):
    """The length and C literal of an input, as --input spells it."""
    data = escaped.replace("\\\\", "\\x5c").replace("\\e", "\\x1b").replace("\\0", "\\x00")
    data = data.encode().decode("unicode_escape")
    return '"' + "".join(f"\\{ord(key):03o}" for key in data) + f'", {len(data)}'


def needs(*programs):
    """A decorator that skips a test where one of these programs is not installed."""
    missing = [name for name in programs if shutil.which(name) is None]
    return unittest.skipIf(missing, "needs " + ", ".join(missing))


def german():
    """The variables for a German locale, which has a decimal comma. It is compiled once a build."""
    folder = BUILD / "tests" / "locales"
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            made = Path(scratch, "locales")
            made.mkdir()
            if run("localedef", "-i", "de_DE", "-f", "UTF-8", made / "de_DE.UTF-8").returncode:
                raise unittest.SkipTest("needs the locales' sources")
            with contextlib.suppress(OSError):  # another test has made it meanwhile
                made.rename(folder)
    return {"LOCPATH": folder, "LC_ALL": "de_DE.UTF-8"}


class TestCase(unittest.TestCase):
    """A test with an empty folder of its own, self.folder, in which its commands run."""

    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="statewalk-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        """Writes text or bytes as they are, and returns the path."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def grammar(self, statements, name="test.rl"):
        """Writes a file of one specification, whose statements start on line 2."""
        self.write(name, "%%{ machine test;\n" + statements + "\n}%%\n")
        return name

    def statewalk(self, *arguments, status=0, **options):
        """Runs a command, and checks its exit status unless that is None."""
        result = statewalk(*arguments, **{"cwd": self.folder, **options})
        if status is not None:
            self.assertEqual(result.returncode, status, result.stdout[-2000:] + result.stderr)
        return result
