"""The ids of findings, the baseline that lists them, and --ignore."""

import hashlib
import json
import unittest

import support

COMMENT = "comment = '/*' any* '*/';"
QUOTE = "quote = '<<' any* '>>';"
MAIN = "main := 'c' comment | 'q' quote;"
BASELINE = ("--baseline", "known.json")
UPDATE = (*BASELINE, "--update-baseline")


class Case(support.TestCase):
    def findings(self, *arguments, status=None, **options):
        result = self.statewalk("check", "--json", *arguments, status=status, **options)
        return support.json_lines(result.stdout)

    def ids(self, *arguments, **options):
        return sorted(one["id"] for one in self.findings(*arguments, **options))

    def entries(self):
        return json.loads((self.folder / "known.json").read_text())["findings"]


class Ids(Case):
    def test_they_outlast_edits_elsewhere(self):
        ids = self.ids(self.grammar(f"{COMMENT}\n{QUOTE}\n{MAIN}"))
        self.assertEqual(len(set(ids)), 2)
        for text in (f"\n# moved\n{QUOTE}\n\n{COMMENT}\n{MAIN}",
                     f"x = 'x';\n{COMMENT} {QUOTE}\nmain := x quote | 'c' comment;",
                     f"comment =\n  '/*'  # opens\n  any *\n  '*/';\n{QUOTE}\n{MAIN}"):
            self.assertEqual(self.ids(self.grammar(text)), ids, text)
        path = self.folder / "test.rl"
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
        self.assertEqual(self.ids(path, cwd="/"), ids)
        self.assertLessEqual(set(ids), set(self.ids(path, "--all")))

    def test_their_recipe_is_that_of_baselines_of_version_1(self):
        finding, = self.findings(self.grammar("spare = 'x' 'y';\nmain := 'a';"))
        self.assertEqual(finding["id"], hashlib.sha256(b"dead-part test:spare 0").hexdigest()[:16])

    def test_equal_faults_in_one_rule_differ(self):
        ids = self.ids(self.grammar("main := 'a' (digit - 'x') 'b' (digit - 'x');"))
        self.assertEqual(len(set(ids)), 2)

    def test_those_of_a_fragment_do_not_depend_on_the_includer(self):
        self.write("common.rl", f"%%{{ machine common; {COMMENT} }}%%")
        for name in "ab":
            self.write(f"{name}.rl",
                       f'%%{{ machine {name}; include common "common.rl"; main := comment; }}%%')
        first, second = self.findings("a.rl"), self.findings("b.rl")
        self.assertEqual([one["grammar"] for one in first + second], ["a.rl", "b.rl"])
        self.assertEqual(first[0]["id"], second[0]["id"])

    def test_those_of_a_table_outlast_a_spreadsheet(self):
        rows = [["src", "dst", "condition"], ["a", "b", "[a-z]"], ["a", "b", "x"], ["c", "a", "y"]]
        plain = self.write("a.csv", "".join(",".join(row) + "\n" for row in rows))
        saved = self.write("b.csv", "".join('"' + '";"'.join(row) + '"\r\n' for row in rows))
        self.assertEqual(self.ids(saved, status=1), self.ids(plain, status=1))

    def test_a_place_ends_after_its_last_byte(self):
        finding, = self.findings(self.grammar("  spare = 'x' 'y';\nmain := 'a';"))
        self.assertEqual([finding[name] for name in ("line", "column", "end_line", "end_column")],
                         [2, 3, 2, 8])


