"""`check` on folders, on files of several specifications, and on fragments."""

import os
import unittest

import support

SWALLOWED = "'/*' any* '*/'"
SPARE = "spare = 's' 't';"


def spec(name, statements):
    return f"%%{{ machine {name};\n{statements}\n}}%%\n"


class Project(support.TestCase):
    def found(self, *arguments, status=1, **options):
        """The file, line and kind of each finding."""
        result = self.statewalk("check", "--json", *arguments, status=status, **options)
        return [(os.path.normpath(one["file"]), one["line"], one["kind"])
                for one in support.json_lines(result.stdout)]

    def files(self, *arguments, **options):
        return [file for file, _, _ in self.found(*arguments, **options)]


class Folders(Project):
    def faulty(self, *names):
        for name in names:
            self.write(name, spec("a", f"main := {SWALLOWED};"))

    def test_files_come_in_order_of_name_whatever_thread_ends_first(self):
        names = [f"{folder}/{n:02}.rl" for folder in "ab" for n in range(25)]
        self.faulty(*reversed(names))
        self.assertEqual(self.files("."), names)
        self.assertIn("Checked 50 machines: 50 warnings",
                      self.statewalk("check", ".", status=1).stderr)

    def test_fragments_that_share_a_folder_each_get_their_own_includers_host(self):
        for name, code in [("a", "package p\n"), ("b", "#include <stdio.h>\n")]:
            self.write(f"{name}.rl", spec(name, f"main := {SWALLOWED}; write data;"))
            self.write(f"{name}_user.rl", code + spec("u", f'include {name} "{name}.rl";'))
        errors = self.statewalk("check", ".", status=1).stderr
        self.assertIn("a.rl: machine a, Go host code", errors)
        self.assertIn("b.rl: machine b, C host code", errors)

    def test_what_is_hidden_or_no_machine_is_passed_over(self):
        self.faulty("a.rl", ".old/a.rl", ".#a.rl", "node_modules/a.rl", "a.rl.orig")
        self.write("notes.rl", 'printf ("100%%");\n')
        self.write("package.json", '{"src": 1, "dst": 2, "event": 3}')
        self.write("people.csv", b"name,src\nRen\xe9,x\n")
        self.write("list.json", '[{"src": "a"}]')
        os.mkfifo(self.folder / "pipe.rl")
        (self.folder / "dangling.rl").symlink_to("nowhere")
        self.assertEqual(self.files("."), ["a.rl"])
        self.assertEqual(self.files(".old"), [".old/a.rl"])

    def test_tables_are_known_by_their_headings(self):
        self.write("t.csv", "Rules\r\nSrc;Dst;Condition\r\na;b;[a-z]\r\na;c;x\r\n")
        self.write("t.json", '[{"src": "a", "dst": "b", "condition": "[a-z]"},\n'
                             ' {"src": "a", "dst": "c", "condition": "x"}]')
        self.assertEqual(set(self.files(".")), {"t.csv", "t.json"})

    def test_a_machine_in_utf16_is_an_error_and_not_passed_over(self):
        self.faulty("a.rl")
        for name, text in ("b.rl", spec("b", "main := 'b';")), ("b.csv", "src,dst,event\na,b,c\n"):
            path = self.write(name, text.encode("utf-16"))
            self.assertIn(name, self.statewalk("check", ".", status=2).stderr)
            path.unlink()

    def test_links_neither_loop_nor_repeat_a_file(self):
        self.faulty("src/a.rl")
        (self.folder / "src/up").symlink_to("..")
        (self.folder / "src/b.rl").symlink_to("a.rl")
        self.assertEqual(self.files(".", "src", "src/a.rl"), ["src/a.rl"])

    def test_a_folder_with_nothing_to_check_is_an_error(self):
        self.write("docs/a.txt", "")
        self.assertIn("no grammar or table", self.statewalk("check", "docs", status=2).stderr)

    def test_a_broken_file_does_not_stop_the_others(self):
        self.write("a.rl", spec("a", "main := digits;"))
        self.faulty("b.rl")
        self.assertEqual(self.files(".", status=2), ["b.rl"])

    def test_exclude_takes_names_paths_and_patterns(self):
        self.faulty("a.rl", "lib/vendor/a.rl", "test/old/a.rl", "test/a_bad.rl", "vendors/a.rl")
        excludes = [f"--exclude={pattern}" for pattern in ("vendor", "./test/old/", "*_bad.rl")]
        self.assertEqual(self.files(".", *excludes), ["a.rl", "vendors/a.rl"])
        self.assertEqual(self.files("test/a_bad.rl", *excludes, status=0), [])

    def test_spec_and_entry_take_no_folder(self):
        self.faulty("a.rl")
        self.statewalk("check", ".", "--spec", "a", status=2)


class Specifications(Project):
    def test_each_is_checked_and_its_witness_names_it(self):
        self.write("a.rl", spec("one", "main := lower+;") + spec("two", f"main := {SWALLOWED};")
                   + spec("three", f"main := {SWALLOWED};"))
        findings = support.json_lines(self.statewalk("check", "a.rl", "--json", status=1).stdout)
        self.assertEqual([one["spec"] for one in findings], ["two", "three"])
        self.assertNotEqual(findings[0]["id"], findings[1]["id"])
        self.assertIn("witness: --spec two --input",
                      self.statewalk("check", "a.rl", status=1).stdout)
        self.assertEqual(self.found("a.rl", "--spec", "one", status=0), [])

    def test_what_two_have_in_common_is_told_once(self):
        self.write("a.rl", spec("common", f"comment = {SWALLOWED};")
                   + "".join(spec(name, "include common; main := comment;") for name in "ab"))
        self.assertEqual(self.found("a.rl"), [("a.rl", 2, "swallowed-terminator")])

    def test_each_is_fixed_in_turn(self):
        path = self.write("a.rl", "".join(spec(name, f"{SPARE}\nmain := 'a';") for name in "ab"))
        self.statewalk("check", ".", "--fix")
        self.assertEqual(path.read_text(), "".join(spec(name, "main := 'a';") for name in "ab"))

    def test_a_pipe_is_read_once_for_all(self):
        text = spec("one", "main := lower+;") + spec("two", f"main := {SWALLOWED};")
        self.assertEqual(self.found("/dev/stdin", stdin=text),
                         [("/dev/stdin", 5, "swallowed-terminator")])

    def test_code_written_from_no_machine_is_an_error(self):
        self.write("a.rl", spec("a", "word = 'a';\nwrite exec;"))
        self.statewalk("check", "a.rl", status=2)


