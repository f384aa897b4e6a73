"""Scripts, traces, VTank routes, audits and maps."""

import dataclasses
import struct
import zlib

import acdream
from acdream import (Audit, AuditOptions, Content, EventKind, Map, MapPath, MarkKind, Nav, NavKind,
                     NavNode, NodeType, Outcome, Phase, Player, Replay, Script, Trace)
from support import QUEST, Case, command_line, finish

TOUR = acdream.DEMO_WORLD / "tour.txt"


class Players(Case):
    def test_the_tour_gives_the_bits_of_c(self):
        command_line("walk", TOUR, "--trace", self.folder / "c.csv")
        script, player = Script(self.world, TOUR), Player(self.world, record=True)
        self.assertEqual(player.run(script)[0], "over the terrain")
        for trace in player.trace(), script.trace():
            trace.write(self.folder / "python.csv")
            self.assertTrue((self.folder / "python.csv").read_text()
                            == (self.folder / "c.csv").read_text())

    def test_a_clip_replays_and_differs_under_other_rules(self):
        player = Player(self.world, "crossroads")
        player.begin_clip()
        player.jump()
        player.update(1)
        clip = player.end_clip()
        self.assertFalse(Replay(self.world, clip).run().differs)
        self.assertEqual(clip.states(self.world)[-1].position.origin.z, player.state.position.z)
        light = Replay(self.world, clip, "retail,gravity=2", record=True)
        self.assertEqual(light.run(3).tick, 3)
        light.result().write(self.folder / "light.csv")
        self.assertTrue(light.state.differs)
        self.assertEqual(len(Trace(self.folder / "light.csv").states(self.world)), 31)

    def test_it_is_driven_as_by_a_server(self):
        player = Player(self.world, "crossroads")
        player.begin_teleport(1)
        player.set_destination(1, "beach")
        player.update(1)
        self.assertEqual(player.state.phase, Phase.ARRIVING)
        player.reveal()
        player.update(1)
        self.assertEqual(player.details.arrivals, 1)
        at = player.state.position
        ends = [dataclasses.replace(at, x=at.x + east, z=at.z + 2) for east in (0, 4)]
        player.put_object(acdream.LayerObject(900, position=dataclasses.replace(at, x=at.x + 2)))
        self.assertEqual(player.view.cast(*ends).object, 900)
        player.remove_object(900)
        self.assertEqual(player.view.cast(*ends).object, 0)
        player.set_house(5, acdream.HouseAccess.CLOSED)
        player.set_skills(acdream.Skills(burden=3))
        player.jump()
        player.update()
        self.assertEqual(player.events()[-1].kind, EventKind.JUMP_REFUSED)

    def test_another_scene_and_a_key(self):
        player = Player(self.world, "crossroads")
        player.follow("beach")
        player.set_scene(acdream.Scene(QUEST, self.world))
        player.set_traveller(acdream.Traveller(5))
        self.assertRaises(acdream.Error, player.grant, recalls={"lifestone": "beach", "junk": None})
        self.assertRaises(acdream.Error, player.recall, "lifestone")
        player.grant(keys=["vaultkey"], flags=["unused"])
        going = player.follow("Vault Keeper")
        player.update()
        self.assertIn(acdream.LegKind.DOOR, [leg.kind for leg in going.legs])
        self.assertEqual(finish(player, going), Outcome.ARRIVED)
        opened = [thing.id for _, thing, state in player.items() if state.open]
        self.assertTrue(player.item(opened[0]).open)
        self.assertIsNone(player.item(0))

    def test_a_search_becomes_a_script(self):
        traveller = acdream.Traveller(recalls={"lifestone": "dungeon_pit_bottom"})
        search = Player(self.world, "beach", traveller=traveller).search("dungeon_pit_bottom")
        self.assertIn("lifestone", [leg.recall for leg in search.route().legs])
        player = Player(self.world)
        player.run(Script.parse(self.world, search.script()))
        self.assert_near(player.state.position, "dungeon_pit_bottom")


