"""What a map's pixels show. Argument: acdream."""

import json
import os
import sys
import unittest

try:
    from PIL import Image
except ImportError:
    # The first Python on the PATH is often not the one that the system's packages serve.
    SYSTEM_PYTHON = "/usr/bin/python3"
    if os.path.exists(SYSTEM_PYTHON) and sys.executable != SYSTEM_PYTHON:
        os.execv(SYSTEM_PYTHON, [SYSTEM_PYTHON, "-B", *sys.argv])
    print("skipped: no Python here has PIL (python3-pil)")
    sys.exit(77)

from program import DEMO, PLAIN_ENV, ProgramTest

LEFT, TOP, SCALE = 52, 40, 30  # Of the first panel, in pixels, and pixels to a metre.
QUEST = "--scene", str(DEMO / "quest.sql")
SMALL = "--size", "300", "--out", "map.bmp", "--json"
PATH, FAILED, SEA, HOP = "1258D6", "D21F1F", "84B2D9", "6A1B9A"


class Maps(ProgramTest):
    def draw(self, landblock, cell, x, y, z, radius, *options):
        """Returns the colour at a point of the first panel."""
        self.output("map", landblock, "--around", f"{cell} [{x} {y} {z}]", "--radius", str(radius),
                    "--out", "map.png", *options)
        with Image.open(self.folder / "map.png") as file:
            picture = file.convert("RGB")

        def colour(east, north):
            column = LEFT + int((east - x + radius) * SCALE)
            return picture.getpixel((column, TOP + int((y + radius - north) * SCALE)))

        return colour

    def test_a_house(self):
        colour = self.draw("0xA9B4", "0xA9B4010E", 109.3, 108.6, 94, 12, "--audit")
        with self.subTest("grass has no line where its triangles meet"):
            seam = [colour(115 + i / 30, 101 - i / 30 + j / 30) for i in range(90) for j in (-1, 0, 1)]
            self.assertGreater(min(green for _, green, _ in seam), 160)
        with self.subTest("stairs have a wall beside them, and none across"):
            for north in 113, 111.5, 110:
                self.assertLess(max(colour(114.28, north)), 60)
            self.assertGreater(min(colour(112.8, 108 + i / 30)[0] for i in range(150)), 150)
        with self.subTest("a window is not marked as never entered"):
            self.assertEqual(colour(106.1, 104.6), colour(107, 104.6))

    def page(self, *words, **options):
        """Returns the number of floors, and the colours in the first panel."""
        floors = json.loads(self.output("map", *words, *SMALL, **options))["floors"]
        with Image.open(self.folder / "map.bmp") as file:
            panel = file.convert("RGB").crop((LEFT, TOP, LEFT + 300, TOP + 250))
        return floors, {bytes(colour).hex().upper() for _, colour in panel.getcolors(1 << 24)}

    def test_a_journey_finds_its_floors(self):
        journey = "--from", "crossroads", "--to", "Vault Keeper", *QUEST, "--key", "vaultkey"
        floors, colours = self.page(*journey, "--level", "5")
        self.assertEqual(floors, 3)
        self.assertIn(PATH, colours)
        refused = self.acdream("map", *journey, "--out", "none.png")
        self.assertEqual(refused.returncode, 1)
        self.assertIn(b"level 5", refused.stderr)
        self.assertFalse((self.folder / "none.png").exists())

    def test_a_script_is_marked_where_it_fails(self):
        self.write("a.txt", "at crossroads\nto cottage_bedroom\n")
        floors, colours = self.page("--route", "a.txt")
        self.assertEqual(floors, 1)
        self.assertIn(FAILED, colours)

    def test_the_world_has_land_only_from_data_files_that_are_named(self):
        self.write("a.txt", "at crossroads\nteleport dungeon_hall\nwait 3\nteleport highland\nwait 3\n")
        self.assertIn(HOP, self.page("world", "--route", "a.txt")[1])
        around = "world", "--around", "beach", "--radius", "300", *QUEST
        self.assertIn(SEA, self.page(*around)[1])
        self.assertNotIn(SEA, self.page(*around, env=PLAIN_ENV)[1])
        self.assert_refused("--dat", "map", "world", *SMALL, env=PLAIN_ENV)

    def test_what_cannot_be_drawn_is_refused(self):
        self.assert_refused("needs a landblock", "map", *SMALL)
        self.assert_refused("--from", "map", "--to", "crossroads", *SMALL)
        self.assert_refused("--route FILE", "map", "0x0143", "--which", "2", *SMALL)
        self.assert_refused("no audit", "map", "world", "--audit", *SMALL)


if __name__ == "__main__":
    unittest.main()
