"""A file that cannot be read gets a message that names the cause, where the cause is."""

import unittest

import support

PROGRAM = """#include <stdio.h>
%%{
  machine m;
  FAULT
  action part { puts("bye"); }
  main := 'hi' @part;
}%%
%% write data;
int main(void) { /* run */ printf("%d", 'a' + b[0]); return 0; }
"""
GRAMMAR = "// a parser\n%%{\n  machine m;\n  # a word\n  main := lower+;\n}%%\n"


class Causes(support.TestCase):
    def refuse(self, name, *options):
        """The first line of the message."""
        return self.statewalk("trace", name, "--input=", *options, status=2).stderr.split("\n")[0]

    def test_an_open_quote_is_blamed(self):
        for fault, opener in (
            ('action greet { puts("hello); }', '"'),
            ("action greet { c = 'a; }", "'"),
            ('action greet { puts("a);\n puts("b"); }', '"'),
            ("action greet { n++; /* count }", "/*"),
            ("word = 'hello;", "'"),
            ('word = "hello;', '"'),
            ("word = [a-z+;", "["),
        ):
            with self.subTest(fault):
                self.write("t.rl", PROGRAM.replace("FAULT", fault))
                self.assertIn(f"t.rl:4:{fault.index(opener) + 3}: error: this “{opener}” is not",
                              self.refuse("t.rl"))

    def test_a_quote_that_hides_the_section_is_blamed(self):
        self.write("t.rl", PROGRAM.replace("FAULT", "").replace("%%{", "#warning don't\n%%{"))
        self.assertIn("t.rl:2:13: error: this “'” is not closed", self.refuse("t.rl"))
        self.assertIn("t.rl:2:13: error", self.statewalk("ragel", "t.rl", status=1).stderr)

    def test_a_division_that_ruby_takes_for_a_pattern_is_blamed(self):
        self.grammar("action half { n = n / 2 }\nmain := /a/ @half;")
        self.assertIn("test.rl:2:21: error: this “/”", self.refuse("test.rl", "--host=ruby"))

    def test_a_string_of_several_lines_is_not_blamed_for_another_error(self):
        self.grammar('action a { puts "x\n#{y}" }\nw = \'a\nb\';\nmain := w |;')
        self.assertIn("test.rl:6:12: error", self.refuse("test.rl", "--host=ruby"))

    def test_an_apostrophe_in_a_comment_does_not_mislead_the_guess_of_the_host(self):
        section = "%%{\n  machine m;\n  action n { ACTION\n }\n  main := 'a' @n digit+;\n}%%\n"
        for text in (
            "# This isn't finished\n" + section,
            "# This isn't finished\n" + section + "%% write data;\n",
            "// This isn't finished\n" + section,
            section.replace("ACTION", "n += 1 # don't"),
        ):
            with self.subTest(text):
                self.write("t.rl", text)
                self.statewalk("trace", "t.rl", "--input=a1")
                self.write("t.rl", text.replace("digit", "digits"))
                self.assertIn("“digits”", self.refuse("t.rl"))

    def test_a_missing_include_names_the_nearest_folder_that_has_it(self):
        self.write("p/src/app/main.rl", '%%{ machine m; include "rl/w.rl"; main := word; }%%\n')
        self.assertIn("add its folder with -I", self.refuse("p/src/app/main.rl"))
        for folder in ("p/lib/old", "p/src/common", "p/src/app/more"):
            self.write(folder + "/rl/w.rl", "%%{ machine m; word = lower+; }%%\n")
            advice = self.refuse("p/src/app/main.rl").split("-I ")[1]
            self.assertEqual(advice, str(self.folder.resolve() / folder))
            self.statewalk("trace", "p/src/app/main.rl", "--input=a", "-I", advice)

    def test_the_search_for_an_include_stays_in_the_repository(self):
        self.write("p/.git", "")
        self.write("other/w.rl", "")
        self.grammar('include "w.rl"; main := word;', "p/main.rl")
        self.assertNotIn("other", self.refuse("p/main.rl"))

    def test_utf_16_and_cr_alone_are_named_in_a_file_and_in_its_include(self):
        self.write("main.rl", '%%{ machine m; include "t.rl"; other := main; }%%\n')
        only_cr = GRAMMAR.replace("\n", "\r")
        for content, words in (
            *((GRAMMAR.encode(name), "UTF-16") for name in ("utf-16", "utf-16-le", "utf-16-be")),
            (only_cr, "CR alone"),
            (only_cr + "\n", "CR alone"),
            (only_cr.replace("// a parser", ""), "CR alone"),
        ):
            self.write("t.rl", content)
            for name in ("t.rl", "main.rl"):
                with self.subTest(content=content, name=name):
                    self.assertRegex(self.refuse(name), f"^t.rl:1:1: error: .*{words}")
                    self.assertIn(words, self.statewalk("ragel", name, status=1).stderr)

    def test_cr_alone_is_a_warning_where_ragel_builds_the_machine(self):
        self.write("t.rl", "%%{\rmachine m;\rmain := 'a';\r}%%\r")
        self.assertRegex(self.statewalk("trace", "t.rl", "--input=a").stderr, "warning: .*CR alone")


if __name__ == "__main__":
    unittest.main()
