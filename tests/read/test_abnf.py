"""ABNF, against a matcher that follows the rules directly."""

import itertools
import random
import unittest

import support

LISTS = 'value = "x" / list\nlist = "(" [ value *( "," value ) ] ")"\n'


def make_node(rng, names, depth):
    """The text of a random expression, and its tree."""
    kind = rng.choice("llr" if depth == 0 else "lrsssuuo*")
    if kind == "l":
        text, keys = rng.choice([('"a"', ["aA"]), ('%s"ab"', ["a", "b"]), ("%x61-62", ["ab"]),
                                 ("%d98.65", ["b", "A"]), ('""', []), ('%i"B"', ["b"])])
        return text, ("l", keys)
    if kind == "r":
        name = rng.choice(names)
        return rng.choice([name, name.upper()]), ("r", name)
    (first, a), (second, b) = (make_node(rng, names, depth - 1) for _ in range(2))
    if kind in "su":
        return f"({first} {'/' * (kind == 'u')} {second})", (kind, a, b)
    if kind == "o":
        return f"[{first}]", ("*", a, 0, 1)
    text, low, high = rng.choice([("*", 0, 9), ("1*", 1, 9), ("2", 2, 2),
                                  ("*2", 0, 2), ("0", 0, 0)])
    return f"{text}({first})", ("*", a, low, high)


def join(first, second):
    return {a + b for a in first for b in second if len(a + b) <= 4}


def list_strings(node, known):
    """Those of up to four keys, given what is known of each rule."""
    if node[0] == "l":
        return {"".join(keys) for keys in itertools.product(*node[1])}
    if node[0] == "r":
        return known[node[1]]
    first = list_strings(node[1], known)
    if node[0] != "*":
        second = list_strings(node[2], known)
        return join(first, second) if node[0] == "s" else first | second
    powers = itertools.accumulate([{""}] + [first] * node[3], join)
    return set().union(*list(powers)[node[2]:])


