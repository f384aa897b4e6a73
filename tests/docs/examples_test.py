"""Runs the fenced examples of README.md and docs/*.md, each page in a scratch copy of the checkout.

Arguments: acdream, the static and the shared library, the C compiler, the reference data, and any
pages to keep to. "Examples in the docs" in docs/architecture.md says what is done with each kind.
"""

import ast
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DEMO = ROOT / "data" / "demo"
ACDREAM, LIBRARY, SHARED, COMPILER, REFERENCE = (Path(word).absolute() for word in sys.argv[1:6])
HAS_WINDOW = ACDREAM.with_name("acdream-view").exists()
CAN_DECODE = b"without libpcap" not in subprocess.run(
    [ACDREAM, "decode", "-"], input=b"", capture_output=True).stderr

# Only these are on the examples' PATH, so none can install anything or reach a network.
UTILITIES = "cat cmp cp cut diff grep head ls mkdir mv sed sort tail wc".split()
NOT_RUN = re.compile(r"(\w+=\S* +)*(make|cmake|ctest|cpack|sudo|apt|apt-get|git|pip3?|python3?|dotnet"
                     r"|cc|gcc|clang|man|\.ci/run|tools/\S+|bench/\S+|build/bench/\S+)(\s|$)")
LIVE = re.compile(r"--live\b|ACDREAM_LIVE")
NEEDS = re.compile(r"#.*\bneeds: \S")
ONLY_SHOWN = {"", "text", "console", "powershell", "csharp", "cmake", "mermaid", "sql", "rust", "cpp"}
SMALL_PICTURE = "--size 160x90 --screenshot picture.png"


class Broken(Exception):
    pass


def run(words, folder, given="", **env):
    done = subprocess.run(words, cwd=folder, input=given, text=True, errors="replace",
                          capture_output=True, timeout=300,
                          env={"PATH": os.environ["PATH"], "HOME": str(folder), **env})
    if done.returncode != 0:
        raise Broken((done.stderr or done.stdout[-500:]).strip() or f"status {done.returncode}")


