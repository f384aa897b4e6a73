"""The library's structs that are plain values, and a function to copy each out of C."""
# Written by tools/bindings/generate from the headers. Do not edit.

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from . import _c, enums
from ._calls import from_c, raw_from_c
from .position import Position, Vector, position_of, vector_of

if TYPE_CHECKING:
    from .trace import Trace


@dataclass(frozen=True)
class Plane:
    """acd_plane of base.h. The signed distance of a point p is dot(normal, p) + d."""

    normal: Vector = Vector(0, 0, 0)
    d: float = 0


def plane_of(s: _c.acd_plane) -> Plane:
    return Plane(vector_of(s.normal), s.d)


@dataclass(frozen=True)
class WorldUsage:
    """acd_world_usage of world.h."""

    # In memory now.
    landblock_bytes: int = 0
    # Shapes and motion tables, which stay until the world closes.
    model_bytes: int = 0
    # Landblocks loaded so far.
    loads: int = 0
    # Times a view had to load a landblock itself, or wait for one.
    waits: int = 0


def world_usage_of(s: _c.acd_world_usage) -> WorldUsage:
    return WorldUsage(s.landblock_bytes, s.model_bytes, s.loads, s.waits)


@dataclass(frozen=True)
class FloorHit:
    """acd_floor of world.h."""

    # Where the bottom of the sphere comes to rest.
    rest: Position = Position(0, 0, 0, 0)
    # In the coordinates of `rest`.
    plane: Plane = Plane()
    surface: enums.Surface = enums.Surface(0)
    # Of a building or an object, or a room's Environment.
    model: int = 0
    # Its id in the data; -1 for terrain, spheres and cylinders.
    polygon: int = 0


def floor_of(s: _c.acd_floor) -> FloorHit:
    return FloorHit(position_of(s.rest), plane_of(s.plane), enums.Surface(s.surface), s.model,
        s.polygon)


@dataclass(frozen=True)
class CellPortal:
    """acd_cell_portal of world.h. An opening of a room: a doorway, a window or a stairwell."""

    # In the landblock's coordinates. Zero if its polygon is unusable.
    plane: Plane = Plane()
    # The room.
    owner: int = 0
    # The room beyond, or 0 for outdoors.
    target: int = 0
    # 1 if the owner lies where the plane's distance is positive, else 0.
    owner_side: int = 0


def cell_portal_of(s: _c.acd_cell_portal) -> CellPortal:
    return CellPortal(plane_of(s.plane), s.owner, s.target, s.owner_side)


@dataclass(frozen=True)
class Scenery:
    """acd_scenery of world.h."""

    # A Setup or GfxObj.
    model: int = 0
    position: Position = Position(0, 0, 0, 0)
    scale: float = 0


def scenery_of(s: _c.acd_scenery) -> Scenery:
    return Scenery(s.model, position_of(s.position), s.scale)


@dataclass(frozen=True)
class Face:
    """acd_face of world.h. A convex polygon that bodies collide with, in the coordinates of
    `cell`'s landblock."""

    surface: enums.Surface = enums.Surface(0)
    cell: int = 0
    normal: Vector = Vector(0, 0, 0)
    # Valid during the call.
    corners: tuple[Vector, ...] = ()
    # Level enough to stand on.
    walkable: bool = False
    water: bool = False


def face_of(s: _c.acd_face) -> Face:
    return Face(enums.Surface(s.surface), s.cell, vector_of(s.normal), tuple(map(vector_of,
        s.corners[:s.corner_count])), s.walkable, s.water)


@dataclass(frozen=True)
class Probe:
    """acd_probe of world.h. One reason why a step went as it did. Coordinates are those of `cell`'s
    landblock."""

    kind: enums.ProbeKind = enums.ProbeKind(0)
    verdict: enums.ProbeVerdict = enums.ProbeVerdict(0)
    cell: int = 0
    # The centre of the lower sphere.
    point: Vector = Vector(0, 0, 0)
    # ACD_SURFACE_NONE after a search that found nothing.
    surface: enums.Surface = enums.Surface(0)
    # These two are as in acd_floor.
    model: int = 0
    polygon: int = 0
    plane: Plane = Plane()
    depth: float = 0
    # Never NULL. For people: its wording may change.
    note: str = ""


