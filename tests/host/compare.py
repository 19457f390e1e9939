"""Compares `statewalk trace` with real programs: compare.py LANGUAGE [FIRST-SEED COUNT]

With no seeds, it takes the language's tricks. The files of each wrong trace stay in ./wrong.
"""

import collections
import itertools
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import rules
import support
from languages import LANGUAGES, RealRun

BATCH = 250
# Another command to stand for Statewalk, such as one under Valgrind.
COMMAND = shlex.split(os.environ.get("STATEWALK_COMMAND", "")) or [support.STATEWALK]


def trace(language, program, folder):
    folder.mkdir()
    files = language.files(program)
    for name, part in files.items():
        (folder / name).write_text(program.as_read(part), "utf-8")
    arguments = ["trace", next(iter(files)), "--host", language.host, "--input", program.input,
                 *program.options]
    (folder / "command").write_text(shlex.join(arguments) + "\n")
    return support.run(*COMMAND, *arguments, "--json", cwd=folder)


def judge(real, steps, result):
    """Returns "right" or "undecided", or else what is wrong."""
    actions = [name for step in steps for name in step["actions"]]
    unless = [abort["action"] for abort in result.get("unless", [])]
    if real.ending == "abort" and real.actions[-1] in unless:
        if actions[:len(real.actions)] == real.actions:
            return "right"
    if result["verdict"] == "undecided":
        return "undecided" if actions == real.actions[:len(actions)] else "other actions first"
    if actions != real.actions:
        return "other actions"
    if "abort" in (result.get("stop"), real.ending):
        return "right" if result.get("stop") == real.ending else "only one aborts"
    return "right" if (result["p"], result["cs"]) == real.end else "another end"


def compare(language, program, real, folder):
    # A program whose p has left the input reads what it likes.
    if real.ending == "endless" or not all(-1 <= p <= len(program.input) for p in real.offsets):
        return "left out"
    try:
        output = trace(language, program, folder)
    except subprocess.TimeoutExpired:
        return "no end"
    if output.returncode not in (0, 1, 3) or not output.stdout:
        return f"status {output.returncode}: {output.stderr[:2000]}"
    *steps, result = support.json_lines(output.stdout)
    if result["verdict"] == "stuck" and max(real.offsets) > result["pe"]:
        return "left out"
    return judge(real, steps, result)


def is_wrong(outcome):
    return outcome not in ("right", "undecided", "left out")


def compare_all(name, programs, keep=None):
    """Yields each program, with "right", "undecided", "left out" or what is wrong."""
    language = LANGUAGES[name]
    while batch := list(itertools.islice(programs, BATCH)):
        with tempfile.TemporaryDirectory(prefix="statewalk-") as scratch:
            Path(scratch, "real").mkdir()
            for program, line in zip(batch, language.run(batch, Path(scratch, "real"))):
                folder = Path(scratch, f"{name}-{program.number}")
                outcome = compare(language, program, RealRun(line), folder)
                if outcome == "undecided" and not program.may_be_undecided:
                    outcome = "undecided, though the text decides it"
                if keep and is_wrong(outcome):
                    (folder / "real").write_text(line + "\n")
                    shutil.copytree(folder, keep / folder.name, dirs_exist_ok=True)
                yield program, outcome


def main(name, first=None, count=None):
    """Programs that are left out do not count."""
    programs = rules.random_programs(name, itertools.count(int(first))) if first else None
    counts = collections.Counter(right=0, undecided=0, wrong=0)
    while (missing := int(count or 1) - counts.total() + counts["left out"]) > 0:
        some = itertools.islice(programs, missing) if first else rules.tricks(name)
        for program, outcome in compare_all(name, some, Path("wrong")):
            if is_wrong(outcome):
                print(f"{program.name}: {outcome}", flush=True)
                outcome = "wrong"
            counts[outcome] += 1
    print(f"{name}:", ", ".join(f"{n} {outcome}" for outcome, n in counts.items()))
    return counts["wrong"] > 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
