"""Runs the real program on a desktop of its own, and uses it as a screen reader's user would.

start() sets up an X server and a session bus, which end with this process.
"""

import atexit
import importlib.util
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import support

PATIENCE = 60  # seconds; only a failing test waits this long
COMPLAINT = "CRITICAL|-WARNING|Sanitizer|runtime error"
atspi = None


def stop(process):
    process.terminate()
    process.wait()


def serve(*command):
    """Starts a server that prints one line when it is ready, and returns that line."""
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    atexit.register(stop, process)
    with process.stdout:
        return process.stdout.readline().decode().strip()


def start(screen="1600x1000"):
    global atspi
    missing = [name for name in ("Xvfb", "xdotool", "dbus-daemon") if not shutil.which(name)]
    if missing or importlib.util.find_spec("pyatspi") is None:
        raise unittest.SkipTest("needs Xvfb, xdotool, D-Bus and pyatspi")

    runtime = tempfile.mkdtemp(prefix="statewalk-desktop-")
    atexit.register(shutil.rmtree, runtime, ignore_errors=True)
    for name in ("WAYLAND_DISPLAY", "AT_SPI_BUS_ADDRESS", "GTK_A11Y", "GSETTINGS_BACKEND"):
        os.environ.pop(name, None)
    display = serve("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", screen + "x24")
    os.environ.update(DISPLAY=":" + display, XDG_RUNTIME_DIR=runtime, GSK_RENDERER="cairo",
                      XDG_CONFIG_HOME=runtime, XDG_CACHE_HOME=runtime, GTK_USE_PORTAL="0")
    os.environ["DBUS_SESSION_BUS_ADDRESS"] = serve(
        "dbus-daemon", "--session", "--nofork", "--print-address=1")
    atspi = importlib.import_module("pyatspi")
    atspi.Registry.getDesktop(0)


def wait_for(condition, what):
    """Returns the condition's first true value, and takes in accessibility events meanwhile."""
    from gi.repository import GLib

    deadline = time.monotonic() + PATIENCE
    while True:
        while GLib.MainContext.default().iteration(False):
            pass
        try:
            if value := condition():
                return value
        except GLib.Error:  # a widget went away while it was being read
            pass
        if time.monotonic() > deadline:
            raise AssertionError("gave up waiting for " + what)
        time.sleep(0.05)


def xdotool(*words):
    return subprocess.check_output(["xdotool", *map(str, words)], text=True)


def walk(node):
    yield node
    for child in node:
        if child is not None:
            yield from walk(child)


def text_of(node):
    return node.queryText().getText(0, node.queryText().characterCount)


class Program:
    """One start of the window, with a folder as its home. env is as in support.run()."""

    def __init__(self, home, *arguments, env=None, path=support.STATEWALK):
        variables = {
            **os.environ,
            "HOME": home,
            "XDG_CONFIG_HOME": Path(home, ".config"),
            "XDG_DATA_HOME": Path(home, ".local/share"),
            "XDG_STATE_HOME": Path(home, ".local/state"),
            # GLib drops its first table of quarks, and a library that GTK unloads leaves a block.
            # Neither stack has a name that a suppression could match.
            "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0",
            **(env or {}),
        }
        self.log = tempfile.TemporaryFile("w+")
        self.process = subprocess.Popen(
            [path, *arguments], cwd=home, stdout=self.log, stderr=self.log,
            env={name: str(value) for name, value in variables.items() if value is not None},
            start_new_session=True,
        )

    def output(self):
        self.log.seek(0)
        return self.log.read()

    def wait_for(self, condition, what):
        def checked():
            assert self.process.poll() is None, "the program has ended:\n" + self.output()
            return condition()

        return wait_for(checked, what)

    def nodes(self):
        for application in atspi.Registry.getDesktop(0):
            if application is not None and application.get_process_id() == self.process.pid:
                # Clearing the cache instead crashes libatspi 2.46 once widgets have gone.
                application.set_cache_mask(atspi.Atspi.Cache.NONE)
                yield from walk(application)

    def find(self, name, role=None):
        """Waits for a widget whose whole name matches a regular expression."""
        def search():
            for node in self.nodes():
                if re.fullmatch(name, node.name, re.S) and role in (None, node.getRoleName()):
                    return [node]

        return self.wait_for(search, f"a {role or 'widget'} named {name}")[0]

    def press(self, name, role="push button"):
        self.find(name, role).queryAction().doAction(0)

    def focus(self, title):
        """Waits for a window, and gives it the keyboard. Returns its X id."""
        def search():
            words = ["search", "--all", "--onlyvisible", "--pid", self.process.pid, "--name", title]
            return support.run("xdotool", *words).stdout.split()

        window = self.wait_for(search, "a window titled " + title)[-1]
        xdotool("windowfocus", "--sync", window)
        return window

    def tab_to(self, node):
        def has_arrived():
            if node.getState().contains(atspi.STATE_FOCUSED):
                return True
            xdotool("key", "Tab")

        self.wait_for(has_arrived, "the focus on " + node.name)

    def children(self):
        """The ids of the processes that it has started, even once it has ended itself."""
        found = support.run("ps", "-o", "pid=,stat=", "--sid", self.process.pid).stdout
        return [int(pid) for pid, state in map(str.split, found.splitlines())
                if int(pid) != self.process.pid and not state.startswith("Z")]

    def wait(self):
        return self.process.wait(PATIENCE)

    def kill(self):
        if self.process.poll() is None:
            os.kill(self.process.pid, signal.SIGKILL)
        self.process.wait()


class TestCase(support.TestCase):
    def launch(self, *arguments, **options):
        program = Program(self.folder, *arguments, **options)
        self.addCleanup(program.log.close)
        self.addCleanup(lambda: self.assertNotRegex(program.output(), COMPLAINT))
        self.addCleanup(program.kill)
        return program
