"""Tiles for the maps seen from the side. Each is drawn over the cell from (0, 0) to (32, 32)."""

from collections.abc import Callable
from dataclasses import dataclass

from .blob import BLOBS, CELL, INTERIOR, Blob, along, repeated, rim
from .pen import (
    CREAM,
    GOLD,
    INK,
    IRON,
    LEAF,
    RED,
    STEEL,
    WHITE,
    Colour,
    Outline,
    Svg,
    box,
    darker,
    fill,
    flat,
    inside,
    lighter,
    line,
    mix,
    oval,
    place,
    polar,
    rod,
    solid,
)


@dataclass(frozen=True)
class Biome:
    rock: Colour
    core: Colour
    cover: Colour
    plank: Colour
    texture: Callable[[Colour], Svg]  # of the whole cell
    crust: Callable[[Colour], Svg]  # along an open side, drawn as for the top
    cap: Outline  # the cover's lower edge, which leaves the cell at a depth of CAP_DEPTH
    accent: Colour


CAP_DEPTH = 10
TURF = "M32 10q-2.5 5-6 1.5q-4.5 6-9 0q-3 4.5-6.5 0q-4 5.5-7 0Q2 9.5 0 10V-4H32Z"
SNOW = "M32 10c-4 0-4 5-8 5s-4-4.5-8-4.5s-3 2.5-7 2.5s-5-3-9-3V-4H32Z"
MOSS = "M32 10h-3q-1 5-3.5 5t-3-6h-8q-1 3.5-3.5 3.5t-3.5-2.5H0V-4H32Z"
SLAB = "M32 10H0V-4H32Z"


def soil(core: Colour) -> Svg:
    grit = oval(7, 9, 2, 1.3) + oval(23, 21, 2.6, 1.7) + oval(12, 27, 1.2)
    seam = repeated(fill("M0 13q8-4 16 0t16 0v6q-8 3-16 0t-16 0Z", darker(core, 0.08)))
    return seam + fill(grit, lighter(core, 0.06)) + fill(oval(25, 6, 1.4, 1), darker(core, 0.2))


def masonry(core: Colour) -> Svg:
    course = repeated(fill(box(1, 1, 30, 14, 3), lighter(core, 0.08)))
    return course + place(course, x=16, y=16)


def facets(core: Colour) -> Svg:
    return fill("M4 26L20 4L24 6L9 27ZM20 28l7-10l2 2l-6 8Z", lighter(core, 0.05))


def stones(rock: Colour, *outlines: Outline) -> Svg:
    return repeated(
        *(solid(shape, rock, depth=1.6, edge=0.7, ink=darker(rock, 0.6)) for shape in outlines)
    )


def cobbles(rock: Colour) -> Svg:
    back = stones(darker(rock, 0.28), oval(2, 11, 5, 4), oval(18, 11.5, 5.5, 4.5))
    return back + stones(rock, box(1.5, -3, 16, 13.5, 5.5), box(19, -3, 13.5, 11.5, 5))


def blocks(rock: Colour) -> Svg:
    return stones(rock, box(0.7, -3, 17.6, 16, 2.5), box(19.7, -3, 11.6, 13, 2.5))


def shards(rock: Colour) -> Svg:
    back = stones(darker(rock, 0.2), "M-6 0H8L6 12L0 16L-5 11Z", "M12 0H26L23 12L17 14Z")
    return back + stones(rock, "M0-3H18L16 8L9 13L2 9Z", "M19-3H32L31 7L25 10L19 7Z")


def ground(biome: Biome, blob: Blob, buried: Svg = "") -> Svg:
    outline = blob.outline(0, 8)
    shade = darker(biome.cover, 0.5)
    crust = [along(side, biome.crust(biome.rock)) for side in blob.open_sides()]
    for x, y in blob.notches():
        colour, ink = (biome.cover, shade) if y == 0 else (biome.rock, darker(biome.rock, 0.6))
        crust.append(solid(oval(x, y, CAP_DEPTH), colour, depth=1.6, edge=0.8, ink=ink))
    cover = ""
    if 0 in blob.open_sides():
        cover = (
            repeated(place(fill(biome.cap, INK, 0.3), y=3))
            + repeated(line(biome.cap, shade, 1.8))
            + repeated(flat(biome.cap, darker(biome.cover, 0.18), 0.1, darker(biome.cover, 0.18)))
            + repeated(place(flat(biome.cap, biome.cover, 0.1, biome.cover), y=-2.4))
            + fill(box(-CELL, 0, 3 * CELL, 4.2), lighter(biome.cover))
        )
    bed = fill(outline, biome.core) + biome.texture(biome.core) + buried
    return inside(outline, bed, *crust, cover, rim(blob, 0, 8, INK, 2))