def probe_of(s: _c.acd_probe) -> Probe:
    return Probe(enums.ProbeKind(s.kind), enums.ProbeVerdict(s.verdict), s.cell, vector_of(s.point),
        enums.Surface(s.surface), s.model, s.polygon, plane_of(s.plane), s.depth, from_c(s.note))


@dataclass(frozen=True)
class LayerObject:
    """acd_object of layer.h."""

    # Any number but 0. A body with the same id does not collide with it.
    id: int = 0
    # A Setup or GfxObj. 0 is an upright cylinder of radius 0.8 and height 2.5.
    setup: int = 0
    # ACD_STATE bits. With none it is a solid obstacle.
    state: enums.PhysicsState = enums.PhysicsState(0)
    # Default: a thing.
    kind: enums.BodyKind = enums.BodyKind(0)
    # Default 1.
    scale: float = 0
    position: Position = Position(0, 0, 0, 0)
    # With HAS_MESH its parts collide as in this frame of this Animation. Default: as its Setup has
    # them, which for the game's doors is ajar.
    animation: int = 0
    # With HAS_MESH its parts collide as in this frame of this Animation. Default: as its Setup has
    # them, which for the game's doors is ajar.
    frame: int = 0


def object_of(s: _c.acd_object) -> LayerObject:
    return LayerObject(s.id, s.setup, enums.PhysicsState(s.state), enums.BodyKind(s.kind), s.scale,
        position_of(s.position), s.animation, s.frame)


@dataclass(frozen=True)
class SceneItem:
    """acd_scene_item of scene.h."""

    # "" if it has none.
    name: str = ""
    role: enums.SceneRole = enums.SceneRole(0)
    # Or 0.
    motion_table: int = 0
    # Ready for a layer; a door is closed. Ids count from 1.
    object: LayerObject = LayerObject()
    # Of a portal.
    destination: Position = Position(0, 0, 0, 0)


def scene_item_of(s: _c.acd_scene_item) -> SceneItem:
    return SceneItem(from_c(s.name), enums.SceneRole(s.role), s.motion_table, object_of(s.object),
        position_of(s.destination))


@dataclass(frozen=True)
class Traits:
    """acd_traits of scene.h. How the objects of one class behave."""

    # The class's number in ACE's database; 0 outside one.
    weenie: int = 0
    # ACD_TRAIT bits.
    flags: enums.Trait = enums.Trait(0)
    # The code of a door's key, or "".
    key: str = ""
    # The quest flag that a portal asks for, or "".
    flag: str = ""
    # For a use: the most between the two bodies.
    reach: float = 0
    # Until a door is as it was, or a switch works again.
    reset_seconds: float = 0
    # Of a portal; 0 is no limit.
    least_level: int = 0
    # Of a portal; 0 is no limit.
    most_level: int = 0
    # ACD_BARS bits.
    bars: enums.Bars = enums.Bars(0)
    # Of a hotspot: the most that it deals, and how often.
    damage: float = 0
    # Of a hotspot: the most that it deals, and how often.
    cycle_seconds: float = 0
    # The game's bits: 0x100 takes stamina, and 0x200 mana.
    damage_type: int = 0


def traits_of(s: _c.acd_traits) -> Traits:
    return Traits(s.weenie, enums.Trait(s.flags), from_c(s.key), from_c(s.flag), s.reach,
        s.reset_seconds, s.least_level, s.most_level, enums.Bars(s.bars), s.damage, s.cycle_seconds,
        s.damage_type)


@dataclass(frozen=True)
class SceneEntry:
    """acd_scene_entry of scene.h. An object as the scene lists it. Its id, in a layer and in links,
    is its index plus 1."""

    name: str = ""
    # Never NULL.
    traits: Traits = Traits()
    activates: tuple[int, ...] = ()
    activators: tuple[int, ...] = ()
    role: enums.SceneRole = enums.SceneRole(0)
    # On the server, or 0. Of a house, its id.
    guid: int = 0
    # As written; a destination in cell 0 is none.
    position: Position = Position(0, 0, 0, 0)
    # As written; a destination in cell 0 is none.
    destination: Position = Position(0, 0, 0, 0)
    # A generator makes it, so it may be absent.
    spawned: bool = False


def scene_entry_of(s: _c.acd_scene_entry) -> SceneEntry:
    return SceneEntry(from_c(s.name), traits_of(s.traits.contents),
        tuple(s.activates[:s.activates_count]), tuple(s.activators[:s.activator_count]),
        enums.SceneRole(s.role), s.guid, position_of(s.position), position_of(s.destination),
        s.spawned)


