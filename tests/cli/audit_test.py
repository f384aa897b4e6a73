"""`audit` on a builder's SQL and on spawn tables. Argument: acdream."""

import json
import unittest

from program import DEMO, PLAIN_ENV, ProgramTest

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
        self.assert_refused("one file is mended at a time", "audit", "base", "a.sql", "--out", "c.sql")
        self.write("cut.sql", ROW[:60])
        self.assert_refused("cut.sql:1", "audit", "cut.sql", "--out", "c.sql")
        self.assertFalse((self.folder / "c.sql").exists())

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
