"""Scenery that maps place freely. Each stands on (0, 0); its outline is softer than a figure's."""

import random
from collections.abc import Callable

from .pen import (
    CREAM,
    GOLD,
    INK,
    IRON,
    RED,
    WHITE,
    WOOD,
    Colour,
    Outline,
    Picture,
    Svg,
    box,
    darker,
    fill,
    flat,
    glow,
    gradient,
    line,
    oval,
    place,
    solid,
    star,
)

STONE = "#9a9ac4"
BARK = "#94603e"
FLAME = "#ff9a3c"


def mass(
    outlines: Outline | list[Outline], colour: Colour, *markings: Svg, depth: float = 3
) -> Svg:
    return solid(outlines, colour, *markings, depth=depth, edge=1.4, ink=darker(colour, 0.68))


def foliage(colour: Colour, *puffs: tuple[float, float, float]) -> Svg:
    chance = random.Random(len(puffs))
    ticks = "".join(
        f"M{x + chance.uniform(-r, r) / 2:.1f} {y + chance.uniform(-r, r) / 3:.1f}q3 3.5 6 0"
        for x, y, r in puffs
    )
    return mass(
        [oval(*puff) for puff in puffs], colour, line(ticks, darker(colour, 0.22), 1.4), depth=6
    )


def tree(colour: Colour) -> Svg:
    trunk = "M-15 1Q-7-6-7-30L-22-62L-15-66L-2-46L9-70L16-66L7-34Q7-6 16 1Z"
    back = foliage(darker(colour, 0.2), (-36, -68, 18), (36, -70, 18), (0, -72, 20))
    crown = foliage(
        colour,
        (-32, -86, 22),
        (32, -88, 22),
        (-14, -108, 24),
        (16, -108, 22),
        (-10, -80, 18),
        (13, -80, 17),
    )
    return back + mass(trunk, BARK, line("M-1-6q-2-10 0-18M3-28v-8", darker(BARK, 0.4))) + crown


def bush(colour: Colour) -> Svg:
    return foliage(colour, (-18, -7, 12), (19, -6, 11), (-4, -14, 15), (9, -11, 12))


def fence() -> Svg:
    wood = "#e6c28e"
    pickets = (
        mass(f"M{x - 4} 1V-22L{x} -27L{x + 4} -22V1Z", wood, depth=1.5) for x in (-24, -8, 8, 24)
    )
    return mass(box(-31, -18, 62, 5, 1), darker(wood, 0.2), depth=1) + "".join(pickets)


def signpost() -> Svg:
    words = line("M-9-29h15M-9-25h10", darker(WOOD, 0.5), 1.4)
    return mass(box(-2.5, -38, 5, 40, 1), BARK) + mass(
        "M-14-34H10L17-27L10-20H-14Z", "#e0ae6e", words, depth=2
    )


def sails(paint: Callable[[Outline], Svg]) -> Svg:
    return "".join(place(paint("M-2 0V-62H15V-16H2V0Z"), turn=turn) for turn in (35, 125, 215, 305))


def windmill(turn: float) -> Svg:
    lattice = line("M2-62V-16M2-51h13M2-39h13M2-27h13", WOOD, 1.3)
    bricks = fill(
        box(-20, -44, 11, 5, 2) + box(10, -30, 12, 5, 2) + box(4, -62, 9, 5, 2), darker(CREAM, 0.14)
    )
    return (
        mass("M-30 1L-20-88H20L30 1Z", CREAM, bricks, depth=4)
        + mass("M-9 1V-17a9 9 0 0 1 18 0V1Z", BARK)
        + mass("M-26-86Q-18-112 0-120Q18-112 26-86Z", "#e0604f")
        + place(
            sails(lambda sail: mass(sail, WHITE, lattice, depth=1.5)),
            mass(oval(0, 0, 5), BARK),
            y=-92,
            turn=turn,
        )
    )


def haystack() -> Svg:
    straw = "#f2c94f"
    return mass(
        "M-26 1Q-26-36 0-38Q26-36 26 1Z",
        straw,
        line("M-14-8l2-9M-3-22l1-8M6-6v-10M15-14l-2-8", darker(straw)),
        depth=4,
    )


def pine(green: Colour, snow: Colour) -> Svg:
    def tier(y: float, wide: float) -> Svg:
        third = wide * 2 / 3
        hem = f"q{-third / 2} 8 {-third} 0" * 3
        drift = fill(
            f"M{-wide} {y - 50}H{wide}V{y - 16}" + f"q{-third / 2} 9 {-third} 0" * 3 + "Z", snow
        )
        return mass(
            f"M0 {y - 42}Q{wide / 3} {y - 16} {wide} {y}{hem}Q{-wide / 3} {y - 16} 0 {y - 42}Z",
            green,
            drift,
        )

    return mass(box(-5, -22, 10, 24), BARK) + tier(-18, 36) + tier(-44, 29) + tier(-68, 20)