class Fragments(Project):
    def includer(self, name, statements="main := comment;", fragment="common.rl"):
        self.write(name, spec("top", f'action done {{ n++; }}\ninclude common "{fragment}";\n'
                              + statements) + "%% write exec;\n")

    def fragment(self, more="", name="common.rl"):
        self.write(name, spec("common", f"comment = 'a' @done {SWALLOWED};\n{more}"))

    def test_it_is_checked_through_its_includers_and_told_once(self):
        self.fragment()
        self.includer("a.rl")
        self.includer("sub/b.rl", fragment="../common.rl")
        for paths in ["."], ["common.rl"], ["common.rl", "sub/b.rl", "a.rl"]:
            self.assertEqual(self.found(*paths), [("common.rl", 2, "swallowed-terminator")])

    def test_includers_are_found_through_other_fragments_and_across_the_repository(self):
        self.write(".git/HEAD", "")
        self.fragment(name="lib/deep/er/common.rl")
        self.write("lib/middle.rl", spec("common", 'include common "deep/er/common.rl";'))
        self.includer("src/a.rl", fragment="../lib/middle.rl")
        folder = self.folder / "lib/deep/er"
        file, = self.files("common.rl", cwd=folder)
        self.assertTrue((folder / file).samefile(folder / "common.rl"))

    def test_one_with_an_instance_or_a_write_is_still_a_fragment(self):
        self.includer("a.rl", "")
        for more in "main := comment;", "main := comment; write data;":
            self.fragment(more)
            self.assertEqual(self.files("common.rl"), ["common.rl"])

    def test_a_name_is_unused_only_if_no_includer_uses_it(self):
        self.write("common.rl", spec("common", "x = 'x' @done;\ny = 'y' @done;\nz = 'z' 'z';"))
        self.includer("a.rl", "main := x;")
        self.includer("b.rl", "main := y;")
        for path in ".", "common.rl":
            self.assertEqual(self.found(path), [("common.rl", 4, "dead-part")])
        self.assertEqual(self.found("a.rl", "b.rl", status=0), [])
        self.includer("c.rl", "main := z x oops;")
        self.assertEqual(self.found(".", status=2), [])

    def test_a_grammar_may_define_a_name_for_its_includer(self):
        self.write("a.rl", spec("a", "word = 'w' 'w';\nmain := 'a'; write exec;"))
        self.assertEqual(self.found("a.rl"), [("a.rl", 2, "dead-part")])
        self.write("b.rl", spec("b", 'include a "a.rl"; other := word; write exec;'))
        self.assertNotIn(("a.rl", 2, "dead-part"), self.found("a.rl", status=None))

    def test_an_includer_that_was_not_named_is_not_fixed(self):
        self.write("common.rl", spec("common", "x = 'x' @done;"))
        self.includer("a.rl", f"{SPARE}\nmain := x;")
        self.assertEqual(self.files("common.rl", "--fix"), ["a.rl"])
        self.assertEqual(self.files(".", "--fix", status=0), [])

    def test_its_error_is_told_once(self):
        self.fragment("bad = ;")
        self.includer("a.rl")
        self.includer("b.rl")
        result = self.statewalk("check", ".", status=2)
        self.assertEqual(result.stderr.count("error:"), 1, result.stderr)

    def test_one_that_nothing_includes_gets_a_note(self):
        self.fragment()
        self.write("a.rl", spec("a", "# include common \"common.rl\";\nmain := 'a';"))
        self.assertIn("only its syntax", self.statewalk("check", "common.rl").stderr)
        self.fragment('include gone "gone.rl"; helper := comment;')
        self.assertIn("warning: no file includes", self.statewalk("check", ".").stderr)
        self.fragment('include gone "gone.rl"; main := comment;')
        self.statewalk("check", ".", status=2)

    def test_files_that_only_include_each_other_are_checked(self):
        self.write("a.rl", spec("a", f'include b "b.rl"; main := {SWALLOWED};'))
        self.write("b.rl", spec("b", 'include a "a.rl";'))
        self.assertEqual(self.files("."), ["a.rl"])

    def test_a_missing_include_is_taken_from_the_only_folder_that_has_it(self):
        self.fragment(name="shared/common.rl")
        self.write("other/common.rl", spec("unrelated", "main := 'a';"))
        self.includer("c/a.rl")
        for path in ".", "c/a.rl", "shared/common.rl":
            self.assertEqual(self.files(path), ["shared/common.rl"])
        self.assertIn("“-I shared”", self.statewalk("check", "c", status=1).stderr)
        self.fragment(name="copy/common.rl")
        self.assertIn("there is no file", self.statewalk("check", "c", status=2).stderr)
        self.assertEqual(self.files("c", "-I", "copy"), ["copy/common.rl"])


if __name__ == "__main__":
    unittest.main()
