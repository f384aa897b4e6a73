"""Scripts of movement commands, such as `acdream route --out` writes."""

from __future__ import annotations

import contextlib
import os

from . import _c
from ._calls import FilePath, Handle, Owner, create, from_c, to_c
from ._library import lib
from .errors import ArgumentError
from .world import World, confirm_world, new_view


class Script(Owner):
    """A file that has been read and checked, for Player.run.

    A .nav, .met or .af file is one lap of a route, which `route` picks by number or name.
    """

    def __init__(self, world: World, path: FilePath, route: int | str | None = None) -> None:
        # A .nav file has bare positions, and no text to tell of them.
        is_route = os.fspath(path).lower().endswith((".nav", ".met", ".af"))
        locations = ["0N, 0E"] if is_route else []
        which = None if route is None else to_c(str(route))
        on_location = _c.acd_line_fn(lambda _, text: locations.append(from_c(text)))
        opened, scene = world._parts()
        made = create(_c.acd_script, lib.acd_script_read, new_view(world), to_c(path),
                      _c.acd_script_read_options(on_location, None, which, scene._as_parameter_))
        super().__init__(Handle(made, lib.acd_script_free, opened, scene))
        # A named place vouches for an assumed world, wherever in the script it stands.
        for text in locations:
            with contextlib.suppress(ArgumentError):
                confirm_world(opened, text)
        for text in locations:
            confirm_world(opened, text)
