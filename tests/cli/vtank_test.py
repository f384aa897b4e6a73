"""The commands for VTank's routes, on metas and folders. Arguments: acdream, and the rough world that has flaws."""

import json
import sys
import unittest

from program import PLAIN_ENV, ProgramTest

FLAWED = ["--dat", sys.argv.pop(1)]
CROSSROADS = "33.65625 42.44375 0.391708"
BEFORE_LEDGE, ON_LEDGE = "33.507097 42.180363 0.391688", "33.504036 42.194596 0.39668"
SOUTH_OF_COTTAGE, NORTH_OF_COTTAGE = "33.595833 42.475 0.391708", "33.595833 42.541667 0.391708"
META = f"""STATE: {{Default}}
\tIF: Always
\t\tDO: EmbedNav wall {{wall}}
NAV: fine once
\tpnt {BEFORE_LEDGE}
\tcht 0 0 0 {{/ub jumpsw 347 740}}
\tpnt {ON_LEDGE}
NAV: wall once ~~ {{
\tpnt {SOUTH_OF_COTTAGE} ~~ the cottage is in the way
\tpnt {NORTH_OF_COTTAGE}
~~ }}
NAV: recall once
\tpnt {CROSSROADS}
\trcl 0 0 0 {{Lifestone Recall}}
\tpnt {BEFORE_LEDGE}
"""
# In the rough world. Mending leaves failures in both; thinning may add to the first's, and cures the second's.
WINDING = """NAV: r linear
\tchk -100.856916666667 -4.208333333333 -0.103964166667
\tcht 0 0 0 {hello}
\tpnt -100.900708333333 -4.300208333333 -0.063562600000
\tcht 0 0 0 {hello}
\tpnt -100.858791125000 -4.232260083333 -0.066311495833
\tpau 0 0 0 500
\tchk -100.855375000000 -4.190125000000 -0.110956625000
\tpnt -100.866666666667 -4.248458333333 -0.069878570833
"""
DOWNHILL = """NAV: r linear
\tpnt 5.228583333333 -12.302041666667 0.325020854167
\tpnt 5.171833333333 -12.168500000000 0.285494041667
"""


