"""Crowds, chases, checks of moves and captures."""

import ctypes
import dataclasses
import select
import socket
import struct

import acdream
from acdream import (Body, BodyKind, BodyOptions, Chase, ChaseOrder, ChaserState, Crowd, Layer,
                     MoveOutcome, MoveReport, WalkMap)
from support import Case


class Crowds(Case):
    def test_a_crowd_gives_the_bits_of_single_bodies(self):
        crowd, body = Crowd(self.world, 300, threads=2), Body(self.world, "crossroads")
        for index in range(300):
            self.assertEqual(crowd.add("crossroads"), index)
            crowd.inputs[index].forward = 1
        inputs = crowd.inputs
        for tick in range(20):
            inputs[299].jump = tick == 19
            crowd.step()
            body.step(forward=1, jump=tick == 19)
        self.assertEqual(crowd[-1].details, body.details)
        self.assertEqual(crowd.states[299].position.origin.z, body.state.position.z)
        self.assertIn(acdream.Step.JUMPED, acdream.Step(crowd.events[299].flags))
        self.assertRaisesRegex(ValueError, "full", crowd.add, "crossroads")
        crowd.remove(0)
        self.assertEqual((len(list(crowd)), crowd[0].details), (299, body.details))
        self.assertEqual(ctypes.addressof(crowd.inputs), ctypes.addressof(inputs))

    def test_monsters_catch_a_player(self):
        layer, ground = Layer(self.world), WalkMap(self.world, [0x0143])
        crowd = Crowd(self.world, 4, layer=layer, blocking=True)
        goal = self.world.locate("dungeon_entrance")
        for id in range(1, 5):
            start = ground.random_place(goal, 25, seed=id)
            self.assertTrue(ground.reaches(goal, start))
            crowd.add(start, BodyOptions(kind=BodyKind.CREATURE, id=id))
        self.assertGreater(ground.quick_route(goal, "dungeon_hall").length, 10)
        chase = Chase(crowd)
        chase.order(range(1, 4), ChaseOrder.PURSUE, ground, goal, range=4)
        self.assertRaisesRegex(ValueError, "needs a map", chase.order, 0, ChaseOrder.FLEE)
        crowd.step()
        crowd.remove(0)
        self.assertIsNone(layer.get(1))
        ground.close()
        for _ in range(300):
            chase.steer()
            crowd.step()
        for index, monster in enumerate(crowd):
            self.assertEqual(chase.state(index), ChaserState.ARRIVED)
            self.assert_near(monster.state.position, goal, 4.5)
        self.assertGreater(chase.usage.searches, 0)


class Moves(Case):
    def test_a_leap_across_town_is_refused_unless_it_is_a_teleport(self):
        checker = acdream.MoveChecker(Body(self.world, None))
        start = self.world.locate("crossroads")
        far = MoveReport(1, dataclasses.replace(start, x=start.x - 40))
        self.assertEqual(checker.check(MoveReport(0, start)).outcome, MoveOutcome.POSSIBLE)
        verdict = checker.check(far)
        self.assertEqual((verdict.outcome, round(verdict.distance)), (MoveOutcome.TOO_FAST, 40))
        self.assertGreater(len(checker.trace(far).states(self.world)), 25)
        checker.restart()
        self.assertEqual(checker.check(far).reason, "")


class Live(Case):
    def test_datagrams_by_a_socket_of_ones_own(self):
        port = self.serve()
        with socket.socket(type=socket.SOCK_DGRAM) as link:
            link.bind(("127.0.0.1", 0))
            with acdream.Live(self.world, "Ada", "any", host=None) as live:
                for _ in range(3000):
                    live.update()
                    for datagram in live.datagrams():
                        link.sendto(datagram.data, ("127.0.0.1", port + datagram.port_offset))
                    if live.details.id:
                        break
                    if select.select([link], [], [], 0.02)[0]:
                        live.receive(link.recv(2000))
                self.assertNotEqual(live.details.id, 0)
                self.assertRaisesRegex(ValueError, "without a host", live.fileno)

    def test_a_script_is_run_recorded_and_captured(self):
        path = self.folder / "walk.pcap"
        with acdream.Live(self.world, "Ada", "any", port=self.serve(), capture=path, record=True,
                          traveller=acdream.Traveller()) as live:
            live.log_in()
            script = acdream.Script.parse(self.world, "to cottage_inside\nwait 1")
            runner = live.player.start(script)
            while not runner.ended:
                live.sleep()
                live.update()
            live.say("here")
            self.assertEqual(runner.outcome, acdream.ScriptOutcome.DONE)
            door = next(thing for thing in live.objects() if thing.role == acdream.Role.DOOR)
            self.assertEqual(live.find_object(door.id).object.position, door.position)
            self.assertEqual(self.world.scene.entry(live.player.scene_id(door.id)).name, door.name)
            self.assertIn(door.name, live.export_scene())
            self.assertEqual(live.record_route().check(self.world), [])
            self.assertRaisesRegex(ValueError, "only the server", live.player.remove_object, 1)
        data, at, messages = path.read_bytes(), 24, []
        capture = acdream.Capture(struct.unpack_from("<I", data, 20)[0])
        capture.check_moves(self.world, BodyOptions(scale=3))  # Too large for the cottage's door.
        while at < len(data):
            seconds, fraction, size, _ = struct.unpack_from("<4I", data, at)
            messages += capture.add(seconds + fraction / 1e6, data[at + 16:at + 16 + size])
            at += 16 + size
        messages += capture.finish()
        self.assertEqual(len(messages), capture.totals.messages)
        self.assertEqual({message["direction"] for message in messages}, {"c2s", "s2c"})
        self.assertGreater(capture.totals.moves, 0)
        self.assertEqual(len(capture.refused_moves), capture.totals.refused_moves)
        self.assertTrue(capture.refused_moves[0].trace.states(self.world))
