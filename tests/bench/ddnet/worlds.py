"""Rebuilds what players saw from their packets, to show that the load was a real game."""

import operator
from collections import defaultdict
from collections.abc import Iterator

from ..usage import Failure, Figures
from .encoding import SNAPSHOTS, Huffman, messages, read_integers, snapshot_header
from .players import Player

CHARACTER = 9  # a type of item
X_FIELD, ATTACK_TICK_FIELD = 1, 21
ITEM_SIZES = dict(enumerate((10, 6, 5, 4, 3, 8, 4, 15, 22, 5, 17, 3, 2, 2, 2, 2, 3, 3, 3, 3), 1))
FIVE_TILES = 160

World = dict[tuple[int, int], list[int]]  # each item's fields, by its type and id


def apply_delta(base: World, delta: bytes) -> World:
    world = dict(base)
    values = list(read_integers(iter(delta)))
    if not values:
        return world
    at = 3 + values[0]
    for removed in values[3:at]:
        world.pop((removed >> 16, removed & 0xFFFF), None)
    for _ in range(values[1]):
        key, size = (values[at], values[at + 1]), ITEM_SIZES.get(values[at])
        at += 2
        if size is None:
            size, at = values[at], at + 1
        fields, at = values[at:at + size], at + size
        world[key] = list(map(operator.add, base[key], fields)) if key in base else fields
    return world


def replay(huffman: Huffman, packets: list[bytes]) -> Iterator[tuple[int, World]]:
    """Each snapshot's tick and world, checked against the server's checksum."""
    worlds: dict[int, World] = {-1: {}}
    pieces: dict[int, list[bytes]] = defaultdict(list)
    for packet in packets:
        for _, message in messages(huffman, packet):
            integers = read_integers(message)
            if (kind := next(integers)) not in SNAPSHOTS:
                continue
            tick, base, parts, checksum = snapshot_header(kind, integers)
            pieces[tick].append(bytes(message))
            if len(pieces[tick]) < parts:
                continue
            world = apply_delta(worlds[base], b"".join(pieces.pop(tick)))
            if checksum is not None and (sum(map(sum, world.values())) - checksum) % 2**32:
                raise Failure(f"DDNet's snapshot {tick} doesn't match its checksum")
            worlds = {old: kept for old, kept in worlds.items() if old >= base or old == -1} | {tick: world}
            yield tick, world


def what_was_seen(huffman: Huffman, players: list[Player], first_tick: int) -> Figures:
    places: dict[int, set[int]] = defaultdict(set)
    fired: set[int] = set()
    snapshots = others = 0
    for player in players:
        for tick, world in replay(huffman, player.captured or []):
            if tick < first_tick:
                continue
            snapshots += 1
            for (kind, owner), fields in world.items():
                if kind == CHARACTER:
                    others += owner != player.index
                    places[owner].add(fields[X_FIELD])
                    if fields[ATTACK_TICK_FIELD] >= first_tick:
                        fired.add(owner)
    return {"others_visible_mean": others / max(snapshots, 1),
            "players_seen_moving": sum(max(xs) - min(xs) >= FIVE_TILES for xs in places.values()),
            "players_seen_firing": len(fired)}
