"""Text files as people and their programs save them, and the limits. Argument: acdream."""

import csv
import io
import json
import re
import subprocess
import unittest

from program import DEMO, ProgramTest

SCRIPT = """# In at the door, and away
at cottage_outside
face 12.5
jump 0.25
wait 1.5
to 0xA9B40100 [81.6 108.35 94.02]
teleport 42.1N, 33.6E
expect landblock 0xA9B4
"""
PLACES = "crossroads\n42.1N, 33.6E\n0xA9B40024 [97.5 94.5 95]\n"
LOCS = "0xA9B40107 [108.5 82 95.25] 0 0 0 1 # a rat\n0x01430100 [20 -10 0.005]\n"
SPAWNS = """guid,obj_Cell_Id,origin_X,origin_Y,origin_Z,angles_W,angles_Z
2057023488,2847146247,108.5,82.125,95.25,0.707107,-0.707107
2057023489,21168384,20,-10,0.005,1,0
"""
EXPORT = """type,name,setup,scale,obj_Cell_Id,origin_X,origin_Y,origin_Z,to_Cell_Id,to_X,to_Y,to_Z
19,1,33554436,NULL,2847146285,58.355,105.445,94.125,NULL,NULL,NULL,NULL
7,2,33554437,1.5,2847146022,97,125,94,21168395,20,-10,0.005
"""
NAV = "\n".join("uTank2 NAV 1.2/4/4/0/33.656/42.44375/0.392/0/4/33.656/42.444/0.392/0/@1 & 2/"
                "9/33.656/42.444/0.392/0/90/True/250.00003/0/33.675/42.44375/0.392/0/".split("/"))


def commas(text):
    return re.sub(r"(?<=\d)\.(?=\d)", ",", text).replace("NAV 1,2", "NAV 1.2")


def spreadsheet(text, separator, quoting=csv.QUOTE_MINIMAL, cell=str, split=","):
    rows = [[cell(c) for c in line.split(split)] for line in text.splitlines()]
    width = max(map(len, rows)) + 1
    out = io.StringIO()
    csv.writer(out, delimiter=separator, quoting=quoting).writerows(
        row + [""] * (width - len(row)) for row in rows)
    return out.getvalue()


EDITORS = {
    "CR LF": lambda t: t.replace("\n", "\r\n"),
    "CR": lambda t: t.replace("\n", "\r"),
    "CR CR LF": lambda t: t.replace("\n", "\r\r\n"),
    "a mark": lambda t: t.encode("utf-8-sig"),
    "UTF-16": lambda t: t.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 BE": lambda t: ("\ufeff" + t).encode("utf-16-be"),
    "upper case": str.upper,
    "lower case": str.lower,
    "blank rows": lambda t: "\n" + t.replace("\n", "\n\n"),
}
SPREADSHEETS = {
    "padded": lambda t: spreadsheet(t, ","),
    "quoted": lambda t: spreadsheet(t, ",", csv.QUOTE_ALL),
    "tabs": lambda t: spreadsheet(t, "\t"),
    "semicolons": lambda t: "sep=;\n" + spreadsheet(t + "\n", ";", cell=commas),
    "quoted decimal commas": lambda t: spreadsheet(t, ",", cell=commas),
    "typeset minus": lambda t: t.replace("-", "\u2212"),
}
TITLES = {
    "a title": lambda t: "Cellar, 3rd try (2024-01-31)\n\n" + t,
    "a title in UTF-16": lambda t: ("\u5730\u4e0b\u5ba4\n" + t).encode("utf-16"),
}
LISTS = {
    "decimal commas": commas,
    "whole lines as cells": lambda t: spreadsheet(t, ",", split="\n"),
}


def as_decimal(text):
    return re.sub(r"(?m)(?<=,)0x\w+", lambda id: str(int(id[0], 16)), text)


