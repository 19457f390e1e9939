"""`statewalk diff --git` on repositories that each test makes."""

import os
import shutil
import unittest

import support

ISOLATED = {"GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CONFIG_NOSYSTEM": "1", "GIT_DIR": None,
            "GIT_INDEX_FILE": None, "GIT_NO_LAZY_FETCH": None}
MAIN = '%%{ machine m; include part "part.rl"; main := word; }%%\n'
FILLER = "".join(f"/* Line {n} lets git see a rename. */\n" for n in range(20))


def machine(word):
    return f"%%{{ machine m; main := '{word}'; }}%%\n"


def part(word):
    return f"%%{{ machine part;\nword = '{word}'; }}%%\n"


@support.needs("git")
class Repository(support.TestCase):
    def setUp(self):
        super().setUp()
        self.outside = self.folder.resolve()
        self.folder = self.outside / "project"
        self.folder.mkdir()
        self.env = {**ISOLATED, "GIT_CEILING_DIRECTORIES": self.outside.parent}
        self.git("init", "-b", "main")

    def git(self, *arguments):
        result = support.run("git", "-c", "user.name=A", "-c", "user.email=a@example.org", "-c",
                             "protocol.file.allow=always", *arguments, cwd=self.folder,
                             env=self.env)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout.strip()

    def commit(self, files=None, subject="Change"):
        for name, text in (files or {}).items():
            self.write(name, text)
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-m", subject)

    def diff(self, file, revisions, *more, status=1, env=None, **options):
        return self.statewalk("diff", file, "--git", revisions, *more, status=status,
                              env={**self.env, **(env or {})}, **options)

    def assert_words(self, words, *arguments, **options):
        """The words are all that each side accepts, and the first is the shorter."""
        output = self.diff(*arguments, "--json", **options)
        self.assertEqual(support.json_lines(output.stdout)[0]["witness"], words[0])
        # A machine of one word has a state for each letter, and one more.
        headings = [line for line in output.stderr.splitlines() if line.endswith(" states")]
        self.assertEqual([int(line.split()[-2]) - 1 for line in headings], list(map(len, words)))
        return [line.split(": machine")[0] for line in headings]

    def assert_error(self, words, *arguments, **options):
        output = self.diff(*arguments, status=2, **options)
        self.assertIn(words, output.stderr)
        self.assertEqual(output.stdout, "")


class Ranges(Repository):
    def test_each_kind_of_range_compares_what_git_diff_would(self):
        self.commit({"m.rl": machine("a")}, "First")
        base = self.git("rev-parse", "--short", "HEAD")
        self.git("tag", "-a", "-m", "One", "v1.0")
        self.git("checkout", "-b", "side/b")
        self.commit({"m.rl": machine("bb")})
        self.git("checkout", "main")
        self.commit({"m.rl": machine("ccc")})
        self.write("m.rl", machine("dddd"))
        for revisions, words, names in [
            ("HEAD", "ccc dddd", "HEAD:m.rl m.rl"),
            ("HEAD~1", "a dddd", "HEAD~1:m.rl m.rl"),
            ("v1.0..side/b", "a bb", "v1.0:m.rl side/b:m.rl"),
            ("side/b..", "bb ccc", "side/b:m.rl HEAD:m.rl"),
            ("main...side/b", "a bb", f"{base}:m.rl side/b:m.rl"),
            ("...side/b", "a bb", f"{base}:m.rl side/b:m.rl"),
            ("side/b^!", "a bb", "side/b^:m.rl side/b:m.rl"),
            (":/First", "a dddd", ":/First:m.rl m.rl"),
        ]:
            with self.subTest(revisions):
                self.assertEqual(self.assert_words(words.split(), "m.rl", revisions), names.split())
        self.diff("m.rl", "..main", status=0)

    def test_what_names_no_commit_is_refused(self):
        self.commit({"m.rl": machine("a")})
        for revisions, name in [("nope", "nope"), ("HEAD..nope", "nope"), ("HEAD~1", "HEAD~1"),
                                ("HEAD:m.rl", "HEAD:m.rl"), ("^HEAD", "^HEAD"), ("--all", "--all"),
                                ("HEAD..--output=x", "--output=x"), ("a\x1bb", "a\\eb")]:
            self.assert_error(f"{self.folder} has no commit “{name}”", "m.rl", revisions)
        self.assert_error("the revision is empty", "m.rl", "")
        self.git("checkout", "--orphan", "other")
        self.commit(subject="Other")
        self.assert_error("“main” and “other” have no common ancestor", "m.rl", "main...other")

    def test_one_file_needs_a_revision(self):
        self.assertIn("--git", self.statewalk("diff", "m.rl", status=2).stderr)


