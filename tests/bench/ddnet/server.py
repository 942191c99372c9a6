"""Debian's ddnet-server, in a throw-away folder and a network of nothing but loopback."""

import fcntl
import itertools
import socket
import struct
import subprocess
import time
import zlib
from pathlib import Path

from ..usage import Failure, stop
from .players import PORT

PROGRAM = Path("/usr/games/DDNet-Server")
MAP = Path("/usr/share/games/ddnet/data/maps/dm1.map")
SETTINGS = ("sv_max_clients 64", "sv_ipv4only 1", "sv_dnsbl 0", "sv_use_sql 0", 'sv_map "dm1"',
            "sv_high_bandwidth 0", "sv_register 0", "bindaddr 127.0.0.1", f"sv_port {PORT}")
GET_FLAGS, SET_FLAGS, UP = 0x8913, 0x8914, 1  # SIOCGIFFLAGS, SIOCSIFFLAGS, IFF_UP
INTERFACE_REQUEST = struct.Struct("16sH22x")
HEART, SHIELD = b"\xc6", b"\xc5"


def bring_up_loopback_of_an_empty_network() -> None:
    with socket.socket() as handle:
        for _, name in socket.if_nameindex():
            answer = fcntl.ioctl(handle, GET_FLAGS, INTERFACE_REQUEST.pack(name.encode(), 0))
            if INTERFACE_REQUEST.unpack(answer)[1] & UP:
                raise Failure("DDNet runs only in a new network namespace: use `unshare --net`")
        fcntl.ioctl(handle, SET_FLAGS, INTERFACE_REQUEST.pack(b"lo", UP))


def with_shields_for_hearts(image: bytes) -> bytes:
    """In DDNet a heart freezes whoever touches it, and frozen players would cost next to nothing."""
    head = list(struct.unpack_from("<8i", image, 4))
    type_count, item_count, block_count, items_size, blocks_size = head[3:]
    item_table = 36 + 12 * type_count
    block_table = item_table + 4 * item_count
    items_at = block_table + 8 * block_count
    blocks_at = items_at + items_size
    edges = (*struct.unpack_from(f"<{block_count}i", image, block_table), blocks_size)
    blocks = [image[blocks_at + start:blocks_at + end] for start, end in itertools.pairwise(edges)]
    for offset in struct.unpack_from(f"<{item_count}i", image, item_table):
        key, size = struct.unpack_from("<2i", image, items_at + offset)
        item = struct.unpack_from(f"<{size // 4}i", image, items_at + offset + 8)
        if key >> 16 == 5 and item[1] == 2 and item[6] == 1:  # a layer, of tiles, the game's own
            tiles = bytearray(zlib.decompress(blocks[item[14]]))
            tiles[::4] = tiles[::4].replace(HEART, SHIELD)
            blocks[item[14]] = zlib.compress(tiles)
    *starts, head[7] = itertools.accumulate(map(len, blocks), initial=0)
    head[1] += head[7] - blocks_size
    return b"".join((image[:4], struct.pack("<8i", *head), image[36:block_table],
                     struct.pack(f"<{block_count}i", *starts),
                     image[block_table + 4 * block_count:blocks_at], *blocks))


def start_server(home: Path) -> subprocess.Popen[str]:
    bring_up_loopback_of_an_empty_network()
    (home / "maps").mkdir()
    (home / "maps" / MAP.name).write_bytes(with_shields_for_hearts(MAP.read_bytes()))
    (home / "storage.cfg").write_text(f"add_path {home}\n")
    (home / "autoexec_server.cfg").write_text("\n".join(SETTINGS) + "\n")
    with (home / "server.log").open("w") as log:
        server = subprocess.Popen([PROGRAM], cwd=home, env={"HOME": str(home), "RES_OPTIONS": "attempts:0"},
                                  stdin=subprocess.DEVNULL, stdout=log, stderr=log, text=True)
    deadline = time.monotonic() + 20
    while f" 0100007F:{PORT:04X} " not in Path("/proc/net/udp").read_text():
        if server.poll() is not None or time.monotonic() > deadline:
            stop(server)
            raise Failure("DDNet didn't start: " + (home / "server.log").read_text()[-500:])
        time.sleep(0.05)
    return server
