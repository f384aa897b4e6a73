"""A floor of a map as pixels without text, and what can be drawn on it."""

from __future__ import annotations

import ctypes
import struct
import zlib
from typing import Any, Iterable

from . import _c, records
from ._calls import FilePath, Handle, call, uint32
from ._library import lib
from ._structs import fill, record_to_c
from .enums import FileFormat, MarkKind
from .errors import ArgumentError
from .map_path import MapPath
from .position import Position, position_of, position_to_c
from .records import Mark, MarkLook
from .text import output_format, write_file


class Picture:
    """One floor, from Map.draw. A notebook shows it.

    A colour is 0xRRGGBB, and 0 for it or a width is the default.
    """

    def __init__(self, drawn: Handle, view: _c.acd_map_viewport) -> None:
        self._map, self._view = drawn, view
        self.width: int = view.picture.width
        self.height: int = view.picture.height
        self._pixels = (ctypes.c_uint8 * (3 * self.width * self.height))()
        view.picture.pixels = self._pixels
        call(lib.acd_map_draw, drawn, view)

    @property
    def pixels(self) -> bytes:
        """Red, green and blue from the top left, as for PIL's Image.frombytes("RGB", ...)."""
        return bytes(self._pixels)

    def pixel_of(self, position: Position) -> tuple[float, float]:
        """Whatever its floor. It may be outside the picture."""
        at = self._pixel(position)
        return at.x, at.y

    def position_at(self, x: float, y: float) -> Position | None:
        """The place to stand that a pixel shows."""
        found = _c.acd_position()
        is_there = lib.acd_map_locate(self._map, self._view, _c.acd_pixel(x, y), found)
        return position_of(found) if is_there else None

    def draw_mark(self, at: Position, color: int = 0, width: float = 0) -> None:
        """A disc with a white rim."""
        lib.acd_draw_mark(self._view.picture, self._pixel(at), _pen(color, width))

    def draw_line(self, start: Position, end: Position, color: int = 0, width: float = 0,
                  dash: float = 0) -> None:
        """`dash` is the pixels from one dash to the next."""
        lib.acd_draw_line(self._view.picture, self._pixel(start), self._pixel(end),
                          _pen(color, width, dash))

    def draw_box(self, left: int, top: int, right: int, bottom: int, color: int,
                 opacity: float = 1) -> None:
        """In pixels. `right` and `bottom` are just outside it."""
        box = fill(_c.acd_pixel_box, left=left, top=top, right=right, bottom=bottom)
        lib.acd_draw_box(self._view.picture, box, uint32("a colour", color), opacity)

    def draw_path(self, path: MapPath, color: int = 0, width: float = 0) -> bool:
        """Returns whether any of it is on this floor."""
        with path._lock:
            return bool(lib.acd_map_draw_path(self._map, self._view, path._handle,
                                              _pen(color, width)))

    def draw_symbols(self, marks: Iterable[Mark], zoom: float = 1) -> None:
        """For those of the marks that are on this floor, with a tint of what they cover."""
        for mark in sorted(marks, key=lambda mark: mark.kind):
            mark_look(mark.kind)  # Refuses an unknown one.
            made = record_to_c(_c.acd_map_mark, mark)
            if lib.acd_map_find_floor(self._map, made.position) == self._view.floor:
                lib.acd_map_draw_cover(self._view, made)
                lib.acd_draw_symbol(self._view.picture, self._pixel(mark.position), made, zoom)

    def png(self) -> bytes:
        """The bytes of a PNG file."""
        pixels, stride = self.pixels, 3 * self.width
        rows = b"".join(b"\0" + pixels[at:at + stride] for at in range(0, len(pixels), stride))
        header = struct.pack(">IIBBBBB", self.width, self.height, 8, 2, 0, 0, 0)  # 8-bit RGB.
        return b"\x89PNG\r\n\x1a\n" + b"".join(
            struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
            for chunk in (b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND"))

    def _repr_png_(self) -> bytes:
        return self.png()

    def write_png(self, path: FilePath) -> None:
        output_format(path, FileFormat.PNG)
        write_file(path, self.png())

    def write_ppm(self, path: FilePath) -> None:
        write_file(path, b"P6 %d %d 255\n" % (self.width, self.height) + self.pixels)

    def _pixel(self, position: Position) -> _c.acd_pixel:
        at: _c.acd_pixel = lib.acd_map_pixel(self._view, position_to_c(position))
        return at


def mark_look(kind: MarkKind) -> MarkLook:
    """For a legend."""
    found = lib.acd_mark_get_look(uint32("a kind of mark", kind))
    if not found:
        raise ArgumentError(f"there is no kind of mark {kind}")
    return records.mark_look_of(found.contents)


def _pen(color: int, width: float, dash: float = 0) -> Any:
    return fill(_c.acd_pen, color=color, width=width, dash=dash)
