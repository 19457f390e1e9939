"""Commands write where Ragel can, and replace no file that the user did not name, unless it is an
earlier output."""

import os
import shutil
import socket
import subprocess
import unittest

import support

NOBODY = 65534


class OutputTest(support.TestCase):
    def setUp(self):
        super().setUp()
        self.write("m.rl", "%%{ machine m; main := 'ab'; write data; }%%\n")

    def read(self, name):
        return (self.folder / name).read_bytes()

    def list_files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}

    def assert_refused(self, name, *arguments, status=2):
        before = self.list_files()
        message = self.statewalk(*arguments, status=status).stderr
        self.assertIn(f"will not write over “{name}”", message)
        self.assertEqual(self.list_files(), before)


class UnnamedFiles(OutputTest):
    def test_a_handwritten_header_stays(self):
        self.write("lexer.h", "int lex (void);\n")
        self.assert_refused("lexer.h", "generate", "m.rl", "-o", "lexer.c")

    def test_a_generated_header_is_replaced_even_below_a_licence(self):
        self.statewalk("generate", "m.rl", "-o", "lexer.c")
        header = self.read("lexer.h")
        for old in (b"/* MIT */\n" + header.replace(b"\n", b"\r\n"), b""):
            self.write("lexer.h", old)
            self.statewalk("generate", "m.rl", "-o", "lexer.c")
            self.assertEqual(self.read("lexer.h"), header)

    def test_the_stand_in_replaces_handwritten_code_only_if_it_is_named(self):
        for name, flag in (("m.c", "-C"), ("m.rb", "-R")):
            self.write(name, "m_start (0);\n")
            self.assert_refused(name, "ragel", flag, "m.rl", status=1)
            self.statewalk("ragel", flag, "-L", "m.rl", "-o", name)
            self.statewalk("ragel", flag, "m.rl")
            self.assertIn(b'line 1 "m.rl"', self.read(name))

    @support.needs("ragel")
    def test_the_stand_in_replaces_ragels_code(self):
        for name, *flags in (("m.c", "-C"), ("m.c", "-L"), ("m.rb", "-R"), ("m.rb", "-R", "-L")):
            for strips_directives in (False, True):
                support.run("ragel", *flags, "m.rl", cwd=self.folder)
                lines = self.read(name).splitlines(keepends=True)
                if strips_directives:
                    self.write(name, b"".join(line for line in lines if b"line " not in line))
                self.statewalk("ragel", *flags, "m.rl")
                self.assertIn(b"statewalk", self.read(name))

    def test_numbered_pictures_replace_only_their_like(self):
        for extension in ("png", "svg", "dot"):
            with self.subTest(extension):
                name = "w-1." + extension
                walk = ("export", "m.rl", "--step", "all", "-o", "w." + extension, "--input")
                self.write(name, "mine")
                self.assert_refused(name, *walk, "ab")
                self.statewalk("export", "m.rl", "-o", name)
                self.assert_refused(name, *walk, "ab")

                (self.folder / name).unlink()
                self.statewalk(*walk, "ab")
                first = self.read(name)
                self.statewalk(*walk, "ab", "--dark")
                self.assertNotEqual(self.read(name), first)

    def test_a_numbered_picture_that_was_edited_stays(self):
        for name in ("w-1.svg", "w-1.dot"):
            walk = ("export", "m.rl", "--input", "ab", "--step", "all", "-o", "w" + name[3:])
            self.statewalk(*walk)
            self.write(name, self.read(name).replace(b"monospace", b"serif"))
            self.assert_refused(name, *walk)

    @support.needs("convert", "dot")
    def test_other_programs_read_numbered_pictures(self):
        walk = ("export", "m.rl", "--input", "ab", "--step", "all", "-o")
        self.statewalk(*walk, "w.png")
        self.statewalk(*walk, "w.dot")
        for command in (("convert", "w-1.png", "-negate", "w-1.png"), ("dot", "w-1.dot")):
            result = support.run(*command, cwd=self.folder)
            self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assert_refused("w-1.png", *walk, "w.png")


