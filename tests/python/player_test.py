"""Bodies, players and connections, and their lifetimes."""

import copy
import gc
import itertools
import math
import os
import re
import select
import signal
import subprocess
import sys
import threading
import unittest
import weakref

import acdream
from acdream import EventKind, Ground, Key, Outcome, Step, _c
from support import LIBRARY, ROOT, Case, command_line, distance, finish


class Offline(Case):
    def test_a_position_is_read_back_from_its_text(self):
        self.assertIn("crossroads", self.world.places)
        at = acdream.Position(0xA9B40019, 84, 7.125, 94).facing(90)
        self.assertIn("Position(0xA9B40019, 84, 7.125, 94, (", repr(at))
        self.assertAlmostEqual(at.heading, 90, 3)
        self.assertEqual(at.coordinates, "42.1N, 33.6E")
        self.assertEqual(at.offset_to(self.world.locate(str(at))), (0, 0, 0))
        self.assertEqual(at.offset_to(acdream.Position(0xAAB40001, 4, 7.125, 95)), (112, 0, 1))

    def test_a_body_and_a_player_run_to_the_same_bits(self):
        options = acdream.BodyOptions(rules="ace", run_skill=300)
        body = acdream.Body(self.world, "cottage_outside", options)
        player = acdream.Player(self.world, "cottage_outside", options)
        player.press(Key.FORWARD)
        happened = Step(0)
        for _ in range(25):
            happened |= body.step(forward=1)
            player.update()
        self.assertIn(Step.WENT_INDOORS, happened)
        self.assertEqual(body.state.position, player.state.position)
        self.assertIn(0xA9B40100, [event.position.cell for event in player.events()])
        self.assertEqual((player.state.ticks, player.events()), (25, []))

    def test_a_copy_of_a_body_goes_its_own_way(self):
        body = acdream.Body(self.world, "crossroads")
        body.step()
        saved, before = copy.deepcopy(body), body.state
        self.assertIn(Step.JUMPED, body.step(jump=1, heading=90))
        self.assertEqual((body.state.ground, saved.state), (Ground.AIRBORNE, before))
        saved.step(jump=1, heading=90)
        self.assertEqual(saved.state, body.state)

    def test_keys_jumps_and_teleports_give_events(self):
        player = acdream.Player(self.world, "crossroads")
        player.face(270)
        player.press(Key.FORWARD)
        player.update(0.2)
        self.assertLess(player.state.velocity.x, -1)
        player.release(Key.FORWARD)
        player.jump(0.5)
        player.update(2)
        player.teleport("dungeon_entrance")
        player.update(2)
        kinds = [event.kind for event in player.events() if event.kind != EventKind.CHANGED_CELL]
        self.assertEqual(kinds, [EventKind.JUMPED, EventKind.LEFT_GROUND, EventKind.LANDED,
                                 EventKind.TELEPORT_STARTED, EventKind.ARRIVED])
        self.assertEqual(player.state.position.cell >> 16, 0x0143)

    def test_a_route_is_that_of_the_command_line(self):
        route = acdream.Player(self.world, "cellar_cellar").route("dungeon_entrance")
        printed = command_line("route", "cellar_cellar", "dungeon_entrance")
        self.assertAlmostEqual(route.length, printed["length"], 1)
        self.assertEqual(route.portals, 1)
        self.assertIn(acdream.LegKind.PORTAL, [leg.kind for leg in route.legs])

    def test_a_journey_arrives_and_its_trace_replays(self):
        player = acdream.Player(self.world, "cellar_cellar", record=True)
        self.assertEqual(finish(player, player.follow("house_balcony")), Outcome.ARRIVED)
        self.assertLess(distance(player.state.position, self.world.locate("house_balcony")), 0.5)
        player.write_trace(self.folder / "walk.csv")
        replayed = command_line("replay", self.folder / "walk.csv")
        self.assertEqual((replayed["identical"], replayed["ticks"]), (1, player.state.ticks))

    def test_a_journey_that_cannot_be_made_says_why(self):
        player = acdream.Player(self.world, "dungeon_entrance")
        on_foot = acdream.RouteOptions(portals=False)
        with self.assertRaises(acdream.NoRouteError) as caught:
            player.route("crossroads", on_foot)
        follower = player.follow("crossroads", on_foot)
        self.assertEqual(finish(player, follower), Outcome.NO_ROUTE)
        self.assertEqual(follower.reason, str(caught.exception))
        follower = player.follow("crossroads")
        follower.cancel()
        self.assertEqual(finish(player, follower), Outcome.CANCELLED)

    def test_failures_are_exceptions_that_name_the_cause(self):
        player = acdream.Player(self.world, "crossroads", record=True)
        body = acdream.Body(self.world, "crossroads")
        scene = self.folder / "scene.json"
        scene.write_text("[")
        for kind, words, action in [
            (acdream.Error, "nowhere", lambda: acdream.World(self.folder / "nowhere")),
            (acdream.FormatError, "é.scene.json", lambda: acdream.World(scene=scene)),
            (acdream.FormatError, "crossroads", lambda: self.world.locate("crosroads")),
            (acdream.NotFoundError, "no land", lambda: body.place("0x10100001 [5 5 0]")),
            (acdream.BlockedError, "", player.use),
            (acdream.FileError, "walk.csv", lambda: player.write_trace(scene / "walk.csv")),
            (ValueError, "0 or more", lambda: player.update(-1)),
            (ValueError, "nan", lambda: body.step(heading=math.nan)),
            (ValueError, "null", lambda: player.place("crossroads\0 and more")),
            (ValueError, "a cell", lambda: player.place(acdream.Position(-1, 0, 0, 0))),
            (ValueError, "Key", lambda: player.press("forward")),
            (acdream.Error, "retail", lambda: acdream.Body(self.world, "crossroads",
                                                           acdream.BodyOptions(rules="retial"))),
        ]:
            with self.subTest(words), self.assertRaisesRegex(kind, words):
                action()

    def test_the_manuals_program_runs(self):
        manual = (ROOT / "README.md").read_text(encoding="utf-8")
        [program] = re.findall(r"```python\n(.*?)```", manual, re.S)
        done = subprocess.run([sys.executable, "-B", "-c", program], capture_output=True, text=True)
        self.assertEqual(done.stderr, "")
        self.assertRegex(done.stdout, r"^\d+ m in [\d.]+ s\nARRIVED 0xA9B4")

    def test_an_assumed_world_refuses_a_bare_position_until_a_place_is_named(self):
        loc = "0xA9B40024 [97.5 94.5 94.01]"
        position, world = self.world.locate(loc), acdream.World()
        uses = (lambda: world.locate("42.1N, 33.6E"), lambda: acdream.Player(world, loc),
                lambda: acdream.Body(world, position), lambda: world.scenery(0xA9B4))
        for use in uses:
            self.assertRaisesRegex(acdream.ArgumentError, r'World\("demo"\)', use)
        self.assertEqual(world.locate("Crossroads").cell, position.cell)
        for use in uses:
            self.assertIsNotNone(use())

    def test_a_value_from_a_newer_library_is_no_error(self):
        self.assertEqual(str(EventKind(99)), "UNKNOWN_99")