@dataclass(frozen=True)
class SceneCounts:
    """acd_scene_counts of scene.h. What the scene's files hold. SQL also holds what no scene needs,
    such as hooks and spawn points."""

    instances: int = 0
    landblocks: int = 0
    weenies: int = 0
    links: int = 0
    portals: int = 0
    doors: int = 0
    switches: int = 0
    plates: int = 0
    hotspots: int = 0
    lifestones: int = 0


def scene_counts_of(s: _c.acd_scene_counts) -> SceneCounts:
    return SceneCounts(s.instances, s.landblocks, s.weenies, s.links, s.portals, s.doors,
        s.switches, s.plates, s.hotspots, s.lifestones)


@dataclass(frozen=True)
class Place:
    """acd_named_place of scene.h."""

    name: str = ""
    kind: enums.PlaceKind = enums.PlaceKind(0)
    # As written.
    position: Position = Position(0, 0, 0, 0)


def named_place_of(s: _c.acd_named_place) -> Place:
    return Place(from_c(s.name), enums.PlaceKind(s.kind), position_of(s.position))


@dataclass(frozen=True)
class Skills:
    """acd_skills of body.h. Here a skill of 0 is 0, not the default."""

    run_skill: float = 0
    jump_skill: float = 0
    # Carried weight over capacity. It starts to count at 1.
    burden: float = 0
    # If not 0, takes the place of the run skill: 1 is 4 m/s.
    run_rate: float = 0
    # No stamina left.
    exhausted: bool = False


def skills_of(s: _c.acd_skills) -> Skills:
    return Skills(s.run_skill, s.jump_skill, s.burden, s.run_rate, s.exhausted)


@dataclass(frozen=True)
class StepEvents:
    """acd_step_events of body.h."""

    # ACD_STEP bits.
    flags: enums.Step = enums.Step(0)
    # The cell before the step.
    from_cell: int = 0
    # In m/s, downwards, with LANDED or HIT_WORLD.
    impact_speed: float = 0
    # With JUMPED, in the body's axes: x right, y forward.
    launch_velocity: Vector = Vector(0, 0, 0)
    # Ids of the layer's objects.
    touched: tuple[int, ...] = ()


def step_events_of(s: _c.acd_step_events) -> StepEvents:
    return StepEvents(enums.Step(s.flags), s.from_cell, s.impact_speed,
        vector_of(s.launch_velocity), tuple(s.touched[:s.touched_count]))


@dataclass(frozen=True)
class BodyDetails:
    """acd_body_state of body.h."""

    position: Position = Position(0, 0, 0, 0)
    ground: enums.Ground = enums.Ground(0)
    # The game's transient flags, as in a trace. Prefer `ground`.
    flags: int = 0
    # In m/s, from jumps and falls only: the animation does the walking.
    velocity: Vector = Vector(0, 0, 0)
    # The last step's displacement over its time.
    achieved: Vector = Vector(0, 0, 0)
    # Zero unless STEEP or STANDING.
    contact: Plane = Plane()
    # Whose landblock `contact` is measured in.
    contact_cell: int = 0
    # Zero unless an obstacle is turning the body aside.
    sliding_normal: Vector = Vector(0, 0, 0)
    # The game's command that is playing, such as 0x44000007, RunForward.
    motion: int = 0
    # The record to draw, or 0, and the frame of it.
    animation: int = 0
    frame: float = 0
    # Of the lower sphere, and to the top of the upper.
    radius: float = 0
    # Of the lower sphere, and to the top of the upper.
    height: float = 0
    # The highest rise and drop that it takes in its stride.
    step_up: float = 0
    # The highest rise and drop that it takes in its stride.
    step_down: float = 0


def body_state_of(s: _c.acd_body_state) -> BodyDetails:
    return BodyDetails(position_of(s.position), enums.Ground(s.ground), s.flags,
        vector_of(s.velocity), vector_of(s.achieved), plane_of(s.contact), s.contact_cell,
        vector_of(s.sliding_normal), s.motion, s.animation, s.frame, s.radius, s.height, s.step_up,
        s.step_down)


@dataclass(frozen=True)
class ReplayState:
    """acd_replay_state of trace.h."""

    # Run so far, and in the trace.
    tick: int = 0
    # Run so far, and in the trace.
    ticks: int = 0
    # The trace has outputs to compare with.
    compared: bool = False
    differs: bool = False
    # The tick, if it differs.
    first_difference: int = 0
    # Which values differ there, or "". It lasts as long as the replay.
    explanation: str = ""
    body: BodyDetails = BodyDetails()


