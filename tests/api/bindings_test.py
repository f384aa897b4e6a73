"""The Python and C# declarations against the headers. It needs neither the library nor dotnet."""

import ctypes
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from headers import INCLUDE, read_api

ROOT = INCLUDE.parent
PYTHON_ENUMS = {"Key": "ACD_KEY_", "Ground": "ACD_GROUND_", "Phase": "ACD_PHASE_",
                "EventKind": "ACD_EVENT_", "Outcome": "ACD_ROUTE_", "LegKind": "ACD_LEG_",
                "Stage": "ACD_LIVE_", "TextKind": "ACD_TEXT_", "Role": "ACD_LIVE_",
                "Step": "ACD_STEP_"}
CTYPES = {"void": None, "void *": ctypes.c_void_p, "char *": ctypes.c_char_p,
          "size_t": ctypes.c_size_t, "intptr_t": ctypes.c_ssize_t}
CSHARP = {"bool": "byte", "char": "byte", "int8_t": "sbyte", "uint8_t": "byte",
          "uint16_t": "ushort", "int32_t": "int", "uint32_t": "uint", "uint64_t": "ulong",
          "size_t": "nuint", "intptr_t": "nint"}


def constant(api, name):
    if name not in api.macros:
        return api.values.get(name)
    text = api.macros[name]
    return ctypes.c_float(float(text[:-1])).value if "." in text else int(text.rstrip("u"), 0)


def python_drift(api, read):
    """Yields each name that the package declares otherwise than `api`."""
    declared, enums, errors = {}, {}, {}
    exec(read("python/acdream/_c.py"), declared)
    exec(read("python/acdream/enums.py"), enums)
    exec(read("python/acdream/errors.py"), errors)

    def ctype(c):
        c = c.removeprefix("const ")
        if c in CTYPES:
            return CTYPES[c]
        if c.endswith("*"):
            target = c[:-1].strip()
            return ctype(target) if target in api.callbacks else ctypes.POINTER(ctype(target))
        if c in api.enums:
            return ctypes.c_int
        return declared[c] if c.startswith("acd_") else getattr(ctypes, "c_" + c.removesuffix("_t"))

    def ctypes_of(signature):
        return signature and [ctype(c) for c in [signature.result, *signature.parameters]]

    for name, types in declared["FUNCTIONS"].items():
        if types != ctypes_of(api.functions.get(name)):
            yield name
    for name, value in declared.items():
        if name in api.structs:
            fields = [(f.name, ctype(f.type) * f.count if f.count else ctype(f.type))
                      for f in api.structs[name].fields]
            same = value._fields_ == fields and ctypes.sizeof(value) == api.structs[name].size
        elif name in api.callbacks:
            same = [value._restype_, *value._argtypes_] == ctypes_of(api.callbacks[name])
        elif name.startswith("ACD_"):
            same = value == constant(api, name)
        else:
            same = name in api.handles or not name.startswith("acd_")
        if not same:
            yield name
    for name in re.findall(r"^class ([A-Z]\w+)", read("python/acdream/enums.py"), re.M):
        prefix = PYTHON_ENUMS[name]
        members = {prefix + key: int(value) for key, value in enums[name].__members__.items()}
        whole = [group for group in api.enums.values() if set(group) & set(members)]
        wanted = whole[0] if whole else [key for key in api.values if key.startswith(prefix)]
        if members != {key: api.values[key] for key in wanted}:
            yield name
    for name in api.enums["acd_status"][1:]:
        word = {"ACD_ERROR_IO": "FILE"}.get(name, name.removeprefix("ACD_ERROR_").replace("_", ""))
        if word not in errors["BY_STATUS"].get(api.values[name], object).__name__.upper():
            yield name