class Variants(ProgramTest):
    def check(self, clean, forms, result):
        expected = result(clean)
        for name, change in forms.items():
            with self.subTest(name):
                self.assertEqual(result(change(clean)), expected)

    def trace(self):
        return self.output("walk", "-", "--trace", "-", "--rules", "retail,gravity=9.5",
                           given="at crossroads\npress forward\njump 0.5\nwait 0.2\n").decode()

    def test_scripts(self):
        more = {"a word a cell": lambda t: spreadsheet(t, ";", cell=commas, split=" "),
                "quoted arguments": lambda t: re.sub(r"(?m)^(at|teleport) (.*)", r'\1 "\2"', t)}
        self.check(SCRIPT, EDITORS | SPREADSHEETS | LISTS | more,
                   lambda text: self.output("walk", "-", "--json", given=text))

    def test_places_on_standard_input(self):
        self.check(PLACES, EDITORS | SPREADSHEETS | LISTS,
                   lambda text: self.output("place", "-", given=text))

    def test_traces(self):
        more = {"decimal ids": as_decimal,
                "TRUE": lambda t: re.sub(r"(?m)^((?:[^,#]*,){6})1,", r"\1TRUE,", t),
                "names twice": lambda t: t.replace("\n2,", "\n" + re.search("tick.*", t)[0] + "\n2,")}
        self.check(self.trace(), EDITORS | SPREADSHEETS | TITLES | more,
                   lambda text: self.output("replay", "-", "--out", "-", given=text))

    def spawns(self, text):
        found = self.output("audit", "all", "--only-spawns", "--spawns", "-", "--json", given=text,
                            status=1)
        return [(f["loc"], f.get("guid")) for f in json.loads(found)["findings"]]

    def test_spawn_lists(self):
        self.check(LOCS, EDITORS | SPREADSHEETS | TITLES | LISTS, self.spawns)
        more = {"thousands": lambda t: spreadsheet(t, ",", cell=lambda c: re.sub(
                    r"^\d{8,}$", lambda id: f"{int(id[0]):,}", c)),
                "hex without 0x": lambda t: t.replace("21168384", "01430100"),
                "every digit, with an exponent": lambda t: t.replace("21168384", "2.1168384E+07")}
        self.check(SPAWNS, EDITORS | SPREADSHEETS | TITLES | more, self.spawns)

    def test_exports(self):
        self.check(EXPORT, EDITORS | SPREADSHEETS | TITLES,
                   lambda text: self.output("import", "-", given=text))

    def test_nav_files(self):
        def rewritten(text):
            self.output("nav", self.write("IN.NAV", text), "--out", "out.nav")
            return (self.folder / "out.nav").read_bytes()

        self.check(NAV, EDITORS | SPREADSHEETS | TITLES | LISTS, rewritten)

    def test_scenes_and_places(self):
        def walked(text):
            return self.output("walk", "-", "--scene", self.write("s.json", text), "--trace", "-",
                               given="at 0xA9B40026 [97 122 94]\nto town_portal\n")

        def placed(text):
            self.write("w/PLACES.JSON", text)
            return self.output("place", "Crossroads", "--dat", "w")

        self.check((DEMO / "scene.json").read_text(), EDITORS, walked)
        for name in ("Client_Portal.DAT", "CLIENT_CELL_1.dat"):
            self.write("w/" + name, (DEMO / name.lower()).read_bytes())
        more = {"a decimal id": lambda t: t.replace("0x0143010B", "21168395"),
                "numbers as text": lambda t: t.replace("0.005", '"0.005"')}
        self.check('{"places": {\n"crossroads": {"cell": "0x0143010B", "pos": [20, -10, 0.005]}}}',
                   EDITORS | more, placed)

    def test_options(self):
        self.assertEqual(self.output("--Rules", "ACE;Glide=TRUE", "PLACE", "'beach'", "--SCALE", "1,5",
                                     "--dat", f'"{DEMO}"'),
                         self.output("place", "beach", "--scale=1.5", "--rules=ace,glide=1"))

    def test_a_nav_fault_names_the_line_that_the_file_has(self):
        route = "My route\n\nuTank2 NAV 1.2\n4\n1\n\n0\n0\n0\n0\n0\n"
        self.assertIn(b"a.nav:7: ", self.output("nav", self.write("a.nav", route), status=1))

    def test_a_rounded_trace_differs_and_says_why(self):
        for digits in ("{:.6f}", "{:.6g}", "{:.2f}"):
            rounded = re.sub(r"(?<=,)\d+\.\d+", lambda n: digits.format(float(n[0])), self.trace())
            self.assertIn(b"have been rounded", self.output("replay", "-", given=rounded, status=1))
        other = self.output("replay", "-", "--rules", "arcade", given=self.trace(), status=1)
        self.assertNotIn(b"rounded", other)


