"""Closing, dropping, raising and interrupting give an error or nothing, and never a crash."""

import copy
import dataclasses
import gc
import inspect
import logging
import pickle
import random
import shutil
import signal
import threading
import weakref

import acdream
from acdream import ArgumentError, Body, ChaseOrder, Nav, NavNode, NodeType, Player
from acdream._calls import Owner
from support import QUEST, Case


def one_of_each(folder):
    """Each kind of object, tied to as many others as it can be, with a use of it."""
    world = acdream.World("demo")
    at = world.locate("dungeon_entrance")
    layer, scene = acdream.Layer(world), acdream.Scene(QUEST, world)
    view, body = acdream.View(world, layer), acdream.Body(world, at, layer=layer)
    crowd = acdream.Crowd(world, 2, layer=layer, blocking=True)
    member = crowd[crowd.add(at, acdream.BodyOptions(id=1))]
    ground, chase = acdream.WalkMap(world, layer=layer), acdream.Chase(crowd)
    chase.order(0, ChaseOrder.WANDER, ground, at)
    player, runs, laps = (Player(world, at, record=True) for _ in range(3))
    search, follower, own_view = player.search(at), player.follow("dungeon_hall"), player.view
    player.update()
    script = acdream.Script.parse(world, "go dungeon_hall")
    runner = runs.start(script)
    nav = Nav(acdream.NavKind.ONCE, (NavNode(at=acdream.map_point(at)),))
    nav.write(folder / "a.nav")
    lap, file = laps.follow_nav(nav), acdream.NavFile(folder / "a.nav")
    trace = player.trace()
    replay = acdream.Replay(world, trace, record=True)
    result, content = replay.result(), acdream.Content(QUEST, world)
    quick = acdream.AuditOptions(only_spawns=True)
    audit, path = content.audit(0x0143, quick), acdream.MapPath(world, trace)
    floors = acdream.Map(world, [at.cell], around=at, radius=3)
    checker, capture = acdream.MoveChecker(body), acdream.Capture(1)
    capture.check_moves(world)
    bot = acdream.Bot.offline(world, at)
    live = acdream.Live(world, "Ada", "any", host=None)
    return [
        (world, lambda o: o.locate("beach")), (layer, lambda o: o.fill(at)),
        (scene, lambda o: o.item(1)), (view, lambda o: o.floor(at)), (body, lambda o: o.step()),
        (crowd, lambda o: o.step()), (member, lambda o: o.step()), (chase, lambda o: o.steer()),
        (ground, lambda o: o.set_landblocks([])), (search, lambda o: o.route()),
        (follower, lambda o: o.legs), (own_view, lambda o: o.floor(at)),
        *((one, lambda o: o.update()) for one in (player, runs, laps, live, bot)),
        (script, lambda o: Player(acdream.World("demo")).run(o)), (runner, lambda o: o.line),
        (lap, lambda o: o.state), (file, lambda o: o.routes), (replay, lambda o: o.run()),
        *((one, lambda o: o.write(folder / "a.csv")) for one in (trace, result)),
        (content, lambda o: o.audit(0x0143, quick)), (audit, lambda o: o.faults),
        (path, lambda o: o.landblocks), (floors, lambda o: o.marks()),
        (checker, lambda o: o.check(acdream.MoveReport(0, at))),
        (capture, lambda o: o.add(0, b"junk")), (bot.player, lambda o: o.stop()),
        (bot.add_companion("Bob", at), lambda o: o.wait(0.1)), (live.player, lambda o: o.stop())]


class Lifetimes(Case):
    def test_every_kind_is_closed_or_dropped_in_random_orders(self):
        public = {getattr(acdream, name) for name in acdream.__all__}
        owners = {kind for kind in public if inspect.isclass(kind) and issubclass(kind, Owner)}
        for seed in range(2):
            things = one_of_each(self.folder)
            self.assertLessEqual(owners, {type(thing) for thing, _ in things})
            world = weakref.ref(things[0][0]._handle)
            random.Random(seed).shuffle(things)
            while things:
                thing, use = things.pop()
                if seed % 2:
                    thing.close()
                    thing.close()
                    if not isinstance(thing, acdream.Audit):  # Whose findings are plain data.
                        self.assertRaisesRegex(ArgumentError, "is closed", use, thing)
                del thing
                self.use_all(things)
            gc.collect()
            self.assertIsNone(world())

    def use_all(self, things):
        for thing, use in things:
            try:
                use(thing)
            except ArgumentError as error:
                self.assertRegex(str(error), "is closed|same World")

    def test_arrays_and_pictures_outlive_their_makers(self):
        with acdream.Crowd(self.world, 1) as crowd, acdream.Map(self.world, [0x0143]) as floors:
            crowd.add("crossroads")
            states, picture = crowd.states, floors.draw(size=50)
        del crowd, floors
        self.world.close()
        self.assertEqual(states[0].position.cell, 0xA9B40024)
        picture.position_at(20, 20)

    def test_only_a_body_can_be_copied(self):
        self.assertRaisesRegex(TypeError, "Player cannot be copied", copy.copy, Player(self.world))
        self.assertRaisesRegex(TypeError, "not pickled", pickle.dumps, Body(self.world, "beach"))


