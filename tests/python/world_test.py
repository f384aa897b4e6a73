"""The world, its scenes, questions about it, and the library's text."""

import dataclasses
import importlib
import json
import pkgutil

import acdream
from acdream import (Body, BodyKind, BodyOptions, HouseAccess, Layer, LayerObject, Scene, Surface,
                     Vector, View, text)
from support import QUEST, Case, command_line


class Names(Case):
    def test_every_public_class_is_exported(self):
        for found in pkgutil.iter_modules(acdream.__path__):
            if not found.name.startswith("_"):
                module = importlib.import_module(f"acdream.{found.name}")
                classes = {name for name, value in vars(module).items() if isinstance(value, type)
                           and value.__module__ == module.__name__ and not name.startswith("_")}
                self.assertLessEqual(classes - {"RawMessages", "Steering"}, set(acdream.__all__))


class World(Case):
    def test_it_lists_what_a_landblock_holds(self):
        self.assertEqual([self.world.has_landblock(id) for id in (0xA9B4, 0x1010)], [True, False])
        trees = self.world.scenery(0xA9B5)
        self.assertEqual([tree.model for tree in self.world.scenery(0xA9B5, "ace")],
                         [tree.model for tree in trees])
        self.assertTrue(trees)
        faces = self.world.faces(0x0143)
        self.assertTrue(any(face.walkable and len(face.corners) >= 3 for face in faces))
        self.assertGreater(self.world.usage.loads, 0)
        self.assert_near(self.world.place_in_landblock(0x0143), "dungeon_entrance")
        wrong = "0xA9B40101 [97.5 94.5 94.01]"
        self.assertEqual(self.world.locate(wrong, as_written=True).cell, 0xA9B40101)

    def test_the_data_files_are_reported_as_by_the_command_line(self):
        self.assertEqual(acdream.check_data("demo")["files"], command_line("check")["files"])
        self.assertEqual(acdream.inspect_record("demo", 0x02000001),
                         command_line("inspect", "0x02000001"))

    def test_the_ground_and_the_walls(self):
        view = View(self.world)
        at = view.locate("crossroads")
        height, plane = view.terrain(at)
        self.assertEqual((height, plane.normal), (94, (0, 0, 1)))
        self.assertEqual(view.floor("house_upstairs").surface, Surface.ROOM)
        self.assertEqual({0xA9B40100}, {portal.owner for portal in view.cell_portals(0xA9B40100)})
        self.assert_near(view.locate_map_point(acdream.map_point(at)), at, 0.01)
        above = dataclasses.replace(at, z=99)
        hit = view.cast(above, dataclasses.replace(at, z=90))
        self.assertEqual((hit.surface, round(hit.distance, 2)), (Surface.TERRAIN, 5))
        self.assertAlmostEqual(view.sweep_camera(above, Vector(0, 0, -9)).z, 94.3, 1)
        self.assert_near(view.standing_place(Body(self.world, None), above, 8), at)
        self.assertEqual(Vector(1, 0, 0).heading, 90)

    def test_objects_block_bodies_and_sight(self):
        layer, start = Layer(self.world), self.world.locate("crossroads").facing(270)
        body, view = Body(self.world, start, layer=layer), View(self.world, layer)
        for id, west in (1, -3), (2, 8):
            layer.put(LayerObject(id, 0x02000001, kind=BodyKind.CREATURE,
                                  position=dataclasses.replace(start, x=start.x - west)))
        self.assertTrue(view.can_see(1, 2))
        layer.put(LayerObject(3, position=dataclasses.replace(start, x=start.x - 2)))
        self.assertFalse(view.can_see(1, 2))
        self.assertEqual(layer.get(3).kind, BodyKind.THING)
        touched = set()
        with body.view.probes() as probes:
            for _ in range(20):
                body.step(forward=1)
                touched.update(body.last_step.touched)
        self.assertEqual(touched, {3})
        self.assertIn(acdream.ProbeKind.HIT, [probe.kind for probe in probes])
        layer.remove(3)
        self.assertIsNone(layer.get(3))
        layer.set_house(7, HouseAccess.CLOSED)
        empty = Layer(self.world)
        empty.fill("crossroads")
        self.assertIsNotNone(empty.get(self.world.scene.ids_in(0xA9B4)[0]))

    def test_skills_and_a_servers_clock(self):
        slow, fast = (Body(self.world, "crossroads", BodyOptions(run_skill=0)) for _ in range(2))
        fast.set_skills(acdream.Skills(run_skill=500))
        for tenth in range(8):
            slow.catch_up(tenth / 10, forward=1, heading=270)
            fast.catch_up(tenth / 10, forward=1, heading=270)
        self.assertLess(fast.details.position.x, slow.details.position.x - 1)

    def test_things_of_two_worlds_do_not_mix(self):
        other = acdream.World("demo")
        for mistake in (lambda: View(self.world, Layer(other)),
                        lambda: View(self.world).standing_place(Body(other, None), "crossroads"),
                        lambda: acdream.Player(self.world).set_scene(other.scene)):
            self.assertRaisesRegex(ValueError, "same World", mistake)

    def test_a_number_that_c_would_wrap_is_refused(self):
        self.assertRaisesRegex(ValueError, "id is out of range", Layer(self.world).put,
                               LayerObject(1 << 32))


class Scenes(Case):
    def test_sql_is_listed_and_travelled_without_data_files(self):
        scene = Scene(QUEST)
        entries = scene.entries()
        roles = [entry.role for entry in entries]
        self.assertEqual(roles.count(acdream.SceneRole.PORTAL), scene.counts.portals)
        id, door = next((i, e) for i, e in enumerate(entries, 1) if e.traits.key)
        self.assertEqual(scene.entry(id), door)
        self.assertIn(acdream.Trait.LOCKED, door.traits.flags)
        self.assertIn("vaultkey", scene.explain(id))
        self.assertRaises(acdream.NotFoundError, scene.entry, 0)
        self.assertRaisesRegex(ValueError, "World", scene.item, id)
        self.assertEqual(Scene(QUEST, self.world).item(id).object.id, id)
        goal = scene.locate("Vault Keeper").cell
        self.assertEqual(acdream.fewest_portals(scene, 0xA9B4, goal).outcome.name, "NO_ROUTE")
        [portal] = acdream.fewest_portals(scene, 0xA9B4, goal, acdream.Traveller(5)).portals
        self.assertNotEqual(scene.blip_color(portal), 0)

    def test_a_scene_is_written_and_merged(self):
        written = acdream.import_scene(QUEST, self.world)
        self.assertEqual(written, Scene(QUEST, self.world).text())
        acdream.merge_scene(self.world, self.folder / "a.json", self.world.scene.text())
        self.assertEqual(Scene(self.folder / "a.json", self.world).counts, self.world.scene.counts)
        self.assertTrue(json.loads(written))


class Text(Case):
    def test_files(self):
        path = self.folder / "a.txt"
        text.check_output(path, acdream.DEMO_WORLD)
        text.write_file(path, "é\r\n".encode("utf-16"))
        self.assertEqual(text.read_text(path), "é\n")
        self.assertTrue(text.same_file(path, self.folder / ".." / self.folder.name / "a.txt"))
        self.assertRaises(ValueError, text.output_format, "a.csv", acdream.FileFormat.NAV)

    def test_numbers_and_names(self):
        self.assertEqual(text.format_number(text.parse_number("0,1")), "0.1")
        self.assertRaises(acdream.FormatError, text.parse_number, "x")
        self.assertEqual(text.nearest_name("beech", self.world.places), "beach")
        self.assertIsNone(text.nearest_name("qqqqqq", self.world.places))