class Refusals(ProgramTest):
    def test_a_scene_that_is_asked_for_is_read_though_no_name_needs_it(self):
        self.assert_refused("lost.json: cannot be opened", "place", "beach", "--scene", "lost.json")

    def test_slips_get_the_nearest(self):
        self.assert_refused("did you mean retail?", "place", "beach", "--rules", "retial")
        self.assert_refused("did you mean glide?", "place", "beach", "--rules", "ace,GILDE")
        self.assert_refused("did you mean crossroads?", "place", "CROSS")
        self.assert_refused("did you mean turn-left?", "walk", "-", given="press turn_left")
        self.assert_refused("long dash", "place", "beach", "\u2014json")
        self.assert_refused(':1: "run rate" is unknown; did you mean run_rate?', "replay", "-",
                            given="# run rate=2\n")
        self.assert_refused('did you mean "doors"?', "walk", self.write("a", "at beach"), "--scene",
                            "-", given='{"door": []}')

    def test_what_could_be_misread(self):
        self.assert_refused(":1: \"My\" is not a command", "walk", "-", given="My walk\nat beach")
        self.assert_refused("begin it with #", "place", "-", given="My places\nbeach")
        self.assert_refused("is a VTank route", "walk", self.write("way.txt", NAV))
        self.assert_refused("nothing for thousands", "place", "beach", "--run-skill", "1,000")
        self.assert_refused(":2: the landblock 43444 could be hex or decimal", "audit", "-",
                            given='"0x0143";\n43444;')
        self.assert_refused("this is not a scene", "walk", "-", "--scene", DEMO / "places.json",
                            given="at beach")
        self.folder.joinpath("w").mkdir()
        for name in ("client_portal.dat", "client_cell_1.dat"):
            self.folder.joinpath("w", name).symlink_to(DEMO / name)
        place = '"a": {"cell": "0xA9B40024", "pos": [1, 2, 3]}'
        for text, cause in (('{"places": {%s,\n%s}}' % (place, place), ':2: the place "a" is given twice'),
                            ('{"places": {%s, "headng": 9}}}' % place[:-1], 'did you mean "heading"'),
                            ("{%s}" % place, 'expected {"places"')):
            self.write("w/places.json", text)
            self.assert_refused(cause, "place", "a", "--dat", "w")
        many = ",".join(place.replace('"a"', f'"spot {i} east"') for i in range(9000))
        self.write("w/places.json", '{"places": {%s}}' % many)
        for i in (0, 4711, 8999):
            self.assert_refused(f"mean spot {i} east?", "place", f"spot {i} esat", "--dat", "w")


class Limits(ProgramTest):
    READERS = (["walk"], ["replay"], ["nav"], ["import"], ["audit", "all", "--spawns"],
               ["audit", "all", "--scene"])

    def test_what_is_no_text_file(self):
        for words in self.READERS:
            with self.subTest(words):
                causes = {"nav": "holds no .nav", "import": "there is no .sql",
                          "--scene": "there is no .sql"}
                self.assert_refused(f".: {causes.get(words[-1], 'is a folder')}", *words, ".")
                self.assert_refused("is not a text file", *words, "/dev/zero")
                self.assert_refused("is not a text file", *words, DEMO / "client_portal.dat")
                self.assert_refused("save it as CSV", *words, self.write("a.xlsx", b"PK\3\4\0"))

    def test_endless_input(self):
        for limit, words in ((256, ["place"]), (256, ["audit", "all", "--scene"])):
            with subprocess.Popen(["yes"], stdout=subprocess.PIPE) as endless:
                self.assert_refused(f"limit of {limit} MiB", *words, "-", stdin=endless.stdout)

    def test_one_huge_line(self):
        for unit in ("x", ", ", '"', "a:", "[", "]:"):
            self.write("huge", "0xA9B40024 " * (unit == ", ") + unit * 500000)
            for words in self.READERS:
                with self.subTest((unit, words)):
                    self.assert_refused("huge", *words, "huge")

    def test_counts_and_depth(self):
        scene = ("audit", "all", "--scene", "-")
        self.assert_refused("64 deep", *scene, given="[" * 500000 + "]" * 500000)
        self.assert_refused("4000000 keys and values", *scene, given="[" + "1," * 4000000 + "]")
        names = "obj_Cell_Id,origin_X,origin_Y,origin_Z" + ",more" * 125
        self.assert_refused("limit of 128 fields", "audit", "all", "--spawns", "-",
                            given=names + "\n" + "1," * 129)


if __name__ == "__main__":
    unittest.main()
