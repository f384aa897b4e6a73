"""The Python package as pip installs it, with its examples, away from the checkout.

Arguments: acdream, and the library to build a wheel with. Without the library, pip takes the last
commit by a git URL and builds the library too, which takes a minute.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ACDREAM, *LIBRARY = map(os.path.abspath, sys.argv[1:])
ROOT = Path(__file__).resolve().parents[2]
PLAIN_ENV = {k: v for k, v in os.environ.items() if not k.startswith(("ACDREAM_", "PYTHON"))}
NEEDED = "matplotlib", "numpy", "setuptools", "wheel", "pip"
USE = "import acdream; print(acdream.Body(acdream.World(), 'cellar_cellar').state.position)"
TOUR = """
import sys, acdream
world = acdream.World("demo")
acdream.Script(world, acdream.DEMO_WORLD / "tour.txt").trace().write("python.csv")
assert "numpy" not in sys.modules
"""
ARRAYS = """
import acdream, numpy
world = acdream.World("demo")
crowd = acdream.Crowd(world, 3)
for _ in range(3):
    crowd.add("crossroads")
inputs, events, states = map(numpy.asarray, (crowd.inputs, crowd.events, crowd.states))
crowd.step()
inputs["jump"] = 0, 0.5, 1
crowd.step()
crowd.states
print(events["flags"] & acdream.Step.JUMPED > 0, states["ground"])
ticks = acdream.Script.parse(world, "at crossroads\\nwait 1").trace().states(world)
print(numpy.asarray(ticks)["position"]["origin"]["z"].shape, numpy.asarray(ticks).flags.owndata)
"""
FOLLOW = """
import acdream, follower
bot = acdream.Bot.offline(acdream.World("demo"), "crossroads")
bot.add_companion("Ada", "crossroads").go("cottage_bedroom")
for event in bot.events(15):
    follower.react(bot, event, "Ada")
print(bot.state.task, bot.position)
"""


def find_python():
    """The first on the PATH is often not the one that the system's packages serve."""
    look = f"from importlib.util import find_spec; exit(not all(map(find_spec, {NEEDED})))"
    for python in filter(os.path.exists, [sys.executable, "/usr/bin/python3"]):
        if subprocess.run([python, "-c", look]).returncode == 0:
            return python
    print(f"skipped: no Python here has {', '.join(NEEDED)}")
    sys.exit(77)


PYTHON = find_python()


def pip(*words, **env):
    subprocess.run([PYTHON, "-m", "pip", *words, "--quiet", "--no-index", "--no-build-isolation"],
                   env=dict(PLAIN_ENV, **env), check=True)


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(tempfile.mkdtemp(" é"))
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        shutil.copytree(ROOT / "examples/python", cls.folder, dirs_exist_ok=True)
        cls.site, source = cls.folder / "site", f"git+{ROOT.as_uri()}#subdirectory=python"
        if LIBRARY:
            pip("wheel", "--wheel-dir", cls.folder, ROOT / "python", ACDREAM_LIBRARY=LIBRARY[0])
            [source] = cls.folder.glob("*.whl")
        pip("install", "--no-compile", "--target", cls.site, source)

    def run_here(self, *words, site=None, status=0, **env):
        done = subprocess.run(words, cwd=self.folder, capture_output=True, text=True,
                              env=dict(PLAIN_ENV, PYTHONPATH=str(site or self.site), **env))
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def python(self, *words, **more):
        return self.run_here(PYTHON, *words, **more)

    def test_it_brings_its_library_its_world_and_its_types(self):
        self.assertIn("0xA9B4010A [", self.python("-c", USE))
        self.assertTrue((self.site / "acdream" / "py.typed").exists())
        self.assertRegex(next(self.site.glob("*/WHEEL")).read_text(), "Tag: py3-none-(?!any)")

    def test_the_tour_gives_the_bits_of_c(self):
        self.python("-c", TOUR)
        self.run_here(ACDREAM, "walk", self.site / "acdream/demo/tour.txt", "--trace", "c.csv")
        self.assertTrue((self.folder / "c.csv").read_bytes()
                        == (self.folder / "python.csv").read_bytes())

    def test_numpy_shares_the_memory_of_crowds_and_traces(self):
        self.assertEqual(self.python("-c", ARRAYS), "[False  True  True] [3 1 1]\n(31,) False\n")

    def test_the_bot_follows(self):
        self.assertRegex(self.python("-c", FOLLOW), "^FOLLOW 0xA9B4010[01] ")

    def test_a_folder_of_routes_is_checked(self):
        (self.folder / "routes/deeper").mkdir(parents=True)
        self.run_here(ACDREAM, "route", "crossroads", "cottage_bedroom", "--out", "routes/a.nav")
        self.assertEqual(self.python("check_routes.py", "demo", "routes"), "1 files, 0 faults\n")
        self.python("-c", "from acdream import *; a = Nav.read('routes/a.nav');"
                    "a.splice(1, len(a.nodes) - 2).write('routes/deeper/b.AF')")
        (self.folder / "routes/c.nav").write_text("junk")
        self.assertRegex(self.python("check_routes.py", "demo", "routes", status=1),
                         r"^routes/c.nav: cannot .*\nroutes/deeper/b.AF:\d+: .*\n3 files, 2 faults")

    def test_content_is_audited(self):
        sql = (self.site / "acdream/demo/quest.sql").read_text()
        (self.folder / "good.sql").write_text(sql)
        self.assertEqual(self.python("audit_content.py", "good.sql", ACDREAM_DAT_DIR="demo"),
                         "2 landblocks, 0 faults\n")
        (self.folder / "bad.sql").write_text(re.sub("0x70143", "0x70144", sql))
        self.assertRegex(self.python("audit_content.py", "bad.sql", status=1),
                         r"^bad.sql:[1-9]\d*: error: .*guid")

    def test_the_example_draws_a_map(self):
        (self.folder / "way.txt").write_text("at cottage_outside\ngo cottage_inside\n")
        self.assertEqual(self.python("draw_map.py", "demo", "way.txt", "way.ppm"),
                         "ended in 0xA9B40100\n")

    def test_the_example_plots_a_walk(self):
        self.assertRegex(self.python("plot_walk.py"),
                         r"cellar_cellar to house_balcony in [1-9][\d.]* s: walk.png")
        self.assertEqual((self.folder / "walk.png").read_bytes()[:4], b"\x89PNG")

    def test_without_its_own_library_it_takes_the_systems(self):
        bare, system = self.folder / "bare", self.folder / "lib"
        shutil.copytree(self.site, bare)
        system.mkdir()
        (bare / "acdream" / "libacdream.so").rename(system / "libacdream.so.0")
        said = self.python("-c", USE, site=bare, LD_LIBRARY_PATH=str(system))
        self.assertIn("0xA9B4010A [", said)

    def test_a_library_that_is_named_must_load(self):
        self.assertRegex(self.python("-c", USE, ACDREAM_LIBRARY="absent.so", status=1),
                         "ImportError: .*absent.so cannot be used")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
