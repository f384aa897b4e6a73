"""The Python package as pip installs it, away from the checkout. Argument: the library.

With "build" in place of the library, pip builds that too, which takes a minute.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

LIBRARY = sys.argv[1]
ROOT = Path(__file__).resolve().parents[2]
PLAIN_ENV = {k: v for k, v in os.environ.items() if not k.startswith(("ACDREAM_", "PYTHON"))}
NEEDED = "import matplotlib, setuptools, wheel, pip"
USE = "import acdream; print(acdream.Body(acdream.World(), 'cellar_cellar').state.position)"


def find_python():
    """The first on the PATH is often not the one that the system's packages serve."""
    for python in filter(os.path.exists, [sys.executable, "/usr/bin/python3"]):
        if subprocess.run([python, "-c", NEEDED], capture_output=True).returncode == 0:
            return python
    print(f'skipped: no Python here can "{NEEDED}"')
    sys.exit(77)


PYTHON = find_python()


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(tempfile.mkdtemp(" é"))
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        cls.site = cls.folder / "site"
        ready = {} if LIBRARY == "build" else {"ACDREAM_LIBRARY": os.path.abspath(LIBRARY)}
        subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "--no-index", "--no-compile",
                        "--no-build-isolation", "--target", cls.site, ROOT / "python"],
                       env=dict(PLAIN_ENV, **ready), check=True)

    def python(self, *words, site=None, **env):
        done = subprocess.run([PYTHON, *words], cwd=self.folder, capture_output=True, text=True,
                              env=dict(PLAIN_ENV, PYTHONPATH=str(site or self.site), **env))
        return done.stdout + done.stderr

    def test_it_brings_its_library_its_world_and_its_types(self):
        self.assertIn("0xA9B4010A [", self.python("-c", USE))
        self.assertTrue((self.site / "acdream" / "py.typed").exists())
        self.assertRegex(next(self.site.glob("*/WHEEL")).read_text(), "Tag: py3-none-(?!any)")

    def test_the_example_plots_a_walk(self):
        self.assertRegex(self.python(ROOT / "examples/python/plot_walk.py"),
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
        self.assertRegex(self.python("-c", USE, ACDREAM_LIBRARY="absent.so"),
                         "ImportError: .*absent.so cannot be used")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