def replay_state_of(s: _c.acd_replay_state) -> ReplayState:
    return ReplayState(s.tick, s.ticks, s.compared, s.differs, s.first_difference,
        from_c(s.explanation), body_state_of(s.body))


@dataclass(frozen=True)
class Spawn:
    """acd_spawn of audit.h. Where a server is to create something."""

    # As written, right or wrong.
    position: Position = Position(0, 0, 0, 0)
    # In its file.
    line: int = 0
    # Or 0.
    guid: int = 0
    # Its rotation was all zeros, and `position` faces north instead.
    zero_rotation: bool = False


def spawn_of(s: _c.acd_spawn) -> Spawn:
    return Spawn(position_of(s.position), s.line, s.guid, s.zero_rotation)


@dataclass(frozen=True)
class Finding:
    """acd_finding of audit.h."""

    kind: enums.FindingKind = enums.FindingKind(0)
    # Otherwise it is a note.
    fault: bool = False
    # A body that is put at a trap's ends up in it. Where none can be put in, the message says "from
    # here", and this faces the way in.
    position: Position = Position(0, 0, 0, 0)
    # Where a spawn belongs; its cell is 0 if that is not known.
    mended: Position = Position(0, 0, 0, 0)
    message: str = ""
    # The move into a trap or a hole, or NULL.
    trace: Trace | None = None
    # Of the row or the object that it is about, or 0.
    line: int = 0
    # Of the row or the object that it is about, or 0.
    guid: int = 0
    # That holds the line, or NULL.
    file: str = ""


def finding_of(s: _c.acd_finding) -> Finding:
    return Finding(enums.FindingKind(s.kind), s.fault, position_of(s.position),
        position_of(s.mended), from_c(s.message), None, s.line, s.guid, from_c(s.file))


@dataclass(frozen=True)
class PlayerDetails:
    """acd_player_state of player.h."""

    body: BodyDetails = BodyDetails()
    # For drawing: between the last two ticks.
    pose: Position = Position(0, 0, 0, 0)
    phase: enums.Phase = enums.Phase(0)
    # Of the jump, from 0 to 1; negative if none is being charged.
    charge: float = 0
    autorun: bool = False
    # In the world.
    ticks: int = 0
    # In the world.
    airborne_ticks: int = 0
    # So far.
    arrivals: int = 0
    # So far.
    failed_teleports: int = 0
    # Why a teleport last failed, or "". Until the next update.
    last_failure: str = ""
    # The most that a scene's hotspots have taken of its health so far.
    harm: float = 0


def player_state_of(s: _c.acd_player_state) -> PlayerDetails:
    return PlayerDetails(body_state_of(s.body), position_of(s.pose), enums.Phase(s.phase), s.charge,
        s.autorun, s.ticks, s.airborne_ticks, s.arrivals, s.failed_teleports,
        from_c(s.last_failure), s.harm)


@dataclass(frozen=True)
class ItemState:
    """acd_item_state of player.h."""

    # Of a door: it lets the player through.
    open: bool = False
    # The record to draw, or 0, and the frame of it.
    animation: int = 0
    frame: float = 0


def item_state_of(s: _c.acd_item_state) -> ItemState:
    return ItemState(s.open, s.animation, s.frame)


@dataclass(frozen=True)
class MapPoint:
    """acd_map_point of navfile.h. In map units of 240 m. It names no cell."""

    east: float = 0
    north: float = 0
    height: float = 0


def map_point_of(s: _c.acd_map_point) -> MapPoint:
    return MapPoint(s.east, s.north, s.height)


@dataclass(frozen=True)
class NavNode:
    """acd_nav_node of navfile.h."""

    type: enums.NodeType = enums.NodeType(0)
    id: int = 0
    # Only points and checkpoints are walked to.
    at: MapPoint = MapPoint()
    object_at: MapPoint = MapPoint()
    heading: float = 0
    milliseconds: float = 0
    # One line, in the file's own bytes, which need not be UTF-8. NULL is "".
    text: str = ""
    flag: bool = False
    # Where it begins in the file that it was read from, or 0.
    line: int = 0