class Names(unittest.TestCase):
    def in_c(self, prefix):
        return {name.removeprefix(prefix): value for name, value in vars(_c).items()
                if name.startswith(prefix)}

    def test_every_status_has_its_exception(self):
        for name, status in self.in_c("ACD_ERROR_").items():
            word = "FILE" if name == "IO" else name.replace("_", "")
            self.assertIn(word, acdream.errors.BY_STATUS[status].__name__.upper())


class Lifetimes(Case):
    def test_every_function_that_frees_takes_null(self):
        frees = [name for name in _c.FUNCTIONS if name.endswith(("free", "close"))]
        program = f"import ctypes; c = ctypes.CDLL({LIBRARY!r})" + "".join(
            f"; c.{name}(None, None)" for name in frees)
        self.assertIn("acd_player_free", frees)
        self.assertEqual(subprocess.run([sys.executable, "-c", program]).returncode, 0)

    def test_objects_may_be_closed_in_any_order(self):
        for order in itertools.permutations(range(3)):
            world = acdream.World()
            player = acdream.Player(world, "cottage_outside")
            body = acdream.Body(world, "crossroads")
            follower = player.follow("cottage_inside")
            uses = {world: lambda: world.places, player: player.update, body: body.step}
            for closed in [list(uses)[i] for i in order]:
                closed.close()
                closed.close()
                self.assertRaisesRegex(ValueError, "is closed", uses.pop(closed))
                for use in uses.values():
                    use()
                self.assertFalse(follower.ended)

    def test_a_player_keeps_its_world_and_its_follower(self):
        player = acdream.Player(acdream.World(), "cottage_outside")
        player.follow("cellar_cellar")
        player.follow("cottage_bedroom")
        gc.collect()
        player.update(2)
        player.update(2)
        self.assertEqual(player.state.position.cell, 0xA9B40101)

    def test_the_world_is_freed_with_its_last_user(self):
        world = acdream.World()
        handle = weakref.ref(world._handle)
        with world, acdream.Player(world, "crossroads") as player:
            follower = player.follow("cottage_inside")
            player.update()
        self.assertIsNotNone(handle())
        del follower
        self.assertIsNone(handle())

    def test_a_cycle_is_collected_in_a_safe_order(self):
        world = acdream.World()
        handle = weakref.ref(world._handle)
        world.cycle = [world, acdream.Player(world, "crossroads")]
        del world
        gc.collect()
        self.assertIsNone(handle())

    def test_closing_under_other_threads_only_raises(self):
        player = acdream.Player(self.world, "crossroads")
        running, ends = threading.Barrier(4), []

        def wander():
            running.wait()
            try:
                for goal in itertools.cycle(["cottage_inside", "crossroads"]):
                    player.follow(goal)
                    player.update(1)
            except acdream.ArgumentError as error:
                ends.append(str(error))

        threads = [threading.Thread(target=wander) for _ in range(3)]
        for thread in threads:
            thread.start()
        running.wait()
        self.world.close()
        while player.state.ticks < 300:
            pass
        player.close()
        for thread in threads:
            thread.join()
        self.assertEqual(ends, ["this Player is closed"] * 3)