class Routes(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("quest.af", META)

    def answer(self, *words, **options):
        return json.loads(self.output(*words, "--json", **options))

    def nodes_of(self, name):
        return [route["nodes"] for route in self.answer("nav", name, "--list", env=PLAIN_ENV)["routes"]]

    def test_a_meta_is_checked_and_only_its_failing_route_is_changed(self):
        found = self.answer("nav", "quest.af", "--out", "mended.af", status=1)
        self.assertEqual([route["verdict"] for route in found["routes"]], ["passes", "mendable", "unchecked"])
        added = [line for line in (self.folder / "mended.af").read_text().splitlines(True) if line not in META]
        self.assertTrue(added)
        self.assertEqual((self.folder / "mended.af").read_text().replace("".join(added), ""), META)
        self.assertEqual(self.answer("nav", "mended.af")["verdict"], "unchecked")
        self.assertEqual(self.answer("nav", "quest.af", "--route", "FINE")["verdict"], "passes")

    def test_needs_are_told_in_words_json_and_the_table(self):
        needs = self.answer("nav", "quest.af", "--route", "fine", "--needs")["routes"][0]["needs"]
        jump = needs["jump_skill"]
        self.output("nav", "quest.af", "--route", "fine", "--jump-skill", str(jump))
        self.output("nav", "quest.af", "--route", "fine", "--jump-skill", str(jump - 1), status=1)
        self.assertIn(f"run 0 and jump {jump}\n".encode(), self.output("nav", "quest.af", "--route", "fine", "--needs"))
        self.write("all/quest.af", META)
        self.assertIn(f" 0 {jump:4}  all".encode(), self.output("nav", "all", "--route", "fine", "--needs"))
        self.assertNotIn("jump_skill", self.answer("nav", "quest.af", "--route", "fine")["routes"][0]["needs"])

    def test_thinning_adds_no_failure_and_the_report_is_of_the_written_file(self):
        def check(*words):
            return json.loads(self.acdream("nav", *words, *FLAWED, "--json").stdout)["routes"][0]

        for route in WINDING, DOWNHILL:
            with self.subTest(route):
                self.write("given.af", route)
                mended = check("given.af", "--out", "mended.af")
                told = check("given.af", "--thin", "--out", "thin.af")
                written = check("thin.af")
                self.assertLessEqual(written["faults"], mended["faults_when_mended"])
                self.assertEqual(told["faults_when_mended"], written["faults"])
                self.assertEqual(told["needs"], written["needs"])

    def test_a_plan_is_found_where_its_legs_fail_on_the_run(self):
        plans = {"once": ["0x8670000F [30.35 166.17 68.005]", "0x8670000F [26.54 167.76 68.005]",
                          "0x8670000F [42.08 153.41 68.005]"],
                 "circular": ["0x017B0139 [203.22 -1100.89 7.360166]", "0x017B0139 [205.29898 -1099.8702 7.64725]",
                              "0x017B0129 [195.43 -1056.91 3.958549]"]}
        for kind, places in plans.items():
            with self.subTest(kind):
                self.output("plan", *places, *FLAWED, "--kind", kind, "--out", "planned.nav")
                self.assertEqual(self.answer("nav", "planned.nav", *FLAWED)["verdict"], "passes")

    def test_a_route_of_several_must_be_chosen(self):
        self.assert_refused("holds 3 routes", "walk", "quest.af")
        self.assert_refused("(--route N)", "convert", "quest.af", "a.nav")
        self.assert_refused("(--route N)", "nav", "quest.af", "--out", "a.nav")
        self.assert_refused('no route "4"', "nav", "quest.af", "--route", "4")
        self.assertEqual(self.answer("walk", "quest.af", "--route", "1")["outcome"], "done")
        self.assertEqual(self.answer("walk", "quest.af", "--route", "recall", status=1)["outcome"], "failed")

    def test_edits_are_made_in_order_and_need_no_data_files(self):
        def convert(*words):
            self.output("convert", *words, env=PLAIN_ENV)
            return self.nodes_of(words[1])

        self.assertEqual(convert("quest.af", "same.af"), [3, 2, 3])
        self.assertEqual((self.folder / "same.af").read_text(), META)
        self.assertEqual(convert("quest.af", "a.met", "--route", "3", "--cut", "2", "--reverse"), [2])
        self.assertEqual(convert("a.met", "b.nav", "--join", "quest.af", "--join-route", "fine", "--keep", "2-"), [4])
        self.assertEqual(convert("quest.af", "c.af", "--route", "2", "--join", "b.nav", "--whole"), [3, 6, 3])
        self.assert_refused("node 2 is a recall", "convert", "quest.af", "d.nav", "--route", "3", "--reverse")
        self.assert_refused("within the route's 2 nodes", "convert", "a.met", "d.nav", "--cut", "2-3")

    def test_a_route_keeps_its_name_in_another_format(self):
        def name_in(*words):
            self.output("convert", *words, env=PLAIN_ENV)
            return self.answer("nav", words[1], "--list", env=PLAIN_ENV)["routes"][0]["name"]

        self.assertEqual(name_in("quest.af", "a.met", "--route", "wall", "--reverse"), "wall")
        self.assertEqual(name_in("a.met", "a.af"), "wall")
        self.write("odd.af", "NAV: 2nd-way.nav once\n")
        self.assertEqual(name_in("odd.af", "odd.met"), "2nd-way.nav")
        self.assertEqual(name_in("odd.met", "tag.af"), "_2nd_way_nav")
        self.assertEqual(name_in("a.met", "a.nav"), "")
        self.assertEqual(name_in("a.nav", "none.met"), "[None]")
        self.assertEqual(name_in("none.met", "none.af"), "nav0")

    def test_a_folder_gives_a_row_for_each_file_whatever_the_threads(self):
        self.write("all/bad.met", "1\nCondAct\n5\n")
        self.write("all/quest.AF", META)
        self.write("all/notes.txt", "no route")
        self.output("plan", "crossroads", "cellar_cellar", "house_balcony", "--out", "all/planned.nav")
        table = self.output("nav", "all", "--jobs", "3", status=2)
        self.assertEqual([(row.split()[0], row.split()[-1]) for row in table.decode().splitlines()[1:-1]],
                         [("unreadable", "all/bad.met"), ("passes", "all/planned.nav"), ("mendable", "all/quest.AF")])
        self.assertEqual(self.output("nav", "all", "--jobs", "1", status=2), table)

    def test_a_walk_and_its_trace_give_the_same_route(self):
        self.output("walk", "-", "--trace", "a.csv", "--record-route", "a.af", given="at cellar_cellar\ngo dungeon_hall\n")
        self.output("record", "a.csv", "--out", "b.af")
        self.assertEqual((self.folder / "a.af").read_text(), (self.folder / "b.af").read_text())
        self.assertIn("14 {dungeon portal}", (self.folder / "a.af").read_text())
        self.assertEqual(self.answer("nav", "a.af")["verdict"], "passes")


if __name__ == "__main__":
    unittest.main()