def relics(biome: Biome) -> list[Svg]:
    """What lies in the deep of the ground, here and there."""
    dim, dark = mix(biome.rock, biome.core, 0.5), darker(biome.core, 0.4)

    def sunk(outline: Outline | list[Outline], colour: Colour) -> Svg:
        return solid(outline, colour, depth=1.6, edge=0.9, ink=dark)

    knuckles = [oval(x, y, 2.6) for x in (-8, 8) for y in (-2, 2)]
    bone = sunk([box(-8, -1.8, 16, 3.6), *knuckles], mix(CREAM, biome.core, 0.5))
    ore = mix(biome.accent, biome.core, 0.35)
    return [
        sunk(oval(14, 14, 8, 6), dim) + sunk(oval(23, 22, 4.5, 3.5), dim),
        sunk(oval(9, 21, 5, 4), dim) + sunk(oval(21, 9, 3.5, 3), dim),
        place(bone, x=16, y=16, turn=-28),
        sunk("M8 15l5-8l6 5l-3 9Z", ore) + sunk("M19 22l4-5l4 4l-3 5Z", ore),
    ]


def platform(biome: Biome, left_end: bool, right_end: bool) -> Svg:
    left, right = (1.6 if left_end else -8), (30.4 if right_end else 40)
    dark = darker(biome.plank, 0.45)
    grain = line("M5 5.5h9M18 7h8", dark, 0.8) + line("M0 0V12M32 0V12", dark, 1.2)
    board = solid(box(left, 1.6, right - left, 9, 3), biome.plank, grain, depth=2, edge=1.6)
    strap = solid("M6 1.6h6V12l-3 4l-3-4Z", IRON, fill(oval(9, 6, 1.1), STEEL), depth=1, edge=1.2)
    return board + (strap if left_end else "") + (place(strap, x=14) if right_end else "")


def spikes() -> Svg:
    def spike(x: float, top: float) -> Svg:
        outline = f"M{x - 4.6} 29L{x} {top}L{x + 4.6} 29Z"
        marks = fill(f"M{x} {top}L{x + 5} 30H{x + 0.5}Z", STEEL) + fill(box(x - 5, top, 10, 8), RED)
        return flat(outline, WHITE, 1.4) + inside(outline, marks)

    return spike(6, 8) + spike(26, 8) + spike(16, 2.5) + solid(box(-4, 28, 40, 8), IRON, depth=1)


def crumbling() -> Svg:
    sand = "#e8b66e"
    lumps = ("M2 2H15L13 8L16 13L9 17L3 13Z", "M17.5 2H30L29 12L22 16L18 12L15.5 8Z")
    cracks = line("M7 2l2 4l-2 4M25 15l-1-5l3-3", darker(sand, 0.6), 1)
    crumbs = flat(oval(14, 21, 1.6) + oval(23, 22.5, 1.1), sand, 1)
    return "".join(solid(lump, sand, cracks, depth=2) for lump in lumps) + crumbs


def blades(colour: Colour, x: float, size: float = 1) -> Svg:
    tuft = "M-6 3Q-6-4-9-7Q-4-6-2.5-2Q-3-8 0-12Q3-7 2.5-2Q4-7 9-8Q6-4 6 3Z"
    return place(
        solid(tuft, colour, depth=1.2, edge=1.1, ink=darker(colour, 0.65)), x=x, y=CELL, size=size
    )


def flower(colour: Colour, x: float, height: float) -> Svg:
    y = CELL - height
    petals = [oval(*polar(3, turn, x, y), 2.3) for turn in range(-90, 270, 72)]
    stem = rod(f"M{x} {y}q-2 {height / 2} 0 {height}", LEAF, 1.2, 0.8)
    return stem + solid(petals, colour, depth=0.8, edge=0.9) + fill(oval(x, y, 1.7), GOLD)


