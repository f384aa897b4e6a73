"""What the public headers declare, with each struct laid out as on a 64-bit platform.

It reads only the plain C that the headers are written in, and refuses anything else, so nothing can
be passed over. record.py has the compilers confirm what it finds.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "include"
POINTER_SIZE = 8
SCALAR_SIZES = {"bool": 1, "char": 1, "int8_t": 1, "uint8_t": 1, "uint16_t": 2, "int32_t": 4,
                "uint32_t": 4, "float": 4, "uint64_t": 8, "double": 8, "size_t": 8, "intptr_t": 8}


class HeaderError(Exception):
    pass


@dataclass
class Field:
    name: str
    type: str
    count: int  # Of an array, else 0.
    offset: int


@dataclass
class Struct:
    fields: list[Field]
    size: int
    align: int


@dataclass
class Signature:
    result: str
    parameters: list[str]

    def __str__(self) -> str:
        return f"{self.result} ({', '.join(self.parameters) or 'void'})"


@dataclass
class Api:
    header_of: dict[str, str] = field(default_factory=dict)  # Every name, in the order declared.
    macros: dict[str, str] = field(default_factory=dict)
    values: dict[str, int] = field(default_factory=dict)  # Of all enums, named or not.
    enums: dict[str, list[str]] = field(default_factory=dict)
    handles: set[str] = field(default_factory=set)
    structs: dict[str, Struct] = field(default_factory=dict)
    callbacks: dict[str, Signature] = field(default_factory=dict)
    functions: dict[str, Signature] = field(default_factory=dict)


def split_declarator(api: Api, text: str) -> tuple[str, str, int]:
    """The type, name and count of "const char *name" or "uint32_t ids[8]"."""
    found = re.fullmatch(r"([\w *]+?) ?(\w+)(?:\[(\w+)\])?", text.strip())
    if not found:
        raise HeaderError(f'cannot read "{text}"')
    count = found[3] or "0"
    return found[1], found[2], api.values[count] if count in api.values else int(count)


def read_signature(api: Api, head: str, listed: str) -> tuple[str, Signature]:
    result, name, _ = split_declarator(api, head)
    parts = [] if listed == "void" else [split_declarator(api, p) for p in listed.split(",")]
    return name, Signature(result, [f"{type} *" if count else type for type, _, count in parts])


def size_and_align(api: Api, type: str) -> tuple[int, int]:
    if type in api.structs:
        return api.structs[type].size, api.structs[type].align
    size = POINTER_SIZE if "*" in type else 4 if type in api.enums else SCALAR_SIZES.get(type)
    if not size:
        raise HeaderError(f"the size of {type} is not the same on every platform")
    return size, size


def read_struct(api: Api, name: str, body: str) -> Struct:
    made = Struct([], 0, 1)
    for member in body.split(";")[:-1]:
        first, *others = member.split(",")
        base = split_declarator(api, first)[0].rstrip(" *")
        for declarator in [first] + [base + other for other in others]:
            type, label, count = split_declarator(api, declarator)
            size, align = size_and_align(api, type)
            if made.size % align:
                raise HeaderError(f"{name} has padding before {label}: make it a reserved field")
            made.fields.append(Field(label, type, count, made.size))
            made.size += size * (count or 1)
            made.align = max(made.align, align)
    if made.size % made.align:
        raise HeaderError(f"{name} has padding at its end: make it a reserved field")
    return made


def read_enum(api: Api, body: str) -> list[str]:
    names = []
    for member in body.rstrip(" ,").split(","):
        found = re.fullmatch(r"(ACD_\w+) = (\d\w*)(?: << (\d+))?", member.strip())
        if not found:
            raise HeaderError(f'"{member.strip()}" needs a number as its value')
        api.values[found[1]] = int(found[2], 0) << int(found[3] or 0)
        names.append(found[1])
    return names


def read_declaration(api: Api, text: str) -> list[str]:
    """Adds it to `api`, and returns the names that it declares."""
    if found := re.fullmatch(r"enum \{(.*)\}", text):
        return read_enum(api, found[1])
    if found := re.fullmatch(r"typedef enum \{(.*)\} (acd_\w+)", text):
        api.enums[found[2]] = read_enum(api, found[1])
        return [found[2], *api.enums[found[2]]]
    if found := re.fullmatch(r"typedef struct \{(.*)\} (acd_\w+)", text):
        api.structs[found[2]] = read_struct(api, found[2], found[1])
        return [found[2]]
    if found := re.fullmatch(r"typedef struct (acd_\w+) \1", text):
        api.handles.add(found[1])
        return [found[1]]
    if found := re.fullmatch(r"(typedef|ACD_API) ([^(]+)\( ?([^()]*)\)", text):
        name, signature = read_signature(api, found[2], found[3])
        (api.callbacks if found[1] == "typedef" else api.functions)[name] = signature
        return [name]
    raise HeaderError(f'cannot read "{text}"')


def read_header(api: Api, path: Path, seen: set[str]) -> None:
    seen.add(path.name)
    text = re.sub(r"//.*", "", path.read_text(encoding="utf-8"))
    for included in re.findall(r"#include <acdream/(.*)>", text):
        if included not in seen:
            read_header(api, path.with_name(included), seen)
    names = []
    for name, value in re.findall(r"#define (\w+)(.*)", text):
        if name != "ACD_API" and value.strip():
            api.macros[name] = value.strip()
            names.append(name)
    code = " ".join(re.sub(r"#.*", "", text).split())
    try:
        for declaration in re.findall(r"(?:\{[^{}]*\}|[^;])+", code):
            names += read_declaration(api, declaration.strip())
    except HeaderError as error:
        raise HeaderError(f"{path}: {error}") from None
    api.header_of.update(dict.fromkeys(names, path.name))


def read_api(include: Path = INCLUDE) -> Api:
    api = Api()
    seen: set[str] = set()
    read_header(api, include / "acdream" / "acdream.h", seen)
    for path in (include / "acdream").glob("*.h"):
        if path.name not in seen:
            raise HeaderError(f"{path}: is not included by acdream.h")
    return api
