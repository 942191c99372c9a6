"""The 47 ways in which a tile of ground meets its eight neighbours."""

from dataclasses import dataclass

from .pen import Colour, Outline, Point, Svg, box, fill, line, oval, place

CELL = 32
# Clockwise from the top, as in Tiled's terrain sets: even places are sides, odd ones corners.
AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


@dataclass(frozen=True)
class Blob:
    joined: tuple[bool, ...]  # for each place of AROUND

    def open_sides(self) -> list[int]:
        """In quarter turns from the top."""
        return [side for side in range(4) if not self.joined[2 * side]]

    def notches(self) -> list[Point]:
        """The corners at which only the diagonal neighbour is missing."""
        return [
            (CELL * (AROUND[at][0] + 1) / 2, CELL * (AROUND[at][1] + 1) / 2)
            for at in (1, 3, 5, 7)
            if self.joined[at - 1] and self.joined[(at + 1) % 8] and not self.joined[at]
        ]

    def covers(self, x: float, y: float, margin: float) -> bool:
        """Whether a point keeps that far from every open side."""
        return all((y, CELL - x, CELL - y, x)[side] >= margin for side in self.open_sides())

    def outline(self, inset: float, radius: float) -> Outline:
        """Runs on past the joined sides, and is rounded where two open sides meet."""
        top, right, bottom, left = (-CELL if joined else inset for joined in self.joined[::2])
        return box(left, top, CELL - right - left, CELL - bottom - top, radius)


def is_distinct(joined: tuple[bool, ...]) -> bool:
    """A corner matters only between two joined sides."""
    return all(joined[at - 1] and joined[(at + 1) % 8] for at in (1, 3, 5, 7) if joined[at])


BLOBS = [
    Blob(joined)
    for joined in (tuple(bool(bits >> at & 1) for at in range(8)) for bits in range(256))
    if is_distinct(joined)
]
INTERIOR = BLOBS[-1]


def along(side: int, *parts: Svg) -> Svg:
    """Turns what was drawn along the top of a cell to another side."""
    half = CELL / 2
    return place(place(*parts, x=-half, y=-half), x=half, y=half, turn=90 * side)


def repeated(*parts: Svg) -> Svg:
    """With copies on both sides, so that what leaves a cell enters the next."""
    return "".join(place(*parts, x=x) for x in (-CELL, CELL, 0))


def rim(blob: Blob, inset: float, radius: float, colour: Colour, width: float) -> Svg:
    """A band along the inside of the blob's open edges, to be clipped to its outline."""
    discs = "".join(fill(oval(x, y, inset + width), colour) for x, y in blob.notches())
    return line(blob.outline(inset, radius), colour, 2 * width) + discs
