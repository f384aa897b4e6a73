"""Compares the public headers with api.txt. With --update it records what has been added."""

import argparse
import subprocess
import sys
from pathlib import Path

from headers import INCLUDE, Api, HeaderError, read_api

RECORD = Path(__file__).resolve().with_name("api.txt")
PREAMBLE = """\
# The public API, with sizes and offsets in bytes on 64-bit platforms.
# Programs rely on every line, so none may ever change or go. A new field takes `reserved` space.
# To record additions: python3 tests/api/record.py --update
"""

Fact = tuple[str, str]  # A header, and a line about it.


def describe(api: Api, name: str) -> list[str]:
    if name in api.structs:
        struct = api.structs[name]
        return [f"struct {name}: size {struct.size}, align {struct.align}"] + [
            f"    {name}.{f.name}: {f.type}{f'[{f.count}]' if f.count else ''} at {f.offset}"
            for f in struct.fields if not f.name.startswith("reserved")]
    if name in api.values:
        owners = [enum for enum, members in api.enums.items() if name in members]
        return [f"{'    ' + owners[0] if owners else 'constant'} {name} = {api.values[name]}"]
    if name in api.macros:
        return [f"macro {name} = {api.macros[name]}"]
    if name in api.functions:
        return [f"function {name}: {api.functions[name]}"]
    if name in api.callbacks:
        return [f"callback {name}: {api.callbacks[name]}"]
    return [f"{'enum' if name in api.enums else 'handle'} {name}"]


def facts_of(api: Api) -> list[Fact]:
    return [(header, line) for name, header in api.header_of.items()
            for line in describe(api, name)]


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


def as_assertions(api: Api) -> str:
    """C that compiles only where the compiler agrees with `api`."""
    claims = [f"{name} == {value}" for name, value in api.values.items()]
    claims += [f"sizeof({name}) == 4" for name in api.enums]
    for name, struct in api.structs.items():
        claims.append(f"sizeof({name}) == {struct.size} && _Alignof({name}) == {struct.align}")
        for f in struct.fields:
            claims.append(f"offsetof({name}, {f.name}) == {f.offset}")
            member = f"&(({name} *)0)->{f.name}{'[0]' if f.count else ''}"
            claims.append(f"_Generic({member}, {f.type} *: 1)")
    for name, signature in {**api.functions, **api.callbacks}.items():
        pointer = f"&{name}" if name in api.functions else f"({name} *)0"
        claims.append(f"_Generic({pointer}, {str(signature).replace('(', '(*)(')}: 1)")
    return "#include <acdream/acdream.h>\n" + "".join(
        f'_Static_assert({claim}, "{claim}");\n' for claim in claims)


def compiler_agrees(compiler: str, include: Path, api: Api) -> bool:
    command = [compiler, "-std=c11", "-fsyntax-only", f"-I{include}", "-x", "c", "-"]
    agrees = subprocess.run(command, input=as_assertions(api), text=True).returncode == 0
    print(f"{compiler} {'agrees with' if agrees else 'contradicts'} these types and offsets")
    return agrees


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help="record additions, never a break")
    parser.add_argument("--compiler", action="append", default=[], help="also ask this compiler")
    parser.add_argument("--include", type=Path, default=INCLUDE)
    parser.add_argument("--record", type=Path, default=RECORD)
    asked = parser.parse_args()
    api = read_api(asked.include)
    now, recorded = facts_of(api), read_record(asked.record)
    broken = [fact for fact in recorded if fact not in now]
    added = [fact for fact in now if fact not in recorded]
    for label, facts in ("BREAK, no longer true", broken), ("new", added):
        for header, line in facts:
            print(f"{label}: {header}: {line.strip()}")
    if broken:
        print("This breaks existing programs. Keep what they use, and add the new thing beside it.")
        return 1
    if not all([compiler_agrees(compiler, asked.include, api) for compiler in asked.compiler]):
        return 1
    if asked.update:
        write_record(asked.record, now)
    elif added:
        print("These only add to the API. Record them: python3 tests/api/record.py --update")
        return 1
    print(f"{asked.record.name} matches the headers: {len(api.functions)} functions, "
          f"{len(api.structs)} structs, {len(api.values) + len(api.macros)} constants")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (HeaderError, OSError) as error:
        sys.exit(str(error))