def nav_node_of(s: _c.acd_nav_node) -> NavNode:
    return NavNode(enums.NodeType(s.type), s.id, map_point_of(s.at), map_point_of(s.object_at),
        s.heading, s.milliseconds, raw_from_c(s.text), s.flag, s.line)


@dataclass(frozen=True)
class NavState:
    """acd_nav_state of navfile.h."""

    # ACD_ROUTE_FOUND while it is under way. It ends at rest.
    outcome: enums.Outcome = enums.Outcome(0)
    # The index of the one that it is at, or failed at.
    node: int = 0
    # For people, if it failed; else "".
    reason: str = ""
    # Taken so far.
    detours: int = 0
    # Offline: legs that were not walked, since they may rely on a teleport.
    unchecked: int = 0


def nav_state_of(s: _c.acd_nav_state) -> NavState:
    return NavState(enums.Outcome(s.outcome), s.node, from_c(s.reason), s.detours, s.unchecked)


@dataclass(frozen=True)
class NavProblem:
    """acd_nav_problem of navfile.h."""

    verdict: enums.NavVerdict = enums.NavVerdict(0)
    # Indices of nodes. Alike for one that is skipped, or is the start.
    from_: int = 0
    # Indices of nodes. Alike for one that is skipped, or is the start.
    to: int = 0
    # Where `to` begins in its file.
    line: int = 0
    # Nodes, in the mended file.
    added: int = 0
    # Where the body got to; its cell is 0 if it was nowhere.
    position: Position = Position(0, 0, 0, 0)
    # Of a skipped node: it is more than speech or a setting.
    acts: bool = False
    # Or what a skipped node does. Valid during the call.
    reason: str = ""


def nav_problem_of(s: _c.acd_nav_problem) -> NavProblem:
    return NavProblem(enums.NavVerdict(s.verdict), getattr(s, "from"), s.to, s.line, s.added,
        position_of(s.position), s.acts, from_c(s.reason))


@dataclass(frozen=True)
class NavNeeds:
    """acd_nav_needs of navfile.h."""

    # The quest flags of its portals; its locks' codes.
    flags: tuple[str, ...] = ()
    # The quest flags of its portals; its locks' codes.
    keys: tuple[str, ...] = ()
    # Of its portals; 0 is no limit.
    least_level: int = 0
    # Of its portals; 0 is no limit.
    most_level: int = 0
    # A pair that passes, and in which neither could be lowered. Both are -1 if they were not asked
    # for, or if none was found.
    run_skill: int = 0
    # A pair that passes, and in which neither could be lowered. Both are -1 if they were not asked
    # for, or if none was found.
    jump_skill: int = 0
    # The rest is of a lap with the player's own skills. Without portal space.
    seconds: float = 0
    # Landings as from over 2 m, and those that do damage.
    falls: int = 0
    # Landings as from over 2 m, and those that do damage.
    hurting_falls: int = 0
    # In metres.
    deepest_fall: float = 0
    # The most health that hotspots take.
    harm: float = 0
    # Legs that fail or are unchecked, and may hide further needs.
    unwalked: int = 0


def nav_needs_of(s: _c.acd_nav_needs) -> NavNeeds:
    return NavNeeds(tuple(map(from_c, s.flags[:s.flag_count])), tuple(map(from_c,
        s.keys[:s.key_count])), s.least_level, s.most_level, s.run_skill, s.jump_skill, s.seconds,
        s.falls, s.hurting_falls, s.deepest_fall, s.harm, s.unwalked)


class Vital(NamedTuple):
    """acd_vital of live.h."""

    current: int = 0
    maximum: int = 0


def vital_of(s: _c.acd_vital) -> Vital:
    return Vital(s.current, s.maximum)


@dataclass(frozen=True)
class LiveDetails:
    """acd_live_state of live.h."""

    stage: enums.Stage = enums.Stage(0)
    # The player's object, or 0.
    id: int = 0
    # Seconds on the clock that drives the game's time of day.
    server_time: float = 0
    # Seconds, or 0 until it has been measured.
    round_trip: float = 0
    # Positions sent.
    reports: int = 0
    # Positions that the server has confirmed.
    echoes: int = 0
    # Times that the server has put the player elsewhere.
    corrections: int = 0
    # Datagrams and messages that were malformed, foreign or repeated.
    dropped: int = 0
    # The server is ignoring the player's positions.
    unconfirmed: bool = False
    # A use, a recall or the touch of a portal is under way.
    is_using: bool = False
    # The objects at the last destination have had time to come.
    knows_surroundings: bool = False
    # From a death until the player has come out at its lifestone.
    is_dead: bool = False
    # Since the client was made.
    deaths: int = 0
    # This and the vitals are 0 until the character is described.
    level: int = 0
    health: Vital = Vital()
    stamina: Vital = Vital()
    mana: Vital = Vital()
    # It has failed for a reason that may pass, so a new client may get in later: the link broke, or
    # the server is silent, stopping or full, or still holds the last session. A wrong password, a
    # ban, being thrown off and the like leave it false.
    may_retry: bool = False


