"""The public API as declarations for ctypes."""

import textwrap

from public_api import SCALARS, Item, target_of

OPENING = '''\
"""The C interface, under its C names. include/acdream/base.h gives its conventions."""
# Written by tools/bindings/generate from the headers. Do not edit.

from __future__ import annotations

import ctypes as c
from typing import Any

# The result, then the parameters.
FUNCTIONS: dict[str, list[Any]] = {}
'''
SPECIAL = {"void": "None", "void *": "c.c_void_p", "const void *": "c.c_void_p",
           "const char *": "c.c_char_p", "size_t": "c.c_size_t", "intptr_t": "c.c_ssize_t"}


def ctype(type: str, callbacks: set[str]) -> str:
    type = type.removesuffix("const").strip()
    target, depth = target_of(type)
    if type in SPECIAL:
        return SPECIAL[type]
    if depth == 1 and target in callbacks:
        return target
    if depth:
        return f"c.POINTER({ctype(type[:-1].strip(), callbacks)})"
    if target in SCALARS:
        return SPECIAL.get(target, "c.c_" + target.removesuffix("_t"))
    return target


def commented(item: Item, code: str, indent: str = "") -> list[str]:
    comment = textwrap.wrap(" ".join(item.comment), 98 - len(indent), break_on_hyphens=False)
    return [f"{indent}# {line}" for line in comment] + textwrap.wrap(
        code, 100, initial_indent=indent, subsequent_indent=indent + "    ")


def declare(item: Item, callbacks: set[str]) -> list[str]:
    name = item.name
    if item.kind == "macro":
        if "." in item.value and item.value.endswith("f"):
            return commented(item, f"{name} = c.c_float({item.value[:-1]}).value")
        return commented(item, f"{name} = {item.value.rstrip('u')}")
    if item.kind in ("enum", "constants"):
        lines = commented(item, f"{name} = c.c_int" if name else "")
        for member in item.members:
            lines += commented(member, f"{member.name} = {member.value}")
        return lines
    if item.kind == "handle":
        return commented(item, f"class {name}(c.Structure): ...")
    if item.kind == "struct":
        lines = commented(item, f"class {name}(c.Structure):") + ["    _fields_ = ["]
        for member in item.members:
            type = ctype(member.type, callbacks) + (f" * {member.count}" if member.count else "")
            lines += commented(member, f'("{member.name}", {type}),', " " * 8)
        return lines + ["    ]"]
    types = ", ".join(ctype(part.type, callbacks) for part in (item, *item.members))
    if item.kind == "callback":
        return commented(item, f"{name} = c.CFUNCTYPE({types})")
    return commented(item, f'FUNCTIONS["{name}"] = [{types}]')


def python_text(items: list[Item]) -> str:
    callbacks = {item.name for item in items if item.kind == "callback"}
    return OPENING + "".join("\n" + "\n".join(declare(item, callbacks)) + "\n" for item in items)
