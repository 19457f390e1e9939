"""Each bundled example gives, on its sample input, the verdict that the index states."""

import configparser
import unittest

import support
from support import EXAMPLES

DESCRIPTIVE_KEYS = ("Name", "Comment", "files", "verdict")


def read_index():
    index = configparser.RawConfigParser(delimiters="=")
    index.optionxform = str
    index.read(EXAMPLES / "index.ini", encoding="utf-8")
    return {name: dict(index[name]) for name in index.sections()}


class Examples(support.TestCase):
    def test_the_index_lists_every_file(self):
        index = read_index()
        extras = [name for keys in index.values() for name in keys.get("files", "").split(";")]
        listed = {"index.ini", *index, *extras} - {""}
        self.assertEqual({path.name for path in EXAMPLES.iterdir()}, listed)

    def test_each_has_a_name_a_description_and_its_verdict(self):
        for name, keys in read_index().items():
            with self.subTest(name):
                self.assertTrue(keys["Name"] and keys["Comment"])
                options = [f"--{key}={keys[key]}" for key in keys if key not in DESCRIPTIVE_KEYS]
                result = support.statewalk(
                    "trace", name, "--json", "--summary", *options, cwd=EXAMPLES
                )
                self.assertTrue(result.stdout, result.stderr)
                self.assertEqual(support.json_lines(result.stdout)[-1]["verdict"], keys["verdict"])

    @support.needs("ragel", "ruby")
    def test_those_in_ruby_are_programs_that_agree(self):
        for name in ("hello.rl", "vim.rl", "visual.rl", "faulty_cut.rl", "cut.rl"):
            with self.subTest(name):
                keys = read_index()[name]
                program = self.folder / "example.rb"
                support.run("ragel", "-R", EXAMPLES / name, "-o", program).check_returncode()
                result = support.run("ruby", program, keys["input"].replace(r"\e", "\x1b"))
                self.assertEqual(result.stderr, "")
                self.assertEqual(result.returncode == 0, keys["verdict"] == "accepted")


if __name__ == "__main__":
    unittest.main()
