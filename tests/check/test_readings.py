"""On random grammars, brute force confirms each witness, and finds no ambiguity that was missed.

STATEWALK_SEEDS=FIRST:COUNT runs other grammars.
"""

import os
import subprocess
import unittest

import grammars
import readings
import support

LONGEST = 5
FIRST, COUNT = map(int, os.environ.get("STATEWALK_SEEDS", "0:250").split(":"))


@support.needs("ragel")
class RandomGrammars(support.TestCase):
    def confirm(self, oracle, finding):
        text = finding["witness"].encode().decode("unicode_escape")
        found = oracle.readings(text)
        self.assertGreaterEqual(len(found), 2 if finding["kind"] == "ambiguous-parse" else 1, text)
        if finding["kind"] == "stray-action":
            action = finding["message"].split("`")[1]
            ran = {event for event in oracle.run(text) if event[1] == action}
            self.assertTrue(ran.difference(*found), f"no stray {action} on {text}")

    def compare(self, grammar, findings):
        try:
            oracle = readings.Oracle(grammar, self.folder / "tagged.rl")
        except subprocess.TimeoutExpired:
            self.skipTest("with an action for every event, the machine is too large for Ragel")
        for finding in findings:
            if finding["kind"] in ("ambiguous-parse", "stray-action", "swallowed-terminator"):
                self.confirm(oracle, finding)
        lengths = [len(f["witness"]) for f in findings if f["kind"] == "ambiguous-parse"]
        shortest = oracle.find_ambiguous(min(lengths + [LONGEST + 1]) - 1)
        self.assertIsNone(shortest, "a shorter ambiguous input was missed")

    def test_witnesses_and_completeness(self):
        made = {f"{seed}.rl": readings.Grammar(seed) for seed in range(FIRST, FIRST + COUNT)}
        findings = {name: [] for name in made}
        for name, grammar in made.items():
            self.write(name, grammar.text())
        result = self.statewalk("check", "--all", "--json", "--host=c", *made, status=1)
        for finding in support.json_lines(result.stdout):
            findings[finding["file"]].append(finding)

        kinds = [{finding["kind"] for finding in own} for own in findings.values()]
        for (name, grammar), own in zip(made.items(), kinds):
            if "ragel-quirk" not in own:
                with self.subTest(name, grammar=grammar.text()):
                    self.compare(grammar, findings[name])
        self.assertGreater(sum("ambiguous-parse" in own for own in kinds), COUNT // 10)
        self.assertGreater(sum("ambiguous-parse" not in own for own in kinds), COUNT // 10)
        self.assertGreater(sum("stray-action" in own for own in kinds), 0)


class WholeLanguage(support.TestCase):
    def test_every_grammar_is_checked_and_its_errors_are_real(self):
        names = [self.write(f"{seed}.rl", grammars.generate(seed).text()).name
                 for seed in range(FIRST, FIRST + COUNT)]
        result = self.statewalk("check", "--all", "--json", "--host=c", *names, status=None)
        self.assertIn(result.returncode, (1, 2), result.stderr[-2000:])
        errors = [f for f in support.json_lines(result.stdout) if f["severity"] == "error"]
        self.assertTrue(errors)
        for finding in errors[:COUNT // 10]:
            form = "--keys" if finding.get("witness_is_keys") else "--input"
            options = [f"--{name}={finding[name]}" for name in ("entry", "encoding")
                       if name in finding]
            result = self.statewalk("trace", finding["file"], "--host=c", "--json", "--summary",
                                    f"{form}={finding['witness']}", *options, status=1)
            self.assertEqual(support.json_lines(result.stdout)[0]["verdict"], "stuck", finding)


if __name__ == "__main__":
    unittest.main()
