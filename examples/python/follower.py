"""Follows a leader, and patrols without one. Arguments: ACCOUNT LEADER [HOST [PORT]]."""

import getpass
import os
import sys

from acdream import Bot, BotEvent, News, World

PATROL = ["crossroads", "cottage_bedroom", "house_hall", "cellar_outside"]


def react(bot: Bot, event: BotEvent, leader: str) -> None:
    if event.kind == News.APPEARED and event.name.lower() == leader.lower():
        bot.follow(event.id, distance=1.5)
    elif event.kind in (News.LOGGED_IN, News.FAILED):
        bot.patrol(PATROL)


if __name__ == "__main__":
    account, leader, *server = sys.argv[1:] if len(sys.argv) > 2 else sys.exit(__doc__)
    host, port = server + ["127.0.0.1", "9000"][len(server):]
    password = os.environ.get("ACDREAM_TEST_PASS") or getpass.getpass()
    with Bot.connect(World(), account, password, host=host, port=int(port)) as bot:
        for event in bot.events():
            react(bot, event, leader)
