"""Random grammars give the machines that Ragel gives. oracle.py runs more of them."""

import collections
import unittest

import oracle
import support


@support.needs("ragel")
class RandomGrammars(support.TestCase):
    def compare(self, seeds, *flags):
        judge = oracle.Oracle(self.folder, flags)
        counts = collections.Counter()
        for grammar, verdict in judge.compare(seeds):
            if verdict == "differs":
                self.fail(f"seed {grammar.seed}:\n" + "".join(judge.explain(grammar)))
            counts[verdict] += 1
        self.assertGreater(counts["same"], 0.9 * len(seeds), counts)

    def test_default_flags(self):
        self.compare(range(400))

    def test_grammars_that_depend_on_ragels_bookkeeping(self):
        self.compare([1000073, 1000349, 1000392, 1001138, 1005554, 1010784, 1012732, 1020763,
                      1021736, 1024419, 1025241, 1033152, 1054235, 1057706, 1064829, 1074800,
                      5004262, 5048300, 5050941, 5064110, 5067029, 7001293, 7032792,
                      7089171])

    def test_duplicates_kept(self):
        self.compare(range(400, 450), "-d")

    def test_no_minimisation(self):
        self.compare(range(450, 500), "-n")

    def test_minimisation_at_the_end(self):
        self.compare(range(500, 550), "-m")

    def test_minimisation_after_every_operator(self):
        self.compare(range(550, 600), "-e")

    def test_one_instance_alone(self):
        self.compare(range(600, 630), "-Mmain")


if __name__ == "__main__":
    unittest.main()
