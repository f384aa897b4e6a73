"""The references have every public name, with the headers' words, and no dead link."""

import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class Reference(unittest.TestCase):
    def test_both_pages(self):
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([sys.executable, ROOT / "tools/bindings/reference", folder], check=True)
            pages = {path.name: path.read_text(encoding="utf-8") for path in Path(folder).iterdir()}
        ids = {name: set(re.findall(r'id="([^"]+)"', text)) for name, text in pages.items()}
        recorded = (ROOT / "tests/api/api.txt").read_text(encoding="utf-8")
        declared = re.findall(r"(?m)^(?:function|struct|enum|handle|callback) (\w+)", recorded)
        self.assertEqual(set(declared) - ids["c.html"], set())
        exported = (ROOT / "python/acdream/__init__.py").read_text().partition("__all__")[2]
        self.assertEqual(set(re.findall(r'"(\w+)"', exported)) - ids["python.html"], {"text"})
        for name, text in pages.items():
            self.assertIn("Adds an object, or moves and changes the one with that id.", text)
            for target, anchor in re.findall(r'href="([^"#]*)#([^"]+)"', text):
                self.assertIn(anchor, ids[target or name])


if __name__ == "__main__":
    unittest.main()
