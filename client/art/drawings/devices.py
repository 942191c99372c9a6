"""What moves or stops a player on a map. A zone's frame repeats to fill it."""

from collections.abc import Callable

from .blob import BLOBS, CELL, Blob, along, repeated, rim
from .pen import (
    GOLD,
    INK,
    IRON,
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
    inside,
    lighter,
    line,
    oval,
    place,
    polar,
    rod,
    sheet,
    solid,
    sparkle,
)
from .weapons import ICE, crescent

SPRING = "#7dffb0"
WARP = "#c77dff"
PLATE = "#6f7c9c"


def looped(drawing: Callable[[float], Svg], width: float = CELL, height: float = CELL) -> Picture:
    """Four frames of a drawing that takes the phase of its loop, from 0 to 1."""
    return sheet(width, height, *(drawing(step / 4) for step in range(4)))


def warning_stripes(top: float, height: float) -> Svg:
    bars = "".join(f"M{x} {top}h8l{-height} {height}h-8Z" for x in (0, 16))
    return fill(box(-CELL, top, 3 * CELL, height), GOLD) + repeated(fill(bars, INK))


def steel(blob: Blob) -> Svg:
    """Ground that the hook doesn't catch: bare plates with a striped edge."""
    outline = blob.outline(0, 2)
    rivets = "".join(oval(x, y, 1.3) for x in (6, 26) for y in (6, 26))
    plate = (
        fill(outline, darker(PLATE, 0.4))
        + fill(box(1, 1, 30, 30, 2), PLATE)
        + fill("M7 25L21 7h4L11 25Z", lighter(PLATE, 0.12))
        + fill(rivets, lighter(PLATE, 0.5))
    )
    band = warning_stripes(2, 4) + fill(box(-CELL, 6, 3 * CELL, 1.2), INK)
    edges = (along(side, band) for side in blob.open_sides())
    return inside(outline, plate, *edges, rim(blob, 0, 2, INK, 2))


def steel_tiles() -> list[Svg]:
    return [steel(blob) for blob in BLOBS]


def pad(phase: float) -> Svg:
    rises = ((phase + step) / 2 for step in (0, 1))
    arrows = (
        fade(1 - rise * rise, rod(f"M-11 {5 - 13 * rise}l11-6l11 6", SPRING, 2.6, 1.1))
        for rise in rises
    )
    return (
        "".join(arrows)
        + solid(box(-24, 5, 48, 7, 3.5), SPRING, depth=1.6)
        + solid("M-30 17L-27 10H27L30 17Z", IRON, depth=1.4)
    )


def portal(phase: float) -> Svg:
    arms = (
        place(fill(crescent(26, 150, 6), lighter(WARP, 0.45)), turn=phase * 120 + turn)
        for turn in (0, 120, 240)
    )
    whirl = fill(oval(0, 0, 27), darker(WARP, 0.55)) + "".join(arms) + glow(0, 0, 13, WHITE, 0.4)
    return place(whirl, rod(oval(0, 0, 27), WARP, 3.5), size=(0.75, 1))


def portal_exit(phase: float) -> Svg:
    sparks = (sparkle(*polar(26, (phase + n) * 60), 5, lighter(WARP)) for n in range(6))
    return place(glow(0, 0, 26, WARP, 0.16), *sparks, size=(0.75, 1))


def door() -> Svg:
    bars = "".join(rod(f"M{x}-20V20", STEEL, 3, 1.3) for x in (-10, 0, 10))
    rivets = fill("".join(oval(x, 0, 1.2) for x in (-10, 0, 10)), INK)
    return fill(box(-14, -16, 28, 32), INK, 0.35) + bars + solid(
        box(-14.5, -3.5, 29, 7, 2), ICE, rivets, depth=1.2
    )


def sensor(phase: float) -> Svg:
    scan = "".join(box(-16, y + 16 * phase, 32, 1.5) for y in (-16, 0))
    return fill(box(-16, -16, 32, 32), ICE, 0.14) + fill(scan, ICE, 0.4)


def lift(phase: float) -> Svg:
    reach = 5 + 4 * abs(phase - 0.5)
    jets = "".join(
        fill(f"M{x - 5} 8L{x} {10 + reach}L{x + 5} 8Z", ICE)
        + solid(box(x - 7, 3, 14, 6, 2), IRON, depth=1)
        for x in (-30, 30)
    )
    return jets + solid(box(-47, -7, 94, 12, 4), STEEL, line("M-36 0H36", ICE, 2.4), depth=2)


def tailwind(phase: float) -> Svg:
    arrow = line("M-6-8L4 0L-6 8", GOLD, 4, 0.75)
    return fill(box(-16, -16, 32, 32), GOLD, 0.12) + repeated(place(arrow, x=CELL * phase))


def mist(phase: float) -> Svg:
    def wave(y: float, shift: float, colour: Colour) -> Svg:
        crest = f"M-16 {y}q8-7 16 0t16 0h0.5V16H-16Z"
        return place(repeated(flat(crest, colour, 0.1, colour)), x=shift % CELL - 16)

    back = wave(-10, -CELL * phase, lighter(WARP, 0.3))
    return back + wave(-3, CELL * phase, darker(WARP, 0.3)) + sparkle(6, 10 - 12 * phase, 3)
