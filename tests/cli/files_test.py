"""No output replaces a file that matters, and each has the format of its name.

Arguments: acdream, and the rough world that has flaws.
"""

import itertools
import json
import os
import re
import shutil
import struct
import sys
import unittest

from program import ACDREAM, DEMO, DEMO_ENV, ProgramTest

FLAWED_WORLD = sys.argv.pop(1)
HAS_WINDOW = ACDREAM.with_name("acdream-view").exists()
# An account with no password is refused before any socket is opened, should a check let one by.
LIVE = ["--live", "--user", "Ada"]
DATA_FILES = ["w/client_portal.dat", "w/client_cell_1.dat", "w/places.json", "w/scene.json",
              "w/keys.txt", "config/acdream/keys.txt"]
# The files have no extensions, so that no refusal is for the format. Each command has its words,
# its inputs, and its outputs.
COMMANDS = [
    (["walk", "script", "--scene", "scene"], ["script", "scene"], ["--trace", "--record-route"]),
    (["walk", "script", "--scene", "scene", *LIVE], ["script", "scene"],
     ["--trace", "--record", "--save-scene"]),
    (["route", "cottage_outside", "cottage_inside", "--scene", "scene"], ["scene"],
     ["--out", "--trace"]),
    (["travel", "cottage_outside", "cottage_inside", "--scene", "scene"], ["scene"],
     ["--out", "--trace"]),
    (["replay", "trace"], ["trace"], ["--out"]),
    (["nav", "route", "--scene", "scene"], ["route", "scene"], ["--out"]),
    (["plan", "beach", "beach", "--scene", "scene"], ["scene"], ["--out"]),
    (["record", "trace", "--scene", "scene"], ["trace", "scene"], ["--out"]),
    (["convert", "route", "--join", "route2"], ["route", "route2"], ["--"]),
    (["decode", "capture", "--check"], ["capture"], ["--trace"]),
    (["import", "table"], ["table"], ["--out"]),
    (["audit", "0xC7A9", "--scene", "scene", "--spawns", "table"], ["scene", "table"], ["--traces"]),
    (["audit", "0xC7A9", "--scene", "scene"], ["scene"], ["--out"]),
    (["map", "0x0143", "--trace", "trace", "--trace", "trace2", "--route", "script", "--scene",
      "scene", "--spawns", "table"], ["trace", "trace2", "script", "scene", "table"], ["--out"]),
    (["play", "--script", "script", "--scene", "scene", "--keys", "keys"],
     ["script", "scene", "keys"], ["--trace", "--screenshot"]),
    (["play", "--edit", "route"], ["route"], ["--screenshot"]),
    (["play", "--watch", "trace"], ["trace"], ["--screenshot"]),
    (["play", "--script", "script", "--scene", "scene", "--keys", "keys", *LIVE],
     ["script", "scene", "keys"], ["--record", "--save-scene"]),
]
COMMANDS = [command for command in COMMANDS if HAS_WINDOW or command[0][0] != "play"]


