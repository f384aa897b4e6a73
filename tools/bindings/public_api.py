"""What the public headers declare, from clang's syntax tree, with the comments beside it."""

import json
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
INCLUDE = ROOT / "include"
# Only those whose size is the same on every 64-bit platform, each with its name in C#.
SCALARS = {"bool": "byte", "char": "byte", "int8_t": "sbyte", "uint8_t": "byte", "int16_t": "short",
           "uint16_t": "ushort", "int32_t": "int", "uint32_t": "uint", "int64_t": "long",
           "uint64_t": "ulong", "float": "float", "double": "double", "size_t": "nuint",
           "intptr_t": "nint", "void": "void"}

Node = dict[str, Any]


class HeaderError(Exception):
    pass


@dataclass
class Item:
    """A declaration, or a field, value or parameter of one."""

    kind: str  # macro, constants, enum, handle, struct, callback, function or member.
    name: str
    header: str
    comment: list[str]
    type: str = ""  # Of a function or a callback, its result.
    count: int = 0  # Of an array.
    value: str = ""
    members: list["Item"] = field(default_factory=list)


def target_of(type: str) -> tuple[str, int]:
    """What "const char **" leads to, and through how many pointers."""
    return re.sub(r"\bconst\b|\*", "", type).strip(), type.count("*")


def syntax_tree(header: Path, include: Path) -> list[Node]:
    last = {"file": "", "line": 0}

    def complete(node: Node) -> Node:
        if "offset" in node:  # clang leaves out a file or a line that is the same as the last.
            for key in last:
                last[key] = node.setdefault(key, last[key])
        return node.get("expansionLoc") or node

    done = subprocess.run(["clang", "-std=c11", "-fsyntax-only", "-Xclang", "-ast-dump=json",
                           f"-I{include}", "-xc", str(header)], capture_output=True, text=True)
    if done.returncode:
        raise HeaderError(done.stderr)
    nodes = json.loads(done.stdout, object_hook=complete)["inner"]
    return [node for node in nodes if Path(node["loc"].get("file", "")).parent == header.parent]


def comment_at(path: Path, number: int) -> list[str]:
    """The comment above a line and at its end. clang would take an @ or a < in it as markup."""
    lines = path.read_text(encoding="utf-8").splitlines()
    opening = re.split(r"\S", lines[number - 1])[0] + "//"
    first, last = number - 1, number
    while lines[first - 1].startswith(opening):
        first -= 1
    while lines[last].startswith(" " * (len(opening) + 4)) and lines[last].lstrip()[:2] == "//":
        last += 1
    return [line.partition("//")[2].strip() for line in lines[first:last] if "//" in line]


def children(node: Node, kind: str = "") -> list[Node]:
    return [child for child in node.get("inner", []) if child["kind"].endswith(kind)]


def type_of(node: Node) -> str:
    return str(node["type"]["qualType"]).replace("_Bool", "bool")


def item_of(kind: str, node: Node) -> Item:
    start = node["range"]["begin"]
    path = Path(start["file"])
    return Item(kind, node.get("name", ""), path.name, comment_at(path, start["line"]))


def member_of(node: Node) -> Item:
    made = item_of("member", node)
    if node["kind"] == "EnumConstantDecl":
        values = children(node, "ConstantExpr")
        if not values:
            raise HeaderError(f"{made.header}: {made.name} needs a value that fits an int")
        made.value = values[0]["value"]
    elif node["kind"] in ("FieldDecl", "ParmVarDecl") and not node.get("isBitfield"):
        made.type, _, count = type_of(node).partition("[")
        made.type, made.count = made.type.strip(), int(count.rstrip("]") or 0)
    else:
        raise HeaderError(f"{made.header}: other languages cannot declare the member {made.name}")
    return made


def declaration_of(node: Node, before: Node) -> Item:
    """`before` is the struct or the enum that a typedef names."""
    made, members = item_of("", node), children(node, "Decl")
    type = type_of(node) if "type" in node else ""
    if node["kind"] == "EnumDecl":
        made.kind = "constants"
    elif node["kind"] == "FunctionDecl" and not node.get("variadic"):
        made.kind, made.type = "function", type.partition("(")[0].strip()
    elif signatures := children(node, "FunctionProtoType"):
        made.kind = "callback"
        made.type, *parameters = map(type_of, children(signatures[0]))
        made.members = [Item("member", "", made.header, [], type) for type in parameters]
    elif node["kind"] == "TypedefDecl" and type.startswith(("struct ", "enum ")):
        members = children(before, "Decl")
        made.kind = type.split()[0] if members else "handle"
    else:
        raise HeaderError(f"{made.header}: other languages cannot declare {made.name}")
    made.members += map(member_of, members)
    return made


def macros_of(path: Path) -> list[Item]:
    lines = enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    return [Item("macro", found[1], path.name, comment_at(path, number), value=found[2])
            for number, line in lines
            if (found := re.match(r"#define (?!ACD_API)(\w+) +([^/]*[^/ ])", line))]


def check_types(items: list[Item]) -> None:
    known = {"", *SCALARS, *(item.name for item in items)}
    for item in items:
        for part in item, *item.members:
            if target_of(part.type)[0] not in known:
                raise HeaderError(f"{item.header}: {item.name}: the size of {part.type} is not "
                                  "the same on every platform")


def read_api(include: Path = INCLUDE) -> list[Item]:
    """Macros, then all else in the order declared."""
    headers = sorted((include / "acdream").glob("*.h"))
    items = [macro for path in headers for macro in macros_of(path)]
    nodes = syntax_tree(include / "acdream" / "acdream.h", include)
    padded: list[Node] = [{}, *nodes, {}]
    for before, node, after in zip(padded, nodes, padded[2:]):
        if after.get("kind") == "TypedefDecl" and node["kind"] in ("RecordDecl", "EnumDecl"):
            if after["range"]["begin"]["line"] == node["range"]["begin"]["line"]:
                continue  # Read with its typedef.
        made = declaration_of(node, before)
        if made.kind == "function" and not made.comment and items[-1].kind == "callback":
            # A comment above a callback and its function describes the function.
            if before["range"]["end"]["line"] + 1 == node["range"]["begin"]["line"]:
                made.comment, items[-1].comment = items[-1].comment, []
        items.append(made)
    reached = {"acdream.h", *(Path(node["loc"]["file"]).name for node in nodes)}
    for path in headers:
        if path.name not in reached:
            raise HeaderError(f"{path}: is not included by acdream.h")
    check_types(items)
    return items
