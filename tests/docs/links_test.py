"""Every link of the pages leads to a file and a heading. Argument: the folder with README.md.

That is the checkout, or the installed docs. In the checkout, every source that a page names must
exist too, and the architecture page must have every folder.
"""

import re
import sys
from pathlib import Path

ROOT = Path(sys.argv[1]).resolve()
SOURCES = "app bench cmake data docs examples include packaging python src tests tools".split()
OF_OTHERS = {"jsmn.h", "stb_image_resize.h"}


def prose(page):
    """Without its fenced blocks, but with as many lines."""
    return re.sub(r"(?ms)^ *```.*?^ *```", lambda block: "\n" * block[0].count("\n"),
                  page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def dead_links(page, line):
    for link in re.findall(r"\]\(([^):]*)\)", line):
        path, _, anchor = link.partition("#")
        target = (page.parent / path).resolve() if path else page
        if not target.exists() or not target.is_relative_to(ROOT):
            yield f"the link {link} leads to no file"
        elif anchor and anchor not in anchors(target):
            yield f"the link {link} leads to no heading"


def missing_sources(line, paths):
    for name in re.findall(r"`([\w./*-]+)`", line):
        is_rooted = "/" in name.rstrip("/") and name.split("/")[0] in SOURCES
        is_source = re.search(r"\w\.(c|h|py|cs|cmake)$", name) and name not in OF_OTHERS
        pattern = re.sub(r"MODULE|NAME", "*", name)
        if (is_rooted or is_source) and not any(path.match(pattern) for path in paths):
            yield f"there is no {name}"


def problems():
    is_checkout = (ROOT / "src").exists() and (ROOT / "CMakeLists.txt").exists()
    paths = [path for folder in SOURCES for path in (ROOT / folder).rglob("*")]
    for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]:
        for number, line in enumerate(prose(page).splitlines(), 1):
            found = list(dead_links(page, line))
            if is_checkout and page.name != "CHANGELOG.md":
                found += missing_sources(line, paths)
            yield from (f"{page.relative_to(ROOT)}:{number}: {problem}" for problem in found)
    if is_checkout:
        described = prose(ROOT / "docs/architecture.md")
        for folder in re.findall(r"(?m)^(?:src|app)/\S+", (ROOT / "tools/layers.txt").read_text()):
            if f"`{folder}`" not in described:
                yield f"docs/architecture.md: {folder} is not described"


if __name__ == "__main__":
    sys.exit("\n".join(problems()) or None)
