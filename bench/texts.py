"""Processor time and peak memory of each text format, at a usual size and at ten times that.

Usage: python3 bench/texts.py build/acdream. It prints the table of docs/commands.md.
"""

import contextlib
import json
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

DEMO = Path(__file__).resolve().parents[1] / "data" / "demo"
PROGRAM = str(Path(sys.argv[1]).resolve())
REPEATS = 3


def point(i: int) -> tuple[int, float, float]:
    """Spread over the hills to the west of the demo town."""
    x, y = 1 + i * 0.618034 % 190, 1 + i * 0.414214 % 190
    return (0xA8B3 + i % 3) << 16 | int(x // 24) * 8 + int(y // 24) + 1, round(x, 3), round(y, 3)


def loc(i: int) -> str:
    return "0x{:08X} [{} {} 90] 1 0 0 0".format(*point(i))


def script(count: int) -> str:
    return "at crossroads\n" + "face 90\nwait 0.1\nexpect at crossroads\nnote so far\n" * (count // 4)


def trace(count: int) -> str:
    circles = f"at crossroads\npress forward\npress turn-left\nwait {count // 30}"
    return subprocess.run([PROGRAM, "walk", "-", "--trace", "-", "--dat", DEMO], input=circles,
                          text=True, capture_output=True, check=True).stdout


def scene(count: int) -> str:
    doors = [{"name": f"door {i}", "at": loc(i), "setup": "0x02000004"} for i in range(count)]
    return json.dumps({"doors": doors})


def places(count: int) -> str:
    entry = {"cell": "0xA9B40024", "pos": [97.5, 94.5, 94.01], "heading": 90}
    Path("names").write_text("".join(f"place {i}\n" for i in range(count)))
    return json.dumps({"places": {f"place {i}": entry for i in range(count)}})


def locs(count: int) -> str:
    return "".join(loc(i) + "\n" for i in range(count))


def table(count: int) -> str:
    rows = ("{},19,Door,33554436,{},{},{},90\n".format(i, *point(i)) for i in range(count))
    return "guid,type,name,setup,obj_Cell_Id,origin_X,origin_Y,origin_Z\n" + "".join(rows)


def nav(count: int) -> str:
    there_and_back = "".join(f"0\n{east}\n42.44375\n0.3917\n0\n" for east in (33.65625, 33.67))
    return f"uTank2 NAV 1.2\n4\n{count}\n" + there_and_back * (count // 2)


# What it is, its usual size, how to make it, the file's name and the command.
JOBS: list[tuple[str, int, Callable[[int], str], str, str]] = [
    ("Script, lines", 10_000, script, "in", "walk in"),
    ("Trace, ticks", 108_000, trace, "in", "replay in"),
    ("Scene, doors", 10_000, scene, "in", "walk start --scene in"),
    ("`places.json`, each placed", 5_000, places, "places.json", "place - --dat . <names"),
    ("Spawn list, `/loc`s", 36_000, locs, "in", "audit all --only-spawns --jobs 1 --spawns in"),
    ("Spawn table, rows", 36_000, table, "in", "audit all --only-spawns --jobs 1 --spawns in"),
    ("Export, rows", 10_000, table, "in", "import in"),
    ("`.nav` file, nodes", 1_000, nav, "in", "nav in"),
]


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: str) -> tuple[float, int]:
    # GNU time gives the memory, since a child of this process begins with its parent's peak.
    before = children_seconds()
    done = subprocess.run(f"exec /usr/bin/time -f %M '{PROGRAM}' {command}", shell=True, text=True,
                          env={"LC_ALL": "C", "ACDREAM_DAT_DIR": "demo"},
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    if done.returncode > 1:
        sys.exit(done.stderr)
    return children_seconds() - before, int(done.stderr.split()[-1])


def print_row(what: str, usual: int, write: Callable[[int], object], command: str, repeats: int) -> None:
    cells = []
    for count in (usual, 10 * usual):
        write(count)
        seconds, kilobytes = min(measure(command) for _ in range(repeats))
        cells.append(f"{seconds:.2f} s, {kilobytes / 1024:,.0f} MiB")
    print(f"| {what} | {usual:,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        Path("start").write_text("at crossroads\nwait 1\n")
        for data in DEMO.glob("*.dat"):
            Path(data.name).symlink_to(data)
        print("| Input | Count | Usual | Ten times that |\n|---|--:|--:|--:|")
        for what, usual, make, name, command in JOBS:
            print_row(what, usual, lambda count: Path(name).write_text(make(count)), command, REPEATS)