class Abnf(support.TestCase):
    def verdicts(self, text, inputs, *options):
        self.write("g.abnf", text)
        self.write("g.cases", "".join(f"[{i}]\ninput={keys}\nverdict=stuck\n"
                                      for i, keys in enumerate(inputs)))
        lines = self.statewalk("test", "g.abnf", "g.cases", "--json", *options, status=1).stdout
        return [line["verdict"] for line in support.json_lines(lines)[:-1]]

    def accepted(self, text, inputs, *options):
        verdicts = self.verdicts(text, inputs, *options)
        self.assertEqual(len(verdicts), len(inputs))
        return [keys for keys, verdict in zip(inputs, verdicts) if verdict == "accepted"]

    def error(self, text, *options):
        self.write("g.abnf", text)
        return self.statewalk("trace", "g.abnf", "--input=", *options, status=2).stderr

    def test_a_verdict_is_the_grammars_own_or_undecided(self):
        inputs = ["".join(keys) for n in range(5) for keys in itertools.product("abA", repeat=n)]
        decided = 0
        for seed in support.seeds(12):
            rng, names = random.Random(seed), ["p", "q", "r"]
            rules = {name: make_node(rng, names, 2) for name in names}
            known, before = {name: set() for name in names}, None
            while known != before:
                before = known
                known = {name: list_strings(rules[name][1], before) for name in names}
            text = "".join(f"{name} = {rules[name][0]}\n" for name in names)
            for keys, verdict in zip(inputs, self.verdicts(text, inputs, "--entry=p", "--depth=2")):
                if verdict != "undecided":
                    decided += 1
                    self.assertEqual(verdict == "accepted", keys in known["p"], (text, keys))
        self.assertGreater(decided, len(inputs))

    def test_layout_does_not_count(self):
        clean = 'word = "a"\nword =/ 2DIGIT\n  / tail\ntail = %x7A CRLF\n'
        inputs = ["a", "A", "12", "1", r"z\r\n", r"Z\r\n"]
        for text in (clean, "\ufeff" + clean.replace("\n", "\r\n"), clean.replace("\n", "\r"),
                     clean.replace(" ", "\u00a0"),
                     '   word = ; é\n\n "a" =/ 2digit / TAIL\n   tail = %X7a crlf',
                     "tail = <see below>\nDIGIT = <RFC 5234>\n" + clean + 'word =  "a" ; again'):
            self.assertEqual(self.accepted(text, inputs, "--entry=WORD"),
                             ["a", "A", "12", r"z\r\n"])

    def test_core_rules_can_be_replaced_and_extended(self):
        text = 'all = char HEXDIG LWSP\nchar = "!"\nHEXDIG =/ "x"\n'
        self.assertEqual(self.accepted(text, ["!f", "ax", r"!X \r\n\t", r"!1\r\n"]),
                         ["!f", r"!X \r\n\t"])

    def test_the_input_is_text_only_if_the_rule_reaches_a_wide_value(self):
        text = "byte = %xE9\nwide = %xE9 / %x20AC\n"
        self.assertEqual(self.accepted(text, [r"\xe9", "é"], "--entry=byte"), [r"\xe9"])
        self.assertEqual(self.accepted(text, ["é", "€", "e"], "--entry=wide"), ["é", "€"])

    def test_only_what_the_entry_reaches_is_an_error(self):
        text = 'a = "a" 0<none>\nb = <words>\nc = digits\ndigit-s = "1"\nd = "d"\nd = "e"\n' + LISTS
        self.assertEqual(self.accepted(text, ["a"], "--entry=a"), ["a"])
        for entry, message in [("b", "2:5: error: “b” has prose"),
                               ("c", "3:5: error: no rule defines “digits”; did you mean “digit-s"),
                               ("d", "6:1: error: “d” is defined otherwise on line 5"),
                               ("value", "(value → list → value)"), ("lisst", "mean “list”")]:
            self.assertIn(message, self.error(text, "--entry", entry))

    def test_an_input_that_nests_too_deep_is_undecided(self):
        self.assertEqual(self.verdicts(LISTS, ["((x))", "((()))", "(((x)))", "((x)", "((,"],
                                       "--depth=2"),
                         ["accepted", "accepted", "undecided", "incomplete", "rejected"])
        self.assertIn("raise --depth", self.statewalk("trace", "g.abnf", "--depth=1",
                                                      "--input=((x))", status=3).stdout)
        self.assertEqual(self.statewalk("check", "g.abnf", "--depth=2").stdout, "")

    def test_a_rule_is_refused_before_its_other_parts_are_built(self):
        errors = self.error('all = huge a b c\nhuge = 2000(2000"x")\na = "(" a ")" / a "!"\n'
                            'b = "[" [b] "]"\nc = one two\n')
        self.assertEqual([line.split(" error: ")[1][:21] for line in errors.splitlines()
                          if " error: " in line],
                         ["“a” reaches itself (a", "no rule defines “one”",
                          "no rule defines “two”"])

    def test_no_parser_is_generated_for_a_rule_that_is_cut_off(self):
        self.write("g.abnf", LISTS + "flat = 1*DIGIT\n")
        self.assertIn("nests too deep", self.statewalk("generate", "g.abnf", "--depth=2", "-o",
                                                       "g.c", status=2).stderr)
        self.statewalk("generate", "g.abnf", "--depth=2", "--entry=flat", "-o", "g.c")

    def test_an_option_for_other_notations_is_not_ignored_in_silence(self):
        self.write("g.abnf", 'a = %s"a"\n')
        errors = self.statewalk("trace", "g.abnf", "--search", "-i", "--input=A", status=1).stderr
        self.assertIn("--search has no effect", errors)
        self.assertIn("-i has no effect", errors)

    def test_advice_on_silencing_uses_the_notations_own_comment(self):
        for name, text, comment in [("g.abnf", 'a = "a" ; statewalk: ignore it', "“; statewalk"),
                                    ("g.regex", "a(?#statewalk: ignore it)", "“(?#statewalk")]:
            self.write(name, text)
            self.assertIn(comment, self.statewalk("check", name, status=1).stdout)

    def test_the_entry_is_the_first_rule_unless_another_reaches_far_more(self):
        for text, entry in [('a = b\nb = "b"\nc = a\n', "a"), ('a = "a"\nb = a\nc = b\n', "c")]:
            self.write("g.abnf", text)
            heading = self.statewalk("trace", "g.abnf", "--input=", status=1).stderr
            self.assertIn(f"ABNF rule {entry},", heading)

    def test_each_mistake_gets_one_error_with_its_place(self):
        mistakes = {'"a" | "b"': "9: error: ABNF writes alternatives", "1#b": "6: error: HTTP",
                    '("a"': "5: error: this bracket is not", '"a")': "8: error: this bracket",
                    '"a" /': "9: error: the rule ends", '"a': "5: error: this is not closed",
                    "%x4G": "5: error: a number", "%x42-41": "5: error: this range",
                    '3*2"a"': "5: error: this repeat", '"é"': "5: error: a string"}
        errors = self.error("".join(f"r = {text}\n" for text in mistakes))
        for line, message in enumerate(mistakes.values(), 1):
            self.assertIn(f"g.abnf:{line}:{message}", errors)
        self.assertEqual(errors.count("error:"), len(mistakes))
        self.assertIn("UTF-16", self.error('a = "a"'.encode("utf-16")))
        self.assertIn("nesting", self.error("".join(f"a{i} = a{i + 1}\n" for i in range(2000))))


if __name__ == "__main__":
    unittest.main()
