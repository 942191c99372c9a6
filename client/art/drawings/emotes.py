"""The emotes, each within 14 px of the origin, and the speech bubble that shows one."""

from .hero import TEAR
from .pen import (
    GOLD,
    INK,
    RED,
    WHITE,
    Colour,
    Svg,
    box,
    fill,
    flat,
    gleam,
    inside,
    line,
    mirrored,
    oval,
    place,
    rod,
    solid,
    sparkle,
)

THROAT = "#6e1f3c"
VIOLET = "#9b7bff"


def face(*features: Svg, colour: Colour = GOLD) -> Svg:
    return solid(oval(0, 0, 11.5), colour, depth=2, edge=1.3) + "".join(features)


def laugh() -> Svg:
    grin = "M-7 1Q0 2.4 7 1Q6.4 8.6 0 8.6T-7 1Z"
    within = fill(oval(0, 9, 4.4, 3.4), "#ff7d8e") + fill(box(-8, 0, 16, 3.4), WHITE)
    return face(
        mirrored(line("M2-3q2.6-4.6 5.2 0", width=1.7)),
        flat(grin, THROAT, 0.8),
        inside(grin, within),
    )


def love() -> Svg:
    heart = "M0 11C-17 0-11-14-3-9Q-1-7.6 0-5.6Q1-7.6 3-9C11-14 17 0 0 11Z"
    return solid(heart, "#ff5577", depth=2, edge=1.3) + gleam(-6, -5, 2.4)


def yes() -> Svg:
    thumb = "M-6-1Q-2-5-1.4-11Q3.6-12.6 3.6-7L2.6-2V9H-6Z"
    fingers = [box(-2, -3 + 3.4 * n, 13 - n * 0.9, 3.6, 1.8) for n in range(4)]
    creases = line("M5 0.5h5M5 3.9h4.4M5 7.3h3.6", width=0.9)
    return solid([thumb, box(-6, -1, 8, 11.8, 2), *fingers], GOLD, creases, depth=1.4, edge=1.3) + (
        solid(box(-11.5, -2, 5, 13.4, 1.4), VIOLET, depth=1, edge=1.3)
    )


def cool() -> Svg:
    lens = fill("M0.8-5H11.6Q11.4 2 6.2 2T0.8-5Z", INK)
    return face(
        mirrored(lens),
        line("M-12-4.6H12", width=1.6),
        line("M-8-1l2.4-2.4M4.2-1l2.4-2.4", WHITE, 1),
        line("M-3 6q5 2 8-1.6", width=1.5),
        sparkle(10.5, -9.5, 4, VIOLET),
    )


def cry() -> Svg:
    wail = flat("M-3.4 7.6Q-3.4 2 0 2T3.4 7.6Q0 6.4-3.4 7.6Z", THROAT, 0.8)
    stream = rod("M6.4-1V10", TEAR, 3, 0.7)
    return face(mirrored(stream, line("M3-2.4q3 2 6 0M3-7.4l4.6 2", width=1.5)), wail)


def angry() -> Svg:
    glare = flat("M2-1.6L8-4.4Q8.6 1 5 1Q2.4 1 2-1.6Z", WHITE, 0.7) + fill(oval(4.6, -1, 1.4), INK)
    teeth = flat(box(-5, 4, 10, 3.6, 1.6), WHITE, 0.9) + line("M-1.7 4v3.6M1.7 4v3.6", width=0.7)
    return face(mirrored(glare, line("M1.4-2.4L8.6-6", width=2)), teeth, colour=RED)


def puzzled() -> Svg:
    hook = rod("M-5.4-5C-5.4-12 6-12 5.6-5C5.4-1.4 0-1.6 0 2.6", VIOLET, 4, 1.3)
    return place(hook, flat(oval(0, 9.4, 2.3), VIOLET, 1.3), turn=8)


def alarm() -> Svg:
    bar = solid("M-3.8-10Q0-13 3.8-10L1.8 3H-1.8Z", RED, depth=1.2, edge=1.3)
    rays = line("M7-6l3.6-3M8-0.6h4.4M7 4.6l3.6 2.6", RED, 1.6)
    return bar + flat(oval(0, 9.2, 2.4), RED, 1.3) + mirrored(rays)


def bubble() -> Svg:
    """Its point is 22 px below the origin."""
    return flat(box(-17, -16, 34, 32, 12) + "M-5 14H5L0 21Z", WHITE, 1.4)


# In the order of shared/base/appearance.hpp, after `none`.
EMOTES = (laugh, love, yes, cool, cry, angry, puzzled, alarm)