def csharp_drift(api, read):
    """Yields each name that Native.cs declares otherwise than `api`."""
    text = " ".join(re.sub(r"//.*", "", read("examples/csharp/Native.cs")).split())
    text = re.sub(r"\[MarshalAs\(Utf8\)\] string\??", "byte*", text)
    text = re.sub(r"\b(?:in|out|ref) ([\w*]+)", r"\1*", text)

    def fits(sharp, c):
        base = c.removeprefix("const ").rstrip(" *")
        return (sharp == CSHARP.get(base, base) + "*" * c.count("*")
                or sharp == "void*" and c.count("*") == 1)

    def all_fit(sharp, c):
        return len(sharp) == len(c) and all(map(fits, sharp, c))

    functions = re.findall(r"extern (\S+) (\w+)\(([^)]*)\)", text)
    assert len(functions) == text.count("[DllImport(")
    for result, name, listed in functions:
        wanted = api.functions.get(name)
        types = [result] + [part.split()[0] for part in listed.split(",") if part]
        if not wanted or not all_fit(types, [wanted.result, *wanted.parameters]):
            yield name
    for name, body in re.findall(r"struct (\w+) \{(.*?)\}", text):
        fields = [(type, label.strip())
                  for type, labels in re.findall(r"public (?:fixed )?(\S+) ([^;]+);", body)
                  for label in labels.split(",")]
        wanted = api.structs[name].fields if name in api.structs else []
        if (name not in api.header_of
                or not all_fit([type for type, _ in fields], [f.type for f in wanted])
                or [label for _, label in fields] != [f.name + f"[{f.count}]" * bool(f.count)
                                                      for f in wanted]):
            yield name
    for name, body in re.findall(r"enum (\w+)(.*?)\}", text):
        members = "".join(f"{key} = {api.values[key]}, " for key in api.enums.get(name, []))
        if body != " { " + members:
            yield name
    for name, value in re.findall(r"const \w+ (ACD_\w+) = (.*?);", text):
        if value != str(api.macros.get(name, api.values.get(name))):
            yield name


def drift(include=INCLUDE, old="", new=""):
    def read(path):
        return (ROOT / path).read_text(encoding="utf-8").replace(old, new)

    api = read_api(include)
    return list(python_drift(api, read)), list(csharp_drift(api, read))


class Bindings(unittest.TestCase):
    def test_both_agree_with_the_headers(self):
        python, csharp = drift()
        self.assertEqual(python, [], "python/acdream declares these otherwise than the headers")
        self.assertEqual(csharp, [], "Native.cs declares these otherwise than the headers")

    def test_a_change_to_a_header_is_seen_in_both(self):
        for header, old, new, in_python, in_csharp in [
            ("player.h", "double seconds", "float seconds", "acd_player_update", None),
            ("player.h", "float extent, speed", "float speed, extent", "acd_event", None),
            ("player.h", "uint32_t record", "int32_t record", "acd_player_options", None),
            ("route.h", "acd_follower_steer", "acd_follower_drive", "acd_follower_steer", None),
            ("body.h", "0.033333335f", "0.02f", "ACD_TICK", None),
            ("player.h", "LANDED = 5", "LANDED = 15", "EventKind", "acd_event_kind"),
            ("base.h", "OK = 0,", "OK = 0, ACD_ERROR_NEW = 99,", "ACD_ERROR_NEW", "acd_status"),
        ]:
            with self.subTest(new), tempfile.TemporaryDirectory() as folder:
                shutil.copytree(INCLUDE, folder, dirs_exist_ok=True)
                path = Path(folder, "acdream", header)
                path.write_text(path.read_text().replace(old, new))
                self.assertEqual(drift(Path(folder)), ([in_python], [in_csharp or in_python]))

    def test_a_slip_in_a_binding_is_seen(self):
        for old, new, found in [
            ('("burden", c_float)', '("burden", c_uint32)', (["acd_skills"], [])),
            ("AUTORUN = 8", "AUTORUN = 9", (["Key"], [])),
            ("byte acd_player_poll", "bool acd_player_poll", ([], ["acd_player_poll"])),
            ("out acd_event taken", "acd_event taken", ([], ["acd_player_poll"])),
            ("message[1020]", "message[256]", ([], ["acd_error"])),
        ]:
            with self.subTest(new):
                self.assertEqual(drift(old=old, new=new), found)


if __name__ == "__main__":
    unittest.main()
