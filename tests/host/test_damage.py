"""Host code that is cut short or shuffled neither crashes nor hangs its readers."""

import unittest

import damage
from languages import LANGUAGES

SEEDS = range(60)


class Damage(unittest.TestCase):
    def test_every_language(self):
        for name in LANGUAGES:
            outcomes = dict(damage.try_all(name, SEEDS))
            with self.subTest(name):
                failures = {s: o for s, o in outcomes.items() if o not in ("read", "refused")}
                self.assertEqual(failures, {})
                self.assertGreater(list(outcomes.values()).count("read"), len(SEEDS) / 2)


if __name__ == "__main__":
    unittest.main()
