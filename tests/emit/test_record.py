"""Code generated with --record writes a run that replays with no choice left."""

import os
import random
import shutil
import signal
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import support
from agreement import check

PROGRAMS = Path(__file__).resolve().parent / "programs"
STRICT = ["-Wall", "-Wextra", "-Werror"]
REFUSAL = "STATEWALK_RECORD: cannot record to notes.txt: it is not a recording\n"
RUBY = """# frozen_string_literal: true
%%{
  machine m;
  access @;
  action odd { (@n += 1).even? }
  action maybe { if @n > 1 then fgoto tail; end }
  tail := 'z'*;
  main := ('a' when odd | 'b' when !odd | '?' @maybe | '>' @{ fexec p + @n + 1; }
           | '!' @{ Process.kill(:KILL, $$) })*;
}%%
class Parser
  def initialize
    @n, @data = 0, ""
    %% write init;
  end

  def feed(text)
    @data, p, pe = text, 0, text.length
    %% write exec;
  end
end
trap("PIPE", "SYSTEM_DEFAULT")
parsers = [Parser.new, Parser.new]
ARGV.each { |word| parsers[word[0].to_i - 1].feed(word[1..]) }
exit "".frozen?
"""


class Recordings:
    """The same tests for each host. A subclass has make(), which gives the program's command."""

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="statewalk-")
        cls.addClassCleanup(folder.cleanup)
        cls.source = Path(folder.name, "m.rl")
        cls.program = cls.make(Path(folder.name, "m"))

    def record(self, *pieces, path="run.swr"):
        return support.run(*self.program, *pieces, cwd=self.folder, env={"STATEWALK_RECORD": path})

    def replay(self, *options):
        result = self.statewalk("trace", self.source, "--recording", "run.swr", "--json", *options,
                                status=None)
        *steps, end = support.json_lines(result.stdout)
        return "".join(chr(step["key"]) for step in steps), end["verdict"], end["p"]

    def test_a_recording_is_the_input_of_a_case(self):
        check(self.record("1b?", "2b", "1a>xx?", "2bab", "1zz"))
        ends = [self.replay("--instance", n) for n in (1, 2)]
        self.write("run.cases", "".join(
            f"[{n}]\nrecording=run.swr\ninstance={n}\nverdict={verdict}\np={p}\n"
            for n, (_, verdict, p) in enumerate(ends, 1)))
        self.assertNotEqual(ends[0][2], ends[1][2])
        self.statewalk("test", self.source, "run.cases")

    def test_instances_stay_apart_across_buffers(self):
        check(self.record("1b?", "2b", "1a>xx?", "2bab", "1zz"))
        self.assertEqual(self.replay("--instance", "1"), ("b?a>?zz", "accepted", 9))
        self.assertEqual(self.replay("--instance", "2"), ("bb", "rejected", 1))

    def test_a_crash_replays_up_to_its_action(self):
        self.assertLess(self.record("1ba!b").returncode, 0)
        self.assertEqual(self.replay()[0], "ba!")

    def test_only_the_owner_can_read_it(self):
        os.umask(0o022)
        self.write("old.swr", "").chmod(0o666)
        for name in "run.swr", "old.swr":
            check(self.record("1b", path=name))
            self.assertEqual((self.folder / name).stat().st_mode & 0o777, 0o600)

    def test_the_program_goes_on_where_it_cannot_record(self):
        for path in "no/such.swr", "/dev/full":
            result = self.record("1ba", path=path)
            self.assertEqual((result.returncode, result.stderr.count("cannot record")), (0, 1))
        self.assertEqual(check(self.record("1ba", path=None)), "")
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_run_that_filled_the_disk_leaves_the_next_one_whole(self):
        full = support.run("sh", "-c", 'ulimit -f 1; exec "$@"', "sh", *self.program,
                           "1" + "ba" * 1000, cwd=self.folder,
                           env={"STATEWALK_RECORD": "run.swr"})
        self.assertEqual((full.returncode, full.stderr.count("cannot record")), (0, 1))
        check(self.record("1ba"))
        self.assertEqual(self.replay("--instance", "2"), ("ba", "accepted", 2))

    def test_a_file_that_is_no_recording_is_left_alone(self):
        for text in b"my notes\n", b"S", b"SWR\nnotes\n":
            notes = self.write("notes.txt", text)
            notes.chmod(0o644)
            result = self.record("1b", path="notes.txt")
            self.assertEqual((result.returncode, result.stderr), (0, REFUSAL))
            self.assertEqual((notes.read_bytes(), notes.stat().st_mode & 0o777), (text, 0o644))

    def test_a_run_is_added_to_a_recording_of_an_earlier_release(self):
        old = (PROGRAMS.parent / "stored" / "digits.swr").read_bytes()
        self.write("run.swr", old)
        check(self.record("1ba"))
        self.assertTrue((self.folder / "run.swr").read_bytes().startswith(old))
        self.assertEqual(self.replay(), ("ba", "accepted", 2))

    def test_a_limit_of_nothing_does_not_kill_it(self):
        """Standard error is a file too, so the message is past the limit as well."""
        result = support.run("sh", "-c", 'ulimit -f 0; exec "$@" 2>errors', "sh", *self.program,
                             "1ba", cwd=self.folder, env={"STATEWALK_RECORD": "run.swr"})
        self.assertEqual(result.returncode, 0)

    def test_a_pipe_takes_a_whole_run(self):
        os.mkfifo(self.folder / "pipe")
        with subprocess.Popen("cat pipe >run.swr", shell=True, cwd=self.folder):
            check(self.record("1" + "ba" * 2000, path="pipe"))
        self.assertEqual(self.replay(), ("ba" * 2000, "accepted", 4000))

    def test_a_pipe_that_nobody_reads_neither_holds_nor_kills_it(self):
        def record(name):
            return self.record("1" + "ba" * 20_000, path=name)

        names = "unopened", "unread", "left"
        for name in names:
            os.mkfifo(self.folder / name)
        self.addCleanup(os.close, os.open(self.folder / "unread", os.O_RDONLY | os.O_NONBLOCK))
        with subprocess.Popen("head -c 9 left >start", shell=True, cwd=self.folder):
            results = list(ThreadPoolExecutor(3).map(record, names))
        self.assertEqual([(r.returncode, r.stderr.count("cannot record")) for r in results],
                         [(0, 1)] * 3)

    def test_another_machine_is_refused(self):
        check(self.record("1b"))
        other = self.grammar("main := 'b';")
        self.statewalk("trace", other, "--host", "c", "--recording", "run.swr", status=2)


