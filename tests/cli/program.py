"""Runs the program named on the command line, in a scratch folder for each test."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ACDREAM = Path(sys.argv.pop(1)).resolve()
DEMO = Path(__file__).resolve().parents[2] / "data" / "demo"
PLAIN_ENV = {k: v for k, v in os.environ.items() if not k.startswith("ACDREAM_")}
DEMO_ENV = dict(PLAIN_ENV, ACDREAM_DAT_DIR="demo")


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def acdream(self, *words, given="", **options):
        options = {"stdout": subprocess.PIPE, "env": DEMO_ENV, **options}
        if "stdin" not in options:
            options["input"] = given.encode() if isinstance(given, str) else given
        return subprocess.run([ACDREAM, *words], cwd=self.folder, stderr=subprocess.PIPE,
                              timeout=300, **options)

    def output(self, *words, status=0, **options):
        done = self.acdream(*words, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout

    def assert_refused(self, cause, *words, **options):
        done = self.acdream(*words, **options)
        self.assertEqual(done.returncode, 2, done.stderr)
        self.assertIn(cause, done.stderr.decode())
        self.assertEqual(done.stderr.count(b"acdream: "), 1, done.stderr)