def prepare(folder):
    """Lays out the checkout, and the files that pages speak of as the reader's own."""
    for name in ("data", "docs", "examples", "include"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copytree(DEMO, folder / "ac")
    for name in ("bin", "build", "build/examples"):
        (folder / name).mkdir()
    for name in UTILITIES:
        (folder / "bin" / name).symlink_to(shutil.which(name))
    for program in (ACDREAM.parent / "examples").glob("*"):
        if program.is_file() and os.access(program, os.X_OK):
            (folder / "build/examples" / program.name).symlink_to(program)
    for name in ("bin", "build"):
        (folder / name / "acdream").symlink_to(ACDREAM)
    run([ACDREAM, "route", "cottage_outside", "cottage_inside", "--out", "hunt.nav", "--trace",
         "bug.csv"], folder)
    shutil.copy(min((REFERENCE / "captures").glob("*.pcap")), folder / "tour.pcap")
    (folder / "landblock_instance.csv").write_text(
        "guid,obj_Cell_Id,origin_X,origin_Y,origin_Z\n0x70143001,21168395,22,-10,0.005\n")
    shutil.copy(DEMO / "quest.sql", folder / "mine.sql")


def commands_of(text):
    """Joins the lines that a backslash, a quote, a loop or a here-document continues."""
    command = ""
    for line in text.splitlines():
        command += line + "\n"
        here = re.search(r"<<-?\s*['\"]?(\w+)", command)
        if line.endswith("\\") or (here and line.strip() != here[1]):
            continue
        if subprocess.run(["sh", "-n"], input=command.encode(), capture_output=True).returncode == 0:
            yield command.strip()
            command = ""
    if command:
        raise Broken(f"the shell cannot read: {command}")


def check_without_running(command, folder):
    words = shlex.split(command.replace("\\\n", " "), comments=True)
    if words[:1] == ["make"]:
        for target in (word for word in words[1:] if re.fullmatch(r"[a-z][\w-]*", word)):
            if not re.search(rf"(?m)^([\w-]+ )*{target}( [\w-]+)*:", (ROOT / "Makefile").read_text()):
                raise Broken(f"the Makefile has no target {target}")
    for at, word in enumerate(words):
        if word in ("acdream", "build/acdream") and (at == 0 or words[at - 1] in ("|", "&&")):
            # It checks the command and its options before it shows help.
            end = next((i for i in range(at, len(words)) if words[i] in ("|", "&&")), len(words))
            run([ACDREAM, *words[at + 1:end], "--help"], folder)


def check_shell(text, folder, counts):
    script, rest_needs_more = f"PATH={shlex.quote(str(folder / 'bin'))}\n", False
    for command in commands_of(text):
        if not command or command.startswith("#"):
            rest_needs_more |= bool(NEEDS.search(command))
            continue
        not_built = ((not HAS_WINDOW and "acdream play" in command)
                     or (not CAN_DECODE and "acdream decode" in command))
        if (rest_needs_more or not_built or NEEDS.search(command) or NOT_RUN.match(command)
                or LIVE.search(command)):
            check_without_running(command, folder)
            counts["commands only checked"] += 1
            continue
        counts["commands run"] += 1
        most = 1 if re.search(r"(?i)#.*exits with 1", command) else 0
        headless = command.replace("acdream play", f"acdream play {SMALL_PICTURE}")
        failure = shlex.quote(f"{command}\n(if it cannot run here, add a comment: # needs: WHAT)")
        script += f"{headless}\n[ $? -le {most} ] || {{ printf '%s\\n' {failure} >&2; exit 1; }}\n"
    run(["sh", "-c", script], folder)


def check_c(text, folder):
    flags = [COMPILER, "-std=c11", "-Wall", "-Werror", "-Wno-unused", "-Iinclude", "example.c"]
    if re.search(r"\bmain\(", text):
        (folder / "example.c").write_text(text)
        run([*flags, LIBRARY, "-lz", "-lm", "-pthread", "-o", "example"], folder)
        takes_folder = re.search(r"\bmain\(int", text)
        if "acd_socket_open" not in text:
            run(["./example", *(["data/demo"] if takes_folder else [])], folder)
        return
    has_functions = re.search(r"(?m)^(static|void|int|bool|acd_\w+) [^=;]*\) \{$", text)
    returns = "int" if re.search(r"\breturn [^;]", text) else "void"
    (folder / "example.c").write_text(text if has_functions else f"{returns} example(void) {{\n{text}}}\n")
    run([*flags, "-Wno-return-type", "-fsyntax-only", "-include", ROOT / "tests/docs/context.h"], folder)


def check_json(text, folder):
    content = json.loads(text)
    if isinstance(content.get("places"), dict):  # A scene has a list of them.
        shutil.copytree(DEMO, folder / "other", dirs_exist_ok=True)
        (folder / "other/places.json").write_text(text)
        run([ACDREAM, "place", "-", "--dat", "other"], folder, "\n".join(content["places"]))
    elif {"portals", "doors", "creatures", "houses"} & set(content):
        (folder / "example.json").write_text(text)
        run([ACDREAM, "walk", "-", "--scene", "example.json"], folder, "at beach")


def check_keys(text, folder):
    if HAS_WINDOW:
        run([ACDREAM, "play", "--at", "dungeon_hall", "--keys", "-", *SMALL_PICTURE.split()], folder,
            text)


def check_python(text, folder):
    ast.parse(text)
    if not NEEDS.search(text) and "Live(" not in text:
        run([sys.executable, "-B", "-"], folder, text, PYTHONPATH=str(ROOT / "python"),
            ACDREAM_LIBRARY=str(SHARED))


CHECKS = {
    "c": check_c,
    "json": check_json,
    "keys": check_keys,
    "script": lambda text, folder: run([ACDREAM, "walk", "-"], folder, text),
    "python": check_python,
}


def examples_of(text):
    """Where each begins, its kind and its text. A table's cell counts if it runs build/acdream."""
    for cell in re.finditer(r"(?:\| |, then )`(build/acdream [^`]*)`(?= \||, then )", text):
        yield cell.start(), "sh", cell[1]
    for block in re.finditer(r"(?ms)^( *)```(\w*)[^\n]*\n(.*?)^\1```", text):
        yield block.start(), block[2], re.sub(rf"(?m)^{block[1]}", "", block[3])


def check_page(page, counts):
    text = page.read_text()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        prepare(folder)
        for start, kind, example in examples_of(text):
            try:
                if kind == "sh":
                    check_shell(example, folder, counts)
                elif kind in CHECKS:
                    CHECKS[kind](example, folder)
                    counts[f"{kind} blocks"] += 1
                elif kind not in ONLY_SHOWN:
                    raise Broken(f"there is no check for a block of {kind}")
            except (Broken, SyntaxError, ValueError) as problem:
                counts["failures"] += 1
                line = text.count("\n", 0, start) + 1
                print(f"{page.relative_to(ROOT)}:{line}: {problem}\n")


def main():
    counts = Counter()
    pages = [Path(word).resolve() for word in sys.argv[6:]]
    for page in pages or [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
        check_page(page, counts)
    print(", ".join(f"{what}: {count}" for what, count in sorted(counts.items())))
    return 1 if counts["failures"] or not (pages or counts["commands run"]) else 0


if __name__ == "__main__":
    sys.exit(main())
