"""`trace --tree`, and rejections in the grammar's words."""

import unittest

import support
from support import EXAMPLES

HTTP = EXAMPLES / "http.rl"
SCANNER = """word = alpha+; float = digit+ '.' digit+;
main := |* 'if';
  word;
  float; digit; '.'; ' '; *|;"""


class TreeCase(support.TestCase):
    def parse(self, file, *options, **more):
        """The nodes and the result."""
        output = self.statewalk("trace", file, "--tree", "--json", *options, status=None, **more)
        self.assertIn(output.returncode, (0, 1, 3), output.stderr)
        *nodes, result = support.json_lines(output.stdout)
        return nodes, result

    def outline(self, file, text, *options):
        """Each node as "rule start end", indented, with its flags."""
        return [" " * node["depth"]
                + f"{node['rule'] or '%' + node.get('capture', '')} {node['start']} {node['end']}"
                + "".join(f" {flag}" for flag in ("token", "open", "ambiguous") if node.get(flag))
                for node in self.parse(file, "--input", text, *options)[0]]

    def words(self, file, text, *options):
        return self.statewalk("trace", file, "--input", text, "--summary", *options,
                              status=1).stdout


class Rules(TreeCase):
    def test_a_node_has_its_text_its_depth_and_where_its_rule_is_defined(self):
        nodes, result = self.parse(HTTP, "--input", r"GET / HTTP/1.1\r\n\r\n")
        self.assertIn({"rule": "request_line", "start": 0, "end": 16, "depth": 2,
                       "file": str(HTTP), "line": 21}, nodes)
        self.assertEqual(result["verdict"], "accepted")

    def test_later_input_rules_out_a_reading(self):
        file = self.grammar("key = alpha+; word = alpha+; pair = key '='; main := pair | word '.';")
        self.assertEqual(self.outline(file, "ab="), ["main 0 3", " pair 0 3", "  key 0 2"])
        self.assertEqual(self.outline(file, "ab."), ["main 0 3", " word 0 2"])
        self.assertEqual(self.outline(file, "ab"), [
            "main 0 2 open", " pair 0 2 open ambiguous", "  key 0 2 open ambiguous",
            " word 0 2 open ambiguous"])

    def test_rival_uses_of_one_rule_are_told_apart(self):
        file = EXAMPLES / "faulty_cut.rl"
        nodes, _ = self.parse(file, "--input", "2x")
        self.assertEqual([(node["rule"], node.get("use")) for node in nodes],
                         [("main", None), ("cut", None), ("count", "12:9"), ("count", "12:26")])
        self.assertIn("count  “2”  ambiguous, used at 12:26",
                      self.statewalk("trace", file, "--input", "2x", "--tree").stdout)
        self.assertEqual(self.outline(file, '2"ax'),
                         ["main 0 4", " cut 0 4", "  count 0 1", "  register 1 3"])

    def test_a_rule_of_one_key_is_counted_in_text_and_spelled_out_in_json(self):
        file = self.grammar("hex = xdigit; main := hex+;")
        self.assertEqual(self.outline(file, "1f0"),
                         ["main 0 3", " hex 0 1", " hex 1 2", " hex 2 3"])
        self.assertIn("hex × 3  “1f0”",
                      self.statewalk("trace", file, "--input", "1f0", "--tree").stdout)

    def test_what_is_subtracted_wins_no_priority(self):
        file = self.grammar("end = ';'; text = (any - end - ')')*; main := text <: end;")
        self.assertEqual(self.outline(file, "ab;"), ["main 0 3", " text 0 2", " end 2 3"])

    def test_a_condition_chooses_the_rule(self):
        file = self.grammar("action big { n > 3 } small = 'a' when !big; large = 'a' when big;"
                            "main := small | large;")
        self.assertEqual(self.outline(file, "a", "--assume", "big=yes")[1:], [" large 0 1"])
        self.assertEqual(self.outline(file, "a", "--assume", "big=no")[1:], [" small 0 1"])

    def test_an_undecided_run_has_a_tree_as_far_as_it_got(self):
        file = self.grammar("action ok { f () } head = 'ab'; main := head ('c' when ok);")
        self.assertEqual(self.outline(file, "abc"), ["main 0 2 open", " head 0 2"])

    def test_a_capture_lies_in_the_rule_whose_text_it_is(self):
        file = self.grammar("action mark { mark = p; } action save { keep (mark, p); }"
                            "name = alpha+ >mark %save %save; main := name ';';")
        self.assertEqual(self.outline(file, "ab;"), ["main 0 3", " name 0 2", "  %save 0 2"])

    def test_a_rule_that_may_begin_anywhere_gives_a_tree_that_grows_with_the_input(self):
        file = self.grammar("word = alpha+; main := word+;")
        sizes = [len(self.parse(file, "--input", "a" * length)[0]) for length in (500, 1000)]
        self.assertLess(sizes[1], 2.1 * sizes[0])
        self.assertTrue(self.parse(file, "--input", "a" * 500)[1]["partial_tree"])
        self.assertNotIn("partial_tree", self.parse(file, "--input", "aaaa")[1])


