"""Follows a route between two places, and plots it from above and from the side."""
# mypy: disable-error-code="import"

import argparse
import itertools
import math
import sys

from matplotlib.figure import Figure

import acdream


def walk(world: acdream.World, start: str, goal: str) -> list[acdream.Position]:
    """Where the player is after each tick."""
    with acdream.Player(world, start) as player:
        track = [player.state.position]
        follower = player.follow(goal, acdream.RouteOptions(portals=False))
        while not follower.ended:
            player.update()
            track.append(player.state.position)
        if follower.outcome != acdream.Outcome.ARRIVED:
            raise acdream.NoRouteError(follower.reason)
        return track


def plot(track: list[acdream.Position], title: str) -> Figure:
    points = [track[0].offset_to(position) for position in track]
    strides = (math.dist(a[:2], b[:2]) for a, b in zip(points, points[1:]))
    gone = [0.0, *itertools.accumulate(strides)]
    figure = Figure(figsize=(10, 4.5), layout="constrained")
    above, side = figure.subplots(1, 2)
    for label, indoors in ("outdoors", False), ("indoors", True):
        ticks = [i for i, position in enumerate(track) if position.indoors == indoors]
        above.plot([points[i].x for i in ticks], [points[i].y for i in ticks], ".", label=label)
        side.plot([gone[i] for i in ticks], [points[i].z for i in ticks], ".")
    above.plot(0, 0, "ko", label="start")
    above.plot(points[-1].x, points[-1].y, "k*", markersize=12, label="goal")
    above.set(xlabel="east (m)", ylabel="north (m)")
    above.axis("equal")
    above.legend()
    side.set(xlabel="distance on the map (m)", ylabel="height above the start (m)")
    figure.suptitle(title.replace("$", r"\$"))
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("start", nargs="?", default="cellar_cellar")
    parser.add_argument("goal", nargs="?", default="house_balcony")
    parser.add_argument("--out", default="walk.png")
    asked = parser.parse_args()
    with acdream.World() as world:
        track = walk(world, asked.start, asked.goal)
    title = f"{asked.start} to {asked.goal} in {(len(track) - 1) * acdream.TICK:.1f} s"
    plot(track, f"{title}, a dot for each tick").savefig(asked.out)
    print(f"{title}: {asked.out}")


if __name__ == "__main__":
    try:
        main()
    except (acdream.Error, OSError) as error:
        sys.exit(str(error))
