"""CI counts a test as failed if it skips anything, in each way that a test can."""

import sys
import unittest

import support

GLIB = """#include <glib.h>
static void pass (void) {}
static void skip (void) { g_test_skip ("needs a tool"); }
int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/first", pass);
  g_test_add_func ("/second", argc > 1 ? skip : pass);
  return g_test_run ();
}
"""
UNITTEST = """import sys, unittest
class Cases(unittest.TestCase):
    def test_first(self): pass
    def test_second(self):
        with self.subTest():
            if len(sys.argv) > 1: self.skipTest("needs a tool")
unittest.main(argv=sys.argv[:1])
"""
PROJECT = f"""project('sample', 'c')
glib = executable('glib', 'glib.c', dependencies: dependency('glib-2.0'))
python = find_program('{sys.executable}')
test('glib passes', glib)
test('glib skips', glib, args: 'skip')
test('unittest passes', python, args: files('cases.py'))
test('unittest skips', python, args: [files('cases.py'), 'skip'])
test('program skips', python, args: ['-c', 'exit(77)'])
test('program fails', python, args: ['-c', 'exit(1)'])
"""


class Skips(support.TestCase):
    def test_a_skipped_case_fails_its_test(self):
        for name, text in ("glib.c", GLIB), ("cases.py", UNITTEST), ("meson.build", PROJECT):
            self.write(name, text)
        support.run("sh", "-c", "meson setup out && meson test -C out", cwd=self.folder)
        result = support.run(support.ROOT / "build-aux/count-tests",
                             self.folder / "out/meson-logs/testlog.json")
        self.assertEqual(result.stdout, "2 4\n", result.stderr)
        for name in "glib", "unittest", "program":
            self.assertIn(f"skipped in {name} skips: ", result.stderr)


if __name__ == "__main__":
    unittest.main()