def crystals(colour: Colour) -> Svg:
    prism = solid(
        "M-3.5 4V-11L0-16L3.5-11V4Z",
        colour,
        fill("M0-16L-3.5-11V4H-1Z", lighter(colour, 0.6)),
        depth=1,
        edge=1.2,
    )
    return "".join(
        place(prism, x=x, y=CELL, turn=turn, size=size)
        for x, turn, size in ((11, -30, 0.7), (21, 28, 0.75), (16, 0, 1))
    )


def pebbles(rock: Colour) -> Svg:
    return solid(oval(13, 31, 7, 6), rock, edge=1.2) + solid(oval(22, 32, 4.5, 3.5), rock, edge=1.2)


def vine(colour: Colour) -> Svg:
    leaves = (
        solid(oval(x, y, 3.2, 2.2), colour, depth=1, edge=0.9)
        for x, y in ((11, 6), (19, 11), (12, 17), (17, 25))
    )
    return rod("M16-2q-4 8 0 14t0 12", darker(colour), 1.2, 0.8) + "".join(leaves)


def dripstones(colour: Colour) -> Svg:
    return solid("M4-2L8 11L11 2L16 20L21 2L24 8L28-2Z", colour, depth=1.2, edge=1.2)


def chain() -> Svg:
    links = "".join(rod(box(13.5, y, 5, 8, 2.5), STEEL, 1, 0.9) for y in (-3, 8, 19))
    return links + rod("M16 4v5M16 15v5", IRON, 1.4, 0.9)


def tiles(biome: Biome, trimmings: list[Svg]) -> list[Svg]:
    """Maps name tiles by their place in this list, so add new ones at its end."""
    return [
        *(ground(biome, blob) for blob in BLOBS),
        *(ground(biome, INTERIOR, relic) for relic in relics(biome)),
        *(platform(biome, left, right) for left in (False, True) for right in (False, True)),
        spikes(),
        crumbling(),
        *trimmings,
    ]


def growth(grass: Colour, first: Colour, second: Colour) -> list[Svg]:
    return [
        blades(grass, 12),
        blades(grass, 21, 0.9) + blades(grass, 9, 0.65),
        flower(first, 12, 14) + blades(grass, 20, 0.7),
        flower(second, 21, 11) + flower(second, 10, 16),
        vine(grass),
    ]


def minerals(rock: Colour, gem: Colour, hanging: Svg) -> list[Svg]:
    return [
        pebbles(rock),
        place(pebbles(rock), x=CELL, size=(-1, 1)),
        crystals(gem),
        pebbles(gem),
        hanging,
    ]


MEADOW = Biome("#cf955a", "#74452f", "#72cf4a", "#d99a58", soil, cobbles, TURF, GOLD)
AUTUMN = Biome("#bf7c52", "#62382f", "#e3b93c", "#c98650", soil, cobbles, TURF, RED)
KEEP = Biome("#9c9bcb", "#4d4b7d", "#58bf8f", "#b07a55", masonry, blocks, MOSS, "#7dffd0")
GLACIER = Biome("#7fccf5", "#3470b5", "#f0faff", "#c08a5e", facets, shards, SNOW, "#ffa6e6")
FORGE = Biome("#a8727a", "#4a2a42", "#f0b45e", "#a9a4bd", masonry, blocks, SLAB, "#ff8c42")

TILES: dict[str, Callable[[], list[Svg]]] = {
    "meadow": lambda: tiles(MEADOW, growth(MEADOW.cover, WHITE, "#ff8fb8")),
    "autumn": lambda: tiles(AUTUMN, growth("#d9a233", WHITE, "#b58cff")),
    "keep": lambda: tiles(
        KEEP, [*growth(KEEP.cover, "#b58cff", "#8fe8ff")[:3], pebbles(KEEP.rock), chain()]
    ),
    "glacier": lambda: tiles(GLACIER, minerals(GLACIER.cover, "#9be8ff", dripstones("#c9f1ff"))),
    "forge": lambda: tiles(FORGE, minerals(FORGE.rock, "#ff8c42", chain())),
}


def deck() -> list[Svg]:
    """The floor of the base in `invaders`."""
    plate = fill(box(-4, -4, 40, 40), "#3a3f66") + fill(box(-4, -4, 40, 12), STEEL)
    edge = fill(box(-4, -4, 40, 6.5), INK) + fill(box(-4, 8, 40, 2), INK)
    stripes = repeated(fill("M4 10h16l-8 10h-16Z", "#9a8a58")) + fill(box(-4, 20, 40, 2), INK)
    return [plate + stripes + edge + fill(oval(16, 27, 1.6), STEEL)]
