"""Positions, in metres and degrees: x is east, y north and z up."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from . import _c
from ._calls import formatted, uint32
from ._library import lib


class Vector(NamedTuple):
    x: float
    y: float
    z: float

    @property
    def heading(self) -> float:
        """Of this direction, clockwise from north."""
        return float(lib.acd_heading_of_direction(_c.acd_vec3(*self)))


@dataclass(frozen=True)
class Position:
    """A point between the feet, measured from the south-west corner of the cell's landblock.

    str() gives the game's /loc form, which World.locate reads.
    """

    cell: int
    x: float
    y: float
    z: float
    rotation: tuple[float, float, float, float] = (1, 0, 0, 0)  # w, x, y, z

    @property
    def heading(self) -> float:
        """Clockwise from north."""
        return float(lib.acd_heading_of_rotation(_c.acd_quat(*self.rotation)))

    @property
    def indoors(self) -> bool:
        return self.cell & 0xFFFF >= 0x100

    @property
    def coordinates(self) -> str:
        """As the game's map shows them: "42.1N, 33.6E"."""
        return formatted(lib.acd_format_coordinates, _c.ACD_POSITION_TEXT, position_to_c(self))

    def facing(self, heading: float) -> Position:
        turn = lib.acd_rotation_of_heading(heading)
        return replace(self, rotation=(turn.w, turn.x, turn.y, turn.z))

    def offset_to(self, other: Position) -> Vector:
        """Across landblocks too."""
        return vector_of(lib.acd_position_offset(position_to_c(self), position_to_c(other)))

    def __str__(self) -> str:
        return formatted(lib.acd_format_loc, _c.ACD_POSITION_TEXT, position_to_c(self))

    def __repr__(self) -> str:
        return f"Position(0x{self.cell:08X}, {self.x}, {self.y}, {self.z}, {self.rotation})"


def vector_of(v: _c.acd_vec3) -> Vector:
    return Vector(v.x, v.y, v.z)


def position_of(p: _c.acd_position) -> Position:
    turn = p.rotation
    return Position(p.cell, *vector_of(p.origin), (turn.w, turn.x, turn.y, turn.z))


def position_to_c(p: Position) -> _c.acd_position:
    return _c.acd_position(uint32("a cell", p.cell), (p.x, p.y, p.z), _c.acd_quat(*p.rotation))