class Includes(Repository):
    def test_each_side_has_its_own_includes_from_any_folder(self):
        self.commit({"src/m.rl": MAIN, "a b/part.rl": part("a")})
        self.commit({"a b/part.rl": part("bb")})
        self.write("a b/part.rl", part("ccc"))
        (self.folder / "untracked").mkdir()
        for cwd, top in [(".", ""), ("untracked", "../"), ("..", "project/"),
                         ("/", f"{self.folder}/")]:
            for revisions, words in [("HEAD~1..HEAD", ["a", "bb"]), ("HEAD", ["bb", "ccc"])]:
                self.assert_words(words, top + "src/m.rl", revisions, "-I", top + "a b",
                                  cwd=self.folder / cwd)

    def test_imports_and_headers_are_the_revisions_own(self):
        self.commit({
            "src/m.rl": '#include "n.h"\n%%{ machine m; import "k.h"; main := K @{ f(N); }; }%%\n',
            "src/k.h": "#define K 97\n", "include/n.h": "\n#define N 1\n"})
        self.commit({"include/n.h": "\n#define N 2\n"})
        self.commit({"src/k.h": "#define K 98\n"})
        shutil.rmtree(self.folder / "include")
        shutil.rmtree(self.folder / "src")
        self.assertIn("HEAD~1:include/n.h:2", self.diff("src/m.rl", "HEAD~2..HEAD~1").stdout)
        self.assertIn('"differs":"verdict"', self.diff("src/m.rl", "HEAD^!", "--json").stdout)

    def test_a_package_is_listed_in_the_revision(self):
        helper = "package p\nfunc g() { h(%d) }\n"
        self.commit({"m.rl": "package p\n%%{ machine m; main := 'a' @{ g() }; }%%\n",
                     "old.go": helper % 1})
        (self.folder / "old.go").unlink()
        self.write("new.go", helper % 2)
        self.assertIn("HEAD:old.go:2", self.diff("m.rl", "HEAD", "--host", "go").stdout)

    def test_an_untracked_include_is_not_borrowed_but_one_outside_is_read(self):
        self.commit({"m.rl": MAIN})
        self.write("part.rl", part("bb"))
        self.assert_error("HEAD:m.rl:1:29: error: there is no file “part.rl” in this revision, "
                          "only in the working tree", "m.rl", "HEAD")
        self.write("../lib/part.rl", part("a"))
        self.assert_words(["a", "bb"], "m.rl", "HEAD", "--first-include", "../lib")

    def test_a_generated_header_that_git_lacks_is_not_taken_for_a_change(self):
        self.commit({"m.rl": '#include "config.h"\n%%{ machine m; main := 0 @{ f(N); }; }%%\n'})
        self.write("config.h", "#define N 1\n")
        self.assertIn("config.h was not compared", self.diff("m.rl", "HEAD", status=None).stdout)

    def test_links_lead_where_they_did_in_the_revision(self):
        os.symlink("one", self.folder / "lib")
        os.symlink("lib/part.rl", self.folder / "part.rl")
        os.symlink("loop.rl", self.folder / "loop.rl")
        self.commit({"m.rl": MAIN, "one/part.rl": part("a"), "two/part.rl": part("bb")})
        (self.folder / "lib").unlink()
        os.symlink("two", self.folder / "lib")
        os.symlink("m.rl", self.folder / "untracked.rl")
        os.symlink("project", self.outside / "link")
        for file in "m.rl", "untracked.rl", "../link/m.rl":
            self.assert_words(["a", "bb"], file, "HEAD")
        self.assert_error("HEAD:loop.rl: Too many levels", "loop.rl", "HEAD..HEAD")

    def test_a_submodule_is_read_at_the_commit_that_the_revision_records(self):
        self.git("init", "sub")
        for word in "a", "bb":
            self.write("sub/part.rl", part(word))
            self.git("-C", "sub", "add", ".")
            self.git("-C", "sub", "commit", "-m", word)
            self.commit({"m.rl": MAIN})
        self.assert_words(["a", "bb"], "m.rl", "HEAD~1", "-I", "sub")
        shutil.rmtree(self.folder / "sub")
        self.assert_error("sub is not checked out", "m.rl", "HEAD^!", "-I", "sub")

    def test_a_checkout_with_crlf_is_equal_to_its_commit(self):
        text = ("#define F(x) \\\n  g(x)\n%%{ machine m;\nmain := 'a' @{\n F(1); // one\n f(); };\n"
                "}%%\nvoid h() {\n%% write exec;\n}\n")
        self.commit({"m.rl": text})
        self.write("m.rl", text.replace("\n", "\r\n"))
        self.diff("m.rl", "HEAD", status=0)


