"""What the scripted modes are played for. Each takes the phase of its loop, from 0 to 1."""

from .blob import CELL
from .monsters import swing
from .pen import (
    CREAM,
    GOLD,
    INK,
    IRON,
    STEEL,
    TINT,
    WHITE,
    WOOD,
    Colour,
    Svg,
    box,
    fill,
    flat,
    gleam,
    glow,
    line,
    oval,
    place,
    rod,
    solid,
    sparkle,
    star,
)

CURE = "#6dffa8"
WHOLE_CELL = box(-CELL / 2, -CELL / 2, CELL, CELL)


def flag(phase: float, colour: Colour = TINT) -> Svg:
    """It trails to the left, behind whoever carries it."""
    a, b = 3 * swing(phase), 3 * swing(phase + 0.25)
    cloth = (
        f"M0-25Q-9 {-28 + a}-17-25T-34 {-24 + b}L-27 {-14 + b}L-34 {-3 + b}"
        f"Q-25 {-1 - a}-17-4T0-3Z"
    )
    emblem = fill(star(-13, -14 + a / 3, 6.5, 3), CREAM)
    return (
        solid(cloth, colour, emblem)
        + rod("M0-26V26", WOOD, 2.6)
        + solid(oval(0, -29, 3.6), GOLD, depth=1.2)
    )


def stand(phase: float) -> Svg:
    light = "".join(fill(box(-22, top, 44, 26 - top), WHITE, 0.09) for top in (-26, -8, 8))
    motes = sparkle(-14, 14 - 30 * phase, 3) + sparkle(13, 2 - 24 * phase, 2.4)
    return light + motes + solid("M-30 33L-25 25H25L30 33Z", STEEL, line("M-20 29H20", GOLD, 2))


def crown(colour: Colour = TINT) -> Svg:
    tips = "".join(flat(oval(x, y, 2.8), GOLD, 1.2) for x, y in ((-19, -11), (0, -17), (19, -11)))
    return (
        solid("M-15 10L-19-11L-8-2L0-17L8-2L19-11L15 10Z", colour, depth=3)
        + tips
        + solid(box(-17, 7, 34, 7, 3), GOLD, fill(oval(0, 10.5, 2.2), "#ff5c72"), depth=1.4)
    )


def floating_crown(phase: float) -> Svg:
    return place(crown(), y=2.5 * swing(phase), size=1.25)


def hill(phase: float) -> Svg:
    return fill(WHOLE_CELL, GOLD, 0.22) + fill(oval(0, 12 - 28 * phase, 1.2), GOLD, 0.7)


def vial(phase: float) -> Svg:
    cross = fill(box(-1.6, 1, 3.2, 10) + box(-5, 4.4, 10, 3.2), WHITE)
    liquid = fill(f"M-14-1Q-6 {-1 + 3 * swing(phase)} 0-1T14-1V16H-14Z", "#2fd67c")
    glass = solid("M-4-13H4V-6L12 9Q13 14 8 14H-8Q-13 14-12 9L-4-6Z", "#d9f6ff", liquid, cross)
    cork = solid(box(-5, -17, 10, 5, 2), IRON, depth=1, edge=1.2)
    return glow(0, 0, 27, CURE) + place(glass, cork, gleam(-6, 3, 1.8, -60), y=2 * swing(phase))


def curtain(colour: Colour, phase: float) -> Svg:
    """A strip of light to run through."""
    dashes = "".join(box(-1.5, y - 16 * phase, 3, 8, 1.5) for y in (-16, 0, 16))
    return (
        fill(box(-11, -16, 22, 32), colour, 0.28)
        + fill(box(-12, -16, 2, 32) + box(10, -16, 2, 32), colour)
        + fill(dashes, WHITE, 0.85)
    )


def checkpoint(phase: float) -> Svg:
    return curtain("#ff5cb4", phase)


def chequers() -> Svg:
    squares = "".join(
        box(x * 8 - 16, y * 8 - 16, 8, 8) for x in range(4) for y in range(4) if (x + y) % 2
    )
    return fill(WHOLE_CELL, WHITE, 0.85) + fill(squares, INK, 0.85)
