"""The edits that `statewalk check` proves, and `check --fix`."""

import unittest

import support
from support import EXAMPLES, ROOT

MISTAKES = ROOT / "tests" / "check" / "mistakes"
WORDS = "action word { n++; }\nmain := (lower+ %word ' '*)* '\\n';"


def apply(edit, text):
    for replacement in reversed(edit["replacements"]):
        text = (text[:replacement["start"]] + replacement["text"].encode()
                + text[replacement["end"]:])
    return text


class Fixes(support.TestCase):
    def findings(self, *arguments, **options):
        result = self.statewalk("check", "--json", "--host=c", *arguments, status=None, **options)
        self.assertLess(result.returncode, 2, result.stderr)
        return support.json_lines(result.stdout)

    def edits(self, statements):
        """For the one finding: each edit's statements, and its effect."""
        name = self.grammar(statements)
        finding, = self.findings(name)
        text = (self.folder / name).read_bytes()
        return [("\n".join(apply(edit, text).decode().split("\n")[1:-2]), edit["effect"])
                for edit in finding["edits"]]

    def fix(self, name, status):
        result = self.statewalk("check", "--fix", "--host", "c", name, status=status)
        return (self.folder / name).read_bytes(), result.stdout

    def test_faulty_cut_ties_the_first_count_to_the_register(self):
        path = EXAMPLES / "faulty_cut.rl"
        finding, = support.json_lines(self.statewalk("check", "--json", path, status=1).stdout)
        texts = [apply(edit, path.read_bytes()) for edit in finding["edits"]]
        self.assertIn(b"cut = (count? register)? count? 'x';", texts[0])
        self.assertRegex(finding["edits"][0]["effect"], "^no longer accepts “[1-9][1-9]x”$")
        for text in texts:
            self.statewalk("trace", self.write("cut.rl", text), "--input", "22x", status=1)
            self.statewalk("trace", "cut.rl", "--input", '2"a3x')

    def test_advice_names_no_operator_that_was_not_proved(self):
        for finding in self.findings(*MISTAKES.glob("*.rl"), EXAMPLES / "cut.rl",
                                     self.grammar("n = digit; main := n? n? 'x';")):
            self.assertNotRegex(finding["fix"], r"<:|:>|\*\*")

    def test_a_guard_that_only_silences_or_loses_input_is_not_offered(self):
        self.assertEqual(self.edits("n = digit; main := n? 'a'? 'b'? n? 'x';"), [])


if __name__ == "__main__":
    unittest.main()
