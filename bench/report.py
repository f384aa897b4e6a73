"""usage: report.py FIGURES DOCS

Adds the figures that bench_suite wrote to DOCS/figures.tsv, then rewrites from that file the
marked tables of DOCS/performance.md and the chart DOCS/images/performance.svg.
"""

import os
import platform
import re
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path


@dataclass
class Figure:
    value: float
    unit: str

    def __str__(self) -> str:
        if self.value >= 100 or self.value.is_integer():
            return f"{self.value:,.0f}"
        return f"{self.value:.1f}" if self.value >= 10 else f"{self.value:.2f}"


# By part, then by name. A name of the form "row: column" belongs in a table.
Figures = dict[str, dict[str, Figure]]

# The title, part and name of a figure, whether more is better, and the limit.
TARGETS = [
    ("Reference traces, against ACE", "traces", "against ACE", True, 20),
    ("Caves and spiral stairs, against ACE", "traces", "indoors, against ACE", True, 12),
    ("Routes, against Bullet", "bullet", "against Bullet", True, 20),
    ("Two threads against one, 10,000 bodies", "crowds", "passing: second thread", True, 1.8),
    ("The same, blocking each other", "crowds", "blocking: second thread", True, 1.8),
    ("Cost of a tick, 100,000 bodies against 1,000", "crowds", "passing: growth", False, 1.5),
    ("The same, blocking each other", "crowds", "blocking: growth", False, 1.5),
    ("The same, passing, but shuffled in memory", "crowds", "shuffled: growth", False, 1.5),
    ("Memory", "crowds", "passing: memory", False, 1500),
    ("The same, blocking each other", "crowds", "blocking: memory", False, 1500),
    ("Town landblock, models ready", "loading", "retail-size town: models ready", False, 1),
    ("The same, first in a new world", "loading", "retail-size town: first in a new world", False, 1),
]

OURS, OTHER, SECOND = "#1f6fb2", "#8a939b", "#8fc1e8"
PANEL_WIDTH, LABEL_WIDTH, LONGEST_BAR, ROW_HEIGHT = 450, 165, 220, 22
Bar = tuple[str, float, str]


def read_figures(path: Path) -> Figures:
    figures: Figures = {}
    for number, line in enumerate(path.read_text("utf-8-sig").splitlines(), 1):
        try:
            if line.strip():
                part, name, value, unit = (line + "\t").split("\t")[:4]
                figures.setdefault(part, {})[name] = Figure(float(value), unit.strip())
        except ValueError:
            sys.exit(f"{path}:{number}: expected a part, a name, a number and a unit, between tabs")
    return figures


def figures_text(figures: Figures) -> str:
    return "".join(
        f"{part}\t{name}\t{figure.value:.7g}\t{figure.unit}".rstrip() + "\n"
        for part, named in figures.items()
        for name, figure in named.items()
    )


def processor() -> str:
    about = Path("/proc/cpuinfo")
    found = re.search(r"model name\s*: (.*)", about.read_text()) if about.exists() else None
    return f"{os.cpu_count()} cores of {found[1] if found else platform.machine()}"


def table(rows: list[list[str]]) -> str:
    rule = ["---"] + ["--:"] * (len(rows[0]) - 1)
    return "\n".join("| " + " | ".join(row) + " |" for row in [rows[0], rule, *rows[1:]])


def capital(text: str) -> str:
    text = re.sub(r"^\d+", lambda count: f"{int(count[0]):,}", text)
    return text if text == "acdream" else text[:1].upper() + text[1:]


def grid(named: dict[str, Figure]) -> str:
    rows: dict[str, dict[str, Figure]] = {}
    headings: dict[str, str] = {}
    for name, figure in named.items():
        row, _, column = name.partition(": ")
        if column and row not in ("passing", "blocking", "shuffled"):
            rows.setdefault(row, {})[column] = figure
            plain = figure.unit in (column, "")
            headings[column] = capital(column) + ("" if plain else f" ({figure.unit})")
    body = [[capital(row), *(str(cells[c]) for c in headings)] for row, cells in rows.items()]
    return table([["", *headings.values()], *body])


def targets(figures: Figures) -> str:
    rows = [["Figure", "Measured", "Target", ""]]
    for title, part, name, more, limit in TARGETS:
        figure = figures[part][name]
        met = figure.value >= limit if more else figure.value <= limit
        target = f"{'at least' if more else 'at most'} {limit:,}"
        rows.append([title, f"{figure} {figure.unit}", target, "met" if met else "**missed**"])
    return table(rows)


