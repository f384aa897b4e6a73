"""The public enums, and the structs that are plain values, as Python's own classes."""

import keyword
import textwrap

from public_api import SCALARS, Item, target_of
from to_python import commented

WRITTEN = "# Written by tools/bindings/generate from the headers. Do not edit.\n"

# Every enum is given. These have other names than their own in CamelCase.
ENUM_NAMES = {
    "acd_route_outcome": "Outcome", "acd_live_stage": "Stage", "acd_live_role": "Role",
    "acd_named_kind": "PlaceKind", "acd_bot_task": "Task", "acd_kind": "BodyKind",
    "acd_verdict": "ProbeVerdict"}
# Groups of constants that are given too, by the second word of their names.
CONSTANTS = {"STEP": "Step", "STATE": "PhysicsState", "TRAIT": "Trait", "BARS": "Bars",
             "WITH": "With", "CAST": "Cast", "COLOR": "Color"}
NOT_BITS = {"Color"}
BITS = {"FileFormat", *CONSTANTS.values()} - NOT_BITS

# Only these structs are given, under their own names in CamelCase or under those beside them.
RECORDS = """
    appearance bot_object bot_state capture_totals cell_portal chase_usage face finding hit
    item_state map_point mark_look move_report move_verdict nav_needs nav_node nav_problem nav_state
    palette_change part_change plane portal_chain probe quick_route refused_move replay_state
    scene_counts scene_entry scene_item scenery skills spawn step_events texture_change traits vital
    world_usage body_state:BodyDetails floor:FloorHit live_object:LiveObjectDetails
    live_state:LiveDetails map_floor:Floor map_mark:Mark map_room:Room named_place:Place
    object:LayerObject player_state:PlayerDetails""".split()
TUPLES = {"Vital"}
# Fields that C declares as integers.
BIT_FIELDS = {"acd_object.state": "PhysicsState", "acd_traits.flags": "Trait",
              "acd_traits.bars": "Bars", "acd_step_events.flags": "Step"}
# Texts that need not be UTF-8, and are to be written back as they were.
RAW_TEXTS = {"acd_nav_node.text"}

ENUMS_OPENING = f'''\
"""The library's enums."""
{WRITTEN}
from __future__ import annotations

from enum import IntEnum, IntFlag


class _Growing(IntEnum):
    """A newer library may give a value that has no name here."""

    @classmethod
    def _missing_(cls, value: object) -> _Growing | None:
        if not isinstance(value, int):
            return None
        unknown = int.__new__(cls, value)
        unknown._name_, unknown._value_ = f"UNKNOWN_{{value}}", value
        return unknown

    def __str__(self) -> str:
        return self.name
'''
RECORDS_OPENING = f'''\
"""The library's structs that are plain values, and a function to copy each out of C."""
{WRITTEN}
from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from . import _c, enums
from ._calls import from_c, raw_from_c
from .position import Position, Vector, position_of, vector_of

if TYPE_CHECKING:
    from .trace import Trace
'''


def camel_case(name: str) -> str:
    return name.removeprefix("acd_").title().replace("_", "")


def enum_name(item: Item) -> str | None:
    if item.kind == "constants":
        return CONSTANTS.get(item.members[0].name.split("_")[1])
    if item.kind == "enum" and item.name != "acd_status":
        return ENUM_NAMES.get(item.name, camel_case(item.name))
    return None


def opening_of(item: Item, first_line: str) -> list[str]:
    origin = item.name or "_".join(item.members[0].name.split("_")[:2]) + "_*"
    text = " ".join([f"{origin} of {item.header}.", *item.comment]).replace('"', "'")
    said = textwrap.wrap(f'"""{text}"""', 100, initial_indent="    ", subsequent_indent="    ")
    return ["", "", first_line, *said, ""]