class Navs(Case):
    def straight(self, *places):
        points = (acdream.map_point(self.world.locate(place)) for place in places)
        return Nav(NavKind.ONCE, tuple(NavNode(at=point) for point in points))

    def test_a_blocked_leg_is_found_drawn_and_mended(self):
        nav = self.straight("crossroads", "cottage_bedroom")
        [problem] = nav.check(self.world)
        self.assertEqual((acdream.is_fault(problem), problem.from_, problem.to), (True, 0, 1))
        self.assertIn(MarkKind.MENDED_LEG, [kind for *_, kind in MapPath(self.world, nav).legs])
        mended = nav.mended(self.world).thinned(self.world)
        self.assertEqual(mended.check(self.world), [])
        self.assertGreater(mended.needs(self.world).seconds, 1)
        player = Player(self.world)
        self.assertEqual(finish(player, player.follow_nav(mended, None)), Outcome.ARRIVED)
        self.assert_near(player.state.position, "cottage_bedroom", 1.5)

    def test_each_way_of_making_one_passes(self):
        player = Player(self.world, "cottage_outside", record=True)
        searched = Nav.of_search(player.search("cottage_bedroom"))
        finish(player, player.follow("cottage_bedroom"))
        for nav in (searched, Nav.of_trace(self.world, player.trace()),
                    Nav.plan(self.world, ["cottage_outside", "cottage_bedroom"])):
            self.assertGreater(len(nav.nodes), 1)
            self.assertEqual(nav.check(self.world), [])

    def test_edits_and_files_keep_every_byte(self):
        chat = NavNode(NodeType.CHAT, text=b"caf\xe9".decode(errors="surrogateescape"))
        self.assertIn("café", acdream.describe_node(chat))
        nav = self.straight("crossroads", "beach")
        self.assertEqual(nav.slice(0, 1) + nav.slice(1, 1), nav.reversed().reversed())
        nav.splice(1, 0, [chat]).write(self.folder / "a.nav")
        self.assertIn(b"caf\xe9", (self.folder / "a.nav").read_bytes())
        read = Nav.read(self.folder / "a.nav")
        self.assertEqual(read.nodes[1].text, chat.text)
        read.write(self.folder / "a.met")
        whole = acdream.NavFile(self.folder / "a.met")
        self.assertEqual(whole.format, acdream.FileFormat.MET)
        self.assertEqual(len(whole.routes[0].nav.nodes), 3)
        whole.replace(whole.find(), nav)
        whole.write(self.folder / "b.met")
        self.assertEqual(len(Nav.read(self.folder / "b.met", 1).nodes), 2)
        (self.folder / "c.af").write_text("NAV: first once\nNAV: second once\n")
        named = acdream.NavFile(self.folder / "c.af")
        named.write_route(1, self.folder / "c.met")
        self.assertEqual(acdream.NavFile(self.folder / "c.met").routes[0].name, "second")
        self.assertRaises(acdream.ArgumentError, named.write_route, 2, self.folder / "d.met")


