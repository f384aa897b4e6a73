"""Bots and travel."""

import gc
import math
import subprocess
import unittest
from pathlib import Path

import acdream
import follower
from acdream import TICK, Bot, BotStage, News, Outcome, Role, Task, Traveller
from support import SERVER

WORLD = acdream.World("demo")
BEHIND_DOOR = "0xA9B4012A [58.5 108 94.03]"


def apart(a, b):
    return math.hypot(*a.offset_to(WORLD.locate(b) if isinstance(b, str) else b))


def play(bot, seconds):
    events = []
    for event in bot.events(seconds):
        follower.react(bot, event, "Ada")
        events.append(event)
    return events


class Example(unittest.TestCase):
    def test_it_is_short(self):
        self.assertLessEqual(len(Path(follower.__file__).read_text().splitlines()), 25)

    def test_it_keeps_up_and_then_patrols(self):
        bot = Bot.offline(WORLD, "crossroads")
        leader = bot.add_companion("Ada", "crossroads")
        play(bot, 1)
        gaps = []
        for place in BEHIND_DOOR, "dungeon_hall", "house_upstairs":
            leader.go(place)
            while leader.state.task == Task.GO:
                play(bot, TICK)
                gaps.append(apart(bot.position, leader.position))
            self.assertLess(apart(leader.position, place), 0.5)
        at_portals = [gap for gap in gaps if gap > 1000]
        self.assertTrue(0 < len(at_portals) < 60)
        self.assertLess(max(gap for gap in gaps if gap <= 1000), 5)
        leader.close()
        events = play(bot, 40)
        self.assertIn("Ada has been out of sight for 10 s", [event.text for event in events])
        self.assertEqual([e.point for e in events if e.kind == News.ARRIVED][:5], [2, 3, 0, 1, 2])


class Offline(unittest.TestCase):
    def test_a_patrol_resumes_nearest_to_the_lifestone(self):
        traveller = Traveller(recalls={"lifestone": "hall_outside"})
        bot = Bot.offline(WORLD, "crossroads", traveller=traveller)
        bot.patrol(["crossroads", "cottage_inside", "hall_inside"])
        self.assertEqual(bot.wait_for(News.ARRIVED, timeout=5).point, 0)
        bot.kill()
        self.assertEqual((bot.state.stage, bot.state.health), (BotStage.DEAD, (0, 100)))
        self.assertRaises(acdream.BlockedError, bot.kill)
        self.assertEqual([event.kind for event in bot.events(3.5) if event.kind != News.APPEARED],
                         [News.VITALS, News.DIED, News.VITALS, News.REVIVED])
        self.assertEqual(bot.wait_for(News.ARRIVED, timeout=5).point, 2)

    def test_what_cannot_be_reached_is_skipped_or_fails(self):
        bot = Bot.offline(WORLD, "crossroads")
        sea = "0xC7A9001C [90 90 0]"
        bot.patrol(["crossroads", sea, "house_outside"])
        self.assertIn("open sea", bot.wait_for(News.SKIPPED, timeout=5).text)
        self.assertEqual(bot.wait_for(News.ARRIVED, timeout=10).point, 2)
        bot.go(sea)
        self.assertEqual(bot.wait_for(News.ARRIVED, News.FAILED, timeout=5).kind, News.FAILED)
        self.assertEqual(bot.state.task, Task.NONE)

    def test_waits_time_out_on_the_simulated_clock(self):
        bot = Bot.offline(WORLD, "crossroads")
        self.assertIsNone(bot.wait_for(News.DIED, timeout=100))
        self.assertFalse(bot.wait_until(lambda: False, 20))
        self.assertAlmostEqual(bot.state.seconds, 120, delta=0.1)
        bot.go("house_outside", within=5)
        self.assertTrue(bot.wait_until(lambda: bot.state.task == Task.NONE, 20))
        self.assertTrue(3 < apart(bot.position, "house_outside") <= 5)

    def test_objects_and_speech(self):
        bot = Bot.offline(WORLD, "crossroads")
        ada = bot.add_companion("Ada", "house_outside")
        self.assertEqual([o.name for o in bot.objects()], ["Ada", "dungeon portal", "front door"])
        self.assertEqual(bot.find(role=Role.DOOR).name, "front door")
        self.assertIsNone(bot.find("ada", within=5))
        ada.say("hello")
        bot.hear("Bob", "come")
        heard = [(e.name, e.text, e.text_kind.name) for e in bot.events(0) if e.kind == News.HEARD]
        self.assertEqual(heard, [("Ada", "hello", "SPEECH"), ("Bob", "come", "TELL")])
        bot.wait(1)
        ada.player.teleport("dungeon_hall")
        self.assertEqual(bot.wait_for(News.VANISHED, timeout=1).name, "Ada")

    def test_a_loop_of_ones_own(self):
        bot = Bot.offline(WORLD, "crossroads")
        bot.go("beach")
        self.assertIn(News.LOGGED_IN, [event.kind for event in bot.update()])
        bot.stop()
        self.assertEqual(bot.state.task, Task.NONE)

    def test_mistakes_are_refused(self):
        bot = Bot.offline(WORLD, "crossroads")
        self.assertRaises(acdream.NotFoundError, bot.follow, "Nobody")
        for mistake in (lambda: bot.patrol([]), lambda: bot.patrol(["crossroads"] * 2),
                        lambda: bot.patrol("crossroads"), lambda: bot.follow(1, math.nan),
                        lambda: bot.go("crossroads", within=-1), lambda: bot.wait(math.nan),
                        bot.player.update, bot.listen,
                        lambda: bot.add_companion("", "crossroads")):
            self.assertRaises(acdream.ArgumentError, mistake)

    def test_a_companion_outlives_its_host(self):
        with Bot.offline(acdream.World("demo"), "crossroads") as bot:
            ada = bot.add_companion("Ada", "crossroads")
        self.assertRaisesRegex(ValueError, "closed", bot.wait, 1)
        del bot
        gc.collect()
        ada.go("house_outside")
        self.assertTrue(ada.wait_for(News.ARRIVED, timeout=10))