class Places(OutputTest):
    def setUp(self):
        super().setUp()
        self.chart = self.statewalk("ragel", "-V", "m.rl").stdout.encode()

    def shell(self, script):
        """In the script, "chart PATH" writes the chart there."""
        result = support.run("sh", "-ec", 'chart () { "$0" ragel -V m.rl -o "$1"; }; ' + script,
                             support.STATEWALK, cwd=self.folder)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_a_descriptor_is_written_where_it_stands(self):
        os.symlink("/dev/stdout", self.folder / "link")
        for path in ("/dev/stdout", "/dev/fd/1", "/dev/fd/3", "link"):
            with self.subTest(path):
                self.shell(f"{{ echo head; chart {path} 3>&1; echo tail; }} > out")
                self.assertEqual(self.read("out"), b"head\n" + self.chart + b"tail\n")
                self.shell(f"echo head > out; chart {path} >> out 3>&1")
                self.assertEqual(self.read("out"), b"head\n" + self.chart)
                self.shell(f"chart {path} 3>&1 >&3 | cat > out")
                self.assertEqual(self.read("out"), self.chart)

    def test_a_deleted_file_and_a_socket_can_be_standard_output(self):
        self.shell("exec 3> gone 4< gone; rm gone; chart /dev/stdout >&3; cat <&4 > out")
        self.assertEqual(self.list_files().keys(), {"m.rl", "out"})
        self.assertEqual(self.read("out"), self.chart)

        ours, theirs = socket.socketpair()
        with ours, theirs:
            subprocess.run([support.STATEWALK, "ragel", "-V", "m.rl", "-o", "/dev/stdout"],
                           cwd=self.folder, stdout=theirs, check=True)
            self.assertEqual(ours.recv(len(self.chart), socket.MSG_WAITALL), self.chart)

    def test_devices_and_pipes_stay_what_they_are(self):
        self.shell("chart /dev/null; mkfifo pipe; cat pipe > out & chart pipe; wait; test -p pipe")
        self.assertEqual(self.read("out"), self.chart)
        for path in ("/dev/full", "/dev/fd/99"):
            message = self.statewalk("ragel", "-V", "m.rl", "-o", path, status=1).stderr
            self.assertIn(f"cannot write “{path}”", message)

    def write_as_a_user(self, path, size_limit="unlimited"):
        """Permissions do not bind root, and another user may be unable to reach the build."""
        shutil.copy(support.STATEWALK, self.folder)
        self.folder.chmod(0o755)
        script = f'ulimit -f {size_limit}; exec ./statewalk ragel -V m.rl -o "$0"'
        user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
        return subprocess.run(["sh", "-c", script, path], cwd=self.folder, capture_output=True,
                              **user).returncode

    def test_a_writable_file_is_written_in_a_folder_that_forbids_replacing_it(self):
        out = self.write("folder/out", "")
        out.chmod(0o666)
        self.addCleanup(out.parent.chmod, 0o755)
        for mode in (0o555, 0o1777):
            for old in ("short", "long" * 1000):
                out.write_text(old)
                out.parent.chmod(mode)
                self.assertEqual(self.write_as_a_user("folder/out"), 0)
                self.assertEqual(out.read_bytes(), self.chart)
                self.assertEqual(list(out.parent.iterdir()), [out])

    def test_a_read_only_folder_keeps_its_file_if_there_is_no_room_or_no_right(self):
        out = self.write("folder/out", "old")
        out.parent.chmod(0o555)
        self.addCleanup(out.parent.chmod, 0o755)
        for mode, size_limit in ((0o666, "0"), (0o444, "unlimited")):
            out.chmod(mode)
            self.assertEqual(self.write_as_a_user("folder/out", size_limit), 1)
            self.assertEqual(out.read_text(), "old")
        self.assertEqual(self.write_as_a_user("folder/new"), 1)


if __name__ == "__main__":
    unittest.main()
