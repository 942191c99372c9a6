"""The stairs and walls of `descent`."""

import random

from .pen import (
    INK,
    RED,
    STEEL,
    WHITE,
    Colour,
    Picture,
    Svg,
    box,
    darker,
    fade,
    fill,
    flat,
    glow,
    lighter,
    line,
    mix,
    place,
    sheet,
    solid,
)
from .terrain import TURF, crystals, vine

WIDTH = 400
HEIGHT = 320


def slab(colour: Colour, *markings: Svg, top: float = -8.5) -> Svg:
    joints = line("M-25-10V10M0-10V10M25-10V10", darker(colour, 0.45), 1.2)
    return solid(box(-48.5, top, 97, 8.5 - top, 4.5), colour, joints, *markings, depth=3, edge=1.7)


def stair() -> Svg:
    turf = (
        place(solid(TURF, "#72cf4a", depth=1.6, edge=0.8), x=x, y=-13) for x in (-64, -32, 0, 32)
    )
    moss = fill(box(-50, -10, 100, 5.5), "#72cf4a") + fill(
        box(-50, -10, 100, 3.6), lighter("#72cf4a")
    )
    return slab("#c9c3dd", *turf, moss)


def spiked_stair() -> Svg:
    def spike(x: float) -> Svg:
        return flat(f"M{x - 5} -3L{x} -17L{x + 5} -3Z", WHITE, 1.5) + fill(
            f"M{x} -17L{x + 5} -3H{x}Z", STEEL
        )

    stripes = (fill(f"M{x} 10l10-16h8l-10 16Z", INK, 0.55) for x in range(-58, 50, 18))
    return "".join(spike(x) for x in range(-42, 43, 12)) + slab(RED, *stripes, top=-4)


def unstable_stair(shake: float) -> Svg:
    sand = "#e8b66e"
    pieces = (
        "M-48-8.5H-25L-28-1L-24 8H-43L-48 3Z",
        "M-22-8.5H2L-1-2L3 5L-5 9L-21 7L-25-1Z",
        "M5-8.5H24L27 0L23 8L6 5L2-2Z",
        "M27-8.5H48V2L42 8H26L30 0Z",
    )
    cracks = line("M-38-9l2 5l-3 4M-10 9l-1-6l3-3M14-9l-1 5l3 3M39 8l-1-6", darker(sand, 0.55), 1)
    return "".join(
        place(solid(piece, sand, cracks, depth=3), y=shake * (1 if n % 2 else -1))
        for n, piece in enumerate(pieces)
    )


def stairs(*frames: Svg) -> Picture:
    return sheet(104, 40, *frames)


def endless(*parts: Svg) -> Picture:
    return Picture("".join(place(*parts, y=y) for y in (-HEIGHT, HEIGHT, 0)), WIDTH, HEIGHT)


def wall(stone: Colour, roundness: float) -> Picture:
    chance = random.Random(4)
    parts = [fill(box(0, 0, WIDTH, HEIGHT), darker(mix(stone, INK, 0.4), 0.1))]
    for row in range(HEIGHT // 32):
        shades = [mix(stone, INK, chance.choice((0, 0.08, 0.16, 0.24))) for _ in range(5)]
        for column in range(-1, 5):
            x, colour = column * 80 + row * 29 % 80, shades[column % 5]
            parts.append(fill(box(x + 1, row * 32 + 1, 78, 30, roundness), lighter(colour, 0.05)))
            parts.append(fill(box(x + 1, row * 32 + 4, 78, 27, roundness), colour))
    return Picture("".join(parts), WIDTH, HEIGHT)


def sides(stone: Colour, ornament: Svg) -> Picture:
    """Narrow and dim, because players can go right up to the edges."""
    rocks = "".join(
        solid(
            box(-12, n * 40, 22 + n * 7 % 3 * 5, 39, 7),
            stone,
            depth=3,
            edge=1,
            ink=darker(INK, 0.2),
        )
        for n in range(HEIGHT // 40)
    )
    left = fade(0.75, place(ornament, y=50)) + rocks
    return endless(left, place(left, x=WIDTH, y=HEIGHT / 2, size=(-1, 1)))


def well_sides() -> Picture:
    ivy = "".join(place(vine("#3f9468"), x=8, y=y, size=1.2) for y in (0, 30, 60))
    return sides("#5d5890", ivy)


def crevasse_sides() -> Picture:
    cluster = place(place(crystals("#b58cff"), x=-16, y=-32), x=12, turn=75, size=2)
    return sides("#3f78ad", glow(24, 0, 44, "#b58cff", 0.09) + cluster)
