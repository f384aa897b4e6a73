"""Which world the Python package opens when none is named. Argument: the shared library."""

import os
import sys
import unittest
from pathlib import Path

os.environ.pop("ACDREAM_DAT_DIR", None)
os.environ["ACDREAM_LIBRARY"] = sys.argv.pop(1)
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "python"))

import acdream

LOC = "0xA9B40024 [97.5 94.5 94.01]"


class UnnamedWorld(unittest.TestCase):
    def test_a_bare_position_is_refused_until_a_place_is_named(self):
        position = acdream.World("demo").locate(LOC)
        world = acdream.World()
        uses = (lambda: world.locate("42.1N, 33.6E"), lambda: acdream.Player(world, LOC),
                lambda: acdream.Body(world, position))
        for use in uses:
            self.assertRaisesRegex(acdream.ArgumentError, r'World\("demo"\)', use)
        self.assertEqual(world.locate("Crossroads").cell, position.cell)
        for use in uses:
            self.assertIsNotNone(use())


if __name__ == "__main__":
    unittest.main()
