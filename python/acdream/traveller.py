"""What decides which portals, doors and recalls are open to a character."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Mapping, Sequence

from . import _c, records
from ._calls import Handle, call, copied, create, landblock_id, to_c, uint32
from ._library import lib
from ._setting import Location, location_to_c, scene_of, world_of
from ._structs import fill
from .body import BodyOptions, options_to_c
from .enums import Bars
from .errors import ArgumentError
from .records import PortalChain
from .scene import Scene


@dataclass(frozen=True)
class Traveller:
    """`recalls` maps a spell's name or number, or a command such as "lifestone", to where it leads.

    That is None for one that goes to the same place for everybody.
    """

    level: int = 1
    flags: Sequence[str] = ()  # Of quests.
    keys: Sequence[str] = ()  # Their codes.
    recalls: Mapping[str, Location | None] = field(default_factory=dict)
    standing: Bars = Bars.NON_KILLERS | Bars.NON_OLTHOI  # Portals that bar these refuse it.


def traveller_to_c(traveller: Traveller, scene: Handle) -> Handle:
    made = create(lib.acd_traveller_create, lib.acd_traveller_free)
    lib.acd_traveller_set_level(made, uint32("a level", traveller.level))
    lib.acd_traveller_set_standing(made, uint32("a standing", traveller.standing))
    grant(made, scene, traveller.flags, traveller.keys, traveller.recalls)
    return made


def grant(traveller: Handle, scene: Handle, flags: Sequence[str], keys: Sequence[str],
          recalls: Mapping[str, Location | None]) -> None:
    if isinstance(flags, str) or isinstance(keys, str):
        raise ArgumentError("a traveller's flags and keys are lists, even of one")
    for flag in flags:
        call(lib.acd_traveller_add_flag, traveller, to_c(flag))
    for key in keys:
        call(lib.acd_traveller_add_key, traveller, to_c(key))
    for name, place in recalls.items():
        destination = None if place is None else location_to_c(scene, place)
        call(lib.acd_traveller_add_recall, traveller, scene_of(scene), to_c(name), destination)


def player_options(handle: Handle, body: BodyOptions, traveller: Traveller, **more: object) -> Any:
    """In the scene that `handle` was made from."""
    return fill(_c.acd_player_options, body=options_to_c(body), scene=scene_of(handle),
                traveller=traveller_to_c(traveller, handle), **more)


def new_player(handle: Handle, body: BodyOptions, traveller: Traveller, **more: object) -> Handle:
    return create(lib.acd_player_create, lib.acd_player_free, world_of(handle),
                  player_options(handle, body, traveller, **more), needs=(scene_of(handle),))


def fewest_portals(scene: Scene, start: int, goal: int,
                   traveller: Traveller = Traveller()) -> PortalChain:
    """From one landblock to another, as if none could be left on foot. It needs no data files."""
    held = scene._handle
    chain = create(lib.acd_fewest_portals, lib.acd_free, held, traveller_to_c(traveller, held),
                   landblock_id(start), landblock_id(goal), needs=(held,))
    return copied(records.portal_chain_of, chain)