class FilesTest(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(DEMO, self.folder / "w")
        (self.folder / "config").mkdir()
        self.env = dict(DEMO_ENV, ACDREAM_DAT_DIR="w", XDG_CONFIG_HOME=str(self.folder / "config"))
        for name in ("keys", "w/keys.txt", "config/acdream/keys.txt"):
            self.write(name, "jump = J\n")
        self.write("capture", "")
        self.write("script", "at beach\nwait 0.1\n")
        self.write("scene", (DEMO / "scene.json").read_bytes())
        self.write("table", "type,name,setup,obj_Cell_Id,origin_X,origin_Y,origin_Z\n"
                            "19,Door,33554436,2847146285,58.355,105.445,94.125\n")
        self.output("route", "cottage_outside", "cottage_inside", "--out", "a.nav", "--trace", "trace")
        (self.folder / "a.nav").rename(self.folder / "route")
        shutil.copy(self.folder / "route", self.folder / "route2")
        shutil.copy(self.folder / "trace", self.folder / "trace2")

    def contents(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def refused(self, pattern, *words, **options):
        done = self.acdream(*words, env=self.env, start_new_session=True, **options)
        self.assertEqual((done.returncode, done.stdout), (2, b""), (words, done.stderr))
        self.assertRegex(done.stderr.decode(), pattern, words)


class Inputs(FilesTest):
    def other_paths(self, name):
        link, hard = (f"{kind}-{re.sub('[/.]', '-', name)}" for kind in ("link", "hard"))
        (self.folder / link).symlink_to(name)
        os.link(self.folder / name, self.folder / hard)
        return [name, f"{self.folder}/w/../{name}", link, hard]

    def test_every_input_as_every_output_is_refused_and_every_file_stays_whole(self):
        names = {name for _, inputs, _ in COMMANDS for name in inputs} | set(DATA_FILES)
        paths = {name: self.other_paths(name) for name in names}
        before = self.contents()
        turns = itertools.cycle([0, 1, 2, 3, 0])  # Each data file meets each kind of path in turn.
        for words, inputs, outputs in COMMANDS:
            for output, name in itertools.product(outputs, inputs + DATA_FILES):
                if output == "--save-scene" and name in ("scene", "w/scene.json"):
                    continue  # It is added to.
                for path in paths[name] if name in inputs else [paths[name][next(turns)]]:
                    self.refused("no output replaces|takes a folder", *words, output, path)
        self.assertEqual(self.contents(), before)

    def test_that_table_has_every_option_that_takes_a_file(self):
        listing = self.output("--help").decode().split("Commands:")[1].split("\n\n")[0]
        for name in re.findall(r"(?m)^  (\w+)", listing):
            options = re.findall(r"(?m)^  (--\S+) (?:FILE|TRACE|FOLDER)",
                                 self.output(name, "--help").decode())
            tried = {word for words, _, outputs in COMMANDS if words[0] == name
                     for word in words + outputs}
            if HAS_WINDOW or name != "play":
                self.assertLessEqual(set(options), tried, name)

    def test_a_file_on_standard_input_is_an_input(self):
        before = self.contents()
        with open(self.folder / "script") as script:
            self.refused(r"an input \(standard input\)", "walk", "-", "--trace", "script", stdin=script)
        self.assertEqual(self.contents(), before)

    def test_a_file_that_the_world_would_read_is_not_made_but_for_its_scene(self):
        for name in ("places.json", "scene.json"):
            (self.folder / "w" / name).unlink()
        self.refused("the world's places.json", "import", "table", "--out", "w/Places.json")
        self.output("import", "table", "--out", "w/scene.json", env=self.env)

    def test_the_data_files_of_another_world_are_kept_too(self):
        (self.folder / "other").symlink_to("w/client_cell_1.dat")
        (self.folder / "lone.dat").write_bytes((DEMO / "client_cell_1.dat").read_bytes())
        (self.folder / "lone").symlink_to("lone.dat")
        self.assert_refused("is a DAT file", "walk", "script", "--trace", "lone")
        self.assert_refused("the world's client_cell_1.dat", "walk", "script", "--trace", "other")
        before = self.contents()
        for name in ("scene.json", "places.json", "keys.txt"):
            (self.folder / f"to-{name}").symlink_to(f"w/{name}")
            for path in (f"w/{name}", f"to-{name}"):
                self.assert_refused(f"the world's {name}", "import", "table", "--out", path)
            (self.folder / f"to-{name}").unlink()
        self.assertEqual(self.contents(), before)

    def test_a_trace_of_an_audit_does_not_replace_its_input(self):
        audit = ["audit", "0x017B", "--dat", FLAWED_WORLD, "--traces", "."]
        findings = json.loads(self.output(*audit, "--json", status=1))["findings"]
        trace = next(finding["trace"] for finding in findings if "trace" in finding)
        shutil.copy(self.folder / "table", self.folder / trace)
        self.refused("is also an input", *audit, "--spawns", trace)
        self.assertEqual((self.folder / trace).read_bytes(), (self.folder / "table").read_bytes())

    def test_two_outputs_may_not_be_one_file(self):
        self.write("old", "old")
        (self.folder / "ahead").symlink_to("new")
        pairs = [("new", "new"), ("new", "w/../new"), ("ahead", "new"), ("-", "-"),
                 ("old", self.other_paths("old")[-1])]
        before = self.contents()
        for words, _, outputs in COMMANDS:
            for (first, second), (a, b) in itertools.product(itertools.combinations(outputs, 2), pairs):
                self.refused("a file of its own|standard output", *words, first, a, second, b)
        self.assertEqual(self.contents(), before)
        self.output("route", "beach", "beach", "--out", "/dev/null", "--trace", "/dev/null")


class Formats(FilesTest):
    def test_the_extension_of_another_format_is_refused(self):
        own = {"--trace": ".csv .txt", "--record": ".pcap", "--save-scene": ".json .txt",
               "--screenshot": ".png .jpg", "map": ".png .jpg", "route": ".txt .nav .af .MET",
               "travel": ".txt .nav .af .MET",
               **dict.fromkeys(["nav", "plan", "record", "--", "--record-route"], ".nav .af .MET"),
               "replay": ".csv .txt", "import": ".json .txt", "audit": ".sql .txt"}
        extensions = ".csv .txt .nav .json .pcap .png .af .MET".split()
        before = self.contents()
        for words, _, outputs in COMMANDS:
            for output in set(outputs) - {"--traces"}:
                fitting = own[words[0] if output == "--out" else output].split()
                for extension in set(extensions) - set(fitting):
                    self.refused(f"a{extension}: .*end the name in .*{fitting[0]}", *words, output,
                                 f"a{extension}")
        self.assertEqual(self.contents(), before)

    def test_the_extension_picks_the_format_of_a_route(self):
        (self.folder / "x.nav").mkdir()
        for name, start in (("a.NAV", "uTank2"), ("a.txt", "at "), ("x.nav/a", "at "), ("a.v2", "at ")):
            self.output("route", "cottage_outside", "cottage_inside", "--out", name)
            lines = (self.folder / name).read_text().splitlines()
            self.assertTrue(any(line.startswith(start) for line in lines), name)

    def test_the_extension_picks_the_format_of_a_picture(self):
        commands = [["map", "0x0143", "--size", "200", "--out"]]
        if HAS_WINDOW:
            commands += [["play", "--at", "dungeon_hall", "--size", "32x32", "--screenshot"]]
        for words in commands:
            pictures = {}
            for name in ("a", "a.png", "a.JPG", "a.bmp", "a.tga"):
                self.output(*words, name)
                pictures[name] = (self.folder / name).read_bytes()
            self.assertEqual((pictures["a"], pictures["a"][:4]), (pictures["a.png"], b"\x89PNG"))
            size = struct.unpack_from(">II", pictures["a.png"], 16)
            self.assertEqual(struct.unpack_from("<2s16xII", pictures["a.bmp"]), (b"BM", *size))
            self.assertEqual(struct.unpack_from("<2xB9xHH", pictures["a.tga"]), (10, *size))
            frame = pictures["a.JPG"].index(b"\xFF\xC0")
            self.assertEqual(struct.unpack_from(">5xHH", pictures["a.JPG"], frame), size[::-1])


class Mending(ProgramTest):
    def write_route(self, good, lost):
        points = [(33.65625 + 0.002 * i, 42.44375) for i in range(good)]
        points += [(-60 + 0.01 * i, -60) for i in range(lost)]
        nodes = "".join(f"0\n{east}\n{north}\n0.3917\n0\n" for east, north in points)
        return self.write("mine.nav", f"uTank2 NAV 1.2\n4\n{len(points)}\n{nodes}")

    def test_a_mend_that_would_drop_much_writes_nothing(self):
        self.write("out.nav", "old")
        for good, lost in ((4, 129), (10, 3), (1, 2), (0, 1)):
            route = self.write_route(good, lost)
            self.assert_refused(f"drop {lost} of the {good + lost} points, so the data files probably "
                                "lack the place", "nav", route, "--out", "out.nav")
            self.assertEqual((self.folder / "out.nav").read_text(), "old")
            self.assertNotIn(b"--out", self.output("nav", route, status=1))

    def test_a_stray_point_is_dropped(self):
        self.output("nav", self.write_route(3, 1), "--out", "out.nav", status=1)
        self.assertEqual(json.loads(self.output("nav", "out.nav", "--json"))["nodes"], 3)


if __name__ == "__main__":
    unittest.main()
