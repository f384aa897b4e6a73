"""What a map's pixels show. Argument: acdream."""

import struct
import unittest
import zlib

from program import ProgramTest

LEFT, TOP, SCALE = 52, 40, 30  # Of the first panel, in pixels, and pixels to a metre.


def paeth(left, above, corner):
    return min(left, above, corner, key=lambda near: abs(left + above - corner - near))


def rows_of(png):
    width, height, _, kind = struct.unpack(">2I2B", png[16:26])
    assert kind == 2 and png[37:41] == b"IDAT"
    data, size, rows = zlib.decompressobj().decompress(png[41:]), 3 * width, []
    above = bytes(size + 3)
    for start in range(0, height * (size + 1), size + 1):
        row, method = bytearray(3) + data[start + 1 : start + 1 + size], data[start]
        for i in range(3, size + 3) if method else ():
            a, b = row[i - 3], above[i]
            guess = paeth(a, b, above[i - 3]) if method == 4 else (a, b, (a + b) // 2)[method - 1]
            row[i] = (row[i] + guess) % 256
        rows.append(row[3:])
        above = row
    return rows


class Maps(ProgramTest):
    def draw(self, landblock, cell, x, y, z, radius, *options):
        """Returns the colour at a point of the first panel."""
        self.output("map", landblock, "--around", f"{cell} [{x} {y} {z}]", "--radius", str(radius),
                    "--out", "map.png", *options)
        rows = rows_of((self.folder / "map.png").read_bytes())

        def colour(east, north):
            column = LEFT + int((east - x + radius) * SCALE)
            return rows[TOP + int((y + radius - north) * SCALE)][3 * column : 3 * column + 3]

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
