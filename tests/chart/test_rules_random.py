"""Nothing overlaps or is clipped in the railroad diagrams of random grammars."""

import tempfile
import unittest
from pathlib import Path

import grammars
import support


class RandomGrammars(unittest.TestCase):
    def test_diagrams_are_sound(self):
        with tempfile.TemporaryDirectory() as folder:
            files = {seed: Path(folder, f"{seed}.rl") for seed in support.seeds(50)}
            for seed, file in files.items():
                file.write_text(grammars.generate(seed, size=6 + seed % 10).text())
            result = support.run(support.BUILD / "tests/chart/test-rules", *files.values(),
                                 timeout=280)
        self.assertEqual(result.returncode, 0, result.stdout[-500:] + result.stderr)
        self.assertGreater(result.stdout.count("first picture"), len(files) // 2)


if __name__ == "__main__":
    unittest.main()
