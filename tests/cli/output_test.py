"""Output that cannot be written, and users' text in output. Argument: acdream."""

import json
import os
import resource
import subprocess
import unittest

from program import ACDREAM, DEMO, DEMO_ENV, ProgramTest

EXPORT = ("type\tname\tsetup\tobj_Cell_Id\torigin_X\torigin_Y\torigin_Z\n"
          "19\t{}\t33554436\t2847146285\t58.355\t105.445\t94.125\n")
SERVER = ACDREAM.with_name("acdream-test-server")


def small_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40))


class Failures(ProgramTest):
    def setUp(self):
        super().setUp()
        self.output("walk", self.write("walk.txt", "at beach\nwait 0.1"), "--trace", "run.csv")
        self.output("route", "cottage_outside", "cottage_inside", "--out", "way.nav")
        self.write("export.tsv", EXPORT.format("Door"))

    def check_full_disk(self, name, *words, **options):
        self.write(name, "old")
        before = sorted(os.listdir(self.folder))
        self.assert_refused(f"{name}: cannot be written", *words, name, preexec_fn=small_disk,
                            **options)
        self.assertEqual((self.folder / name).read_text(), "old")
        self.assertEqual(sorted(os.listdir(self.folder)), before)

    def test_a_full_disk_leaves_the_old_file_and_no_other(self):
        route = ["route", "cottage_outside", "cottage_inside"]
        for name, *words in (["a.csv", "walk", "walk.txt", "--trace"],
                             ["a.csv", "replay", "run.csv", "--out"],
                             ["a.txt", *route, "--out"], ["a.nav", *route, "--out"],
                             ["a.csv", *route, "--trace"], ["a.nav", "nav", "way.nav", "--out"],
                             ["a.json", "import", "export.tsv", "--out"],
                             ["a.png", "map", "0x0143", "--size", "200", "--out"]):
            with self.subTest(words):
                self.check_full_disk(name, *words)
                self.assert_refused("No space left", *words, "/dev/full")

    def test_a_link_stays_a_link_and_its_file_stays_private(self):
        kept, link = self.folder / self.write("kept.csv", "old"), self.folder / "link.csv"
        kept.chmod(0o600)
        link.symlink_to(kept)
        self.output("replay", "run.csv", "--out", link)
        self.assertEqual((link.is_symlink(), kept.stat().st_mode & 0o777), (True, 0o600))
        self.assertEqual(kept.read_bytes(), (self.folder / "run.csv").read_bytes())

    @unittest.skipUnless(ACDREAM.with_name("acdream-view").exists(), "built without the window")
    def test_a_screenshot(self):
        self.assert_refused("/dev/full: cannot be written", "play", "--at", "dungeon_hall", "--size",
                            "64x64", "--screenshot", "/dev/full")

    @unittest.skipUnless(SERVER.exists(), "the test server is not built")
    def test_a_recording(self):
        with subprocess.Popen([SERVER, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
            try:
                port = server.stdout.readline().split(":")[1].split(".")[0]
                self.check_full_disk("a.pcap", "walk", "-", "--live", "--port", port, "--user", "Ada",
                                     "--record", given="wait 0.1",
                                     env=dict(DEMO_ENV, ACDREAM_TEST_PASS="any"))
            finally:
                server.terminate()

    def test_standard_output_that_is_full_or_closed(self):
        reading, closed = os.pipe()
        os.close(reading)
        full = os.open("/dev/full", os.O_WRONLY)
        for words in (["--help"], ["walk", "walk.txt", "--json"], ["place", "beach"], ["check"],
                      ["replay", "run.csv", "--out", "-"], ["inspect", "0x02000001"],
                      ["scenery", "0xA9B4"], ["nav", "way.nav"], ["import", "export.tsv"],
                      ["audit", "0xC7A9"], ["route", "cottage_outside", "cottage_inside"]):
            for stream in (closed, full):
                with self.subTest(words):
                    self.assert_refused("standard output", *words, stdout=stream)
        os.close(closed)
        os.close(full)


class UsersText(ProgramTest):
    ODD = '"Deep" \\ \x1b[31m \x9b =1+1 # \u00e9'

    def test_a_name_survives_an_import(self):
        scene = self.output("import", "-", given=EXPORT.format(self.ODD))
        self.assertEqual(json.loads(scene)["doors"][0]["name"], self.ODD)

    def test_a_name_cannot_add_a_line_to_a_script(self):
        scene = json.loads((DEMO / "scene.json").read_text())
        for name in ("door\nteleport beach", '"door"', "door # 2"):
            scene["doors"] = [{"name": name, "at": "cottage_doorway", "setup": "0x02000004"}]
            self.write("scene.json", json.dumps(scene))
            self.output("route", "cottage_outside", "cottage_inside", "--scene", "scene.json",
                        "--out", "way.txt")
            self.assertIn("\nuse", (self.folder / "way.txt").read_text())
            walked = self.output("walk", "way.txt", "--scene", "scene.json", "--json")
            self.assertEqual(json.loads(walked)["teleports"], 0)

    def test_a_file_name_is_plain_on_a_terminal_and_valid_in_json(self):
        name = self.write(os.fsdecode(self.ODD.encode() + b"\xE9.nav"), "uTank2 NAV 1.2\n4\n0\n")
        self.assertEqual(json.loads(self.output("nav", name, "--json"))["file"],
                         self.ODD + "\uFFFD.nav")
        for done in (self.acdream("nav", name), self.acdream("replay", name)):
            self.assertTrue((done.stdout + done.stderr).decode().strip().isprintable())

    def test_a_message_is_not_cut_inside_a_character(self):
        lines = self.output("place", "-", "--json", given="x" + "\u00e9" * 100, status=2)
        self.assertIn("\u00e9", json.loads(lines.decode())["reason"])


if __name__ == "__main__":
    unittest.main()
