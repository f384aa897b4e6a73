"""The map examples and Python's wrappers. Arguments: acdream, and the C example."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import acdream

ACDREAM, C_EXAMPLE = sys.argv.pop(1), sys.argv.pop(1)
ROOT = Path(__file__).resolve().parents[2]
DEMO = ROOT / "data" / "demo"
os.environ.pop("ACDREAM_DAT_DIR", None)


class Examples(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def output(self, *words):
        return subprocess.run(words, cwd=self.folder, check=True, stdout=subprocess.PIPE).stdout

    def script(self, world, text):
        (self.folder / "a.txt").write_text(text)
        return acdream.Script(world, self.folder / "a.txt")

    def test_both_walk_a_planned_route_and_draw_the_same_picture(self):
        self.output(ACDREAM, "route", "cottage_outside", "cottage_inside", "--dat", DEMO,
                    "--out", "way.txt")
        said = [self.output(C_EXAMPLE, DEMO, "way.txt", "c.ppm"),
                self.output(sys.executable, "-B", ROOT / "examples/python/draw_map.py", DEMO,
                            "way.txt", "python.ppm")]
        self.assertEqual(said, [b"ended in 0xA9B40100\n"] * 2)
        picture = (self.folder / "c.ppm").read_bytes()
        self.assertTrue(picture == (self.folder / "python.ppm").read_bytes())
        self.assertTrue(picture.startswith(b"P6 800 800 255\n"))
        for colour in "1258D6", "D21F1F", "F2E2B6":  # The path, the mark and a floor.
            self.assertGreater(picture.count(bytes.fromhex(colour)), 20)

    def test_a_script_that_fails_names_its_line(self):
        world = acdream.World("demo")
        script = self.script(world, "at crossroads\nexpect indoors\n")
        self.assertRaisesRegex(acdream.BlockedError, "a.txt:2", acdream.Player(world).run, script)

    def test_an_assumed_world_needs_one_of_its_places_named(self):
        world, bare = acdream.World(), "at 0xA9B40019 [84 7.1 94]\n"
        self.assertRaisesRegex(ValueError, "no data files", self.script, world, bare)
        self.assertRaisesRegex(ValueError, "no data files", acdream.Map, world, [0xA9B4])
        self.script(world, bare + "to crossroads\n")

    def test_a_line_is_drawn_around_a_place(self):
        world = acdream.World("demo")
        middle = world.locate("cottage_inside")
        near = acdream.Map(world, [0xA9B4], around=middle, radius=10)
        self.assertTrue(near.floors[0].ground)
        picture = near.draw(size=400)
        picture.draw_line(middle, world.locate("cottage_outside"), color=0x123456)
        self.assertEqual([round(n) for n in picture.pixel_of(middle)], [100, 100])
        self.assertEqual(picture.pixels[3 * (100 * picture.width + 100):][:3].hex(), "123456")
        self.assertRaises(acdream.NotFoundError, near.find_floor, world.locate("dungeon_entrance"))


if __name__ == "__main__":
    unittest.main()