class Baseline(Case):
    def test_only_new_findings_fail(self):
        self.statewalk("check", self.grammar(f"{COMMENT}\nmain := comment;"), *UPDATE)
        self.assertEqual(self.statewalk("check", ".", *BASELINE).stdout, "")
        self.grammar(f"{QUOTE}\n{COMMENT}\n{MAIN}")
        self.assertEqual([one["line"] for one in self.findings(".", *BASELINE, status=1)], [2])

    def test_it_is_the_same_from_any_folder_and_in_any_language(self):
        self.grammar(f"{QUOTE}\n{COMMENT}\n{MAIN}", "src/ü 100%.rl")
        self.statewalk("check", ".", *UPDATE)
        first = (self.folder / "known.json").read_text()
        self.assertEqual([(one["file"], one["at"].split(": ")[1]) for one in self.entries()],
                         [("src/ü 100%25.rl", "comment"), ("src/ü 100%25.rl", "quote")])
        self.assertEqual(len(first.splitlines()), 5 + 2)
        elsewhere = {"cwd": self.folder / "src", "env": support.german()}
        self.statewalk("check", ".", "--baseline", "../known.json", **elsewhere)
        self.statewalk("check", ".", "--baseline", "../known.json", UPDATE[-1], **elsewhere)
        self.assertEqual((self.folder / "known.json").read_text(), first)

    def test_findings_that_share_a_warning_are_known_one_by_one(self):
        def spares(names):
            return self.grammar("".join(f"{n} = '{n}' 'x';\n" for n in names) + "main := 'm';")

        self.statewalk("check", spares("abcde"), *UPDATE)
        self.statewalk("check", spares("bcde"), *BASELINE)
        new, = self.findings(spares("abcdef"), *BASELINE, status=1)
        self.assertEqual(new["line"], 7)

    def test_fix_leaves_known_findings_alone(self):
        self.statewalk("check", self.grammar("old = 'o' 'o';\nmain := 'm';"), *UPDATE)
        before = (self.folder / "test.rl").read_text()
        self.grammar("old = 'o' 'o';\nnew = 'n' 'n';\nmain := 'm';")
        self.statewalk("check", ".", *BASELINE, "--fix")
        self.assertEqual((self.folder / "test.rl").read_text(), before)

    def test_a_renamed_file_is_known_but_a_copy_is_not(self):
        self.statewalk("check", self.grammar(f"{COMMENT}\nmain := comment;"), *UPDATE)
        self.grammar(f"{COMMENT}\nmain := comment;", "copy.rl")
        self.statewalk("check", ".", *BASELINE, status=1)
        (self.folder / "test.rl").unlink()
        self.statewalk("check", ".", *BASELINE)

    def test_an_update_keeps_what_it_did_not_check(self):
        for name in "a.rl", "b.rl", "c.rl":
            self.grammar(f"{COMMENT}\nmain := comment;", name)
        self.statewalk("check", ".", *UPDATE)
        self.statewalk("check", ".", *UPDATE, "--ignore", "swallowed-terminator")
        self.assertEqual(len(self.entries()), 3)
        (self.folder / "c.rl").unlink()
        result = self.statewalk("check", self.grammar("main := 'a';", "a.rl"), *UPDATE)
        self.assertIn("1 finding (0 added, 2 removed)", result.stderr)
        self.assertEqual([one["file"] for one in self.entries()], ["b.rl"])

    def test_it_is_not_written_if_a_file_is_broken(self):
        self.statewalk("check", self.grammar(f"{COMMENT}\nmain := comment;"), *UPDATE)
        self.statewalk("check", self.grammar("main := ;"), *UPDATE, status=2)
        self.assertEqual(len(self.entries()), 1)

    def test_one_saved_by_windows_is_read(self):
        self.statewalk("check", self.grammar(f"{COMMENT}\nmain := comment;"), *UPDATE)
        path = self.folder / "known.json"
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
        self.statewalk("check", ".", *BASELINE)

    def test_a_bad_one_is_explained_and_left_alone(self):
        self.grammar("main := 'a';")
        self.assertIn("no baseline", self.statewalk("check", ".", *BASELINE, status=2).stderr)
        self.statewalk("check", ".", "--update-baseline", status=2)
        for text, reason in (
            ("my notes", "not a baseline"),
            ('{"name": "a"}', "not a baseline"),
            ("[" * 100000, "not a baseline"),
            ('{"statewalk_baseline": 2}', "another version"),
            ('{"statewalk_baseline": 1,\n"findings": [', "not valid JSON: 2:"),
            ('{"statewalk_baseline": 1,\n<<<<<<< HEAD\n', "merge conflict on line 2"),
            ('{"statewalk_baseline": 1, "findings": [{"file": 1}]}', "finding 1 of"),
        ):
            path = self.write("known.json", text)
            for options in BASELINE, UPDATE:
                self.assertIn(reason, self.statewalk("check", ".", *options, status=2).stderr)
            self.assertEqual(path.read_text(), text)


class Ignore(Case):
    def test_kinds_can_be_switched_off(self):
        name = self.grammar(f"{COMMENT}\nspare = 'x' 'y';\nmain := comment;")
        self.assertEqual([one["kind"] for one in self.findings(name, "--ignore", "dead-part")],
                         ["swallowed-terminator"])
        self.statewalk("check", name, "--ignore", "dead-part,swallowed-terminator")
        self.statewalk("check", name, "--ignore", "dead-part", "--ignore", "swallowed-terminator")
        self.assertIn("the kinds are: ambiguous-parse",
                      self.statewalk("check", name, "--ignore", "dead", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
