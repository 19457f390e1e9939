"""Small programs whose actions move p in a hidden way. The table has how each really ends."""

import csv
import unittest
from pathlib import Path

import support

FOLDER = Path(__file__).parent / "faults"


class Faults(support.TestCase):
    def trace(self, file, *arguments):
        output = self.statewalk("trace", "--json", FOLDER / file, *arguments, status=None)
        return support.json_lines(output.stdout)

    def test_each_ends_as_its_program_does(self):
        rows = list(csv.DictReader((FOLDER / "expected.tsv").read_text().splitlines(),
                                   delimiter="\t"))
        n_decided = 0
        for row in rows:
            result = self.trace(row["file"], "--host", row["host"], "--input", "abc")[-1]
            if result["verdict"] != "undecided":
                n_decided += 1
                with self.subTest(row["file"]):
                    self.assertEqual((result["p"], result["cs"]), (int(row["p"]), int(row["cs"])))
        self.assertGreaterEqual(n_decided, len(rows) * 4 / 5)


if __name__ == "__main__":
    unittest.main()
