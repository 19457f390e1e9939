"""The tree and the lit uses on random grammars: against all readings, and for any construct."""

import random
import unittest

import brute_force
import grammars
import support

DUMPER = support.BUILD / "tests" / "parse" / "dump-parses"


class RandomCase(support.TestCase):
    def parses(self, text, inputs, *assumptions):
        """Pairs of an input and its parse; none if the grammar does not compile."""
        output = support.run(DUMPER, self.write("test.rl", text), *assumptions,
                             stdin="".join(keys.hex() + "\n" for keys in inputs))
        self.assertIn(output.returncode, (0, 2), text + output.stderr)
        return zip(inputs, support.json_lines(output.stdout))

    def check_nesting(self, nodes):
        for number, node in enumerate(nodes):
            self.assertLessEqual(node["start"], node["end"])
            if node["parent"] >= 0:
                parent = nodes[node["parent"]]
                self.assertTrue(node["parent"] < number < node["after"] <= parent["after"])
                self.assertTrue(parent["start"] <= node["start"] and node["end"] <= parent["end"])


def spell_out(nodes):
    """Each match as (use, start, end), with its node."""
    for node in nodes:
        if node["repeated"]:
            yield from (((node["use"], at, at + 1), node)
                        for at in range(node["start"], node["end"]))
        else:
            yield (node["use"], node["start"], node["end"]), node


def make_inputs(main, seed):
    """Mostly inputs that the grammar can go on with."""
    chance = random.Random(seed)
    for _ in range(8):
        keys = ""
        for _ in range(chance.randint(0, 6)):
            good = [key for key in brute_force.KEYS
                    if brute_force.matches_something(brute_force.derive(main, keys + key))]
            keys += chance.choice(good if good and chance.random() < 0.95 else brute_force.KEYS)
        yield keys.encode()


