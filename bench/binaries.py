"""Processor time and peak memory of `check` and `decode`, at a usual size and at ten times that.

Usage: python3 bench/binaries.py build/acdream. It prints the table of docs/robustness.md, and needs
2 GB of temporary space.
"""

import contextlib
import struct
import tarfile
import tempfile
from pathlib import Path

from texts import DEMO, print_row

REFERENCE = DEMO.parents[1] / "tests" / "data" / "reference.tar.xz"
FIRST_BLOCK, BLOCK, NODE_ENTRIES, ROOMS_A_LANDBLOCK = 1024, 232, 61, 1000
# With 3 portals and 76 visible cells, like the average room of retail.
ROOM = struct.pack("<3I2BH2H7f", 0, 0, 0, 0, 3, 76, 1, 0, 0, 0, 0, 1, 0, 0, 0) + bytes(3 * 8 + 76 * 2)


def write_cell_file(count: int) -> None:
    with open("client_cell_1.dat", "wb") as file:

        def add_chain(data: bytes) -> int:
            first, payload = file.tell(), BLOCK - 4
            for at in range(0, len(data), payload):
                link = file.tell() + BLOCK if at + payload < len(data) else 0
                file.write(struct.pack("<I", link) + data[at : at + payload].ljust(payload, b"\0"))
            return first

        def entry(i: int) -> bytes:
            room = i // ROOMS_A_LANDBLOCK << 16 | 0x100 + i % ROOMS_A_LANDBLOCK
            return struct.pack("<4I8x", 0, room, FIRST_BLOCK + i * BLOCK, len(ROOM))

        def add_node(first: int, end: int) -> int:
            own, children = list(range(first, end)), []
            if len(own) > NODE_ENTRIES:
                step = max(NODE_ENTRIES + 1, len(own) // NODE_ENTRIES)
                own = own[step // 2 :: step][:NODE_ENTRIES]
                children = [add_node(a + 1, b) for a, b in zip([first - 1, *own], [*own, end])]
            head = struct.pack("<63I", *children, *[0] * (62 - len(children)), len(own))
            return add_chain(head + b"".join(map(entry, own)))

        file.seek(FIRST_BLOCK)
        for _ in range(count // 1000):
            file.write((bytes(4) + ROOM).ljust(BLOCK, b"\0") * 1000)
        root = add_node(0, count)
        size = file.tell()
        file.seek(0x140)
        file.write(struct.pack("<5I12xI", 0x5442, BLOCK, size, 2, 1, root))


def write_capture(count: int) -> None:
    """The recorded tour again and again, each time from another address."""
    with tarfile.open(REFERENCE) as archive:
        member = archive.extractfile("captures/tour.pcap")
        assert member
        tour = member.read()
    with open("long.pcap", "wb") as file:
        file.write(tour[:24])
        for session in range(count):
            frames, at = bytearray(tour[24:]), 0
            while at < len(frames):
                ip = at + 16 + 14
                from_server = struct.unpack_from(">H", frames, ip + 20)[0] in (9000, 9001)
                struct.pack_into(">I", frames, ip + (16 if from_server else 12), 10 << 24 | session)
                at += 16 + struct.unpack_from("<I", frames, at + 8)[0]
            file.write(frames)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        Path("client_portal.dat").symlink_to(DEMO / "client_portal.dat")
        print("| Command | Count | Usual | Ten times that |\n|---|--:|--:|--:|")
        print_row("`check`, rooms", 735_000, write_cell_file, "check --dat .", repeats=1)
        print_row("`decode`, recorded sessions", 100, write_capture, "decode long.pcap", repeats=1)
