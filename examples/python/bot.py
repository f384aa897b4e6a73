"""Logs in, visits each place, and says that it is there. `make server` starts a server for it."""

import argparse
import getpass
import os
import sys

import acdream


def visit(live: acdream.Live, place: str) -> None:
    follower = live.player.follow(place)
    live.wait_until(lambda: follower.ended)
    if follower.outcome != acdream.Outcome.ARRIVED:
        raise acdream.NoRouteError(f"{place}: {follower.reason}")
    live.say(f"I am at {place}, {live.player.state.position.coordinates}")
    live.wait(0.5)
    for heard in live.heard():
        print(f"{heard.speaker or 'server'}: {heard.text.strip()}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("places", nargs="*", default=["cottage_bedroom", "house_upstairs"])
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=9000)
    parser.add_argument("--user", default="Bot")
    asked = parser.parse_args()
    password = os.environ.get("ACDREAM_TEST_PASS") or getpass.getpass()
    with acdream.World() as world:
        with acdream.Live(world, asked.user, password, host=asked.host, port=asked.port) as live:
            live.log_in()
            print("in sight:", ", ".join(sorted(thing.name for thing in live.objects())))
            for place in asked.places:
                visit(live, place)
            state = live.state
            print(f"{state.echoes} of {state.reports} positions confirmed, "
                  f"{state.corrections} corrections")


if __name__ == "__main__":
    try:
        main()
    except acdream.Error as error:
        sys.exit(str(error))
