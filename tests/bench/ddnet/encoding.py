"""DDNet's integers, Huffman code and packet framing: those of Teeworlds 0.6."""

import collections
import heapq
import itertools
import struct
from collections.abc import Iterator
from pathlib import Path

from ..usage import Failure

HEADER_BYTES = 3
CONTROL, COMPRESSED = 0x10, 0x80  # flags of a packet
RELIABLE = 0x40  # flag of a message
# A message's id is twice its number, plus one if it is the engine's and not the game's.
SNAPSHOT_PART, SNAPSHOT_EMPTY, SNAPSHOT_WHOLE = SNAPSHOTS = 11, 13, 15

Field = int | str | bytes
# For each byte that may come: what it decodes to, and the row for the next byte or none at the end.
Row = list[tuple[bytes, "Row | None"]]


def pack(*fields: Field) -> bytes:
    """Integers as a sign and base 128, strings ended by a zero, bytes as they are."""
    out = bytearray()
    for field in fields:
        if isinstance(field, bytes):
            out += field
        elif isinstance(field, str):
            out += field.encode() + b"\0"
        else:
            magnitude = ~field if field < 0 else field
            out.append((magnitude & 63) | (64 if field < 0 else 0))
            magnitude >>= 6
            while magnitude:
                out[-1] |= 128
                out.append(magnitude & 127)
                magnitude >>= 7
    return bytes(out)


def read_integers(source: Iterator[int]) -> Iterator[int]:
    """Takes no more bytes than it needs."""
    for first in source:
        value, byte, shift = first & 63, first, 6
        while byte & 128:
            byte = next(source, 0)
            value |= (byte & 127) << shift
            shift += 7
        yield ~value if first & 64 else value


class Huffman:
    """The protocol's fixed code, made from the weights that are in the server's program."""

    END = 256
    ROOT = 2 * END

    def __init__(self, program: Path) -> None:
        image = program.read_bytes()
        start = image.find(struct.pack("<3I", 1 << 30, 4545, 2657))
        if start < 0:
            raise Failure(f"found no Huffman weights in {program}")
        weights = (*struct.unpack_from("<256I", image, start), 1)
        # Ties go to the youngest node. Nodes above END are inner ones.
        heap = [(weight, -symbol) for symbol, weight in enumerate(weights)]
        heapq.heapify(heap)
        self.children: dict[int, tuple[int, int]] = {}
        for node in range(self.END + 1, self.ROOT + 1):
            zero, one = heapq.heappop(heap), heapq.heappop(heap)
            self.children[node] = (-zero[1], -one[1])
            heapq.heappush(heap, (zero[0] + one[0], -node))
        self.codes = {self.ROOT: (0, 0)}  # bits, first lowest, and their count
        for node in sorted(self.children, reverse=True):
            bits, length = self.codes[node]
            for bit, child in enumerate(self.children[node]):
                self.codes[child] = (bits | bit << length, length + 1)
        self.rows: dict[int, Row] = {node: [] for node in self.children}
        for node, row in self.rows.items():
            row += (self.walk(node, byte) for byte in range(256))

    def walk(self, node: int, byte: int) -> tuple[bytes, Row | None]:
        out = bytearray()
        for shift in range(8):
            node = self.children[node][byte >> shift & 1]
            if node == self.END:
                return bytes(out), None
            if node < self.END:
                out.append(node)
                node = self.ROOT
        return bytes(out), self.rows[node]

    def encode(self, data: bytes) -> bytes:
        stream = used = 0
        for symbol in (*data, self.END):
            bits, length = self.codes[symbol]
            stream |= bits << used
            used += length
        return stream.to_bytes(used // 8 + 1, "little")

    def decode(self, data: bytes) -> Iterator[int]:
        """Lazily, so that a caller can stop after a header."""
        row: Row | None = self.rows[self.ROOT]
        for byte in data:
            if row is None:
                return
            out, row = row[byte]
            yield from out


def messages(huffman: Huffman, packet: bytes) -> Iterator[tuple[int | None, Iterator[int]]]:
    """Each message's sequence number, if it is reliable, and its bytes."""
    body = packet[HEADER_BYTES:]
    source = huffman.decode(body) if packet[0] & COMPRESSED else iter(body)
    for left in range(packet[2], 0, -1):
        first, second = next(source), next(source)
        sequence = (second & 0xC0) << 2 | next(source) if first & RELIABLE else None
        message = itertools.islice(source, (first & 63) << 4 | second & 15)
        yield sequence, message
        if left > 1:  # the last, usually the large snapshot, may stay undecoded
            collections.deque(message, maxlen=0)


def snapshot_header(kind: int, integers: Iterator[int]) -> tuple[int, int, int, int | None]:
    """Its tick, its base's tick or -1, its number of parts, and its checksum."""
    tick = next(integers)
    base, parts, checksum = tick - next(integers), 1, None
    if kind == SNAPSHOT_PART:
        parts, _index = next(integers), next(integers)
    if kind != SNAPSHOT_EMPTY:
        checksum, _size = next(integers), next(integers)
    return tick, base, parts, checksum
