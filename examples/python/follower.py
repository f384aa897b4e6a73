"""Follows a leader, and patrols without one. Arguments: ACCOUNT LEADER [HOST[:PORT]]."""

import os
import sys
from getpass import getpass

from acdream import Bot, BotEvent, News, World

PATROL = ["crossroads", "cottage_bedroom", "house_hall", "cellar_outside"]


def react(bot: Bot, event: BotEvent, leader: str) -> None:
    if event.kind == News.APPEARED and event.name.lower() == leader.lower():
        bot.follow(event.id, distance=1.5)
    elif event.kind in (News.LOGGED_IN, News.FAILED):
        bot.patrol(PATROL)


if __name__ == "__main__":
    account, leader, *host = sys.argv[1:] if len(sys.argv) in (3, 4) else sys.exit(__doc__)
    password = os.environ.get("ACDREAM_TEST_PASS") or getpass()
    with Bot.connect(World(), account, password, host=host[0] if host else "127.0.0.1") as bot:
        for event in bot.events():
            react(bot, event, leader)
