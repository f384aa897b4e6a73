"""Which world a command gets when no data files are named. Argument: acdream."""

import json
import shutil
import unittest

from program import ACDREAM, DEMO, PLAIN_ENV, ProgramTest

LOC = "0xA9B40024 [97.5 94.5 94.01]"
NEARBY = "0xA9B40024 [99 90 94.01]"
NOTICE = b"acdream: using the demo world; --dat DIR names the game's own files\n"
PICTURE = ["--size", "32x32", "--screenshot", "a.png"]
HAS_WINDOW = ACDREAM.with_name("acdream-view").exists()


class UnnamedWorld(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("locs.txt", f"at {LOC} # crossroads\nnote beach\nto {NEARBY}")
        self.write("names.txt", f"at {NEARBY}\nto 'Crossroads'")
        self.write("far.txt", "at 80.1S, 70.2W")
        self.write("export.tsv", "type\tname\tsetup\tobj_Cell_Id\torigin_X\torigin_Y\torigin_Z\n"
                                 "19\tDoor\t33554436\t2847146285\t58.355\t105.445\t94.125\n")
        self.output("route", LOC, NEARBY, "--out", "way.nav", "--trace", "run.csv")

    def test_bare_positions_are_refused_until_the_demo_world_is_asked_for(self):
        commands = [["place", LOC], ["place", "42.1N, 33.6E"], ["place", "-"], ["walk", "locs.txt"],
                    ["route", LOC, NEARBY], ["walk", "way.nav"],
                    ["nav", "way.nav", "--out", "a.nav"],
                    ["replay", "run.csv"], ["bench", "run.csv", "--seconds", "0"],
                    ["scenery", "0xA9B4"], ["audit", "0xC7A9"],
                    ["inspect", "0xA9B40100"], ["inspect", "0x0143FFFE"],
                    ["map", "0x0143", "--size", "200", "--out", "a.png"],
                    ["map", "0xA9B4", "--size", "200", "--route", "locs.txt", "--out", "a.png"]]
        if HAS_WINDOW:
            commands += [["play", *PICTURE, *words] for words in
                         (["--at", LOC], ["--script", "locs.txt"], ["--watch", "run.csv"])]
        for words in commands:
            with self.subTest(words):
                before = sorted(self.folder.iterdir())
                done = self.acdream(*words, given=LOC, env=PLAIN_ENV)
                self.assertEqual((done.returncode, done.stdout), (2, b""))
                self.assertRegex(done.stderr, b"^acdream: .*--dat DIR.*--dat demo.*\n$")
                self.assertEqual(sorted(self.folder.iterdir()), before)
                done = self.acdream(*words, "--dat", "demo", given=LOC, env=PLAIN_ENV)
                self.assertEqual((done.returncode, b"acdream: " in done.stderr), (0, False))

    def test_a_place_that_the_demo_world_lacks_is_blamed_on_the_world(self):
        for words in (["walk", "far.txt"], ["place", "80.1S, 70.2W"], ["audit", "0x1234"]):
            self.assert_refused("--dat demo", *words, env=PLAIN_ENV)

    def test_its_places_its_files_or_no_position_get_the_demo_world_and_a_line(self):
        commands = [["place", "crossroads"], ["place", "-"], ["walk", "names.txt"], ["check"],
                    ["route", LOC, "cottage_outside"], ["inspect", "0x02000001"],
                    ["nav", "way.nav", "--scene", DEMO / "scene.json"], ["bench", "--seconds", "0"],
                    ["map", "0xA9B4", "--size", "200", "--route", "locs.txt", "--route", "names.txt",
                     "--out", "a.png"]]
        if HAS_WINDOW:
            commands += [["play", *PICTURE]]
        for words in commands:
            with self.subTest(words):
                done = self.acdream(*words, given=f"{LOC}\nbeach", env=PLAIN_ENV)
                self.assertEqual((done.returncode, done.stderr), (0, NOTICE))

    def test_a_script_that_was_planned_by_names_needs_no_more_than_they_did(self):
        self.output("route", "cottage_outside", "cottage_inside", "--out", "way.txt", env=PLAIN_ENV)
        walked = json.loads(self.output("walk", "way.txt", "--json", env=PLAIN_ENV))
        self.assertEqual((walked["outcome"], walked["cell"]), ("done", "0xA9B40100"))

    def test_a_folder_called_demo_wins_only_if_it_has_data_files(self):
        self.write("demo/notes.txt", "")
        self.output("place", "crossroads", "--dat", "demo")
        shutil.copytree(DEMO, self.folder / "demo", dirs_exist_ok=True)
        mine = {"cell": "0xA9B40024", "pos": [99, 90, 94.01]}
        self.write("demo/places.json", json.dumps({"places": {"mine": mine}}))
        self.output("place", "mine", "--dat", "demo")


if __name__ == "__main__":
    unittest.main()