class Live(Case):
    def test_the_example_bot_walks_and_is_never_corrected(self):
        done = subprocess.run([sys.executable, "-B", ROOT / "examples/python/bot.py", "--port",
                               str(self.serve()), "cottage_bedroom"], timeout=60, text=True,
                              env=dict(os.environ, ACDREAM_TEST_PASS="any"), capture_output=True)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertIn("front door", done.stdout)
        self.assertIn("Bot: I am at cottage_bedroom", done.stdout)
        self.server.send_signal(signal.SIGINT)
        self.assertEqual(self.server.wait(), 0)

    def test_a_loop_of_ones_own_waits_on_the_socket(self):
        with acdream.Live(self.world, "Ada", "any", port=self.serve()) as live:
            self.world.close()
            live.update()
            self.assertEqual(select.select([live], [], [], 30)[0], [live])
            live.log_in()
            self.assertIn(acdream.Role.SELF, [thing.role for thing in live.objects()])
            self.assertRaisesRegex(ValueError, "real time", live.player.update)
        for use in live.update, live.fileno, live.objects, live.player.stop:
            self.assertRaisesRegex(ValueError, "is closed", use)

    def test_a_refusal_is_raised_and_the_capture_is_finished(self):
        capture = self.folder / "refused.pcap"
        try:
            with acdream.Live(self.world, "Ada", "any", port=self.serve("--empty-accounts"),
                              capture=capture) as live:
                live.log_in()
        except acdream.NotFoundError as error:
            self.assertIn("has no characters", str(error))
            self.assertGreater(capture.stat().st_size, 200)
        else:
            self.fail("logged in with no character")
