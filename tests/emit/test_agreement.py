"""On random grammars, every kind of generated code and the stepper do what Ragel's code does."""

import unittest

import agreement
import grammars
import support


@support.needs("ragel", "cc", "ruby")
class Agreement(support.TestCase):
    def test_random_grammars_at_every_split_of_the_input(self):
        chosen = [grammars.generate(seed, agreement.FEATURES, size=10) for seed in range(10)]
        batch = agreement.Batch(self.folder, chosen)
        expected = batch.run_ragel_c("-T0")
        batch.compare_c("-T0", expected)
        batch.compare_c_replays("-T0", expected, 1)
        batch.compare_stepper(expected, 2)
        batch.compare_standalone(expected)
        batch.compare_ruby("-T0")
        batch.compare_c("-G2", batch.run_ragel_c("-G2"))
        self.assertFalse(batch.faults, "\n".join(batch.faults))
        for title in "C -T0", "C -G2", "Ruby -T0", "standalone":
            self.assertGreater(batch.counts[title], 200, title)


if __name__ == "__main__":
    unittest.main()
