"""The enums, structs and delegates of the safe C# layer."""

import re

import csharp_rules as rules
from csharp_api import TEXT, Api, block, camel, escaped, file_text, paragraphs, pascal
from public_api import INCLUDE, SCALARS, Item, target_of
from to_csharp import sharp


def enum(api: Api, item: Item, owner: str) -> list[str]:
    body = ["None = 0,"] if item.kind == "constants" else []
    for member in item.members:
        body += [*api.summary(member), f"{api.names[member.name].split('.')[1]} = {member.value},"]
    if item.kind == "enum":
        return api.summary(item) + block(f"public enum {owner}", body)
    return api.summary(item) + ["[Flags]"] + block(f"public enum {owner} : uint", body)


def constants(api: Api, members: list[Item]) -> list[str]:
    body = []
    for member in members:
        type = {"f": "float", "u": "uint"}.get(member.value[-1], "int")
        body += api.summary(member)
        body.append(f"public const {type} {pascal(member.name)} = {member.name};")
    summary = "/// <summary>Constants, and the functions that belong to no type.</summary>"
    return [summary] + block("public static partial class Acd", body)


def within(api: Api, types: list[str]) -> set[str]:
    """Those types, and all that their fields lead to."""
    found = {target_of(type)[0] for type in types}
    for name in list(found):
        if name in api.types and api.types[name].kind == "struct":
            found |= within(api, [field.type for field in api.types[name].members])
    return found


def directions(api: Api) -> tuple[set[str], set[str]]:
    """The types that go to the library, and those that come from it."""
    given, taken = ["acd_chaser"], [function.type for function in api.functions]
    for function in api.functions:
        for member in function.members:
            if api.kind(member.type) == "callback":
                taken += [p.type for p in api.types[target_of(member.type)[0]].members]
            elif not member.type.startswith("const") and "*" in member.type:
                taken.append(member.type)
            elif api.kind(member.type) != "handle":
                given.append(member.type)
    return within(api, given), within(api, taken)


def is_plain(api: Api, item: Item) -> bool:
    """It has no pointers, so C# lays it out as C does."""
    return all("*" not in field.type and field.type != "size_t"
               and (api.kind(field.type) != "struct" or is_plain(api, api.types[field.type]))
               for field in item.members)


def hidden_array(field: Item) -> str:
    return f"internal fixed {SCALARS[field.type]} {field.name}[{field.count}];"


def plain_struct(api: Api, item: Item) -> list[str]:
    name, fields, parts = pascal(item.name), [], []
    for field in item.members:
        if field.count:
            fields.append(hidden_array(field))
        elif field.name.startswith("reserved"):
            fields.append(f"internal {SCALARS[field.type]} {field.name};")
        else:
            type = api.sharp(field.type, f"{item.name}.{field.name}")
            fields += [*api.summary(field), f"public {type} {pascal(field.name)};"]
        if field.type == "char":
            head = f"public readonly string {pascal(field.name)}"
            parts.append(api.summary(field) + block(head, [
                f"get {{ var copy = this; return Utf8.Decode(copy.{field.name}); }}"]))
    never_grows = not any(field.count for field in item.members)
    if never_grows:
        parameters = ", ".join(f"{api.sharp(f.type)} {camel(f.name)}" for f in item.members)
        parts.append(block(f"public {name}({parameters})",
                           [f"{pascal(f.name)} = {camel(f.name)};" for f in item.members]))
    parts.append([f"internal {name}({item.name}* from, Handle? owner) => this = *({name}*)from;"])
    parts.append(block(f"internal readonly {item.name} ToNative(Call call)",
                       ["var copy = this;", f"return *({item.name}*)&copy;"]))
    head = f"public unsafe partial {'record ' if never_grows else ''}struct {name}"
    return api.summary(item) + block(head, paragraphs([fields, *parts]))


def count_of(item: Item, field: Item) -> Item | None:
    """The field that says how long a pointer's array is."""
    names = [field.name + "_count", field.name.removesuffix("s") + "_count"]
    names += {"nodes": ["count"], "bytes": ["size"]}.get(field.name, [])
    return next((f for f in item.members if f.name in names and "*" in field.type), None)


def mapped_field(api: Api, item: Item, field: Item,
                 only_given: bool) -> tuple[str, list[str], list[str]]:
    """Its C# type, and the statements that read it from C and that write it to C."""
    name, place, kind = pascal(field.name), f"{item.name}.{field.name}", api.kind(field.type)
    source, target = "from->" + escaped(field.name), "native." + escaped(field.name)
    type, optional = api.sharp(field.type, place), "?" if only_given else ""
    read = api.from_native(field.type, source, "owner", place)
    write = api.to_native(field.type, name, place)
    if count := count_of(item, field):
        read = api.array_from_native(field.type, source, "from->" + count.name, "owner")
        return f"{type}[]{optional}", [f"{name} = {read};"], [
            f"{target} = {api.array_to_native(field.type, name)};",
            f"native.{count.name} = ({SCALARS[count.type]})({name}?.Length ?? 0);"]
    if kind == "callback":
        user = item.members[item.members.index(field) + 1]
        function, given = api.callback_to_native(field.type, name, place)
        return type + "?", [], [f"{target} = {function};", f"native.{user.name} = {given};"]
    if kind == "handle":
        type += "?"
        read = f"{source} == null || owner == null ? null : {read.replace('?.', '.')}"
    elif field.type == TEXT:
        type += optional
        write = write if only_given else f'call.Text({name} ?? "")'
        if "or NULL" in " ".join(field.comment) and not only_given:
            type, read = "string?", f"{source} == null ? null : {read}"
    elif "*" in field.type and only_given:
        type += "?"
        write = f"{name}.HasValue ? call.Copy({name}.Value.ToNative(call)) : null"
    elif "*" in field.type:
        write = f"call.Copy({write})"
    return type, [f"{name} = {read};"], [f"{target} = {write};"]