class Control(TreeCase):
    def test_a_token_has_its_mode_and_the_line_of_its_pattern(self):
        nodes, _ = self.parse(self.grammar(SCANNER), "--input", "if ifs")
        self.assertEqual([(node["rule"], node["mode"], node["line"])
                          for node in nodes if node.get("token")],
                         [("'if'", "main", 3), ("' '", "main", 5), ("word", "main", 4)])

    def test_what_a_scanner_only_looked_at_is_in_no_token(self):
        self.assertEqual(self.outline(self.grammar(SCANNER), "12.x"), [
            "main 0 4", " digit 0 1 token", " digit 1 2 token", " '.' 2 3 token",
            " word 3 4 token"])

    def test_a_called_instance_lies_in_its_caller(self):
        file = self.grammar("item = 'x'; list = '(' @{ fcall rest; };"
                            "rest := (item | list)* ')' @{ fret; }; main := list '.';")
        self.assertEqual(self.outline(file, "(x())."), [
            "main 0 6", " list 0 5", "  rest 1 5", "   item 1 2", "   list 2 4", "    rest 3 4"])

    def test_an_error_action_leaves_its_rules_open_and_the_held_key_is_read_again(self):
        file = self.grammar("pair = 'ab' $!{ fhold; fgoto skip; }; junk = [^;]+;"
                            "skip := junk ';' @{ fgoto main; }; main := pair*;")
        self.assertEqual(self.outline(file, "axy;ab"), [
            "main 0 1 open", " pair 0 1 open", "skip 1 4", " junk 1 3", "main 4 6", " pair 4 6"])


class Inputs(TreeCase):
    HEAD = b"GET /a HTTP/1.1\r\n"
    HEADER = b"Accept-Language: en, de\r\n"

    def test_a_long_input_has_the_nodes_of_a_short_one_again_and_again(self):
        def headers(count):
            self.write("input", self.HEAD + self.HEADER * count + b"\r\n")
            nodes, _ = self.parse(HTTP, "--input-file", "input")
            return [(node["rule"], node["depth"], node["start"] - len(self.HEAD),
                     node["end"] - len(self.HEAD)) for node in nodes
                    if node["start"] >= len(self.HEAD)][:-1]

        size, first = len(self.HEADER), headers(1)
        self.assertEqual(headers(4000), [(rule, depth, start + i * size, end + i * size)
                                         for i in range(4000) for rule, depth, start, end in first])

    def test_a_pipe_gives_what_a_file_does(self):
        text = self.HEAD + self.HEADER * 3000 + b"Bad name: x"
        self.write("input", text)
        for view in "--tree", "--summary":
            outputs = [self.statewalk("trace", HTTP, view, "--input-file", name, status=1,
                                      stdin=text).stdout for name in ("input", "-")]
            self.assertEqual(outputs[0], outputs[1])
            self.assertIn("Line 3002, column 4", outputs[0])

    def test_a_grammar_with_crlf_and_a_bom_gives_the_same_tree(self):
        self.write("dos.rl", b"\xef\xbb\xbf" + HTTP.read_bytes().replace(b"\n", b"\r\n"))
        trees = [self.statewalk("trace", file, "--tree", "--input", r"GET / HTTP/1.1\r\nA b",
                                status=1).stdout for file in (HTTP, "dos.rl")]
        self.assertEqual(trees[0], trees[1])

    def test_control_characters_stay_text(self):
        file = self.grammar("all = any*; main := all;")
        self.assertIn(r"“\e[2J”",
                      self.statewalk("trace", file, "--tree", "--input", r"\e[2J").stdout)

    def test_a_tree_past_its_limit_is_refused(self):
        self.write("input", self.HEAD + self.HEADER * 100)
        refusal = self.statewalk("trace", HTTP, "--tree", "--input-file", "input",
                                 env={"STATEWALK_LIMITS": "tree-size=1000"}, status=2)
        self.assertIn("tree-size", refusal.stderr)

    def test_a_table_has_no_tree(self):
        file = self.write("door.csv", "src,event,dst\nshut,push,open\n")
        self.assertIn("has states but no rules",
                      self.statewalk("trace", file, "--tree", "--input", "push", status=2).stderr)


