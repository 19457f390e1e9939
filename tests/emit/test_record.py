"""Code generated with --record writes a run that replays with no choice left."""

import os
import shutil
import tempfile
import unittest
from pathlib import Path

import support
from agreement import check

GRAMMAR = Path(__file__).resolve().parent / "programs" / "record.rl"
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

    def test_another_machine_is_refused(self):
        check(self.record("1b"))
        other = self.grammar("main := 'b';")
        self.statewalk("trace", other, "--host", "c", "--recording", "run.swr", status=2)


@support.needs("cc")
class InC(Recordings, support.TestCase):
    @classmethod
    def make(cls, path):
        shutil.copy(GRAMMAR, cls.source)
        check(support.statewalk("ragel", "-G2", "--record", cls.source))
        check(support.run("cc", "-std=c99", "-Wall", "-Wextra", "-Werror", f"{path}.c", "-o", path))
        return [path]


@support.needs("ruby")
class InRuby(Recordings, support.TestCase):
    @classmethod
    def make(cls, path):
        cls.source.write_text(RUBY)
        check(support.statewalk("ragel", "-R", "--record", cls.source))
        return ["ruby", "--disable-gems", f"{path}.rb"]


if __name__ == "__main__":
    unittest.main()