class Fragments(Repository):
    @staticmethod
    def rules(word, other):
        return f"%%{{ machine part;\nword = '{word}' @go;\nother = '{other}'; }}%%\n"

    @staticmethod
    def includer(main, path="part.rl"):
        return f'%%{{ machine m; action go {{ go(); }} include part "{path}"; main := {main}; }}%%'

    def through(self, *arguments, **options):
        result = support.json_lines(self.diff(*arguments, "--json", **options).stdout)[0]
        return result.get("through"), result.get("witness")

    def test_the_includer_that_shows_the_fragments_change_is_named(self):
        self.commit({"part.rl": self.rules("a", "b"), "a.rl": self.includer("word"),
                     "sub/b.rl": self.includer("other", "../part.rl")})
        self.assertEqual(self.through("part.rl", "HEAD", status=0), ("a.rl", None))
        self.write("part.rl", self.rules("a", "bb"))
        self.assertEqual(self.through("part.rl", "HEAD"), ("sub/b.rl", "b"))
        self.write("a.rl", self.includer("word 'x'"))
        self.assertEqual(self.through("part.rl", "HEAD"), ("sub/b.rl", "b"))
        self.assertIn("through sub/b.rl, which includes it; it is also included by a.rl",
                      self.diff("part.rl", "HEAD").stderr)

    def test_an_includer_that_does_not_compile_is_not_passed_over(self):
        self.commit({"part.rl": self.rules("a", "b"), "a.rl": self.includer("word"),
                     "b.rl": self.includer("missing")})
        self.assert_error("missing", "part.rl", "HEAD")

    def test_includers_of_the_revisions_count_and_new_ones_do_not(self):
        self.commit({"part.rl": self.rules("a", "b"), "old.rl": self.includer("word")})
        self.commit({"part.rl": self.rules("aa", "b")})
        self.git("rm", "old.rl")
        self.write("new.rl", FILLER + self.includer("other"))
        self.assertEqual(self.through("part.rl", "HEAD^!")[1], "a")
        self.assert_error("fragment", "part.rl", "HEAD")

    def test_an_include_is_found_in_the_project_as_check_finds_it(self):
        self.commit({"src/m.rl": MAIN, "lib/part.rl": part("a")})
        self.write("lib/part.rl", part("bb"))
        self.assertEqual(self.through("lib/part.rl", "HEAD"), ("src/m.rl", "a"))
        self.assertEqual(self.through("src/m.rl", "HEAD"), (None, "a"))
        self.assertIn("-I lib", self.diff("src/m.rl", "HEAD").stderr)


class Excerpts(Repository):
    def test_a_line_of_code_that_stays_is_not_shown_as_edited(self):
        text = "%%{ machine m; main := 'a' @{\nNEW  keep();\n}; }%%\n"
        self.commit({"m.rl": text.replace("NEW", "")})
        self.commit({"m.rl": text.replace("NEW", "  added();\n")})
        for revisions, line in [("HEAD~1..HEAD", "+    2 | added();"),
                                ("HEAD..HEAD~1", "-    2 | added();")]:
            lines = self.diff("m.rl", revisions).stdout.splitlines()
            self.assertEqual([one for one in lines if one.startswith(("+", "-"))], [line])

    def test_a_step_says_its_place_where_the_other_scanner_has_gone_back(self):
        text = "%%{ machine m; action a { a(); } main := |* TAG any => { t(); }; *|; }%%\n"
        self.commit({"m.rl": text.replace("TAG", "'<' 'x' 'y' @a 'w';")})
        self.write("m.rl", text.replace("TAG", ""))
        self.assertIn("before: at p = 2 it reads 'y'", self.diff("m.rl", "HEAD").stdout)


