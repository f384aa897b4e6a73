"""Runs the package's tests, and then fails unless they have called every public function.

Arguments: the library, acdream, the test server, and perhaps the names of some tests.
"""

import ctypes
import re
import sys
import unittest
from pathlib import Path

from support import ROOT

from acdream._library import lib

HEADERS = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("include/acdream/*.h"))
PUBLIC = re.findall(r"(?m)^ACD_API[^(;]*\b(acd_\w+)\(", HEADERS)
assert len(PUBLIC) == HEADERS.count("\nACD_API")
called = {"acd_version", "acd_body_size"}  # Once, as the package is imported.


def address_of(function):
    return ctypes.cast(function, ctypes.c_void_p).value


def note_call(_, function, arguments):
    """The tests use only the package's public names, so these calls are all its own."""
    called.add(function.__name__)
    if function is lib.acd_player_set_pilot:
        called.add(BY_ADDRESS.get(address_of(arguments[1])))
    return arguments


BY_ADDRESS = {address_of(getattr(lib, name)): name for name in PUBLIC}
for name in PUBLIC:
    getattr(lib, name).errcheck = note_call

chosen = sys.argv[4:]
modules = sorted({path.stem for path in Path(__file__).parent.glob("*_test.py")} - {"install_test"})
run = unittest.main(None, argv=["run.py", *(chosen or modules)], exit=False)
if not run.result.wasSuccessful():
    sys.exit(1)
if not chosen:
    if missed := sorted(set(PUBLIC) - called):
        sys.exit(f"no test reaches these through the Python package: {', '.join(missed)}")
    print(f"the Python package reaches all {len(PUBLIC)} public functions")
