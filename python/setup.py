"""Puts the shared library and the demo world into the package.

CMake builds the library from this checkout, unless ACDREAM_LIBRARY names one that is ready. If that
is a DLL, the wheel is for Windows, wherever it is built.
"""
# mypy: disable-error-code="import", allow-subclassing-any

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

try:
    from setuptools.command.bdist_wheel import bdist_wheel
except ImportError:  # Before setuptools 70.1.
    from wheel.bdist_wheel import bdist_wheel

ROOT = Path(__file__).resolve().parents[1]
READY = os.environ.get("ACDREAM_LIBRARY", "")
IS_FOR_WINDOWS = sys.platform == "win32" or READY.lower().endswith(".dll")
ON_UNIX = "libacdream.dylib" if sys.platform == "darwin" else "libacdream.so"
LIBRARY = "acdream.dll" if IS_FOR_WINDOWS else ON_UNIX
NEEDS = """
The library could not be built. It needs CMake, a C compiler, zlib and jsmn; on Debian and Ubuntu:
    sudo apt install gcc libc6-dev make cmake zlib1g-dev libjsmn-dev
Or set ACDREAM_LIBRARY to the path of one that is built already."""


def build_library(folder: Path) -> Path:
    try:
        subprocess.run(["cmake", "-S", str(ROOT), "-B", str(folder), "-DACDREAM_PROGRAMS=OFF",
                        "-DACDREAM_TESTS=OFF"], check=True)
        subprocess.run(["cmake", "--build", str(folder), "--config", "Release", "--target",
                        "acdream_shared", "--parallel", str(os.cpu_count() or 1)], check=True)
    except (OSError, subprocess.CalledProcessError) as problem:
        sys.exit(f"{problem}{NEEDS}")
    return next(folder.rglob(f"*{LIBRARY}"))


class BuildWithLibrary(build_py):
    def run(self) -> None:
        super().run()
        if getattr(self, "editable_mode", False):  # It uses the checkout's own.
            return
        package = Path(self.build_lib) / "acdream"
        shutil.copytree(ROOT / "data" / "demo", package / "demo", dirs_exist_ok=True)
        shutil.copy(ROOT / "LICENSE", package)
        shutil.copy(ROOT / "packaging" / "NOTICES.txt", package)
        shutil.copy(READY or build_library(Path(scratch) / "cmake"), package / LIBRARY)


class WithMachineCode(Distribution):
    def has_ext_modules(self) -> bool:
        return True


class WheelForAnyPython(bdist_wheel):
    def get_tag(self) -> tuple[str, str, str]:
        is_crossed = IS_FOR_WINDOWS and sys.platform != "win32"
        return "py3", "none", "win_amd64" if is_crossed else super().get_tag()[2]


PROJECT = (ROOT / "CMakeLists.txt").read_text(encoding="utf-8")
VERSION = re.findall(r"project\(acdream VERSION (\S+)", PROJECT)[0]

# So that the checkout stays clean, and nothing from an earlier build gets into this one.
with tempfile.TemporaryDirectory() as scratch:
    setup(version=VERSION, distclass=WithMachineCode,
          options={"build": {"build_base": scratch}, "egg_info": {"egg_base": scratch}},
          cmdclass={"build_py": BuildWithLibrary, "bdist_wheel": WheelForAnyPython})
