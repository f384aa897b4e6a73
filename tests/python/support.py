"""What the package's tests share. Importing it points the package at the library under test."""

import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

LIBRARY, ACDREAM, SERVER = map(os.path.abspath, sys.argv[1:4])
ROOT = Path(__file__).resolve().parents[2]
for name in [name for name in os.environ if name.startswith("ACDREAM_")]:
    del os.environ[name]
os.environ.update(ACDREAM_LIBRARY=LIBRARY, PYTHONPATH=str(ROOT / "python"))
sys.path[:0] = [str(ROOT / "python"), str(ROOT / "examples/python")]

import acdream

QUEST = acdream.DEMO_WORLD / "quest.sql"


def finish(player, follower):
    for _ in range(3000):
        if follower.ended:
            return getattr(follower, "outcome", None) or follower.state.outcome
        player.update()


def distance(a, b):
    return math.hypot(*a.offset_to(b))


def command_line(*words):
    return json.loads(subprocess.run([ACDREAM, *words, "--dat", "demo", "--json"],
                                     capture_output=True).stdout)


class Case(unittest.TestCase):
    def setUp(self):
        self.world = acdream.World("demo")
        self.folder = Path(tempfile.mkdtemp(" é"))
        self.addCleanup(shutil.rmtree, self.folder)

    def serve(self, *options):
        """Starts the test server, and returns its port."""
        command = [SERVER, "--port", "0", "--start", "cottage_outside", *options]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.addCleanup(self.server.communicate)
        self.addCleanup(self.server.kill)
        return int(self.server.stdout.readline().split(":")[1].split(".")[0])

    def assert_near(self, position, place, metres=0.6):
        goal = self.world.locate(place) if isinstance(place, str) else place
        self.assertLess(distance(position, goal), metres)
