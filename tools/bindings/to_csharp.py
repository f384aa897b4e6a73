"""The public API as declarations for P/Invoke."""

import html
import re
import textwrap

from public_api import SCALARS, Item, target_of

OPENING = """\
// The C interface, under its C names. include/acdream/base.h gives its conventions.
// Written by tools/bindings/generate from the headers. Do not edit.
//
// A bool or a char is a byte. Each function takes strings and `in` and `out` references; its
// overloads take pointers instead, for NULL and for arrays.
using System;
using System.Runtime.InteropServices;

namespace Acdream;
"""
NATIVE = """
public sealed class AcdreamException : Exception
{
    public acd_status Status { get; }

    public AcdreamException(acd_status status, string message) : base(message) => Status = status;
}

public static unsafe class Native
{
    // libacdream.so, libacdream.dylib or acdream.dll.
    const string Library = "acdream";
    const CallingConvention C = CallingConvention.Cdecl;
    const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

    public static string Text(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

    public static void Check(acd_status status, in acd_error error)
    {
        if (status != acd_status.ACD_OK)
            fixed (byte* message = error.message)
                throw new AcdreamException(status, Text(message));
    }
"""
# Those of C# that are free to be names in C and C++.
KEYWORDS = set("""abstract as base byte checked decimal delegate event finally fixed foreach
    implicit in interface internal is lock null object out override params readonly ref sbyte sealed
    stackalloc string uint ulong unchecked unsafe ushort""".split())
INDENT = "    "

Types = dict[str, Item]


def name_of(item: Item) -> str:
    return "@" + item.name if item.name in KEYWORDS else item.name


def sharp(type: str, types: Types) -> str:
    target, depth = target_of(type)
    if target in types and types[target].kind == "callback":
        parts = ", ".join(sharp(p.type, types) for p in (*types[target].members, types[target]))
        return f"delegate* unmanaged[Cdecl]<{parts}>" + "*" * (depth - 1)
    return SCALARS.get(target, target) + "*" * depth


def by_reference(type: str, types: Types) -> str:
    """A parameter as C# would have it. Handles, callbacks and buffers stay pointers."""
    target, depth = target_of(type)
    pointer = sharp(type, types)
    is_value = target in types and types[target].kind in ("struct", "enum")
    if type == "const char *":
        return "[MarshalAs(Utf8)] string?"
    if type.endswith("**"):
        return "out " + pointer[:-1]
    if depth == 1 and is_value:
        return ("in " if type.startswith("const") else "out ") + pointer[:-1]
    if depth == 1 and type == f"{target} *" and target in ("float", "size_t", "uint32_t"):
        return "out " + pointer[:-1]
    return pointer


def code(text: str, indent: str) -> list[str]:
    """Broken only after a comma or at a bracket that opens parameters."""
    lines = [indent]
    for piece in re.split(r"(?<=,)(?= )|(?<=[a-z]\()(?!Utf8)", text):
        if len(lines[-1] + piece) > 100 and lines[-1] != indent:
            lines.append(indent + INDENT + piece.lstrip())
        else:
            lines[-1] += piece
    return lines


def summary(item: Item, indent: str) -> list[str]:
    if not item.comment:
        return []
    text = f"<summary>{html.escape(' '.join(item.comment), quote=False)}</summary>"
    return textwrap.wrap(text, 100, initial_indent=indent + "/// ", break_on_hyphens=False,
                         subsequent_indent=indent + "/// ")


def declare_field(field: Item, types: Types) -> str:
    type, name = sharp(field.type, types), name_of(field)
    if not field.count:
        return f"public {type} {name};"
    if field.type in SCALARS and type not in ("nint", "nuint"):
        return f"public fixed {type} {name}[{field.count}];"
    # Only numbers can be `fixed`.
    return f"public {type} {', '.join(f'{name}_{i}' for i in range(field.count))};"


def declare_type(item: Item, types: Types) -> list[str]:
    lines = summary(item, "")
    if item.kind == "handle":
        return lines + [f"public struct {item.name} {{ }}"]
    is_enum = item.kind == "enum"
    lines += [f"public {'enum' if is_enum else 'unsafe struct'} {item.name}", "{"]
    for member in item.members:
        text = f"{member.name} = {member.value}," if is_enum else declare_field(member, types)
        lines += summary(member, INDENT) + code(text, INDENT)
    return lines + ["}"]


def declare_constant(item: Item) -> list[str]:
    type = "uint" if item.value.endswith("u") else "int"
    if "." in item.value:
        type = "float" if item.value.endswith("f") else "double"
    return summary(item, INDENT) + code(f"public const {type} {item.name} = {item.value};", INDENT)


def declare_function(item: Item, types: Types) -> list[str]:
    lines = summary(item, INDENT)
    overloads = []
    kept_as_pointers: list[list[str]] = [[], ["options"], [m.name for m in item.members]]
    for pointers in kept_as_pointers:
        overloads.append(", ".join(
            f"{(sharp if m.name in pointers else by_reference)(m.type, types)} {name_of(m)}"
            for m in item.members))
    for parameters in dict.fromkeys(overloads):
        lines.append(INDENT + "[DllImport(Library, CallingConvention = C)]")
        lines += code(f"public static extern {sharp(item.type, types)} {item.name}({parameters});",
                      INDENT)
    return lines


def csharp_text(items: list[Item]) -> str:
    types = {item.name: item for item in items if item.name}
    outer: list[str] = []
    inner: list[str] = []
    for item in items:
        if item.kind in ("handle", "enum", "struct"):
            outer += ["", *declare_type(item, types)]
        elif item.kind == "macro":
            inner += ["", *declare_constant(item)]
        elif item.kind == "constants":
            inner += ["", *(f"{INDENT}// {line}" for line in item.comment)]
            inner += [line for member in item.members for line in declare_constant(member)]
        elif item.kind == "function":
            inner += ["", *declare_function(item, types)]
        elif item.comment:  # C# has no name for a function pointer's type.
            inner += ["", f"{INDENT}// {item.name}:", *(f"{INDENT}// {c}" for c in item.comment)]
    return OPENING + "\n".join(outer) + "\n" + NATIVE + "\n".join(inner) + "\n}\n"