@support.needs("cc")
class InC(Recordings, support.TestCase):
    @classmethod
    def make(cls, path):
        shutil.copy(PROGRAMS / "record.rl", cls.source)
        check(support.statewalk("ragel", "-G2", "--record", cls.source))
        check(support.run("cc", "-std=c99", *STRICT, f"{path}.c", "-o", path))
        return [path]

    def test_a_key_outside_the_alphabet_replays_on_the_edge_that_it_took(self):
        """Half of the keys fail, and half run the action."""
        self.write("tie.rl", "int main (void) { unsigned char c = 200, *p = &c, *pe = p + 1;\n"
                             "int cs, n = 1; %%{ machine m; action took { n = 0; }\n"
                             "main := (-128..-1) @took; write init; write exec; }%% return n; }")
        self.statewalk("ragel", "--record", "tie.rl")
        check(support.run("cc", "tie.c", cwd=self.folder))
        check(support.run("./a.out", cwd=self.folder, env={"STATEWALK_RECORD": "run.swr"}))
        self.assertIn("took", self.statewalk("trace", "tie.rl", "--recording", "run.swr").stdout)

    def test_the_program_keeps_its_own_names(self):
        self.statewalk("ragel", "--record", PROGRAMS / "names.rl", "-o", "names.c")
        check(support.run("cc", "-D_GNU_SOURCE", *STRICT, "names.c", cwd=self.folder))
        check(support.run("./a.out", cwd=self.folder, env={"STATEWALK_RECORD": "run.swr"}))
        result = self.statewalk("trace", PROGRAMS / "names.rl", "--recording", "run.swr")
        self.assertIn("Accepted: p = 1000,", result.stdout)


class StoredRecordings(support.TestCase):
    def test_what_each_release_recorded_replays_whole(self):
        """The file has one run by the code of 0.1 and one by that of 0.2. Only ever add to it."""
        stored = PROGRAMS.parent / "stored"
        for instance in 1, 2:
            result = self.statewalk("trace", stored / "digits.rl", "--json", "--instance", instance,
                                    "--recording", stored / "digits.swr")
            *steps, end = support.json_lines(result.stdout)
            self.assertEqual([(s["p"], chr(s["key"]), s.get("conditions")) for s in steps],
                             [(0, "1", {"more": True}), (1, "2", {"more": True}), (2, ";", None),
                              (4, "x", None)])
            self.assertEqual((end["verdict"], end["p"]), ("accepted", 5))

    def replay(self, name, instance):
        stored = PROGRAMS.parent / "stored"
        result = self.statewalk("trace", stored / "words.rl", "--json", "--instance", instance,
                                "--recording", stored / name, status=None)
        *steps, end = support.json_lines(result.stdout)
        return "".join(chr(s["key"]) for s in steps), end["verdict"], "note:" in result.stderr

    def test_formats_1_and_2_as_0_2_wrote_them_and_format_3(self):
        """Two parsers took turns, in Ruby and in C. The C of 0.2 left zeroes between blocks."""
        for name, count in ("words-1.swr", 3), ("words-2.swr", 300), ("words-3.swr", 3):
            self.assertEqual(self.replay(name, 1), ("ab " * count + ".", "accepted", False))
            self.assertEqual(self.replay(name, 2), ("cd " * count + ".", "accepted", False))

    def test_parsers_that_0_2_did_not_tell_apart_come_in_parts(self):
        """They read “aa”, “bb”, “a .” and “b .” in turn, through one local cs."""
        self.assertEqual([self.replay("copies-2.swr", n) for n in (1, 2, 3, 4)],
                         [("aa", "incomplete", True), ("bb", "incomplete", True),
                          ("a .", "accepted", True), ("b .", "accepted", True)])


