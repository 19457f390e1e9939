"""A program that records does what it would do without."""

import os
import shutil
import tempfile
import unittest
from pathlib import Path

import support
from agreement import check

SOURCE = Path(__file__).resolve().parent / "programs" / "harm.rl"
CC = ["cc", "-Wall", "-Wextra", "-Werror", "-pthread"]
SMALL = """%%{ machine m; action n { n++; } main := ('a' @n)*; write data; }%%
int main (void) { const char *p = "aa", *pe = p + 2; int cs, n = -2;
  %% write init;
  %% write exec;
  return n; }
"""
RACTORS = """%%{ machine m; main := [a-z]* '.'; }%%
def parse(data)
  %% write init;
  %% write exec;
  cs
end
Warning[:experimental] = false
parse("main.")
%w[one. two.].each { |word| Ractor.new(word) { |text| parse(text) }.take }
"""


@support.needs("cc")
class InC(support.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="statewalk-")
        cls.addClassCleanup(folder.cleanup)
        cls.built = Path(folder.name)
        check(support.statewalk("ragel", "--record", SOURCE, "-o", "harm.c", cwd=cls.built))
        check(support.run(*CC, "harm.c", "-o", "harm", "-ldl", cwd=cls.built))

    def record(self, *arguments, before="", program=None):
        result = support.run("sh", "-c", f'{before} exec "$@"', "sh",
                             program or self.built / "harm", *arguments, cwd=self.folder,
                             env={"STATEWALK_RECORD": "run.swr"})
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stderr

    def replay(self, *options):
        return self.statewalk("trace", SOURCE, "--recording", "run.swr", "--summary", *options)

    def test_a_thread_is_cancelled_only_where_it_would_be(self):
        self.assertEqual(self.record("cancel"), "")
        self.assertIn("has 11 parser instances", self.replay().stderr)

    def test_a_child_parses_whatever_other_threads_were_doing(self):
        self.assertEqual(self.record("fork"), "")

    def test_a_child_that_lacks_the_descriptor_opens_the_file_again(self):
        self.assertEqual(self.record("daemon"), "")
        self.assertIn("has 3 parser instances", self.replay().stderr)

    def test_the_file_is_emptied_while_signals_are_blocked(self):
        self.assertEqual(self.record("empty"), "")
        self.assertIn("has 1000 parser instances", self.replay().stderr)

    def test_errno_and_all_about_signals_stay_as_they_were(self):
        self.assertEqual(self.record("state"), "")
        self.assertIn("File too large", self.record("state", before="ulimit -f 0;"))
        (self.folder / "run.swr").unlink()
        os.mkfifo(self.folder / "run.swr")
        self.assertIn("Broken pipe", self.record("state", before="head -c 9 run.swr >start &"))

    def test_a_signal_handler_can_parse(self):
        self.assertEqual(self.record("handler"), "")
        self.assertIn("Accepted: p = 6,", self.replay("--instance", 20).stdout)

    def test_a_closed_standard_descriptor_stays_free(self):
        self.assertEqual(self.record("output"), "")
        self.assertIn("Accepted: p = 6,", self.replay().stdout)

    def test_an_unloaded_library_leaves_nothing_behind(self):
        check(support.run(*CC, "-shared", "-fPIC", self.built / "harm.c", "-o", "library.so",
                          cwd=self.folder))
        self.assertEqual(self.record("unload"), "")
        self.assertIn("has 1600 parser instances", self.replay().stderr)

    def test_a_set_id_program_ignores_the_variable(self):
        groups = [1] if os.geteuid() == 0 else [g for g in os.getgroups() if g != os.getegid()]
        if not groups or os.statvfs(self.folder).f_flag & os.ST_NOSUID:
            self.skipTest("needs a second group, and a file system that honours set-gid")
        if "NoNewPrivs:\t1" in Path("/proc/self/status").read_text():
            self.skipTest("needs a process that can gain a group")
        program = shutil.copy(self.built / "harm", self.folder)
        os.chown(program, -1, groups[0])
        os.chmod(program, 0o2700 | 0o010)
        self.assertEqual(self.record(program=program), "")
        self.assertFalse((self.folder / "run.swr").exists())

    def test_it_builds_in_strict_modes_which_hide_posix(self):
        self.statewalk("ragel", "--record", self.write("small.rl", SMALL))
        for flags in ["-std=c89"], ["-std=c11", "-O2", "-D_POSIX_C_SOURCE=1"]:
            check(support.run(*CC[:-1], "-pedantic", *flags, "small.c", cwd=self.folder))
            self.assertIn("File too large", self.record(before="ulimit -f 0;", program="./a.out"))


@support.needs("ruby")
class InRuby(support.TestCase):
    def test_each_ractor_records(self):
        self.statewalk("ragel", "-R", "--record", self.write("m.rl", RACTORS))
        result = support.run("ruby", "-w", "--disable-gems", "m.rb", cwd=self.folder,
                             env={"STATEWALK_RECORD": "run.swr"})
        self.assertEqual(result.returncode, 0, result.stderr)
        for instance, word in enumerate(["main.", "one.", "two."], 1):
            *steps, _ = support.json_lines(self.statewalk(
                "trace", "m.rl", "--recording", "run.swr", "--instance", instance, "--json").stdout)
            self.assertEqual("".join(chr(step["key"]) for step in steps), word)


if __name__ == "__main__":
    unittest.main()
