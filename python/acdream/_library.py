"""Finds and loads the shared library."""

from __future__ import annotations

import ctypes
import os
import sys
from pathlib import Path

from ._c import FUNCTIONS

PACKAGE = Path(__file__).resolve().parent
CHECKOUT = PACKAGE.parents[1]
IS_IN_CHECKOUT = (CHECKOUT / "include" / "acdream" / "acdream.h").is_file()
NAME, INSTALLED_NAME = {
    "win32": ("acdream.dll", "acdream.dll"),
    "darwin": ("libacdream.dylib", "libacdream.0.dylib"),
}.get(sys.platform, ("libacdream.so", "libacdream.so.0"))


def find() -> str:
    """The one that ACDREAM_LIBRARY names, the package's own, a checkout's, or the system's."""
    if named := os.environ.get("ACDREAM_LIBRARY"):
        return os.path.abspath(named)
    folders = [PACKAGE, CHECKOUT / "build"] if IS_IN_CHECKOUT else [PACKAGE]
    if sys.platform == "win32":  # Where ctypes does not search the PATH by itself.
        folders += [Path(folder).absolute() for folder in os.get_exec_path() if folder]
    return next((str(f / NAME) for f in folders if os.path.isfile(f / NAME)), INSTALLED_NAME)


def load(path: str) -> ctypes.CDLL:
    try:
        library = ctypes.CDLL(path)
        for name, (result, *parameters) in FUNCTIONS.items():
            function = getattr(library, name)
            function.restype, function.argtypes = result, parameters
    except (OSError, AttributeError) as problem:
        raise ImportError(f"{path} cannot be used: {problem}. Install this package with pip, which "
                          "builds the library, or set ACDREAM_LIBRARY to its path") from None
    return library


lib = load(find())
