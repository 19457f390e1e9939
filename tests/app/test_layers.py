"""Each folder includes only the folders and libraries that the architecture allows it."""

import graphlib
import os
import re

import unittest

from support import ROOT

# What a folder may use directly. It may also use whatever those may.
USES = {
    "engine/base": [],
    "engine/git": ["engine/base"],
    "engine/syntax": ["engine/base"],
    "engine/read": ["engine/syntax"],
    "engine/machine": ["engine/base"],
    "engine/host": ["engine/machine"],
    "engine/compile": ["engine/read", "engine/host"],
    "engine/input": ["engine/machine"],
    "engine/run": ["engine/host", "engine/input"],
    "engine/replay": ["engine/run"],
    "engine/search": ["engine/run"],
    "engine/cases": ["engine/parse", "engine/replay", "engine/search"],
    "engine/nfa": ["engine/compile"],
    "engine/parse": ["engine/nfa", "engine/run"],
    "engine/check": ["engine/nfa", "engine/search"],
    "engine/diff": ["engine/parse", "engine/search"],
    "engine/fix": ["engine/check", "engine/diff"],
    "engine/assist": ["engine/check"],
    "engine/emit": ["engine/host"],
    "engine/convert": ["engine/compile"],
    "ui/chart": ["engine/assist",
                 "engine/cases", "engine/fix", "engine/emit", "drawing"],
    "ui/model": ["engine/git", "engine/convert", "ui/chart"],
    "ui/window": ["ui/model", "toolkit"],
    "app": ["ui/window"],
}
LIBRARIES = {
    "drawing": r"cairo|pango|fontconfig|graphviz/(?!cgraph)|gvc|png",
    "toolkit": r"gtk|gdk|gsk|adwaita",
}
MAX_SOURCES_IN_FOLDER = 22
# The engine returns diagnostics, and leaves printing and exiting to the programs.
FORBIDDEN_IN_ENGINE = r"\b(printf|puts|g_print|g_printerr|exit|_exit) \(|\bstd(out|err)\b"
STRINGS_AND_COMMENTS = r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""


def allowed(folder):
    return {folder}.union(*(allowed(used) for used in USES.get(folder, [])))


def folder_of(path):
    return next((folder for folder in USES if path.startswith(folder + "/")), None)


def part_of(header):
    """The folder or kind of library that a header belongs to, or None if all may include it."""
    if header.startswith(("../", "tests/")):
        return header
    libraries = (name for name, pattern in LIBRARIES.items() if re.match(pattern, header))
    return folder_of(header) or next(libraries, None)


def sources(*folders):
    for folder in folders:
        for path in sorted((ROOT / folder).rglob("*.[ch]")):
            yield path.relative_to(ROOT).as_posix(), path.read_text()


def includes(text):
    return re.findall(r'^#include "((?:engine|ui|app)/.*)"', text, re.MULTILINE)


def module_of(path):
    return path[:-2].removesuffix("-private")


class Layers(unittest.TestCase):
    def test_every_source_is_in_a_known_folder(self):
        names = [name for name, _ in sources("engine", "ui", "app")]
        self.assertIn("app/main.c", names)
        self.assertEqual([name for name in names if folder_of(name) is None], [])

    def test_folders_include_only_what_they_may(self):
        faults = [
            f"{name} includes {header}"
            for name, text in sources(*USES)
            for header in re.findall(r'^#\s*include [<"](.*?)[>"]', text, re.MULTILINE)
            if part_of(header) not in allowed(folder_of(name)) | {None}
        ]
        self.assertFalse(faults, "\n".join(faults))

    def test_only_the_compiler_uses_the_readers(self):
        users = {folder_of(name) for name, text in sources(*USES)
                 if any(header.startswith("engine/read/") for header in includes(text))}
        self.assertEqual(users, {"engine/read", "engine/compile"})

    def test_no_folders_and_no_modules_include_each_other(self):
        for unit_of in os.path.dirname, module_of:
            graph = {}
            for name, text in sources(*USES):
                graph.setdefault(unit_of(name), set()).update(
                    set(map(unit_of, includes(text))) - {unit_of(name)})
            self.assertIn(unit_of("app/main.c"), graphlib.TopologicalSorter(graph).static_order())

    def test_a_folder_can_be_taken_in_at_a_glance(self):
        folders = [os.path.dirname(name) for name, _ in sources(*USES) if name.endswith(".c")]
        self.assertEqual({one for one in folders if folders.count(one) > MAX_SOURCES_IN_FOLDER},
                         set())

    def test_a_type_name_has_one_meaning(self):
        names = [name for _, text in sources(*USES)
                 for name in re.findall(r"^(?:} |struct _?)(Sw\w+);?$", text, re.MULTILINE)]
        self.assertIn("SwMachine", names)
        self.assertEqual({name for name in names if names.count(name) > 1}, set())

    def test_every_python_test_is_run(self):
        for path in (ROOT / "tests").rglob("test_*.py"):
            with self.subTest(path.name):
                self.assertRegex((path.parent / "meson.build").read_text(),
                                 rf"'(test_)?{path.stem.removeprefix('test_')}(\.py)?'")

    def test_what_a_source_names_is_read_from_its_own_file_system(self):
        readers = sources("engine/read", "engine/host", "engine/compile")
        self.assertEqual([name for name, text in readers
                          if re.search(r"\b(g_file_test|g_dir_open|sw_source_load) \(", text)], [])

    def test_the_engine_neither_prints_nor_exits(self):
        faults = [
            name
            for name, text in sources("engine")
            if re.search(FORBIDDEN_IN_ENGINE, re.sub(STRINGS_AND_COMMENTS, "", text, flags=re.S))
        ]
        self.assertEqual(faults, [])


if __name__ == "__main__":
    unittest.main()