def mapped_struct(api: Api, item: Item, is_given: bool, is_taken: bool) -> list[str]:
    """Texts, arrays and handles in place of C's pointers, converted at each call."""
    name = pascal(item.name) + ("Info" if item.name in rules.STRUCTS_AS_HANDLES else "")
    counts = [count_of(item, field) for field in item.members]
    fields: list[str] = []
    reads: list[str] = []
    writes: list[str] = []
    for field in item.members:
        if (field.name.startswith("reserved") or field in counts or field.type == "void *"
                or f"{item.name}.{field.name}" in rules.FIELDS_LEFT_OUT):
            continue
        if field.count:
            loop, element = f"for (int i = 0; i < {field.count}; i++)", f"{field.name}[i]"
            fields.append(hidden_array(field))
            reads += [loop, f"    {element} = from->{element};"]
            writes += [loop, f"    native.{element} = {element};"]
            continue
        type, read, write = mapped_field(api, item, field, not is_taken)
        fields += [*api.summary(field), f"public {type} {pascal(field.name)};"]
        reads += read
        writes += write
    parts = [fields]
    if is_taken:
        parts.append(block(f"internal {name}({item.name}* from, Handle? owner)", reads))
    if is_given:
        parts.append(block(f"internal readonly {item.name} ToNative(Call call)",
                           [f"{item.name} native = default;", *writes, "return native;"]))
    return api.summary(item) + block(f"public unsafe partial struct {name}", paragraphs(parts))


def parameters_of(callback: Item) -> list[Item]:
    """With their names, which clang's tree lacks, and without `user`."""
    header = (INCLUDE / "acdream" / callback.header).read_text(encoding="utf-8")
    names = re.findall(r"(\w+)[,)]", header.partition(f" {callback.name}(")[2].partition(";")[0])
    return [Item("member", name, "", [], member.type)
            for name, member in zip(names, callback.members)][1:]


def delegate(api: Api, item: Item) -> tuple[list[str], list[str]]:
    """A callback's delegate, and the members of Thunks through which C reaches it."""
    members = parameters_of(item)
    has_loans = any(api.kind(inner) == "handle" for member in members
                    if api.kind(member.type) == "struct" for inner in within(api, [member.type]))
    parameters, arguments = [], []
    for member in members:
        type, value = api.sharp(member.type), camel(member.name)
        if member.type == "const void *":
            type, value = "ReadOnlySpan<byte>", f"new ReadOnlySpan<byte>({value}, (int)size)"
        elif api.kind(member.type) == "handle":
            value = f"({type})turn.Owner!"
        else:
            value = api.from_native(member.type, value, "loan" if has_loans else "null")
        if member.name != "size":
            parameters.append(f"{type} {camel(member.name)}")
            arguments.append(value)
    name, result = api.callback_name(item.name), sharp(item.type, api.types)
    invoked = f"target({', '.join(arguments)})"
    if result != "void":
        invoked = "return " + api.to_native(item.type, invoked)
    body = ["using var turn = new CallbackTurn(user);"]
    body += block("try", [
        *(["using var loan = new Loan();"] if has_loans else []),
        f"if (turn.Target is {name} target)",
        f"    {invoked};"])
    body += block("catch (Exception thrown)", ["turn.Fail(thrown);"])
    body += [] if result == "void" else ["return 0;"]
    native = "void* user" + "".join(f", {sharp(m.type, api.types)} {camel(m.name)}"
                                    for m in members)
    pointer, short = sharp(item.name + " *", api.types), name.removesuffix("Callback")
    thunk = ["[UnmanagedFunctionPointer(CallingConvention.Cdecl)]",
             f"delegate {result} {short}Thunk({native});",
             f"public static readonly {pointer} {item.name} =",
             f"    ({pointer})Pin<{short}Thunk>(On{short});", "",
             *block(f"static {result} On{short}({native})", body)]
    returned = "void" if result == "void" else api.sharp(item.type)
    declared = f"public delegate {returned} {name}({', '.join(parameters)});"
    return [*api.summary(item), declared], thunk


def types_text(items: list[Item]) -> str:
    api = Api(items)
    given, taken = directions(api)
    parts, thunks, numbers = [], [], []
    for item in items:
        if item.name in rules.TYPES_BY_HAND:
            continue
        if item.kind == "macro":
            numbers.append(item)
        elif item.kind in ("enum", "constants"):
            owner = api.names[item.members[0].name].split(".")[0]
            if owner == "Acd":
                numbers += item.members
            else:
                parts.append(enum(api, item, owner))
        elif item.kind == "struct" and is_plain(api, item):
            parts.append(plain_struct(api, item))
        elif item.kind == "struct":
            parts.append(mapped_struct(api, item, item.name in given, item.name in taken))
        elif item.kind == "callback":
            declared, thunk = delegate(api, item)
            parts.append(declared)
            thunks.append(thunk)
    parts.append(constants(api, numbers))
    parts.append(block("static unsafe partial class Thunks", paragraphs(thunks)))
    return file_text("The enums, structs and delegates of the safe layer.", parts)
