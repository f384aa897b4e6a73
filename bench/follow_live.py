"""examples/python/follower.py against the test server, in real time. Argument: the server.

It takes about 90 s. Run it with PYTHONPATH=python:examples/python.
"""

import math
import subprocess
import sys

import follower
from acdream import TICK, Bot, BotEvent, News, Task, World

# Behind a door, through a portal, and back through another.
WAY = ["0xA9B4012A [58.5 108 94.03]", "dungeon_hall", "house_upstairs"]
WIDEST_GAP = 5.0
OTHER_SIDE = 1000.0  # Metres apart: one has taken a portal, and the other not yet.


def serve(port: int) -> tuple["subprocess.Popen[str]", int]:
    server = subprocess.Popen([sys.argv[1], "--port", str(port), "--delay", "0.03"], text=True,
                              stdout=subprocess.PIPE)
    assert server.stdout
    return server, int(server.stdout.readline().split(":")[1].split(".")[0])


def stop(server: "subprocess.Popen[str]") -> None:
    server.kill()
    server.communicate()


def play(bot: Bot, seconds: float) -> list[BotEvent]:
    events = []
    for event in bot.events(seconds):
        follower.react(bot, event, "Ada")
        events.append(event)
    return events


def lead(leader: Bot, bot: Bot) -> list[float]:
    while bot.state.task != Task.FOLLOW or leader.state.logins == 0:
        leader.wait(0)
        play(bot, TICK / 2)
    gaps = []
    for place in WAY:
        leader.go(place)
        while leader.state.task == Task.GO:
            play(bot, TICK / 2)
            leader.wait(0)
            gaps.append(math.hypot(*bot.position.offset_to(leader.position)))
    return gaps


def seconds_to_patrol(bot: Bot) -> float:
    began, logins = bot.state.seconds, bot.state.logins
    while bot.state.seconds < began + 90:
        if any(e.kind == News.ARRIVED and bot.state.logins > logins for e in play(bot, 0.1)):
            return bot.state.seconds - began
    return math.inf


def main() -> None:
    world = World("demo")
    server, port = serve(0)
    try:
        with Bot.connect(world, "Bob", "any", port=port) as bot:
            with Bot.connect(world, "Ada", "any", port=port) as leader:
                gaps = lead(leader, bot)
            widest = max(gap for gap in gaps if gap < OTHER_SIDE)
            print(f"at most {widest:.1f} m from the leader, and {gaps[-1]:.1f} m at the end")
            stop(server)
            server, _ = serve(port)
            pause = seconds_to_patrol(bot)
            print(f"at a point of its patrol {pause:.0f} s after the server restarted; "
                  f"{bot.state.corrections} corrections")
    finally:
        stop(server)
    sys.exit(max(widest, gaps[-1]) > WIDEST_GAP or pause == math.inf)


if __name__ == "__main__":
    main()