def live_state_of(s: _c.acd_live_state) -> LiveDetails:
    return LiveDetails(enums.Stage(s.stage), s.id, s.server_time, s.round_trip, s.reports, s.echoes,
        s.corrections, s.dropped, s.unconfirmed, s.is_using, s.knows_surroundings, s.is_dead,
        s.deaths, s.level, vital_of(s.health), vital_of(s.stamina), vital_of(s.mana), s.may_retry)


@dataclass(frozen=True)
class PaletteChange:
    """acd_palette_change of live.h."""

    # The record that the colours come from.
    palette: int = 0
    # In eights of colours; a length of 0 is all of them.
    offset: int = 0
    # In eights of colours; a length of 0 is all of them.
    length: int = 0


def palette_change_of(s: _c.acd_palette_change) -> PaletteChange:
    return PaletteChange(s.palette, s.offset, s.length)


@dataclass(frozen=True)
class TextureChange:
    """acd_texture_change of live.h."""

    # An index into the Setup's parts, here and below.
    part: int = 0
    # SurfaceTextures.
    old_texture: int = 0
    # SurfaceTextures.
    new_texture: int = 0


def texture_change_of(s: _c.acd_texture_change) -> TextureChange:
    return TextureChange(s.part, s.old_texture, s.new_texture)


@dataclass(frozen=True)
class PartChange:
    """acd_part_change of live.h."""

    part: int = 0
    # The GfxObj to draw in its place.
    model: int = 0


def part_change_of(s: _c.acd_part_change) -> PartChange:
    return PartChange(s.part, s.model)


@dataclass(frozen=True)
class Appearance:
    """acd_appearance of live.h. A server's changes to a Setup, to be applied in order."""

    palettes: tuple[PaletteChange, ...] = ()
    textures: tuple[TextureChange, ...] = ()
    parts: tuple[PartChange, ...] = ()
    base_palette: int = 0
    # Which of the Setup's poses to draw when there is no animation.
    placement: int = 0
    # From 0, opaque, to 1.
    translucency: float = 0
    # Another number whenever anything here changes, or the Setup does.
    revision: int = 0


def appearance_of(s: _c.acd_appearance) -> Appearance:
    return Appearance(tuple(map(palette_change_of, s.palettes[:s.palette_count])),
        tuple(map(texture_change_of, s.textures[:s.texture_count])), tuple(map(part_change_of,
        s.parts[:s.part_count])), s.base_palette, s.placement, s.translucency, s.revision)


@dataclass(frozen=True)
class LiveObjectDetails:
    """acd_live_object of live.h."""

    name: str = ""
    appearance: Appearance = Appearance()
    # With its position smoothed for drawing now.
    object: LayerObject = LayerObject()
    role: enums.Role = enums.Role(0)
    # The record to draw, or 0, and the frame of it.
    animation: int = 0
    frame: float = 0
    # On the game's radar, as 0xRRGGBB; or 0 if it does not show there.
    blip_color: int = 0
    blip_shape: enums.BlipShape = enums.BlipShape(0)


def live_object_of(s: _c.acd_live_object) -> LiveObjectDetails:
    return LiveObjectDetails(from_c(s.name), appearance_of(s.appearance), object_of(s.object),
        enums.Role(s.role), s.animation, s.frame, s.blip_color, enums.BlipShape(s.blip_shape))


@dataclass(frozen=True)
class BotObject:
    """acd_bot_object of bot.h."""

    # Without the + that ACE puts before an administrator's.
    name: str = ""
    id: int = 0
    role: enums.Role = enums.Role(0)
    # May be a second old, unless the object is near or followed.
    position: Position = Position(0, 0, 0, 0)
    # From the bot.
    distance: float = 0


def bot_object_of(s: _c.acd_bot_object) -> BotObject:
    return BotObject(from_c(s.name), s.id, enums.Role(s.role), position_of(s.position), s.distance)


