"""The classes and methods of the safe C# layer."""

import sys
from dataclasses import dataclass, field

import csharp_rules as rules
from csharp_api import TEXT, Api, block, camel, file_text, paragraphs, pascal
from csharp_types import parameters_of
from public_api import Item, target_of
from to_csharp import sharp


class NoPattern(Exception):
    """A function's parameters fit none of the usual patterns."""


@dataclass
class Output:
    type: str
    name: str
    value: str  # An expression, once the call has succeeded.
    is_parameter: bool = False


@dataclass
class Method:
    """A C function on its way to being a method, parameter by parameter."""

    api: Api
    function: Item
    owner: str
    name: str
    with_optional_outputs: bool
    is_static: bool = True
    parameters: list[tuple[str, str]] = field(default_factory=list)  # Each with its default.
    before: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    outputs: list[Output] = field(default_factory=list)

    def place(self, member: Item) -> str:
        return f"{self.function.name}.{member.name}"

    def is_constructor(self) -> bool:
        return self.name == pascal(self.owner)

    def add_all(self) -> None:
        left = list(self.function.members)
        while left:
            member = left.pop(0)
            following = left[0] if left else Item("member", "", "", [])
            is_list = member.name.endswith("s") or member.type == "const void *"
            is_constant = member.type.startswith("const")
            if member.type == "acd_error *":
                self.before.append("acd_error error;")
                self.arguments.append("&error")
            elif member.type == "void *" and self.function.name.endswith("_steer"):
                self.is_static = False
                self.arguments.append("call.Drive(this)")
            elif member.type == "char *":
                sizes = [int(m.value) for item in self.api.items if item.kind == "constants"
                         for m in item.members if m.name.endswith("_TEXT")]
                self.before.append(f"byte* room = stackalloc byte[{max(sizes)}];")
                self.arguments.append("room")
            elif self.api.kind(member.type) == "callback":
                left.pop(0)  # Its `user`.
                self.add_callback(member)
            elif is_constant and is_list and following.type == "size_t":
                left.pop(0)
                self.add_array(member)
            elif member.type.endswith("**") and is_list and following.type == "size_t *":
                left.pop(0)
                self.add_array_output(member)
            elif member.type.endswith("**") and not is_constant:
                self.add_product(member)
            elif "*" in member.type and not is_constant and self.api.kind(member.type) != "handle":
                self.add_output(member)
            else:
                self.add_input(member)

    def declare(self, member: Item, type: str) -> None:
        """A parameter that is a reference."""
        name = camel(member.name)
        if self.api.may_be_null(self.function, member):
            self.parameters.append((f"{type}? {name}", "null"))
        else:
            self.parameters.append((f"{type} {name}", ""))
            self.before.append(f"Call.Require({name}, nameof({name}));")

    def add_input(self, member: Item) -> None:
        api, place, name = self.api, self.place(member), camel(member.name)
        (target, depth), kind = target_of(member.type), api.kind(member.type)
        type, optional = api.sharp(member.type, place), api.may_be_null(self.function, member)
        if depth > 1 or (depth == 1 and kind not in ("handle", "struct") and member.type != TEXT):
            raise NoPattern(member.name)
        if target == self.owner and depth == 1 and self.is_static:
            self.is_static, name = False, "this"
        elif kind == "handle" or member.type == TEXT:
            self.declare(member, type)
        elif optional:
            self.parameters.append((f"{type}? {name}", "null"))
        elif depth == 1:
            has_default = target.endswith("_options") or target in rules.ZERO_IS_DEFAULT
            self.parameters.append((f"in {type} {name}", "default" if has_default else ""))
        else:
            self.parameters.append((f"{type} {name}", "default" if member.name == "flags" else ""))
        if kind == "struct" and depth == 1 and self.is_constructor() and not optional:
            # The new object may go on pointing to it, so it cannot be on the stack.
            self.arguments.append(f"call.Copy({api.to_native(member.type, name)})")
        elif kind == "struct" and depth == 1:
            value, local = name + (".GetValueOrDefault()" if optional else ""), "c_" + member.name
            self.before.append(f"var {local} = {api.to_native(member.type, value)};")
            self.arguments.append(f"{name}.HasValue ? &{local} : null" if optional else "&" + local)
        else:
            self.arguments.append(api.to_native(member.type, name, place))

    def add_array(self, member: Item) -> None:
        name = camel(member.name)
        if member.type == "const acd_body *":
            raise NoPattern(member.name)
        self.parameters.append((f"ReadOnlySpan<{self.api.sharp(member.type)}> {name}", ""))
        self.arguments += [self.api.array_to_native(member.type, name), f"(nuint){name}.Length"]

    def add_callback(self, member: Item) -> None:
        """What a function visits comes back as a list. Other callbacks are delegates."""
        api, name = self.api, camel(member.name)
        type = api.sharp(member.type)
        if member.name == "visit":
            parts = parameters_of(api.types[target_of(member.type)[0]])
            names = ", ".join("v_" + part.name for part in parts)
            item = ", ".join(f"{api.sharp(part.type)} {pascal(part.name)}" for part in parts)
            item = f"({item})" if len(parts) > 1 else api.sharp(parts[0].type)
            added = f"({names})" if len(parts) > 1 else names
            self.before += [f"var visited = new List<{item}>();",
                            f"{type} visit = ({names}) => visited.Add({added});"]
            self.outputs.append(Output(f"List<{item}>", "visited", "visited"))
        else:
            self.declare(member, type)
        if member.name != "visit" and not self.is_static:
            self.after.append(f'call.GiveCallback(this, "{self.function.name}");')
        self.arguments += api.callback_to_native(member.type, name, self.place(member))

    def add_local(self, member: Item, value: str = "default") -> str:
        """A variable for the library to fill in."""
        local = "c_" + member.name
        self.before.append(f"{sharp(member.type, self.api.types)[:-1]} {local} = {value};")
        self.arguments.append("&" + local)
        return local

    def keep_output(self, member: Item, type: str, value: str) -> None:
        is_parameter = self.function.type == "bool" or self.place(member) in rules.OPTIONAL_OUTPUTS
        if is_parameter:
            self.parameters.append((f"out {type} {camel(member.name)}", ""))
        self.outputs.append(Output(type, member.name, value, is_parameter))

    def is_left_out(self, member: Item) -> bool:
        return self.place(member) in rules.OPTIONAL_OUTPUTS and not self.with_optional_outputs

    def add_output(self, member: Item) -> None:
        name, type = camel(member.name), self.api.sharp(member.type)
        has_count = any(other.name == "count" for other in self.function.members)
        if (has_count and member.name.endswith("s")) or member.type == "void *":
            raise NoPattern(member.name)
        if self.is_left_out(member):
            self.arguments.append("null")
        elif self.place(member) in rules.READ_AND_WRITTEN:
            self.parameters.append((f"ref {type} {name}", ""))
            self.after.append(f"{name} = {self.add_local(member, name)};")
        else:
            value = self.api.from_native(member.type[:-2], self.add_local(member), "null")
            self.keep_output(member, type, value)

    def add_array_output(self, member: Item) -> None:
        local = self.add_local(member)
        count = self.add_local(Item("member", "count", "", [], "size_t *"))
        value = self.api.array_from_native(member.type[:-1], local, count, "null")
        self.after += [f"var copy = {value};", f"acd_free({local});"]
        self.keep_output(member, self.api.sharp(member.type) + "[]", "copy")

    def add_product(self, member: Item) -> None:
        """A handle becomes an object. Anything else is copied and freed."""
        if self.is_left_out(member):
            self.arguments.append("null")
            return
        type, local, made = self.api.sharp(member.type), self.add_local(member), "m_" + member.name
        blank = "this" if self.is_constructor() else f"new {type}(Blank.Handle)"
        if self.api.kind(member.type) != "handle":
            free = self.api.free_of(target_of(member.type)[0])
            self.after += [f"var {made} = {self.api.from_native(member.type, local, 'null')};",
                           f"{free.name if free else 'acd_free'}({local});"]
        elif self.place(member) in rules.LENT_OUTPUTS:
            made = f"Lend({blank}, {local}, Terms.None)"
        elif self.api.may_be_null(self.function, member):
            type, made = type + "?", f"{local} == null ? null : call.Give({blank}, {local})"
        else:
            made = f"call.Give({blank}, {local})"
        self.keep_output(member, type, made)

    def keeping(self) -> list[str]:
        """For a handle that goes on using what it is given here."""
        function = self.function
        keeps = "outlive" in " ".join(function.comment)
        if self.is_static or not (keeps or function.name.endswith(("_steer", "_set_scene"))):
            return []
        if any(target_of(member.type)[1] == 2 for member in function.members):
            return []  # It is the product that keeps them.
        views = [camel(m.name) for m in function.members[1:] if m.type == "acd_view *"]
        return ["call.Keep(this);", *(f"KeepView({view});" for view in views)]

    def invocation(self) -> list[str]:
        """Calls the function, and adds its result to the outputs."""
        api, function, arguments = self.api, self.function, self.arguments
        lines = self.keeping()
        if lines:  # The call must know its handles first.
            named = [f"a{i}" for i in range(len(arguments))]
            lines = [f"var {n} = {a};" for n, a in zip(named, arguments)] + lines
            arguments = named
        invoked = f"{function.name}({', '.join(arguments)})"
        if function.type == "void":
            return lines + [invoked + ";"]
        if function.type == "acd_status":
            reason = "&error" if "&error" in self.arguments else f'"{api.names[function.name]}"'
            return lines + [f"var status = {invoked};", f"Call.Check(status, {reason});"]
        type, value = api.sharp(function.type), api.from_native(function.type, "result", "null")
        if "*" in function.type and (function.type != TEXT or "NULL" in " ".join(function.comment)):
            type, value = type + "?", f"result == null ? null : {value}"
        for output in self.outputs:
            if not output.is_parameter:
                raise NoPattern(output.name)
            output.value = f"result == 0 ? default : {output.value}"
        self.outputs.append(Output(type, "result", value))
        return lines + [f"var result = {invoked};"]

    def signature(self, returned: list[Output]) -> str:
        parameters: list[str] = []
        all_have_defaults = True
        for text, default in reversed(self.parameters):
            all_have_defaults = all_have_defaults and bool(default)
            parameters.insert(0, f"{text} = {default}" if all_have_defaults else text)
        head = f"{self.name}({', '.join(parameters)})"
        if self.is_constructor():
            return f"public {head}"
        type = returned[0].type if returned else "void"
        if len(returned) > 1:
            type = f"({', '.join(f'{output.type} {pascal(output.name)}' for output in returned)})"
        modifier = "readonly " if self.api.kind(self.owner) == "struct" else ""
        return f"public {'static ' if self.is_static else modifier}{type} {head}"

    def lines(self) -> list[str]:
        self.add_all()
        body = ["using var call = Call.Begin();", *self.before, *self.invocation(), *self.after]
        body += [f"{camel(o.name)} = {o.value};" for o in self.outputs if o.is_parameter]
        returned = [output for output in self.outputs if not output.is_parameter]
        values = ", ".join(output.value for output in returned)
        if self.is_constructor():
            body.append(values + ";")
        elif returned:
            body.append(f"return ({values});" if len(returned) > 1 else f"return {values};")
        return summary(self.api, self.function) + block(self.signature(returned), body)


