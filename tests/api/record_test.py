"""The API's record and the reading of it, on copies of the headers with one change each."""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import record

SPARE = "uint32_t reserved[5];"  # Of acd_object.


class Record(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.record = self.folder / "api.txt"
        record.write_record(self.record, record.facts_of(record.read_api()))

    def plant(self, header, old, new):
        shutil.copytree(record.INCLUDE, self.folder, dirs_exist_ok=True)
        path = self.folder / "acdream" / header
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new, 1))

    def check(self, *options):
        done = subprocess.run([sys.executable, "-B", record.__file__, "--include", self.folder,
                               "--record", self.record, *options], capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    def test_a_break_is_named_and_cannot_be_recorded(self):
        before = self.record.read_text()
        for header, old, new, named in [
            ("player.h", "double seconds", "float seconds", "acd_player_update"),
            ("player.h", "ACD_KEY_WALK = 6", "ACD_KEY_WALK = 9", "ACD_KEY_WALK"),
            ("player.h", "float extent, speed", "float speed, extent", "acd_event.speed"),
            ("layer.h", SPARE, "uint32_t reserved[9];", "struct acd_object"),
            ("body.h", "0.033333335f", "0.02f", "ACD_TICK"),
            ("socket.h", "ACD_API double acd_clock(void);", "", "acd_clock"),
        ]:
            with self.subTest(named):
                self.plant(header, old, new)
                status, said = self.check("--update")
                self.assertEqual(status, 1)
                self.assertRegex(said, f"BREAK.*{named}")
                self.assertEqual(self.record.read_text(), before)

    def test_an_addition_fails_until_it_is_recorded(self):
        self.plant("layer.h", SPARE, "float mass; uint32_t reserved[4];")
        status, said = self.check()
        self.assertEqual(status, 1)
        self.assertIn("acd_object.mass: float at 60", said)
        self.assertNotIn("BREAK", said)
        self.assertEqual(self.check("--update")[0], 0)
        self.assertEqual(self.check()[0], 0)

    def test_full_options_grow_through_a_pointer(self):
        self.plant("socket.h", "uint32_t reserved[7];", "uint32_t a[6], reserved[1];")
        self.assertRegex(self.check("--update")[1], "acd_socket_options is full")
        self.plant("socket.h", "uint32_t reserved[7];",
                   "uint32_t a[5];\nconst acd_socket_options_more *more;")
        path = self.folder / "acdream" / "socket.h"
        more = "typedef struct {\nuint64_t b, reserved[9];\n} acd_socket_options_more;\n"
        path.write_text(path.read_text().replace("typedef struct {", more + "typedef struct {", 1))
        self.assertEqual(self.check("--update")[0], 0)
        # What an old program hands over has the new size, and reads as having nothing more.
        old = record.layouts_of(record.read_api())["acd_socket_options"](b"host", b"file", 9100)
        grown = record.layouts_of(record.read_api(self.folder))["acd_socket_options"]
        seen = grown.from_buffer_copy(old)
        self.assertEqual((bytes(seen), seen.port, bool(seen.more)), (bytes(old), 9100, False))

    def test_any_other_full_struct_gets_a_second_beside_it(self):
        self.plant("layer.h", "#endif", "typedef struct {\nacd_object object;\nfloat mass;\n"
                   "uint32_t reserved[9];\n} acd_object2;\n"
                   "ACD_API void acd_layer_put2(acd_layer *layer, const acd_object2 *o);\n#endif")
        self.assertEqual(self.check("--update")[0], 0)

    def test_names_of_parameters_are_free_to_change(self):
        self.plant("player.h", "double seconds", "double elapsed")
        self.assertEqual(self.check()[0], 0)

    def test_a_comment_goes_to_what_it_describes(self):
        items = {item.name: item for item in record.read_api()}
        said = {name: " ".join(item.comment) for name, item in items.items()}
        self.assertRegex(said["acd_list_faces"], "^Calls `visit`")
        self.assertEqual(said["acd_face_fn"], "")
        self.assertRegex(said["acd_line_fn"], "^Receives one line")
        self.assertIn("a leading / or @ gives", said["acd_live_say"])
        status, message = items["acd_error"].members
        self.assertEqual(status.comment, [])
        self.assertRegex(message.comment[0], "^One line for people")

    def test_what_may_differ_between_platforms_is_refused(self):
        for field, cause in [("void *user;", "padding before user"), ("long mass;", "size of long"),
                             ("bool big;", "padding at its end"), ("bool big : 1;", "member big")]:
            with self.subTest(field):
                self.plant("layer.h", SPARE, field)
                status, said = self.check()
                self.assertEqual(status, 1)
                self.assertRegex(said, f"layer.h: .*{cause}")


if __name__ == "__main__":
    unittest.main()