@support.needs("cc")
class LongRuns(support.TestCase):
    TEXT = bytes(random.Random(1).choices(b"abcdefgh  0\xe9", k=120_000))

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="statewalk-")
        cls.addClassCleanup(folder.cleanup)
        cls.program = Path(folder.name, "long")
        check(support.statewalk("ragel", "--record", PROGRAMS / "long.rl", "-o", "long.c",
                                cwd=folder.name))
        check(support.run("cc", "-O2", "-pthread", *STRICT, "long.c", "-o", "long",
                          cwd=folder.name))

    def record(self, text, threads=0, processes=1, before=""):
        return support.run("sh", "-c", f'{before} exec "$@"', "sh", self.program,
                           self.write("input", text), threads, processes, cwd=self.folder,
                           env={"STATEWALK_RECORD": "run.swr"})

    def replay(self, *options):
        return self.statewalk("trace", PROGRAMS / "long.rl", "--recording", "run.swr", *options,
                              status=None)

    def assert_whole(self, instance, length):
        result = self.replay("--instance", instance, "--summary")
        self.assertIn(f"Accepted: p = {length}, pe = {length},", result.stdout)
        self.assertNotIn("cut short", result.stderr)

    def test_every_key_and_answer_comes_back(self):
        text = self.TEXT[:9000] + b">" + self.TEXT[:9000]
        check(self.record(text))
        *steps, _ = support.json_lines(self.replay("--json").stdout)
        expected, n = [], 0
        for p in *range(9001), *range(9201, len(text)):
            expected.append((p, text[p], {"odd": n % 2 == 1} if text[p] == ord("0") else None))
            n += text[p] in b" 0"
        self.assertEqual([(s["p"], s["key"] % 256, s.get("conditions")) for s in steps], expected)

    def test_a_killed_run_replays_up_to_its_action_and_the_next_run_follows_it(self):
        self.assertEqual(self.record(self.TEXT + b"Kabc").returncode, -signal.SIGKILL)
        check(self.record(self.TEXT))
        result = self.replay("--instance", 1, "--summary")
        self.assertIn("p = 120001,", result.stdout)
        self.assertIn("cut short", result.stderr)
        self.assert_whole(2, 120_000)

    def test_threads_and_processes_share_the_file(self):
        check(self.record(self.TEXT, threads=3, processes=3))
        self.assertIn("has 10 parser instances", self.replay("--summary").stderr)
        for instance in range(1, 11):
            self.assert_whole(instance, 120_000)

    def test_a_child_that_an_action_forks_leaves_its_parent_alone(self):
        check(self.record(self.TEXT[:110_000] + b"F" + self.TEXT[:9000]))
        self.assert_whole(1, 119_001)

    def test_the_program_goes_on_if_the_file_is_emptied(self):
        check(self.record(self.TEXT[:60_000] + b"E" + self.TEXT))
        self.assertIn("Accepted", self.replay("--summary").stdout)

    def test_the_program_goes_on_if_the_disk_fills(self):
        result = self.record(self.TEXT, before="ulimit -f 300;")
        self.assertEqual((result.returncode, result.stderr.count("cannot record")), (0, 1))
        self.assertIn("cut short", self.replay("--summary").stderr)

    def test_a_file_that_takes_over_the_descriptor_is_left_alone(self):
        for start in b"a", self.TEXT:
            result = self.record(start + b"C" + self.TEXT)
            self.assertEqual((result.returncode, result.stderr.count("cannot record")), (0, 1))
            self.assertEqual((self.folder / "own").read_bytes(), b"")


@support.needs("ruby")
class InRuby(Recordings, support.TestCase):
    @classmethod
    def make(cls, path):
        cls.source.write_text(RUBY)
        check(support.statewalk("ragel", "-R", "--record", cls.source))
        return ["ruby", "--disable-gems", f"{path}.rb"]


if __name__ == "__main__":
    unittest.main()
