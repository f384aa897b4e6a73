"""`audit` on a builder's SQL and on spawn tables. Argument: acdream."""

import json
import shutil
import subprocess
import unittest

from program import ACDREAM, DEMO, PLAIN_ENV, ProgramTest

QUEST = DEMO / "quest.sql"
ROW = "INSERT INTO landblock_instance VALUES (0x70143020, 0, 900009, {}, 1, 0, 0, 0, 0, NULL);\r\n"


class Publishing(ProgramTest):
    def findings(self, *words, status=1, **options):
        result = json.loads(self.output("audit", *words, "--json", status=status, **options))
        return [(f["kind"], f.get("file"), f.get("line")) for f in result["findings"]]

    def test_the_traveller_has_everything_that_is_not_given(self):
        quest = ("0x0143", "--scene", QUEST)
        self.assertEqual(self.findings(*quest, "--level", "5", status=0), [])
        self.assertEqual([f[0] for f in self.findings(*quest, "--level", "4")], ["no_entrance"])

    def test_rows_are_checked_without_data_files(self):
        (self.folder / "mine").mkdir()
        self.write("mine/a.sql", "\n" + ROW.format("0x01430119, 60, -10, 3"))
        self.assertEqual(self.findings("mine", env=PLAIN_ENV), [("absent_weenie", "mine/a.sql", 2)])
        said = self.output("audit", "mine/a.sql", status=1, env=PLAIN_ENV)
        self.assertRegex(said, rb"mine/a.sql:2: 0x70143020: (.|\n)*Add --dat(.|\n)*Add --base")
        self.assertEqual(self.findings("mine", "--base", QUEST, status=0, env=PLAIN_ENV), [])
        self.assert_refused("needs the data files", "audit", "mine", "--out", "b.sql", env=PLAIN_ENV)

    def test_sql_needs_no_demo_world_beside_the_program(self):
        alone = shutil.copy(ACDREAM, self.folder)
        done = subprocess.run([alone, "import", QUEST, "--json"], env=PLAIN_ENV, capture_output=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(json.loads(done.stdout)["doors"], 2)

    def test_out_mends_a_copy_and_replaces_no_input(self):
        self.write("a.sql", ROW.format("0x0143010B, 60, -10, 3").encode())
        (self.folder / "base").mkdir()
        self.write("base/quest.sql", QUEST.read_bytes())
        audit = ("audit", "a.sql", "--base", "base", "--only-spawns", "--out")
        self.output(*audit, "b.sql", status=1)
        self.assertEqual((self.folder / "b.sql").read_bytes(),
                         ROW.format("0x01430119, 60, -10, 0.005").encode())
        self.assert_refused("is also an input", *audit, "a.sql")
        self.assert_refused("is also an input", *audit, "base/quest.sql")
        self.assert_refused(".sql", *audit, "b.json")
        self.assert_refused("name a new folder", "audit", "base", "a.sql", "--out", "c.sql")
        self.write("cut.sql", ROW[:60])
        self.assert_refused("cut.sql:1", "audit", "cut.sql", "--out", "c.sql")
        self.assertFalse((self.folder / "c.sql").exists())

    def test_out_takes_several_files(self):
        wrong, right = "0x0143010B, 60, -10, 3", "0x01430119, 60, -10, 0.005"
        weenie = b"INSERT INTO weenie VALUES (900009, 'keeper', 10, NULL);"
        (self.folder / "mine" / "weenies").mkdir(parents=True)
        self.write("mine/weenies/w.sql", weenie)
        self.write("mine/a.sql", ROW.format(wrong).encode())
        audit = ("audit", "mine", "--only-spawns", "--out")
        self.output(*audit, "one.sql", status=1)
        self.assertEqual((self.folder / "one.sql").read_bytes(), ROW.format(right).encode())

        other = ROW.replace("3020", "3021")
        self.write("mine/b.sql", other.format("0x0143010B, 62, -10, 3").encode())
        self.output(*audit, "fixed", status=1)
        fixed = self.folder / "fixed"
        written = {p.relative_to(fixed).as_posix(): p.read_bytes() for p in fixed.rglob("*.sql")}
        self.assertEqual(written, {"a.sql": ROW.format(right).encode(), "weenies/w.sql": weenie,
                                   "b.sql": other.format("0x01430119, 62, -10, 0.005").encode()})
        for taken in ("fixed", "mine"):
            self.assert_refused(taken, *audit, taken)
        self.assert_refused("not under one folder", "audit", "mine/a.sql", "mine/../one.sql", "--out", "new")

    def test_the_map_marks_faults_of_rows(self):
        pictures = set()
        for guid in ("0x70143020", "0x70144020"):  # The second is another landblock's.
            self.write("a.sql", ROW.replace("0x70143020", guid).format("0x01430119, 60, -10, 0.005"))
            self.output("map", "0x0143", "--scene", "a.sql", "--base", QUEST, "--audit",
                        "--only-spawns", "--size", "200", "--out", "a.bmp")
            pictures.add((self.folder / "a.bmp").read_bytes())
        self.assertEqual(len(pictures), 2)

    def test_a_table_gets_the_checks_of_rows(self):
        self.write("t.csv", "guid,obj_Cell_Id,origin_X,origin_Y,origin_Z,angles_W,angles_Z\n"
                            "0x70143001,0x01430119,60,-10,0,1,0\n"
                            "0x70143001,0x01430119,62,-10,0,1,0\n"
                            "0x70143002,0x01430119,60,-10,0,1,0\n"
                            "0x7A9B4003,0x01430119,58,-10,0,1,0\n"
                            "0x70143004,0x0143010B,20,-10,0,1,0\n"
                            "0x70143005,0x01430119,60,-12,0,0,0\n")
        found = self.findings("0x0143", "--spawns", "t.csv", "--only-spawns")
        kinds = ["duplicate_guid", "stacked_spawns", "foreign_guid", "arrival_on_spawn",
                 "bad_rotation"]
        self.assertCountEqual(found, [(kind, "t.csv", line) for line, kind in enumerate(kinds, 3)])


if __name__ == "__main__":
    unittest.main()
