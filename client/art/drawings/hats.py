"""Hats, where they sit on the fox. Their trimmings take the colour of the player or the team."""

from .pen import (
    CREAM,
    GOLD,
    INK,
    IRON,
    LEAF,
    STEEL,
    TINT,
    WHITE,
    Colour,
    Outline,
    Svg,
    box,
    darker,
    fill,
    flat,
    line,
    mirrored,
    oval,
    place,
    polar,
    rod,
    solid,
    star,
)

FELT = "#3b3654"
STRAW = "#f3dc9a"


def cloth(outlines: Outline | list[Outline], colour: Colour, *markings: Svg) -> Svg:
    return solid(outlines, colour, *markings, depth=1.3, edge=1.3)


def cap() -> Svg:
    front = fill("M0-23Q9-21 12-11H1Q2-17 0-23Z", WHITE) + fill(star(5.6, -15.8, 2.8, 1.2), INK)
    return (
        cloth(oval(-0.5, -22, 1.6), WHITE)
        + cloth("M-11.5-11Q-12-21.5-0.5-21.5T11-12Z", TINT, front)
        + cloth("M3-12.4Q13-15.5 20-11.6Q12-9.6 3-11Z", FELT)
    )


def bobble() -> Svg:
    zigzag = line("M-11-18l2.7-2.4" + "l2.7 2.4l2.7-2.4" * 4, WHITE, 1.5)
    ribs = line("".join(f"M{x}-16v6" for x in range(-9, 11, 3)), darker(CREAM, 0.2), 0.9)
    fluff = [oval(*polar(2, turn, -1, -27), 2) for turn in range(0, 360, 60)]
    return (
        cloth("M-10.5-14Q-10-25 0-25T10.5-14Z", TINT, zigzag)
        + cloth([*fluff, oval(-1, -27, 2)], WHITE)
        + cloth(box(-12, -15.6, 24, 4.8, 2.2), CREAM, ribs)
    )


def topper() -> Svg:
    band = fill(box(-10, -19, 20, 4), TINT)
    crown = cloth("M-7-13L-8.6-29Q0-31.5 8.6-29L7-13Z", FELT, band)
    brim = cloth("M-13-15.4Q0-12.6 13-15.4Q13-11 0-11T-13-15.4Z", FELT)
    return place(crown, brim, x=1, turn=-5)


def party() -> Svg:
    stripes = line("M-9-14L9-20M-9-20.5L9-26.5M-9-27L9-33", TINT, 3)
    cone = cloth("M-7.5-13.5L0-31L7.5-13.5Q0-10.5-7.5-13.5Z", WHITE, stripes)
    return place(cone, flat(star(0, -31.5, 3.8, 1.9), GOLD, 1), x=-1, turn=8)


def viking() -> Svg:
    horn = cloth("M8-13.5Q19-15 17-28Q14-20 7-19.5Z", CREAM)
    studs = "".join(fill(oval(x, -12.8, 0.8), INK) for x in (-8, -3, 3, 8))
    return (
        mirrored(horn)
        + cloth("M-11-13Q-10.5-23 0-23T11-13Z", STEEL, line("M0-24V-13", IRON, 2.6))
        + cloth(box(-12, -14.8, 24, 4, 1.6), TINT, studs)
    )


def pirate() -> Svg:
    crest = "M-17-13.5Q-12-15-10-21Q0-30 10-21Q12-15 17-13.5Q9-10.5 0-12Q-9-10.5-17-13.5Z"
    bones = line("M-2.6-19.6l8 4.6m0-4.6l-8 4.6", WHITE, 1.1)
    skull = flat(oval(1.4, -19, 2.7, 2.5), WHITE, 0.5, FELT) + fill(
        oval(0.4, -19, 0.7) + oval(2.4, -19, 0.7), INK
    )
    plume = cloth("M-6-21Q-8-30-18-28Q-15-21-8-18Z", TINT)
    return plume + cloth(crest, FELT, line(crest, GOLD, 2), bones, skull)


def straw() -> Svg:
    weave = line("M-5-21l2 1M1-21.6l2 1M-14-12.6l2-1M12-13.6l2 1", darker(STRAW), 0.8)
    band = fill(box(-11, -18.4, 22, 4), TINT)
    return cloth("M-20-11.6Q0-20 20-11.6Q0-9.4-20-11.6Z", STRAW, weave) + cloth(
        "M-9-14.6Q-9-23.5 0-23.5T9-14.6Q0-12.6-9-14.6Z", STRAW, weave, band
    )


def chef() -> Svg:
    puffs = [oval(-7, -24, 5), oval(0, -26.5, 5.6), oval(7, -24, 5), box(-8, -24, 16, 10)]
    pleats = line("M-3.4-21v5M3.4-21v5", darker(WHITE), 1)
    return cloth(puffs, WHITE, pleats) + cloth(box(-8.8, -16, 17.6, 4.2, 1.4), TINT)


def flower() -> Svg:
    petals = [oval(*polar(4.2, turn, 2, -26), 2.7) for turn in range(30, 390, 60)]
    return (
        rod("M0-13Q-1-19 2-24", LEAF, 1.5, 1.1)
        + cloth("M0-15Q-2-21-8.5-19.5Q-6.5-14 0-15Z", LEAF)
        + cloth(petals, WHITE)
        + flat(oval(2, -26, 2.4), GOLD, 0.9)
    )


# In the order of shared/base/appearance.hpp, after `none`.
HATS = (cap, bobble, topper, party, viking, pirate, straw, chef, flower)