class Arguments(Case):
    def test_one_place_is_no_list_and_a_number_is_no_place(self):
        self.assertRaisesRegex(ArgumentError, "a list of places", Nav.plan, self.world, "beach")
        self.assertRaisesRegex(ArgumentError, "a list of places", acdream.Audit, self.world, 0x0143,
                               acdream.AuditOptions(starts="dungeon_entrance"))
        self.assertRaisesRegex(TypeError, "a Position or text, not int", Player, self.world, 0x0143)


class Callbacks(Case):
    def test_a_script_takes_the_place_of_a_pilot(self):
        player = Player(self.world, "crossroads")
        start = player.state.position
        player.follow("house_outside")
        player.run(acdream.Script.parse(self.world, "wait 1"))
        self.assert_near(player.state.position, start, 0.01)

    def test_a_walk_map_can_be_made_among_probes_of_its_layer(self):
        layer = acdream.Layer(self.world)
        with acdream.View(self.world, layer).probes():
            acdream.WalkMap(self.world, layer=layer)

    def test_a_logger_may_use_the_world_that_warns(self):
        shutil.copytree(acdream.DEMO_WORLD, self.folder / "damaged")
        file, setup = self.folder / "damaged/client_portal.dat", (0x02000001).to_bytes(4, "little")
        data = file.read_bytes()
        start = next(at + 4 for at in range(0, len(data), 256) if data[at + 4:at + 8] == setup)
        file.write_bytes(data[:start + 8] + b"\xff" * 4 + data[start + 12:])  # Its count of parts.
        world, seen = acdream.World(file.parent, scene=[]), []
        log, use = logging.getLogger("acdream"), lambda record: seen.append(world.usage)
        log.addFilter(use)
        self.addCleanup(log.removeFilter, use)
        self.assertRaises(acdream.Error, acdream.Body, world, None)
        self.assertEqual(len(seen), 1)

    def test_what_a_pilot_raises_comes_out_of_the_update(self):
        player, calls = Player(self.world, "crossroads"), []
        for raised in ZeroDivisionError, KeyboardInterrupt, SystemExit:
            def pilot():
                calls.append(raised)
                raise raised
            player.set_pilot(pilot)
            self.assertRaises(raised, player.update, 1)
        self.assertEqual(calls, [ZeroDivisionError, KeyboardInterrupt, SystemExit])
        player.set_pilot(None)
        player.update()

    def test_a_pilot_may_replace_itself_or_close_its_player_but_not_update_it(self):
        player = Player(self.world, "crossroads")
        player.set_pilot(player.update)
        self.assertRaisesRegex(ArgumentError, "a pilot cannot", player.update)
        player.set_pilot(lambda: (player.follow("house_outside"), gc.collect()))
        player.update(1)
        self.assertGreater(abs(player.state.velocity.x) + abs(player.state.velocity.y), 1)
        player.set_pilot(lambda: (player.close(), self.world.close()))
        player.update(1)
        self.assertRaisesRegex(ArgumentError, "is closed", player.update)

    def test_what_an_act_raises_cancels_the_lap(self):
        point = NavNode(at=acdream.map_point(self.world.locate("crossroads")))
        chat = dataclasses.replace(point, type=NodeType.CHAT, text="hello")
        player = Player(self.world)
        lap = player.follow_nav(Nav(acdream.NavKind.ONCE, (point, chat, point)),
                                act=lambda node: {}[node.text])
        self.assertRaisesRegex(KeyError, "hello", player.update, 2)
        player.update(2)
        self.assertEqual(lap.state.outcome, acdream.Outcome.CANCELLED)

    def test_what_a_logger_raises_comes_out_of_the_call(self):
        sql = self.folder / "a.sql"
        sql.write_text("INSERT INTO landblock_instance (guid, weenie_Class_Id, obj_Cell_Id, "
                       "origin_X, origin_Y, origin_Z, angles_W, angles_X, angles_Y, angles_Z, "
                       "is_Link_Child) VALUES (1, 99, 0xA9B40001, 1, 1, 1, 1, 0, 0, 0, 0);")
        log, broken = logging.getLogger("acdream"), lambda record: 1 / 0
        log.addFilter(broken)
        self.addCleanup(log.removeFilter, broken)
        self.assertRaises(ZeroDivisionError, acdream.Scene, sql, self.world)


class Interruptions(Case):
    def interrupt(self, work):
        """Python's own handler raises, 10 ms into the work."""
        before = signal.signal(signal.SIGALRM, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGALRM, before)
        with self.assertRaises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.01)
            work()

    def test_an_audit_is_left_to_end_on_its_own_thread(self):
        self.interrupt(lambda: acdream.Audit(self.world, 0xA9B4))
        self.world.close()
        [worker] = [thread for thread in threading.enumerate() if thread.name == "acdream"]
        worker.join()

    def test_a_signal_that_comes_between_two_callbacks_is_not_lost(self):
        player = Player(self.world, "crossroads")
        player.set_pilot(int)
        player.press(acdream.Key.TURN_LEFT)
        for _ in range(10):
            self.interrupt(lambda: [player.update(2) for _ in range(2000)])

    def test_a_script_stops_between_two_ticks(self):
        player = Player(self.world, "crossroads")
        script = acdream.Script.parse(self.world, "wait 3000\n" * 100)
        self.interrupt(lambda: player.run(script))
        player.update()
        self.assertLess(player.state.ticks, 9_000_000)
