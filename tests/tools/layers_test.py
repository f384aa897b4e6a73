"""tools/check-layers passes this checkout, and fails a copy with each kind of fault."""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class Layers(unittest.TestCase):
    def check(self, name=None, line="", others=None):
        with tempfile.TemporaryDirectory() as folder:
            for top in ("src", "app", "include", "tools"):
                shutil.copytree(ROOT / top, Path(folder, top))
            if name:
                Path(folder, name).parent.mkdir(exist_ok=True)
                Path(folder, name).write_text(line + "\n")
            for other, text in (others or {}).items():
                Path(folder, other).write_text(text + "\n")
            done = subprocess.run([sys.executable, ROOT / "tools/check-layers", folder],
                                  capture_output=True, text=True)
        self.assertEqual(done.returncode, 1 if done.stderr else 0)
        return done.stderr

    def test_the_checkout_passes(self):
        self.assertEqual(self.check(), "")

    def test_a_folder_must_be_listed(self):
        self.assertIn("the folder src/extra is not in", self.check("src/extra/a.c"))

    def test_nothing_includes_upwards_in_any_spelling(self):
        for line in ('#include "player/player.h"', "#include <player/player.h>",
                     '#  include "../player/player.h"', '#include "src/player/player.h"'):
            with self.subTest(line):
                self.assertIn("src/world/a.c:1: src/world may not include src/player",
                              self.check("src/world/a.c", line))

    def test_the_windows_loader_knows_nothing_of_play(self):
        self.assertIn("app/view/load may not include app/view/play",
                      self.check("app/view/load/a.c", '#include "play/game.h"'))

    def test_the_command_line_keeps_to_the_plumbing(self):
        self.assertEqual(self.check("app/cli/a.c", '#include "base/words.h"'), "")
        self.assertIn("may not include src/dat", self.check("app/cli/a.c", '#include "dat/dat.h"'))

    def test_files_may_not_call_each_other_in_a_circle(self):
        caller = "void ping(void) {\n    pong();\n}"
        answer = {"src/world/b.c": "void pong(void) {\n    ping();\n}"}
        self.assertEqual(self.check("src/world/a.c", caller), "")
        self.assertIn("a circle of calls: src/world/", self.check("src/world/a.c", caller, answer))

    def test_a_type_name_means_one_thing(self):
        self.assertIn("the type buffer is defined in app/cli/a.c and src/base/buffer.h",
                      self.check("app/cli/a.c", "typedef struct {\n    int n;\n} buffer;"))


if __name__ == "__main__":
    unittest.main()
