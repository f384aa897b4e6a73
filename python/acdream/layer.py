"""Objects that are not in the data files: doors, portals, creatures and other players."""

from __future__ import annotations

import threading

from . import _c, records
from ._calls import Handle, Owner, call, create, uint32
from ._library import lib
from ._setting import Location, location_to_c, new_view, same_world, scene_of
from ._structs import record_to_c
from .enums import HouseAccess
from .records import LayerObject
from .world import World


class Layer(Owner):
    """The objects that one client knows. All that is given the layer takes turns with it."""

    def __init__(self, world: World) -> None:
        opened, scene = world._parts()
        super().__init__(create(lib.acd_layer_create, lib.acd_layer_free, opened, needs=(scene,)))

    def put(self, object: LayerObject) -> None:
        """Adds it, or moves and changes the one with its id."""
        self._call(lib.acd_layer_put, record_to_c(_c.acd_object, object))

    def remove(self, id: int) -> None:
        """Does nothing if there is no such object."""
        self._call(lib.acd_layer_remove, uint32("an id", id))

    def get(self, id: int) -> LayerObject | None:
        found = _c.acd_object()
        is_there = self._call(lib.acd_layer_get, uint32("an id", id), found)
        return records.object_of(found) if is_there else None

    def set_house(self, house: int, access: HouseAccess) -> None:
        """Whether players may enter its cells."""
        self._call(lib.acd_layer_set_house, uint32("a house", house), HouseAccess(access))

    def fill(self, near: Location) -> None:
        """Puts in the objects of the world's scene that are within a landblock of a place."""
        with self._lock:
            held = self._handle
            call(lib.acd_scene_fill_layer, scene_of(held), location_to_c(held, near).cell, held)


def layer_in(world: World, layer: Layer | None) -> Handle | None:
    return same_world(world._handle, layer._handle) if layer else None


def lock_of(layer: Layer | None) -> threading.RLock | None:
    """For what reads the layer."""
    return layer._lock if layer else None


def view_among(scene: Handle, layer: Handle | None) -> Handle:
    view = new_view(scene)
    view.kept.append(layer)
    lib.acd_view_set_layer(view, layer)
    return view
