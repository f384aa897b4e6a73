"""`import`, `travel` and `places` on ACE's real world database, against the counts and journeys
published with it. Skipped where that is absent."""

import json
import lzma
import sys
import unittest
from pathlib import Path

from program import PLAIN_ENV, ProgramTest

DATA = Path(sys.argv.pop(1)) / "ace-world"
JOURNEYS = [("A9B4", "DA55", 1, 2), ("A9B4", "17B2", 1, 2), ("A9B4", "01E3", 1, 3),
            ("A9B4", "A11C", 1, 5), ("A9B4", "49F0", 1, "needs level 80"),
            ("A9B4", "49F0", 150, 2), ("A9B4", "02D2", 1, 3),
            ("A9B4", "02D2", 150, "allows level 25 at most"), ("8A02", "A0A4", 150, 3),
            ("005B", "A9B4", 1, 3), ("Holtburg", "Shoushi", 1, 2)]


class Database(ProgramTest):
    def answer(self, *words, **options):
        return json.loads(self.output(*words, "--json", env=PLAIN_ENV, **options))

    def lines(self, name):
        return sorted(line.rstrip(",") for line in (self.folder / name).read_text().splitlines())

    def test_the_files_and_their_dump_give_one_scene(self):
        dump = lzma.decompress((DATA / "sample.mysql8.sql.xz").read_bytes())
        counts = self.answer("import", "-", "--out", "dump.json", given=dump)
        wanted = {"weenies": 754, "instances": 1703, "links": 769, "portals": 122, "doors": 163}
        self.assertEqual({key: counts[key] for key in wanted}, wanted)
        folders = DATA / "ACE-World-16PY", DATA / "ACE-World-16PY-Patches"
        self.assertEqual(self.answer("import", *folders, "--out", "files.json"), counts)
        self.assertEqual(self.lines("files.json"), self.lines("dump.json"))
        self.assert_refused("standard input:", "import", "-", "--out", "cut.json",
                            given=dump[:len(dump) // 2])
        self.assertFalse((self.folder / "cut.json").exists())

    def test_the_whole_world(self):
        dump = lzma.decompress((DATA / "world.sql.xz").read_bytes())
        self.assertEqual(self.answer("import", "-", "--out", "world.json", given=dump), {
            "instances": 365183, "landblocks": 4520, "weenies": 43911, "links": 304351,
            "portals": 4530, "doors": 26348, "switches": 2859, "plates": 1571, "hotspots": 6430,
            "lifestones": 255})
        for start, goal, level, wanted in JOURNEYS:
            with self.subTest(f"{start} to {goal} at level {level}"):
                refused = isinstance(wanted, str)
                got = self.answer("travel", start, goal, "--level", str(level), "--portals-only",
                                  "--scene", "world.json", status=int(refused))
                if refused:
                    self.assertIn(wanted, got["reason"])
                else:
                    self.assertEqual((got["outcome"], got["portals"]), ("found", wanted))
        places = self.answer("places", "holtburg", "--scene", "world.json")["places"]
        self.assertIn(("Holtburg", "town", "0xA9B40019"),
                      [(place["name"], place["kind"], place["cell"]) for place in places])
        # The demo world must not answer for a real town.
        self.assert_refused("--dat DIR", "travel", "Holtburg", "Shoushi", "--scene", "world.json",
                            env=PLAIN_ENV)


if __name__ == "__main__":
    if not DATA.is_dir():
        sys.exit(77)
    unittest.main()
