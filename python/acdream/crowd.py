"""Many bodies stepped in one call, on any number of threads, always with the same result."""

from __future__ import annotations

import ctypes
from typing import Any

from . import _c
from ._calls import Handle, Owner, call, create, uint32
from ._library import lib
from ._setting import Location, location_to_c
from ._structs import fill
from .body import BODY_SIZE, TICK, Body, BodyOptions, body_at, options_to_c
from .errors import ArgumentError
from .layer import Layer, layer_in, lock_of, view_among
from .world import World


class Crowd(Owner):
    """Room for `capacity` bodies, among the objects of `layer`. `crowd[i]` is a Body.

    With `blocking`, each body whose id is not 0 is put into the layer, and stands in the others'
    way. `inputs`, `events` and `states` are ctypes arrays with an element for each body, which
    numpy.asarray takes without a copy. Their memory never moves, and outlasts `close`.
    """

    def __init__(self, world: World, capacity: int, *, layer: Layer | None = None, threads: int = 1,
                 blocking: bool = False) -> None:
        (opened, scene), objects = world._parts(), layer_in(world, layer)
        options = fill(_c.acd_crowd_options, layer=objects, threads=threads, blocking=blocking)
        made = create(lib.acd_crowd_create, lib.acd_crowd_free, opened, options,
                      needs=(view_among(scene, objects), objects))
        super().__init__(made, lock_of(layer))
        self._count, self._capacity, self._blocking = 0, uint32("a capacity", capacity), blocking
        self._columns: list[Any] = []
        self._bodies = self._add_column(ctypes.c_uint8 * BODY_SIZE)
        self._first = _c.acd_body.from_buffer(self._bodies)
        self._ids = self._add_column(ctypes.c_uint32)
        self._inputs = self._add_column(_c.acd_input)
        self._events = self._add_column(_c.acd_step_events)
        self._states = self._add_column(_c.acd_body_state)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: int) -> Body:
        """Whichever body is at that index, in the crowd's own memory."""
        return Body._around(body_at(self._bodies, self._index(index), self._view), self._lock)

    def add(self, at: Location, options: BodyOptions = BodyOptions()) -> int:
        """Places a body at or near `at`, and returns its index. It runs unless told to walk."""
        with self._lock:
            index, view = self._count, self._view
            if index == self._capacity:
                raise ArgumentError(f"this crowd is full: its capacity is {index}")
            # Apart, since a Body of one that was removed may still name this element.
            memory = self._bodies._type_()
            body = body_at(memory, 0, view)
            call(lib.acd_body_init, view, body, options_to_c(options))
            call(lib.acd_body_place, view, body, location_to_c(view, at), 0)
            for column in self._columns:
                column[index] = memory if column is self._bodies else column._type_()
            self._inputs[index].run = True
            self._ids[index] = options.id
            self._count += 1
            return index

    def remove(self, index: int) -> None:
        """Takes a body out, and out of the layer. The last one takes its index."""
        with self._lock:
            index, last, layer = self._index(index), self._count - 1, self._handle.needs[1]
            if self._blocking:
                lib.acd_layer_remove(layer, self._ids[index])
            for column in self._columns:
                size = ctypes.sizeof(column._type_)
                ctypes.memmove(ctypes.byref(column, index * size),
                               ctypes.byref(column, last * size), size)
            self._count = last

    def step(self, seconds: float = TICK) -> None:
        """Runs one tick of each body, with its element of `inputs`."""
        with self._lock:
            call(lib.acd_crowd_step, self._handle, self._first, self._count, self._inputs, seconds,
                 self._events)

    @property
    def inputs(self) -> Any:
        """To be changed in place. The fields are those of acd_input, and stay as they are set."""
        return self._used(self._inputs)

    @property
    def events(self) -> Any:
        """Of the last step. The fields are those of acd_step_events."""
        return self._used(self._events)

    @property
    def states(self) -> Any:
        """Brought up to date whenever this is read. The fields are those of acd_body_state."""
        with self._lock:
            states = self._used(self._states)
            lib.acd_crowd_get_states(self._first, len(states), states)
            return states

    @property
    def _view(self) -> Handle:
        view = self._handle.needs[0]
        assert isinstance(view, Handle)
        return view

    def _index(self, index: int) -> int:
        return range(self._count)[index]

    def _used(self, values: Any) -> Any:
        return (values._type_ * self._count).from_buffer(values)

    def _add_column(self, kind: Any) -> Any:
        """An array whose elements are zeroed and moved with their bodies."""
        with self._lock:
            self._columns.append((kind * self._capacity)())
            return self._columns[-1]