class Files(Repository):
    def test_a_rename_is_followed_from_either_name(self):
        self.commit({"old.rl": machine("a") + FILLER})
        self.commit({"old.rl": machine("bb") + FILLER})
        self.git("mv", "old.rl", "new.rl")
        self.write("new.rl", machine("ccc") + FILLER)
        self.assertEqual(self.assert_words(["bb", "ccc"], "new.rl", "HEAD"),
                         ["HEAD:old.rl", "new.rl"])
        self.commit()
        for file in "old.rl", "new.rl":
            self.assert_words(["bb", "ccc"], file, "HEAD^!")
        self.assert_words(["a", "bb"], "new.rl", "HEAD~2..HEAD~1")
        self.commit({"new.rl": machine("dddd")})
        self.assert_words(["a", "dddd"], "new.rl", "HEAD~3")

    def test_two_files_name_a_rename_that_git_cannot_see(self):
        self.commit({"old.rl": machine("a")})
        self.write("new.rl", machine("bb"))
        self.assert_words(["a", "bb"], "old.rl", "HEAD", "new.rl")

    def test_a_file_that_one_side_lacks_is_named(self):
        self.commit({"gone/old.rl": machine("a"), "big.rl": machine("a") + FILLER,
                     "t.csv": "version https://git-lfs.github.com/spec/v1\n"})
        shutil.rmtree(self.folder / "gone")
        self.write("new.rl", FILLER)
        self.assert_error("new.rl is new: it is not in HEAD, only in the working tree",
                          "new.rl", "HEAD")
        self.assert_error("gone/old.rl was deleted: it is in HEAD, but not in the working tree",
                          "gone/old.rl", "HEAD")
        self.assert_error("x.rl is neither in HEAD nor in main", "x.rl", "HEAD..main")
        self.assert_error("cannot open HEAD:gone: Is a directory", "gone", "HEAD..main")
        self.assert_error("HEAD:t.csv: it is kept in Git LFS", "t.csv", "HEAD")
        self.assert_error("cannot open HEAD:big.rl: ", "big.rl", "HEAD",
                          env={"STATEWALK_LIMITS": "source-size=100"})


class Repositories(Repository):
    def setUp(self):
        super().setUp()
        self.commit({"m.rl": machine("a") + FILLER})
        self.commit({"m.rl": machine("bb") + FILLER})

    def test_a_worktree_has_its_own_head_even_in_a_hook_of_another(self):
        self.git("worktree", "add", "../other", "HEAD~1")
        self.write("../other/m.rl", machine("ccc"))
        self.assert_words(["a", "ccc"], "../other/m.rl", "HEAD", env={"GIT_DIR": ".git"})

    def test_a_bare_repository_has_ranges(self):
        self.git("clone", "--bare", ".", "../bare")
        self.assert_words(["a", "bb"], "../bare/m.rl", "HEAD^!")

    def test_a_shallow_clone_is_told_how_to_get_its_history(self):
        self.git("clone", "--depth=1", self.folder.as_uri(), "../shallow")
        self.assert_error("git fetch --unshallow", "../shallow/m.rl", "HEAD~1")

    def test_a_partial_clone_fetches_nothing(self):
        self.git("config", "uploadpack.allowFilter", "true")
        self.git("clone", "--filter=blob:none", self.folder.as_uri(), "../partial")
        self.assert_error("HEAD~1:m.rl: the repository lacks its contents", "../partial/m.rl",
                          "HEAD~1")

    def test_no_repository_and_no_git_are_named(self):
        self.write("../m.rl", machine("a"))
        self.assert_error(f"{self.outside}/m.rl is not in a git repository", "../m.rl", "HEAD")
        self.assert_error("git, which is not installed", "m.rl", "HEAD", env={"PATH": self.outside})

    def test_nothing_is_executed_or_changed(self):
        def list_files():
            return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes())
                    for path in self.outside.rglob("*")}

        self.commit({".gitattributes": "* filter=x diff=x\n"})
        self.git("mv", "m.rl", "new.rl")
        self.write("new.rl", machine("ccc") + FILLER)
        self.git("add", "new.rl")
        witness = self.write("../hooks/post-index-change", f"#!/bin/sh\n: >{self.outside}/ran\n")
        witness.chmod(0o755)
        self.git("config", "core.hooksPath", witness.parent)
        for key in ("core.fsmonitor core.pager filter.x.clean filter.x.smudge diff.x.textconv "
                    "diff.x.command diff.external").split():
            self.git("config", key, witness)
        before = list_files()
        self.assert_words(["a", "ccc"], "new.rl", "HEAD~2")
        self.assert_words(["a", "bb"], "new.rl", "HEAD~2..HEAD")
        self.assertEqual(list_files(), before)


if __name__ == "__main__":
    unittest.main()
