"""`sight`, and the check of moves in `decode`. Arguments: acdream, the reference data."""

import json
import sys
import unittest
from pathlib import Path

from program import PLAIN_ENV, ProgramTest

REFERENCE = Path(sys.argv.pop(1)).resolve()
OUTSIDE = "0xA9B4001D [81.6 102.55 95]"


class Sight(ProgramTest):
    def sight(self, *words, status):
        return json.loads(self.output("sight", *words, "--json", status=status))

    def test_a_doorway_is_clear_until_the_scene_has_a_door_in_it(self):
        ends = ["cottage_outside", "cottage_inside", "--height", "1.5"]
        seen = self.sight(*ends, status=0)
        self.assertTrue(seen["clear"])
        self.assertNotIn("pos", seen)
        door = {"name": "oak", "at": "cottage_doorway", "setup": "0x02000004"}
        self.write("door.json", json.dumps({"doors": [door]}))
        self.assertEqual(self.sight(*ends, "--scene", "door.json", status=1)["name"], "oak")
        self.assertFalse(self.sight(*ends, "--radius", "1.2", status=1)["clear"])

    def test_a_hit_has_its_cell_and_position(self):
        seen = self.sight(OUTSIDE, "0xA9B4001D [81.6 100.55 93]", status=1)
        self.assertEqual((seen["cell"], seen["surface"]), ("0xA9B4001D", "terrain"))
        for got, expected in zip(seen["pos"], [81.6, 101.55, 94]):
            self.assertAlmostEqual(got, expected, places=3)
        self.assertIn(b"blocked after", self.output("sight", "house_hall", "house_upstairs", status=1))

    def test_bad_input_is_refused(self):
        self.assert_refused("10 km", "sight", "crossroads", "dungeon_entrance")
        self.assert_refused("--radius", "sight", OUTSIDE, OUTSIDE, "--radius", "-1")
        self.assert_refused("no cell", "sight", "0x11110001 [1 1 1]", OUTSIDE)
        self.assert_refused("--dat demo", "sight", OUTSIDE, OUTSIDE, env=PLAIN_ENV)


class MoveCheck(ProgramTest):
    def setUp(self):
        super().setUp()
        self.tour = REFERENCE / "captures" / "tour.pcap"
        if b"without libpcap" in self.acdream("decode", self.tour).stderr:
            self.skipTest("built without libpcap")

    def test_only_the_two_staged_cheats_of_the_tour_are_refused(self):
        lines = self.output("decode", self.tour, "--check", "--trace", "try.csv", status=1)
        found = [(move["packet"], move["outcome"]) for move in map(json.loads, lines.splitlines())]
        self.assertEqual(found, [(136, "nowhere"), (147, "too_high")])
        self.output("replay", "try.csv")

    def test_lost_packets_are_no_cheat(self):
        done = self.acdream("decode", self.tour.with_name("lossy.pcap"), "--check")
        self.assertEqual((done.returncode, done.stdout), (0, b""))
        self.assertIn(b"0 of 17", done.stderr)

    def test_it_needs_a_world_and_options_that_fit(self):
        self.assert_refused("--dat demo", "decode", self.tour, "--check", env=PLAIN_ENV)
        self.assert_refused("need --check", "decode", self.tour, "--lag", "1")
        self.assert_refused("--packets", "decode", self.tour, "--check", "--packets")


if __name__ == "__main__":
    unittest.main()