class Rejections(TreeCase):
    BAD = r"GET / HTTP/1.1\r\nHost: x\r\nBad name: y"

    def test_a_rejection_names_the_rules_the_line_and_then_the_state(self):
        lines = self.words(HTTP, self.BAD).splitlines()
        self.assertEqual(lines[1:3], [
            "In request › header › field_name: expected token or ':', found SP (state 17).",
            "Line 3, column 4 of the input:"])
        self.assertEqual(lines[4].index("^"), lines[3].index(" name: y"))

    def test_json_has_the_same_with_a_tree_and_without(self):
        _, result = self.parse(HTTP, "--input", self.BAD)
        self.assertEqual(result["within"], [["main", "request", "header", "field_name"]])
        self.assertEqual(result["expected_names"], ["token", "':'"])
        self.assertEqual((result["input_line"], result["input_column"]), (3, 4))
        summary = self.statewalk("trace", HTTP, "--input", self.BAD, "--summary", "--json",
                                 status=1)
        self.assertEqual(support.json_lines(summary.stdout), [result])

    def test_each_reading_has_its_rules(self):
        file = self.grammar("path = '/' alpha* '?'; glob = '/' alpha* '*'; uri = path | glob;"
                            "main := uri;")
        _, result = self.parse(file, "--input", "/a!")
        self.assertEqual(result["within"], [["main", "uri", "path"], ["main", "uri", "glob"]])
        self.assertIn("In uri: expected alpha, '?' or '*', found '!'", self.words(file, "/a!"))
        self.assertIn("may be in path or glob", self.words(file, "/a!"))

    def test_an_early_end_and_a_late_one(self):
        file = self.grammar("number = digit+; pair = number ',' number; main := pair;")
        self.assertIn("In pair: expected number, found the end of the input",
                      self.words(file, "1,"))
        self.assertIn("expected digit or the end of the input, found 'x'", self.words(file, "1,2x"))

    def test_a_literal_is_named_where_its_next_key_is_part_of_a_character(self):
        file = self.grammar("alphtype unsigned char; main := 'café';")
        self.assertIn("expected 'café', found 'e'", self.words(file, "cafe", "--host", "c"))
        self.assertIn("expected 'f', found 'x'", self.words(file, "cax", "--host", "c"))

    def test_the_callers_are_among_the_rules(self):
        file = self.grammar("open = '(' @{ fcall inner; }; inner := digit ')' @{ fret; };"
                            "main := open ';';")
        self.assertIn("In open › inner: expected digit, found 'x'", self.words(file, "(x"))

    def test_a_failing_case_has_the_same_words(self):
        self.write("http.rl", HTTP.read_bytes())
        self.write("inputs/bad", b"GET / HTTP/1.1\r\nBad name")
        self.assertIn("In request › header › field_name: expected token or ':', found SP",
                      self.statewalk("test", "http.rl", "inputs", status=1).stdout)


if __name__ == "__main__":
    unittest.main()
