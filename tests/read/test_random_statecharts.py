"""Random statecharts have the active states, and the order of actions, that SCION and XState give.

statechart-runs.json holds digests of their runs of a few seeds. To ask them about any others:

    npm install --prefix /tmp/oracles @scion-scxml/scxml@4 xstate@5
    NODE_PATH=/tmp/oracles/node_modules STATEWALK_SEEDS=0:1500 test_random_statecharts.py

With that NODE_PATH, "test_random_statecharts.py record" brings the digests up to date.
"""

import hashlib
import json
import os
import sys
import unittest
from pathlib import Path

import support
from random_statecharts import Chart

HERE = Path(__file__).parent
RECORD = HERE / "statechart-runs.json"
SUFFIXES = {"scxml": "scxml", "xstate": "json"}


def ask_oracle(notation, charts):
    """For each chart, the actions and active states at the start and after each event; or None if
    its run never ends."""
    questions = "".join(
        json.dumps({"notation": notation, "text": chart.text, "events": chart.events,
                    "guards": chart.guards}) + "\n" for chart in charts)
    result = support.run("node", HERE / "statechart-oracle.js", stdin=questions, timeout=3600)
    assert result.returncode == 0, result.stderr
    return support.json_lines(result.stdout)


def digest(run):
    return run and hashlib.sha256(json.dumps(run).encode()).hexdigest()[:16]


def record():
    digests = json.loads(RECORD.read_text())
    for notation, seeds in digests.items():
        runs = ask_oracle(notation, [Chart(seed, notation) for seed in seeds])
        digests[notation] = dict(zip(seeds, map(digest, runs)))
    RECORD.write_text(json.dumps(digests, indent=2) + "\n")


class RandomStatecharts(support.TestCase):
    def trace(self, notation, chart):
        path = self.write(f"chart.{SUFFIXES[notation]}", chart.text)
        answers = [f"--assume={name}={'yes' if value else 'no'}"
                   for name, value in chart.guards.items() if name in chart.asked]
        result = self.statewalk("trace", path, "--json", "--input", ",".join(chart.events),
                                *answers, status=None)
        *steps, verdict = support.json_lines(result.stdout) or self.fail(result.stderr)
        if verdict["verdict"] != "accepted":
            return None
        run = [[[], steps[0]["cs"].split("+")]]
        for step in steps:
            if "event" in step:
                run.append([[], None])
            # A send that no transition takes is an action too, but not to SCION.
            run[-1][0] += (action.removeprefix("log ") for action in step["actions"]
                           if not action.startswith("send "))
            run[-1][1] = sorted(step["next"].split("+"))
        return run

    def compare(self, notation):
        if "NODE_PATH" in os.environ and "STATEWALK_SEEDS" in os.environ:
            charts = {seed: Chart(seed, notation) for seed in support.seeds(0)}
            for (seed, chart), run in zip(charts.items(), ask_oracle(notation, charts.values())):
                with self.subTest(seed=seed):
                    self.assertEqual(self.trace(notation, chart), run, chart.text)
        for seed, expected in json.loads(RECORD.read_text())[notation].items():
            with self.subTest(seed=seed):
                chart = Chart(seed, notation)
                self.assertEqual(digest(self.trace(notation, chart)), expected, chart.text)

    def test_scxml_runs_as_in_scion(self):
        self.compare("scxml")

    def test_xstate_runs_as_in_xstate(self):
        self.compare("xstate")


if __name__ == "__main__":
    if sys.argv[1:] == ["record"]:
        record()
    else:
        unittest.main()