def summary(api: Api, function: Item) -> list[str]:
    return api.summary(function, f"In C, <c>{function.name}</c>.")


def lent_property(api: Api, function: Item, owner: str, name: str) -> list[str]:
    """A handle that belongs to another. It is looked up again at each use."""
    if len(function.members) != 1:
        raise NoPattern(function.members[-1].name)
    type, cache = api.sharp(function.type), f"lent{name}"
    terms = "Terms.ReadOnly" if function.type.startswith("const") else "Terms.None"
    terms = "Terms.Passing" if function.name in rules.REPLACEABLE else terms
    optional = function.name in rules.MAY_RETURN_NO_HANDLE
    lent = (f"Lend(ref {cache}, static () => new {type}(Blank.Handle), "
            f"static owner => {function.name}(({owner}*)owner), {terms})")
    return [*summary(api, function),
            f"public {type}{'?' if optional else ''} {name} =>",
            f"    {lent}{'' if optional else '!'};", f"{type}? {cache};"]


def members_for(api: Api, function: Item, owner: str, name: str) -> list[list[str]]:
    if api.kind(function.type) == "handle":
        return [lent_property(api, function, owner, name)]
    has_optional = any(f"{function.name}.{m.name}" in rules.OPTIONAL_OUTPUTS
                       for m in function.members)
    return [Method(api, function, owner, name, with_optional).lines()
            for with_optional in ([False, True] if has_optional else [False])]