@dataclass(frozen=True)
class BotState:
    """acd_bot_state of bot.h."""

    stage: enums.BotStage = enums.BotStage(0)
    task: enums.Task = enums.Task(0)
    # For which it has been run.
    seconds: float = 0
    # Offline they are 100, but for the health of the dead.
    health: Vital = Vital()
    # Offline they are 100, but for the health of the dead.
    stamina: Vital = Vital()
    # Offline they are 100, but for the health of the dead.
    mana: Vital = Vital()
    # That the patrol is making for.
    point: int = 0
    # Since it was made.
    logins: int = 0
    # Since it was made.
    deaths: int = 0
    # Since it was made.
    corrections: int = 0


def bot_state_of(s: _c.acd_bot_state) -> BotState:
    return BotState(enums.BotStage(s.stage), enums.Task(s.task), s.seconds, vital_of(s.health),
        vital_of(s.stamina), vital_of(s.mana), s.point, s.logins, s.deaths, s.corrections)


@dataclass(frozen=True)
class MoveReport:
    """acd_move_report of move_check.h."""

    # In seconds, by any clock.
    time: float = 0
    position: Position = Position(0, 0, 0, 0)
    # It takes off from there.
    jump: bool = False
    # Seconds that it may have waited behind a lost packet, on top of the lag.
    held_up: float = 0


def move_report_of(s: _c.acd_move_report) -> MoveReport:
    return MoveReport(s.time, position_of(s.position), s.jump, s.held_up)


@dataclass(frozen=True)
class MoveVerdict:
    """acd_move_verdict of move_check.h."""

    outcome: enums.MoveOutcome = enums.MoveOutcome(0)
    # Since the last report that was possible.
    seconds: float = 0
    # From there, on the map.
    distance: float = 0
    # The farthest that it could have gone.
    allowed: float = 0
    # For people, or "" if it was possible.
    reason: str = ""


def move_verdict_of(s: _c.acd_move_verdict) -> MoveVerdict:
    return MoveVerdict(enums.MoveOutcome(s.outcome), s.seconds, s.distance, s.allowed,
        from_c(s.reason))


@dataclass(frozen=True)
class CaptureTotals:
    """acd_capture_totals of capture.h."""

    packets: int = 0
    messages: int = 0
    # Not the game's traffic.
    foreign_frames: int = 0
    # Cut short, malformed or with a wrong checksum.
    damaged_packets: int = 0
    # Decoded on trust, because the capture lacks their handshake.
    unverified_packets: int = 0
    # Missing or incomplete.
    lost_messages: int = 0
    # Their lines have an "error".
    malformed_messages: int = 0
    # Under acd_capture_check_moves.
    moves: int = 0
    # Under acd_capture_check_moves.
    refused_moves: int = 0


def capture_totals_of(s: _c.acd_capture_totals) -> CaptureTotals:
    return CaptureTotals(s.packets, s.messages, s.foreign_frames, s.damaged_packets,
        s.unverified_packets, s.lost_messages, s.malformed_messages, s.moves, s.refused_moves)


@dataclass(frozen=True)
class RefusedMove:
    """acd_refused_move of capture.h. A client's report that was not possible. What it points to
    lasts during the call."""

    # As in the lines.
    packet: int = 0
    # From 1.
    connection: int = 0
    # The last report that was possible.
    from_: Position = Position(0, 0, 0, 0)
    report: MoveReport = MoveReport()
    verdict: MoveVerdict = MoveVerdict()
    # As acd_trace_move gives it, or NULL if there is none.
    trace: Trace | None = None


def refused_move_of(s: _c.acd_refused_move) -> RefusedMove:
    return RefusedMove(s.packet, s.connection, position_of(getattr(s, "from")),
        move_report_of(s.report), move_verdict_of(s.verdict), None)


@dataclass(frozen=True)
class QuickRoute:
    """acd_quick_route of walkmap.h."""

    # To run at in turn; the last is the goal.
    corners: tuple[Position, ...] = ()
    length: float = 0
    # Always false: no body has walked it, and one may be held up on it.
    proved: bool = False


def quick_route_of(s: _c.acd_quick_route) -> QuickRoute:
    return QuickRoute(tuple(map(position_of, s.corners[:s.corner_count])), s.length, s.proved)


@dataclass(frozen=True)
class ChaseUsage:
    """acd_chase_usage of chase.h."""

    # Begun so far.
    searches: int = 0
    # Searched so far.
    regions: int = 0