def enums_text(items: list[Item]) -> str:
    lines = []
    for item in items:
        if name := enum_name(item):
            lines += opening_of(item, f"class {name}({'IntFlag' if name in BITS else '_Growing'}):")
            for member in item.members:
                is_hex = name in BITS | NOT_BITS
                value = f"0x{int(member.value):X}" if is_hex else member.value
                lines += commented(member, f"{member.name.split('_', 2)[2]} = {value}", "    ")
    return ENUMS_OPENING + "\n".join(lines) + "\n"


# How Python has a value of a C type: its annotation, its zero, and the function that copies it.
Form = tuple[str, str, str]


def plain_forms(items: list[Item]) -> dict[str, Form]:
    forms = {name: ("int", "0", "") for name in SCALARS}
    forms.update({name: ("float", "0", "") for name in ("float", "double")})
    forms.update(bool=("bool", "False", ""), char=("str", '""', "from_c"),
                 acd_vec3=("Vector", "Vector(0, 0, 0)", "vector_of"),
                 acd_position=("Position", "Position(0, 0, 0, 0)", "position_of"))
    forms.update({item.name: enum_form(name) for item in items if (name := enum_name(item))})
    return forms


def enum_form(name: str) -> Form:
    return f"enums.{name}", f"enums.{name}(0)", f"enums.{name}"


def count_of(member: Item, item: Item) -> str | None:
    """The field that says how many elements this one has."""
    if not member.count and "*" not in member.type:
        return None
    wanted = member.name + "_count", member.name.removesuffix("s") + "_count"
    return next((other.name for other in item.members if other.name in wanted), None)


def field_of(member: Item, item: Item, forms: dict[str, Form]) -> tuple[str, str]:
    """Its annotation with its default, and the expression that copies it out of the struct `s`."""
    target, depth = target_of(member.type)
    if target == "acd_trace":  # Only the caller knows who owns it.
        return "Trace | None = None", "None"
    whole_name = f"{item.name}.{member.name}"
    bits = BIT_FIELDS.get(whole_name)
    type, zero, copy = enum_form(bits) if bits else forms[target]
    copy = "raw_from_c" if whole_name in RAW_TEXTS else copy
    value = f'getattr(s, "{member.name}")' if keyword.iskeyword(member.name) else f"s.{member.name}"
    if count := count_of(member, item):
        elements = f"{value}[:s.{count}]"
        copies = f"map({copy}, {elements})" if copy else elements
        return f"tuple[{type}, ...] = ()", f"tuple({copies})"
    if depth and target != "char":
        value += ".contents"
    return f"{type} = {zero}", f"{copy}({value})" if copy else value


def record(item: Item, name: str, forms: dict[str, Form]) -> list[str]:
    first_line = f"@dataclass(frozen=True)\nclass {name}:"
    lines = opening_of(item, f"class {name}(NamedTuple):" if name in TUPLES else first_line)
    counts = {count_of(member, item) for member in item.members}
    copies = []
    for member in item.members:
        if not member.name.startswith("reserved") and member.name not in counts:
            declared, copy = field_of(member, item, forms)
            field = member.name + "_" if keyword.iskeyword(member.name) else member.name
            lines += commented(member, f"{field}: {declared}", "    ")
            copies.append(copy)
    copier = item.name.removeprefix("acd_") + "_of"
    forms[item.name] = name, f"{name}()", copier
    return lines + ["", "", f"def {copier}(s: _c.{item.name}) -> {name}:"] + textwrap.wrap(
        f"return {name}({', '.join(copies)})", 100, initial_indent=" " * 4,
        subsequent_indent=" " * 8, break_long_words=False)


def records_text(items: list[Item]) -> str:
    named = (word.partition(":") for word in RECORDS)
    names = {f"acd_{own}": other or camel_case(own) for own, _, other in named}
    forms = plain_forms(items)
    lines = [line for item in items if item.name in names
             for line in record(item, names[item.name], forms)]
    return RECORDS_OPENING + "\n".join(lines) + "\n"
