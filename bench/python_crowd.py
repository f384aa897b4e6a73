"""A crowd stepped from Python, against the same from C. Argument: the program of python_crowd.c.

Both must use one shared library. `make bench-python` runs it, and it prints the table of
docs/python.md.
"""

import os
import statistics
import subprocess
import sys
import time

import acdream

TICKS, PASSES = 150, 21
Pass = tuple[float, float]  # Seconds, and a sum of where the bodies end.


def in_c(program: str, size: int) -> Pass:
    said = subprocess.check_output([program, str(acdream.DEMO_WORLD), str(size), str(TICKS)])
    seconds, total = map(float, said.split())
    return seconds, total


def in_python(size: int) -> Pass:
    crowd = acdream.Crowd(acdream.World("demo"), size)
    for _ in range(size):
        crowd.add("crossroads")
    for index, keys in enumerate(crowd.inputs):
        keys.forward, keys.face, keys.heading = 1, True, index
    began = time.process_time()
    for _ in range(TICKS):
        crowd.step()
    seconds, total = time.process_time() - began, 0.0
    for state in crowd.states:
        total += state.position.origin.x
    return seconds, total


def main(program: str) -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # Cores may differ, so both use one.
    print("| Bodies | C, ns a tick | Python, ns a tick | Python against C |\n|--:|--:|--:|--:|")
    for size in 100, 1000, 10_000:
        passes = [(in_c(program, size), in_python(size)) for _ in range(PASSES)]
        if len({total for both in passes for _, total in both}) != 1:
            sys.exit(f"a crowd of {size} came out differently")
        c, python = (min(side)[0] * 1e9 / TICKS / size for side in zip(*passes))
        # The machine's speed drifts, but seldom within a pair.
        ratio = statistics.median(ours[0] / theirs[0] for theirs, ours in passes)
        print(f"| {size:,} | {c:.0f} | {python:.0f} | {ratio - 1:+.1%} |")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) == 2 else sys.exit(__doc__))
