"""What a map's pixels show. Argument: acdream."""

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

from program import ProgramTest

LEFT, TOP, SCALE = 52, 40, 30  # Of the first panel, in pixels, and pixels to a metre.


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


if __name__ == "__main__":
    unittest.main()
