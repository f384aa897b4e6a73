"""Compares the public headers with api.txt. With --update it records what has been added."""

import argparse
import ctypes
import subprocess
import sys
from pathlib import Path
from typing import Any

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools" / "bindings"))

from public_api import INCLUDE, HeaderError, Item, read_api
from to_python import python_text

RECORD = Path(__file__).resolve().with_name("api.txt")
PREAMBLE = """\
# The public API, with sizes and offsets in bytes on 64-bit platforms.
# Programs rely on every line, so none may ever change or go. A new field takes `reserved` space.
# To record additions: python3 tests/api/record.py --update
"""

Fact = tuple[str, str]  # A header, and a line about it.
Layouts = dict[str, Any]  # The generated ctypes declarations, by name.


def layouts_of(items: list[Item]) -> Layouts:
    """Refuses padding, which is where compilers and languages could differ."""
    layouts: Layouts = {}
    exec(python_text(items), layouts)
    for item in (item for item in items if item.kind == "struct"):
        end, advice = 0, "make it a reserved field"
        for member in item.members:
            placed = getattr(layouts[item.name], member.name)
            if placed.offset != end:
                raise HeaderError(f"{item.header}: {item.name} has padding before {member.name}: "
                                  + advice)
            end += placed.size
        if ctypes.sizeof(layouts[item.name]) != end:
            raise HeaderError(f"{item.header}: {item.name} has padding at its end: {advice}")
        check_room(item, layouts[item.name])
    return layouts


def check_room(item: Item, struct: Any) -> None:
    """Options that can hold a pointer keep their last 8 bytes for one, to further options."""
    if not item.name.endswith("_options") or ctypes.alignment(struct) < 8:
        return
    last = item.members[-1]
    is_kept = last.name.startswith("reserved") and getattr(struct, last.name).size >= 8
    if not is_kept and last.type != f"const {item.name}_more *":
        raise HeaderError(f"{item.header}: {item.name} is full: end it with `const "
                          f"{item.name}_more *more`, and put new fields there")


def describe(item: Item, layouts: Layouts) -> list[str]:
    name = item.name
    if item.kind == "struct":
        struct = layouts[name]
        lines = [f"struct {name}: size {ctypes.sizeof(struct)}, align {ctypes.alignment(struct)}"]
        for m in item.members:
            if not m.name.startswith("reserved"):
                type = f"{m.type}[{m.count}]" if m.count else m.type
                lines.append(f"    {name}.{m.name}: {type} at {getattr(struct, m.name).offset}")
        return lines
    if item.kind == "enum":
        return [f"enum {name}"] + [f"    {name} {m.name} = {m.value}" for m in item.members]
    if item.kind == "constants":
        return [f"constant {m.name} = {m.value}" for m in item.members]
    if item.kind == "macro":
        return [f"macro {name} = {item.value}"]
    if item.kind == "handle":
        return [f"handle {name}"]
    parameters = ", ".join(m.type for m in item.members) or "void"
    return [f"{item.kind} {name}: {item.type} ({parameters})"]


def facts_of(items: list[Item]) -> list[Fact]:
    layouts = layouts_of(items)
    return [(item.header, line) for item in items for line in describe(item, layouts)]


def read_record(path: Path) -> list[Fact]:
    facts, header = [], ""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            header = line.strip("[]")
        elif line and not line.startswith("#"):
            facts.append((header, line))
    return facts


def write_record(path: Path, facts: list[Fact]) -> None:
    text = PREAMBLE
    for header in sorted({header for header, _ in facts}):
        text += f"\n[{header}]\n" + "".join(f"{line}\n" for of, line in facts if of == header)
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(text.encode())
    unfinished.replace(path)


def as_assertions(items: list[Item]) -> str:
    """C that compiles only where the compiler lays types out as the generated declarations do."""
    layouts = layouts_of(items)
    claims = [f"sizeof({item.name}) == 4" for item in items if item.kind == "enum"]
    for item in (item for item in items if item.kind == "struct"):
        name, struct = item.name, layouts[item.name]
        claims.append(f"sizeof({name}) == {ctypes.sizeof(struct)}")
        claims.append(f"_Alignof({name}) == {ctypes.alignment(struct)}")
        claims += [f"offsetof({name}, {m.name}) == {getattr(struct, m.name).offset}"
                   for m in item.members]
    return "#include <acdream/acdream.h>\n" + "".join(
        f'_Static_assert({claim}, "{claim}");\n' for claim in claims)


def compiler_agrees(compiler: str, include: Path, items: list[Item]) -> bool:
    command = [compiler, "-std=c11", "-fsyntax-only", f"-I{include}", "-x", "c", "-"]
    agrees = subprocess.run(command, input=as_assertions(items), text=True).returncode == 0
    print(f"{compiler} {'agrees with' if agrees else 'contradicts'} these sizes and offsets")
    return agrees


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help="record additions, never a break")
    parser.add_argument("--compiler", action="append", default=[], help="also ask this compiler")
    parser.add_argument("--include", type=Path, default=INCLUDE)
    parser.add_argument("--record", type=Path, default=RECORD)
    asked = parser.parse_args()
    items = read_api(asked.include)
    now, recorded = facts_of(items), read_record(asked.record)
    broken = [fact for fact in recorded if fact not in now]
    added = [fact for fact in now if fact not in recorded]
    for label, facts in ("BREAK, no longer true", broken), ("new", added):
        for header, line in facts:
            print(f"{label}: {header}: {line.strip()}")
    if broken:
        print("This breaks existing programs. Keep what they use, and add the new thing beside it.")
        return 1
    if not all([compiler_agrees(name, asked.include, items) for name in asked.compiler]):
        return 1
    if asked.update:
        write_record(asked.record, now)
    elif added:
        print("These only add to the API. Record them: python3 tests/api/record.py --update")
        return 1
    functions = sum(item.kind == "function" for item in items)
    print(f"{asked.record.name} matches the headers, with {functions} functions")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (HeaderError, OSError) as error:
        sys.exit(str(error))