class AllReadings(RandomCase):
    def check_lit(self, main, keys, parse):
        for length, lit in enumerate(parse["positions"]):
            if lit["failed"]:
                continue
            readings = brute_force.prefix_readings(main, keys[:length])
            rounds = {}
            for use, number in set().union(*(one.rounds for one in readings)):
                rounds.setdefault(use, []).append(number)
            self.assertEqual(set(lit["current"]), {one.leaves[-1] for one in readings})
            self.assertEqual(set(lit["taken"]), {use for one in readings for use in one.leaves})
            self.assertEqual({use: low for use, low, _ in lit["rounds"]},
                             {use: min(numbers) for use, numbers in rounds.items()})
            self.assertEqual(set(lit["next"]), {
                one.leaves[-1] for key in brute_force.KEYS
                for one in brute_force.prefix_readings(main, keys[:length] + key)})

    def check_tree(self, main, keys, parse):
        found = list(spell_out(parse["nodes"]))
        is_accepted = bool(brute_force.complete_readings(main, keys))
        self.assertEqual(parse["verdict"] == "accepted", is_accepted)
        if is_accepted:
            readings = brute_force.complete_readings(main, keys)
        else:
            length = len(parse["positions"]) - 1 - parse["positions"][-1]["failed"]
            readings = brute_force.prefix_readings(main, keys[:length])
        if not readings:
            return 0
        everywhere = frozenset.intersection(*(one.nodes for one in readings))
        self.assertEqual({match for match, _ in found},
                         set().union(*(one.nodes for one in readings)))
        self.assertEqual({match for match, node in found if not node["ambiguous"]}, everywhere)
        if not brute_force.has_product(main):
            self.assertEqual({match for match, node in found if node["open"] and match[0] > 0},
                             {match for one in readings for match in one.open if match[0] > 0})
        return len(readings)

    def test_lit_uses_and_trees_agree_with_every_reading(self):
        counts = []
        for seed in support.seeds(60):
            main = brute_force.generate(seed)
            if not brute_force.is_built_as_written(main):
                continue
            text = brute_force.text(main)
            for keys, parse in self.parses(text, sorted(set(make_inputs(main, seed)))):
                with self.subTest(seed=seed, grammar=text, input=keys):
                    self.check_nesting(parse["nodes"])
                    try:
                        self.check_lit(main, keys.decode(), parse)
                        counts.append(self.check_tree(main, keys.decode(), parse))
                    except brute_force.TooMany:
                        pass
        self.assertGreater(counts.count(1), len(counts) // 10)
        self.assertGreater(sum(count > 1 for count in counts), len(counts) // 10)


def generate_guarded(chance, leaves, use, depth):
    """An expression with guards and priorities, the number of the use after it, and whether it
    matches the empty text. No such expression is repeated, since Ragel warns against that.

    Each literal runs an action of its own on every key, and leaves gets the number of its use.
    """
    if depth == 0 or chance.random() < 0.1:
        leaves.append(use + 1)
        literal = chance.choice(["'a'", "'b'", "[ab]", "[bc]", "any", "'ab'", "'bc'"])
        return f"({literal} $a{len(leaves) - 1})", use + 2, False
    left, after, is_nullable = generate_guarded(chance, leaves, use + 1, depth - 1)
    if chance.random() < 0.15:
        taken = chance.choice(["- 'a'", "- 'b'", "-- 'c'", "-- 'ab'", "- [ab]"])
        return f"({left} {taken})", after + 1, is_nullable
    if chance.random() < 0.35:
        sign = chance.choice(["?", " $(p,1)", " >(p,2)"] + ["*", "+", "**"] * (not is_nullable))
        return f"({left}{sign})", after, is_nullable or sign in ("?", "*", "**")
    right, after, is_right_nullable = generate_guarded(chance, leaves, after, depth - 1)
    operator = chance.choice([".", ".", "|", "|", ":>", ":>>", "<:"])
    combine = any if operator == "|" else all
    return f"({left} {operator} {right})", after, combine([is_nullable, is_right_nullable])


class Priorities(RandomCase):
    def agrees(self, body, lit, acting):
        """A reading that a subtraction dooms still runs its actions, while another is alive."""
        return bool(lit) and lit <= acting if " -" in body else lit == acting

    def test_the_lit_literals_are_those_whose_actions_the_machine_runs(self):
        """Readings that meet in one place count as one, though Ragel may yet rank them apart. So
        a few grammars in a thousand differ."""
        n_steps = 0
        differing = set()
        for seed in support.seeds(200):
            chance = random.Random(seed)
            leaves = []
            body, *_ = generate_guarded(chance, leaves, 1, 4)
            actions = "".join(f"action a{number} {{}}\n" for number in range(len(leaves)))
            text = "%%{ machine m;\n" + actions + f"main := {body};\n}}%%\n"
            inputs = [bytes(chance.choices(b"aabbc", k=7)) for _ in range(20)]
            for _, parse in self.parses(text, inputs):
                for ran, lit in zip(parse["actions"], parse["positions"][1:]):
                    n_steps += not lit["failed"]
                    if not lit["failed"] and not self.agrees(body, set(lit["current"]),
                                                             {leaves[one] for one in ran}):
                        differing.add(body)
        self.assertGreater(n_steps, 20 * len(support.seeds(200)))
        self.assertLessEqual(len(differing), len(support.seeds(200)) // 200, differing)


class AnyConstruct(RandomCase):
    def test_runs_stay_inside_their_grammar(self):
        """With priorities, conditions, scanners and jumps, some reading follows every run."""
        n_runs = 0
        lost = []
        for seed in support.seeds(60):
            grammar = grammars.generate(seed, grammars.ALL - {"quirks"})
            inputs = grammar.inputs(12)
            assumptions = [f"{name}={'yes' if (seed >> bit) & 1 else 'no'}"
                           for bit, name in enumerate(grammars.CONDITIONS)]
            for keys, parse in self.parses(grammar.text(), inputs, *assumptions):
                n_runs += 1
                with self.subTest(seed=seed, input=keys):
                    self.check_nesting(parse["nodes"])
                if any(node["kind"] == "unknown" for node in parse["nodes"]):
                    lost.append((seed, keys))
        self.assertGreater(n_runs, 6 * len(support.seeds(60)))
        self.assertLessEqual(len(lost), n_runs // 500, lost)


if __name__ == "__main__":
    unittest.main()
