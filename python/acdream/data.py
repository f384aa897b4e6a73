"""Looking into the data files themselves, even those that are too damaged to make a World."""

from __future__ import annotations

import ctypes
import json
from typing import Any

from . import _c
from ._calls import WARN, FilePath, call, empty, long_call, made_text, text_of, to_c, uint32
from ._library import lib
from ._structs import fill
from .world import data_folder

_AS_JSON = fill(_c.acd_data_options, warn=WARN, json=True)


@long_call
def check_data(path: FilePath) -> Any:
    """Decodes every record, and reports what `acdream check --json` does. Faults raise nothing."""
    report, out = empty(ctypes.c_char, lib.acd_free)
    call(lib.acd_check_data, to_c(data_folder(path)), _AS_JSON, out, None)
    return json.loads(text_of(report))


def inspect_record(path: FilePath, id: int) -> Any:
    """The fields of a record, as `acdream inspect --json` gives them."""
    return json.loads(made_text(lib.acd_inspect_record, to_c(data_folder(path)),
                                uint32("an id", id), _AS_JSON))
