"""Tiles and lawns for `trail`, which is seen from above."""

import random

from .blob import BLOBS, CELL, INTERIOR, Blob, along, repeated, rim
from .monsters import spotted_cap
from .pen import *
from .terrain import blades, flower, pebbles

SAND = "#e9c98a"
WATER = "#4fb4e8"
HEDGE = "#2f8f52"


def path(blob: Blob) -> Svg:
    outline = blob.outline(1, 11)
    grit = fill(oval(9, 11, 1.8, 1.2) + oval(22, 22, 2.2, 1.4) + oval(24, 9, 0.9), darker(SAND, 0.12))
    scallop = repeated(fill(oval(6, 2, 6, 3) + oval(21, 2, 8, 3.6), darker(SAND, 0.14)))
    edges = (along(side, scallop) for side in blob.open_sides())
    return inside(outline, fill(outline, SAND), grit, *edges, rim(blob, 1, 11, darker(SAND, 0.3), 1.3))


def pond(blob: Blob, floating: Svg = "") -> Svg:
    outline = blob.outline(0, 12)
    ripple = line("M7 15q2.5 2 5 0t5 0M19 25q2 1.6 4 0", lighter(WATER, 0.35), 1)
    bands = ((lighter(WATER, 0.25), 8.5), (WHITE, 5.2), ("#b98a58", 4), (INK, 1.4))
    shore = (rim(blob, 0, 12, colour, width) for colour, width in bands)
    return inside(outline, fill(outline, WATER), ripple, floating, *shore)


def hedge(blob: Blob) -> Svg:
    outline = blob.outline(0, 11)
    ink = darker(HEDGE, 0.5)

    def row(x: float, y: float) -> Svg:
        clumps = (solid(oval(x + step, y, 9.5, 9), HEDGE, edge=0.6, ink=ink) for step in (0, 16))
        return repeated(*clumps)

    leaves = [row(8 * (level % 2), level * 16 - 10) for level in (3, 2, 1, 0)]
    foot = fill(box(-CELL, 23, 3 * CELL, 12), INK, 0.3) if 2 in blob.open_sides() else ""
    return inside(outline, fill(outline, ink), *leaves, foot, rim(blob, 0, 11, INK, 1.6))


def tiles() -> list[Svg]:
    """Maps name tiles by their place in this list, so add new ones at its end."""
    lily = solid("M16 16L23 13A8 6.5 0 1 0 23.5 18Z", LEAF, depth=1.2, edge=1)
    fungus = rod("M0 0V8", CREAM, 7, 2.6) + spotted_cap("#b58cff")
    standing = [
        blades("#5db548", 15, 0.8),
        flower(WHITE, 11, 9) + flower(WHITE, 22, 13),
        flower("#ff8fb8", 16, 11),
        inside(box(0, 0, CELL, CELL), pebbles(STEEL)) + line("M6 32H26"),
        place(fungus, x=12, y=26, size=0.45) + place(fungus, x=23, y=29, size=0.32),
    ]
    return [
        *(painter(blob) for painter in (path, pond, hedge) for blob in BLOBS),
        pond(INTERIOR, lily),
        *(place(inside(box(0, 0, CELL, CELL + 1), each), y=-8) for each in standing),
    ]


def lawn(green: Colour) -> Picture:
    """Chequered, so that players can count cells."""
    cells = 8
    chance = random.Random(3)
    parts = [fill(box(0, 0, cells * CELL, cells * CELL), green)]
    for row in range(cells):
        for column in range(cells):
            x, y = column * CELL, row * CELL
            if (row + column) % 2:
                parts.append(fill(box(x, y, CELL, CELL), darker(green, 0.05)))
            if chance.random() < 0.55:
                colour = chance.choice((darker(green, 0.18), lighter(green, 0.22)))
                tuft = line("M-3 0l-1-3M0 0V-4.5M3 0l1-3", colour, 1.2)
                parts.append(place(tuft, x=x + chance.randint(7, 25), y=y + chance.randint(9, 27)))
    return Picture("".join(parts), cells * CELL, cells * CELL)
