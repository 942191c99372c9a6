"""Tiles and lawns for `trail`, which is seen from above."""

import random

from .blob import BLOBS, CELL, INTERIOR, Blob, along, repeated, rim
from .monsters import spotted_cap
from .pen import (
    CREAM,
    INK,
    LEAF,
    STEEL,
    WHITE,
    Colour,
    Picture,
    Svg,
    box,
    darker,
    fill,
    inside,
    lighter,
    line,
    oval,
    place,
    rod,
    solid,
)
from .terrain import blades, flower, pebbles

SAND = "#e9c98a"
WATER = "#4fb4e8"
HEDGE = "#3da35a"


def path(blob: Blob) -> Svg:
    outline = blob.outline(1, 11)
    grit = fill(
        oval(9, 11, 1.8, 1.2) + oval(22, 22, 2.2, 1.4) + oval(24, 9, 0.9), darker(SAND, 0.12)
    )
    scallop = repeated(fill(oval(6, 2, 6, 3) + oval(21, 2, 8, 3.6), darker(SAND, 0.14)))
    edges = (along(side, scallop) for side in blob.open_sides())
    return inside(
        outline, fill(outline, SAND), grit, *edges, rim(blob, 1, 11, darker(SAND, 0.3), 1.3)
    )


def pond(blob: Blob, floating: Svg = "") -> Svg:
    outline = blob.outline(0, 12)
    ripple = line("M7 15q2.5 2 5 0t5 0M19 25q2 1.6 4 0", lighter(WATER, 0.35), 1)
    bands = ((lighter(WATER, 0.25), 8.5), (WHITE, 5.2), ("#b98a58", 4), (INK, 1.4))
    shore = (rim(blob, 0, 12, colour, width) for colour, width in bands)
    return inside(outline, fill(outline, WATER), ripple, floating, *shore)


def hedge(blob: Blob) -> Svg:
    """Dark within, with a bushy rim."""
    deep = darker(HEDGE, 0.3)
    leaves = line("M5 9q3 3.5 6 0M19 14q3.5 4 7 0M9 24q3 3.5 6 0", darker(HEDGE, 0.12), 1.5)
    puffs = [oval(x, y, 7.5) for x, y in blob.notches()]
    for side in blob.open_sides():
        for step, radius in (
            (-8, 6.6),
            (0, 5.2),
            (8, 6.6),
            (16, 5.2),
            (24, 6.6),
            (32, 5.2),
            (40, 6.6),
        ):
            x, y = ((step, 8), (24, step), (step, 24), (8, step))[side]
            if blob.covers(x, y, margin=8):
                puffs.append(oval(x, y, radius))
    edge = "".join(line(puff, INK, 2.8) for puff in puffs)
    within = blob.outline(8, 2)
    bed = fill(within, deep) + inside(within, leaves)
    return edge + bed + solid(puffs, HEDGE, depth=2.2, edge=0)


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
        *map(path, BLOBS),
        *map(pond, BLOBS),
        *map(hedge, BLOBS),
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
