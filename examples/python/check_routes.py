"""Walks every VTank route below a folder, and fails if a leg does. Arguments: DATA FOLDER."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import acdream

SUFFIXES = ".nav", ".met", ".af"


def faults_of(world: acdream.World, path: Path) -> list[str]:
    try:
        routes = [entry.nav for entry in acdream.NavFile(path).routes if entry.nav.nodes]
        problems = [problem for nav in routes for problem in nav.check(world)]
    except acdream.Error as error:
        return [f"{path}: cannot be checked: {error}"]
    return [f"{path}:{p.line}: {p.reason}" for p in problems if acdream.is_fault(p)]


if __name__ == "__main__":
    data, folder = sys.argv[1:] if len(sys.argv) == 3 else sys.exit(__doc__)
    paths = sorted(path for path in Path(folder).rglob("*") if path.suffix.lower() in SUFFIXES)
    with acdream.World(data) as world, ThreadPoolExecutor() as threads:
        of_each = threads.map(lambda path: faults_of(world, path), paths)
        faults = [fault for of_one in of_each for fault in of_one]
    print(*faults, f"{len(paths)} files, {len(faults)} faults", sep="\n")
    sys.exit(bool(faults) or not paths)
