"""An exception for each way in which the library can fail."""

from __future__ import annotations


class Error(Exception):
    """Any failure of the library. Its text names the file, the place and the cause."""


class ArgumentError(Error, ValueError):
    """The call was wrong, or a value is out of range."""


class FileError(Error, OSError):
    """A file or a socket could not be used."""


class FormatError(Error, ValueError):
    """Input is damaged, or not what it should be."""


class NotFoundError(Error, LookupError):
    """No such record, cell or object."""


class OutOfMemoryError(Error, MemoryError):
    """Memory ran out."""


class BlockedError(Error):
    """There is no room, or it is out of reach."""


class RefusedError(Error):
    """A server said no, or ended the connection."""


class ServerTimeoutError(Error, TimeoutError):
    """A server did not answer."""


class NoRouteError(Error):
    """A search found no way to the goal."""


class GaveUpError(NoRouteError):
    """A search ran out of its budget. There may be a route."""


BY_STATUS: dict[int, type[Error]] = {
    1: ArgumentError, 2: FileError, 3: FormatError, 4: NotFoundError, 5: OutOfMemoryError,
    6: BlockedError, 7: RefusedError, 8: ServerTimeoutError}