def sections(figures: Figures) -> dict[str, str]:
    machine, traces, bullet = figures["machine"], figures["traces"], figures["bullet"]
    return {part: grid(named) for part, named in figures.items() if part != "machine"} | {
        "targets": targets(figures),
        "machine": f"Measured on {machine['processor'].unit}, built by {machine['compiler'].unit}.",
        "yardstick": f"The yardstick took {traces['yardstick']} s, which puts ACE at "
        f"{traces['ACE, scaled by the yardstick']} ticks a second.\n"
        f"acdream runs the {traces['traces']} traces at {traces['acdream']}.",
        "cores": "Two crowds of 10,000 that never wait for each other get "
        f"{figures['crowds']['second core']} times as much from this machine's two cores as from one.",
        "routes": f"Both engines finish {bullet['finished by both']} of the {bullet['offered']} "
        "routes, and those are timed.",
    }


def panel(left: int, top: int, title: str, bars: list[Bar]) -> str:
    longest = max(value for _, value, _ in bars)
    shapes = [f'<text x="{left}" y="{top}" font-weight="bold">{escape(title)}</text>']
    for row, (label, value, colour) in enumerate(bars, 1):
        x, y, width = left + LABEL_WIDTH, top + row * ROW_HEIGHT, LONGEST_BAR * value / longest
        shapes += [
            f'<text x="{x - 8}" y="{y}" text-anchor="end">{escape(label)}</text>',
            f'<rect x="{x}" y="{y - 12}" width="{width:.1f}" height="15" fill="{colour}"/>',
            f'<text x="{x + width + 6:.1f}" y="{y}">{value:,.0f}</text>',
        ]
    return "\n".join(shapes)


def chart(figures: Figures) -> str:
    traces, bullet, crowds = figures["traces"], figures["bullet"], figures["crowds"]
    ace = [
        ("ACE", 1e9 / traces["ACE, scaled by the yardstick"].value, OTHER),
        ("acdream", 1e9 / traces["acdream"].value, OURS),
    ]
    peer = [(n, bullet[f"{n}: cost"].value, c) for n, c in (("Bullet", OTHER), ("acdream", OURS))]
    panels = [
        panel(16, 56, "The reference traces", ace),
        panel(16 + PANEL_WIDTH, 56, "The demo world's routes", peer),
    ]
    for column, way in enumerate(("passing", "blocking")):
        bars = [
            (f"{count:,}, {threads}", crowds[f"{count} bodies: {way}, {threads}"].value, colour)
            for count in (100, 1000, 10000, 100000)
            for threads, colour in (("1 thread", OURS), ("2 threads", SECOND))
        ]
        title = "Crowds, blocking each other" if column else "Crowds, passing through each other"
        panels.append(panel(16 + column * PANEL_WIDTH, 140, title, bars))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{2 * PANEL_WIDTH + 20}" height="335" '
        'font-family="sans-serif" font-size="13" fill="#222">\n'
        '<rect width="100%" height="100%" fill="#fff"/>\n'
        '<text x="16" y="26" font-size="15">Nanoseconds for one tick of one body. '
        "Shorter is better; each panel has its own scale.</text>\n"
        + "\n".join(panels)
        + "\n</svg>\n"
    )


def refresh(fresh: Path, docs: Path) -> None:
    kept, page = docs / "figures.tsv", docs / "performance.md"
    figures = (read_figures(kept) if kept.exists() else {}) | read_figures(fresh)
    figures["machine"].setdefault("processor", Figure(0, processor()))
    texts, picture = sections(figures), chart(figures)
    text = re.sub(
        r"(<!-- figures: (\w+) -->\n).*?(<!-- end -->)",
        lambda found: f"{found[1]}\n{texts[found[2]]}\n\n{found[3]}",
        page.read_text("utf-8"),
        flags=re.DOTALL,
    )
    kept.write_text(figures_text(figures), "utf-8")
    page.write_text(text, "utf-8")
    (docs / "images" / "performance.svg").write_text(picture, "utf-8")
    print(f"\n{texts['targets']}\n\nRewrote {page}, its chart and {kept}.")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        refresh(Path(sys.argv[1]), Path(sys.argv[2]))
    except KeyError as missing:
        sys.exit(f"report.py: there is no figure for {missing}; run every part once")
    except OSError as failure:
        sys.exit(f"report.py: {failure}")