class Travel(unittest.TestCase):
    def ticks_to_arrive(self, every):
        player = acdream.Player(WORLD, "crossroads")
        goal = "0xA9B40004 [20 94.5 94.01]"
        going = player.follow(goal)
        while not going.ended:
            player.update()
            if player.state.ticks % every == 0 and apart(player.state.position, goal) > 1:
                going = player.follow(goal)
        self.assertEqual(going.outcome, Outcome.ARRIVED)
        return player.state.ticks

    def test_the_same_goal_given_again_costs_no_time(self):
        self.assertLessEqual(self.ticks_to_arrive(3), self.ticks_to_arrive(10_000))

    def test_a_traveller_goes_by_names_through_a_scene_of_sql(self):
        world = acdream.World("demo", scene=[acdream.DEMO_WORLD / "quest.sql"])
        self.assertEqual([place.kind.name for place in world.find_places("keeper")], ["PERSON"])
        with self.assertRaisesRegex(acdream.NoRouteError, "vaultkey"):
            acdream.Player(world, "dungeon_entrance", traveller=Traveller(5)).route(
                "Vault Keeper", acdream.RouteOptions(portals=False))
        player = acdream.Player(world, "crossroads", traveller=Traveller(5, keys=["vaultkey"]))
        route = player.route("Vault Keeper")
        self.assertEqual((route.portals, route.levers), (1, 1))
        self.assertIn("with the key vaultkey", route.steps[1].text)
        self.assertEqual(sum((step.legs for step in route.steps), ()), route.legs)

    def test_a_recall(self):
        player = acdream.Player(WORLD, "crossroads",
                                traveller=Traveller(recalls={"lifestone": "beach"}))
        player.recall("lifestone")
        for _ in range(10):
            player.update(2)
        self.assertLess(apart(player.state.position, "beach"), 0.1)


class Live(unittest.TestCase):
    def test_a_live_player_and_a_bot_go_through_a_portal(self):
        start = "0xA9B40026 [97 121 94.01]"
        server = subprocess.Popen([SERVER, "--port", "0", "--start", start], text=True,
                                  stdout=subprocess.PIPE)
        self.addCleanup(server.communicate)
        self.addCleanup(server.kill)
        port = int(server.stdout.readline().split(":")[1].split(".")[0])
        with acdream.Live(WORLD, "Ada", "any", port=port) as ada:
            with Bot.connect(WORLD, "Bob", "any", port=port) as bob:
                self.assertRaisesRegex(ValueError, "only the server", bob.player.teleport, start)
                self.assertTrue(ada.wait_until(lambda: bob.wait(0) or bob.find("Ada"), 30))
                bob.follow("Ada")
                bob.listen()
                bob.send(0x0015, b"\x02\x00hi")  # Talk.
                self.assertTrue(bob.wait_until(lambda: any(
                    m.opcode == 0x02BB and b"hi" in m.body for m in bob.messages()), 10))
                ada.log_in()
                going = ada.player.follow("dungeon_entrance")
                self.assertTrue(ada.wait_until(lambda: bob.wait(0) or going.ended, 30))
                self.assertEqual(going.outcome, Outcome.ARRIVED)
                self.assertTrue(bob.wait_until(lambda: bob.position.cell >> 16 == 0x0143, 10))