def freeing(api: Api, owner: str) -> list[list[str]]:
    free = api.free_of(owner)
    parts = [[f"internal {pascal(owner)}(Blank _) {{ }}"]]
    head = "private protected override void Free(void* pointer)"
    if free and free.type == "void":
        parts.append([f"{head} => {free.name}(({owner}*)pointer);"])
    elif free:
        parts.append(block(head, ["acd_error error;",
                                  f"NoteClosing({free.name}(({owner}*)pointer, &error), &error);"]))
        parts.append([*api.summary(free, "<c>Dispose</c> does the same, but never throws."),
                      "public new void Close() => CloseOrThrow();"])
    return parts


def methods_text(items: list[Item]) -> str:
    api = Api(items)
    members = {name: freeing(api, name) for name in api.types if api.kind(name) == "handle"}
    for function in api.functions:
        if function.name in rules.FUNCTIONS_BY_HAND or api.is_free(function):
            continue
        owner, name = api.place_of(function)
        try:
            members.setdefault(owner, []).extend(members_for(api, function, owner, name))
        except NoPattern as parameter:
            # The other declarations are still of use. The C# tests fail until this is mended.
            print(f"{function.name}: `{parameter}` fits no pattern, so write its method in csharp/ "
                  "and list it in tools/bindings/csharp_rules.py", file=sys.stderr)
    parts = []
    for owner, body in members.items():
        if api.kind(owner) == "handle":
            head = f"public sealed unsafe partial class {pascal(owner)} : Handle"
            parts.append(api.summary(api.types[owner]) + block(head, paragraphs(body)))
            continue
        kind = "static unsafe partial class" if owner == "Acd" else "unsafe partial struct"
        if owner != "Acd" and not any(field.count for field in api.types[owner].members):
            kind = "unsafe partial record struct"
        parts.append(block(f"public {kind} {pascal(owner)}", paragraphs(body)))
    return file_text("The classes and methods of the safe layer.", parts)