def chase_usage_of(s: _c.acd_chase_usage) -> ChaseUsage:
    return ChaseUsage(s.searches, s.regions)


@dataclass(frozen=True)
class Floor:
    """acd_map_floor of map.h."""

    # Its coordinates are measured from this one.
    landblock: int = 0
    # Open country that lies together shares its floors.
    landblock_count: int = 0
    min: Vector = Vector(0, 0, 0)
    max: Vector = Vector(0, 0, 0)
    # Its rooms' floors: z in a dungeon, else metres above the terrain.
    lowest: float = 0
    # Its rooms' floors: z in a dungeon, else metres above the terrain.
    highest: float = 0
    dungeon: bool = False
    # It shows the terrain, and the rooms at that level.
    ground: bool = False
    # It is the whole world's, which leaves dungeons out.
    world: bool = False


def map_floor_of(s: _c.acd_map_floor) -> Floor:
    return Floor(s.landblock, s.landblock_count, vector_of(s.min), vector_of(s.max), s.lowest,
        s.highest, s.dungeon, s.ground, s.world)


@dataclass(frozen=True)
class Room:
    """acd_map_room of map.h."""

    id: int = 0
    # -1 if `around` left it out.
    floor: int = 0
    # In that floor's coordinates.
    min: Vector = Vector(0, 0, 0)
    # In that floor's coordinates.
    max: Vector = Vector(0, 0, 0)


def map_room_of(s: _c.acd_map_room) -> Room:
    return Room(s.id, s.floor, vector_of(s.min), vector_of(s.max))


@dataclass(frozen=True)
class Mark:
    """acd_map_mark of map.h."""

    # A name, or what a step does, or why a leg fails. Never NULL.
    text: str = ""
    kind: enums.MarkKind = enums.MarkKind(0)
    # Of its object in the scene, or 0.
    id: int = 0
    # Of a step, a node or a line, from 1; else 0.
    number: int = 0
    position: Position = Position(0, 0, 0, 0)
    # What a hotspot or a plate covers, measured from `position`; else zero.
    min: Vector = Vector(0, 0, 0)
    # What a hotspot or a plate covers, measured from `position`; else zero.
    max: Vector = Vector(0, 0, 0)
    # What it covers is the disc in that box.
    round: bool = False
    # No client is shown it.
    hidden: bool = False


def map_mark_of(s: _c.acd_map_mark) -> Mark:
    return Mark(from_c(s.text), enums.MarkKind(s.kind), s.id, s.number, position_of(s.position),
        vector_of(s.min), vector_of(s.max), s.round, s.hidden)


@dataclass(frozen=True)
class MarkLook:
    """acd_mark_look of map.h."""

    # For a legend.
    name: str = ""
    color: int = 0
    # In pixels.
    width: float = 0


def mark_look_of(s: _c.acd_mark_look) -> MarkLook:
    return MarkLook(from_c(s.name), s.color, s.width)


@dataclass(frozen=True)
class Hit:
    """acd_hit of query.h."""

    # ACD_SURFACE_NONE if the way is clear.
    surface: enums.Surface = enums.Surface(0)
    # Where the ray, or the sphere's centre, stops; in the cell there.
    position: Position = Position(0, 0, 0, 0)
    # From the start.
    distance: float = 0
    # Of unit length, on the side that it came from. Zero if clear.
    normal: Vector = Vector(0, 0, 0)
    # These two are as in acd_floor.
    model: int = 0
    polygon: int = 0
    # Its id in the layer, or 0 for part of the world.
    object: int = 0


def hit_of(s: _c.acd_hit) -> Hit:
    return Hit(enums.Surface(s.surface), position_of(s.position), s.distance, vector_of(s.normal),
        s.model, s.polygon, s.object)


@dataclass(frozen=True)
class PortalChain:
    """acd_portal_chain of travel.h."""

    # FOUND or NO_ROUTE.
    outcome: enums.Outcome = enums.Outcome(0)
    # Their ids in the scene.
    portals: tuple[int, ...] = ()
    # That comes before them, or "".
    recall: str = ""
    # If there is no route; else "".
    reason: str = ""


def portal_chain_of(s: _c.acd_portal_chain) -> PortalChain:
    return PortalChain(enums.Outcome(s.outcome), tuple(s.portals[:s.portal_count]),
        from_c(s.recall), from_c(s.reason))
