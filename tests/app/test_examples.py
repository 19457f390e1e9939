"""Each example and template gives, on its sample input, the verdict that its index states."""

import configparser
import unittest

import support
from support import EXAMPLES

DESCRIPTIVE_KEYS = ("Name", "Comment", "files", "verdict")
TEMPLATES = EXAMPLES.parent / "templates"


def read_index(folder=EXAMPLES):
    index = configparser.RawConfigParser(delimiters="=")
    index.optionxform = str
    index.read(folder / "index.ini", encoding="utf-8")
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


class Templates(support.TestCase):
    def test_the_index_lists_every_file(self):
        listed = {"index.ini", *read_index(TEMPLATES)}
        self.assertEqual({path.name for path in TEMPLATES.iterdir()}, listed)

    def test_each_accepts_its_input_and_has_no_finding(self):
        for name, keys in read_index(TEMPLATES).items():
            with self.subTest(name):
                self.statewalk("trace", TEMPLATES / name, "--input", keys["input"])
                self.assertEqual(self.statewalk("check", "--all", TEMPLATES / name).stdout, "")

    def succeed(self, *command):
        result = support.run(*command, cwd=self.folder)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def output_of(self, name, *command):
        return self.succeed(*command, read_index(TEMPLATES)[name]["input"].replace(r"\n", "\n"))

    @support.needs("ragel", "cc")
    def test_those_in_c_are_programs(self):
        for name, output in (
            ("parser.rl", "name: width\nvalue: 80\nname: height\nvalue: 24\n"),
            ("scanner.rl", "let: let\nname: total\nop: =\nname: price\nop: *\nnumber: 12\n"),
        ):
            with self.subTest(name):
                self.succeed("ragel", TEMPLATES / name, "-o", "main.c")
                self.succeed("cc", "main.c", "-o", "main")
                self.assertEqual(self.output_of(name, self.folder / "main"), output)

    @support.needs("ragel", "ruby")
    def test_the_one_in_ruby_is_a_program(self):
        self.succeed("ragel", "-R", TEMPLATES / "parser.rb.rl", "-o", "main.rb")
        self.assertEqual(self.output_of("parser.rb.rl", "ruby", "main.rb"), "2024\n02\n29\n")

    @support.needs("ragel", "go")
    def test_the_one_in_go_is_a_program(self):
        self.succeed("ragel", "-Z", TEMPLATES / "parser.go.rl", "-o", "main.go")
        self.assertEqual(self.output_of("parser.go.rl", "go", "run", "main.go"), "49\n")


if __name__ == "__main__":
    unittest.main()
