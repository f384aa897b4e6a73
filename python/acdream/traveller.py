"""What decides which portals, doors and recalls are open to a character."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Mapping, Sequence

from . import _c
from ._calls import Handle, call, create, to_c, uint32
from ._library import lib
from .errors import ArgumentError
from .world import Location, World, location_to_c, new_view


@dataclass(frozen=True)
class Traveller:
    """`recalls` maps a spell's name or number, or a command such as "lifestone", to where it leads.

    That is None for one that goes to the same place for everybody.
    """

    level: int = 1
    flags: Sequence[str] = ()  # Of quests.
    keys: Sequence[str] = ()  # Their codes.
    recalls: Mapping[str, Location | None] = field(default_factory=dict)


def traveller_to_c(traveller: Traveller, world: World) -> Handle:
    if isinstance(traveller.flags, str) or isinstance(traveller.keys, str):
        raise ArgumentError("a traveller's flags and keys are lists, even of one")
    made = Handle(create(_c.acd_traveller, lib.acd_traveller_create), lib.acd_traveller_free)
    lib.acd_traveller_set_level(made, uint32("a level", traveller.level))
    for flag in traveller.flags:
        call(lib.acd_traveller_add_flag, made, to_c(flag))
    for key in traveller.keys:
        call(lib.acd_traveller_add_key, made, to_c(key))
    for name, place in traveller.recalls.items():
        destination = None if place is None else location_to_c(new_view(world), place)
        call(lib.acd_traveller_add_recall, made, world._parts()[1], to_c(name), destination)
    return made