class Audits(Case):
    def test_an_audit_is_that_of_the_command_line(self):
        audit = Audit(self.world, 0x0143, AuditOptions(starts=["dungeon_hall"]))
        printed = command_line("audit", "0x0143", "--from", "dungeon_hall")
        self.assertEqual((len(audit.reachable), audit.ticks),
                         (len(printed["reachable_cells"]), printed["ticks"]))

    def test_the_trace_into_a_trap_outlives_its_audit(self):
        cannot_jump = acdream.BodyOptions(burden=3)
        with Audit(self.world, 0xA9B4, AuditOptions(cannot_jump, starts=["crossroads"])) as audit:
            trap = audit.faults[0]
        self.assertEqual(trap.kind, acdream.FindingKind.TRAP)
        self.assertFalse(Replay(self.world, trap.trace).run().differs)

    def test_rooms_that_a_giant_does_not_reach_are_tinted(self):
        audit = Audit(self.world, 0x0143, AuditOptions(acdream.BodyOptions(scale=2.2)))
        drawn = [Map(self.world, [0x0143], audits=audits) for audits in ([], [audit])]
        floor = next(room.floor for room in drawn[0].rooms if room.id in audit.unreachable)
        tint = acdream.Color.UNREACHABLE.to_bytes(3, "big")
        self.assertEqual([tint in one.draw(floor, 200).pixels for one in drawn], [False, True])

    def test_spawns_and_rows_are_judged_and_mended(self):
        path = self.folder / "spawns.txt"
        path.write_text("0xA9B40024 [97.5 94.5 99] 1 0 0 0\n")
        options = AuditOptions(spawns=acdream.read_spawns(path), spawn_file="s", only_spawns=True)
        [fault] = Audit(self.world, 0xA9B4, options).faults
        self.assertEqual((fault.kind.name, fault.file, fault.line), ("SPAWN_IN_AIR", "s", 1))
        content = Content(QUEST, self.world)
        audits = [content.audit(id, AuditOptions(only_spawns=True)) for id in content.landblocks]
        self.assertIn(0xA9B40000, content.landblocks)
        self.assertEqual(content.write_mended(audits, self.folder / "mended.sql"), 0)
        self.assertEqual((self.folder / "mended.sql").read_bytes(), QUEST.read_bytes())
        self.assertEqual(Content(QUEST).audit(0xA9B4).ticks, 0)
        self.assertRaises(acdream.FormatError, Content, QUEST.with_name("scene.json"), self.world)


class Maps(Case):
    def test_a_notebook_gets_a_png_of_the_pixels(self):
        town = Map(self.world, [0xA9B4], around="town_portal")
        picture = town.draw(size=200)
        picture.draw_box(0, 0, 2, 1, 0x123456)
        picture.draw_symbols(town.marks())
        portal = self.world.locate("town_portal")
        self.assertIn(acdream.mark_look(MarkKind.PORTAL).color.to_bytes(3, "big"), picture.pixels)
        picture.draw_mark(portal)
        picture.draw_line(portal, portal, width=5)
        self.assert_near(picture.position_at(*picture.pixel_of(portal)), portal)
        picture.write_png(self.folder / "a.png")
        png = (self.folder / "a.png").read_bytes()
        self.assertEqual(struct.unpack_from(">II", png, 16), (picture.width, picture.height))
        self.assertEqual(zlib.decompress(png[41:-16])[:7].hex(), "00123456123456")
        self.assertEqual(town._repr_png_()[:4], picture._repr_png_()[:4])
        self.assertRaises(ValueError, picture.write_png, self.folder / "a.nav")
        self.assertRaises(ValueError, town.draw, scale=float("nan"))

    def test_paths_of_every_kind(self):
        player, ticks = Player(self.world, "crossroads", record=True), MapPath(self.world)
        search = player.search("dungeon_hall")
        going = player.follow("dungeon_hall")
        while not going.ended:
            player.update()
            ticks.add(player)
        ticks.add_steps(self.world)
        self.assertIn("dungeon portal", ticks.marks[0].text)
        script = Script.parse(self.world, search.script())
        for path in ticks, *(MapPath(self.world, source) for source in (player, search, script)):
            self.assertEqual(path.landblocks[:2], [0xA9B40000, 0x01430000])
        cropped = Map(self.world, ticks.landblocks, crop_to=[ticks])
        self.assertEqual([floor.dungeon for floor in cropped.floors][:2], [False, True])
        self.assertTrue(cropped.draw(1, 100).draw_path(ticks))
        whole = Map.of_world(self.world, around="crossroads", radius=500)
        self.assertTrue(whole.floors[0].world)
        self.assertIn(MarkKind.DUNGEON, [mark.kind for mark in whole.marks(ticks)])