def snowman() -> Svg:
    snow = "#f0faff"
    coal = fill(oval(-3, -37, 1.3) + oval(4, -37, 1.3) + oval(1, -18, 1.4) + oval(1, -11, 1.4), INK)
    return (
        line("M-12-18l-11-8M12-18l11-9M19-24l5 1", BARK, 2)
        + mass(oval(0, -12, 15, 14), snow)
        + mass(oval(0, -34, 10), snow)
        + coal
        + mass("M1-35l11 2l-11 2Z", FLAME, depth=0.5)
        + mass(["M-10-27Q0-23 10-27V-23Q0-19-10-23Z", "M-8-24h5v11h-5Z"], RED, depth=1)
        + mass([box(-6, -53, 12, 10, 1), box(-10, -45, 20, 3, 1)], IRON, depth=1)
    )


def gravestone() -> Svg:
    return mass(
        "M-12 1V-20a12 12 0 0 1 24 0V1Z",
        STONE,
        line("M-5-20H5M-6-15H6M-4-10H4M5-31l-2 4l3 2", darker(STONE, 0.5)),
    ) + mass(box(-15, -4, 30, 6, 1), STONE, depth=1)


def bare_boughs(paint: Callable[[Outline, float], Svg]) -> Svg:
    boughs = (
        ("M0 0Q5-30-2-52", 12),
        ("M-2-50Q-8-70 4-88M0-42Q22-48 28-70M-2-48Q-24-52-30-72", 6),
        (
            "M4-88q8-6 6-16M0-78q-12-4-14-16M28-70q2-10 12-13"
            "M22-56q14 2 20-6M-30-72q-8-3-10-12M-26-62q6-8 4-16",
            3,
        ),
    )
    return "".join(paint(outline, width) for outline, width in boughs)


def dead_tree() -> Svg:
    bark = "#6b5590"
    edge = bare_boughs(lambda outline, width: line(outline, darker(INK, 0.3), width + 2.8))
    return (
        edge
        + bare_boughs(lambda outline, width: line(outline, bark, width))
        + fill(oval(1, -28, 2.5, 4.5), INK)
    )


def fire(flicker: float) -> Svg:
    tongue = "M0 0C-10 0-10-10-5-15Q-4-11-2-11Q-4-19 2-24Q2-17 6-13C10-8 8 0 0 0Z"
    flame = flat(tongue, FLAME, 0.8, RED) + place(fill(tongue, "#fff0a0"), size=0.55)
    stretch = 1 + 0.1 * flicker
    return glow(0, -9, 26, FLAME, 0.1) + place(flame, size=(1 / stretch, stretch), turn=6 * flicker)


def brazier(flicker: float) -> Svg:
    return place(fire(flicker), y=-26, size=1.1) + mass(
        ["M-9 1L-3-6V-20H3V-6L9 1Z", "M-14-28H14Q12-17 0-17T-14-28Z"], IRON, depth=2
    )


def lantern() -> Svg:
    light = "#ffe58a"
    return (
        glow(0, -56, 26, light, 0.1)
        + mass([box(-2, -48, 4, 48), box(-6, -6, 12, 8, 2)], IRON, depth=1)
        + flat("M-5-48L-8-62H8L5-48Z", light, 1.4)
        + mass("M-11-62L0-71L11-62Z", IRON, depth=1)
    )


def banner(cloth: Colour) -> Svg:
    emblem = fill(star(0, -40, 10, 4.5), GOLD) + line("M-12-62V-12M12-62V-12", GOLD, 1.2)
    return mass("M-16-64H16V-4L0-16L-16-4Z", cloth, emblem) + mass(
        box(-21, -68, 42, 4, 2), GOLD, depth=1
    )


def window() -> Svg:
    pane = "M-12-6V-36Q-12-50 0-56Q12-50 12-36V-6Z"
    surround = mass("M-17-2V-37Q-17-55 0-62Q17-55 17-37V-2Z", darker(STONE, 0.4))
    return (
        surround
        + gradient(pane, "#ffe58a", "#f08a4a")
        + line(pane + "M0-56V-6M-12-32H12", darker(STONE, 0.8), 2)
    )


def standing(width: float, height: float, *frames: Svg) -> list[Picture]:
    return [Picture(place(frame, x=width / 2, y=height), width, height) for frame in frames]


PROPS: dict[str, list[Picture]] = {
    "tree": standing(116, 136, tree("#58bd4c")),
    "amber-tree": standing(116, 136, tree("#f08f36")),
    "dark-tree": standing(116, 136, tree("#2f9c78")),
    "bush": standing(66, 32, bush("#49ad52")),
    "amber-bush": standing(66, 32, bush("#d9683a")),
    "fence": standing(66, 30, fence()),
    "signpost": standing(40, 42, signpost()),
    "windmill": standing(136, 160, *(windmill(step * 90 / 8) for step in range(8))),
    "haystack": standing(58, 42, haystack()),
    "pine": standing(78, 114, pine("#2f8f83", "#f0faff")),
    "snowman": standing(52, 56, snowman()),
    "gravestone": standing(34, 36, gravestone()),
    "dead-tree": standing(92, 110, dead_tree()),
    "brazier": standing(60, 66, *map(brazier, (0, 1, 0.3, -1))),
    "lantern": standing(54, 84, lantern()),
    "banner": standing(46, 70, banner("#b83a58")),
    "window": standing(38, 66, window()),
}
