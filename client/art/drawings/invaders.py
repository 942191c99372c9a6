"""The marching creatures and what stands against them, at three times their size in `invaders`."""

from collections.abc import Callable

from .pen import (
    INK,
    STEEL,
    WHITE,
    Colour,
    Picture,
    Svg,
    box,
    darker,
    fill,
    flat,
    glow,
    lighter,
    line,
    mirrored,
    oval,
    place,
    rod,
    sheet,
    solid,
)

SIZE = 1 / 3


def marching(creature: Callable[[int], Svg], frame: float, size: float) -> Picture:
    return sheet(frame, frame, *(place(creature(step), size=size) for step in (0, 1)))


def cyclops(y: float, radius: float, step: int) -> Svg:
    gaze = radius * (0.25 if step else -0.25)
    return (
        flat(oval(0, y, radius), WHITE)
        + fill(oval(gaze, y + 0.8, radius * 0.52), INK)
        + fill(oval(gaze + 1, y - 0.4, radius * 0.18), WHITE)
    )


def squid(step: int) -> Svg:
    skin = "#ff7ac8"
    arms = "M2.5 6q3 5 0 10M8 6q7 2 6 8" if step else "M2.5 6q-1 5 2 10M8 6q3 5 1 9"
    fins = ["M0-18L14-5L6-3Z", "M0-18L-14-5L-6-3Z"]
    mantle = solid(["M0-18Q11-8 11 2Q11 9 0 9T-11 2Q-11-8 0-18Z", *fins], skin)
    freckles = fill(oval(0, -11, 1.4) + oval(-3.4, -8, 1) + oval(3.4, -8, 1), lighter(skin, 0.7))
    return (
        mirrored(rod(arms, darker(skin, 0.15), 3))
        + mantle
        + freckles
        + cyclops(1, 5.2, step)
        + line("M-6-4.5L0-3L6-4.5", width=2)
    )


def crab(step: int) -> Svg:
    armour = "#4fd8e8"
    pincer = solid("M0 4Q-6 2-4.5-4Q-3.5-7-1.5-8L0-2.5L3-7.5Q7-1 0 4Z", armour, depth=1.4)
    claw = place(pincer, x=14.5, y=-1 if step else -7, turn=24 if step else -4)
    legs = "M6 8l4 3v4M10 5l6 3l1 4" if step else "M6 8l1 4l-2 3M10 5l4 4l-1 5"
    stalk = rod("M4.5-3V-9", armour, 2.4) + place(cyclops(0, 3.7, step), x=4.8, y=-10)
    teeth = flat(box(-6, 2, 12, 4.4, 2), WHITE) + line("M-2 2v4.4M2 2v4.4", width=0.9)
    limbs = mirrored(
        rod(legs + "M10 3L14-1", darker(armour, 0.2), 2.2),
        stalk,
        line("M1-12.5l7-2.5", width=2),
        claw,
    )
    return limbs + solid(oval(0, 2.5, 12.5, 8), armour) + teeth


def octopus(step: int) -> Svg:
    skin = "#ffb238"
    arms = "M3 6q2 6-0.5 9M9 5q1 8 6 8q3-1 2-4" if step else "M3 6q0 7 3 9M9 5q6 0 7 4q1 3-2 5"
    spots = fill(oval(-7, -10, 2, 1.5) + oval(6, -11, 2.4, 1.6) + oval(11, -6, 1.3), "#f07a2e")
    head = solid("M-14-1Q-15-15 0-15T14-1Q13 9 0 9T-14-1Z", skin, spots)
    pair = "".join(place(cyclops(-1.5, 4, step), x=x) for x in (-5.5, 5.5))
    pout = fill(oval(0, 5, 2.2, 2.2 if step else 1.2), INK)
    return (
        mirrored(rod(arms, darker(skin, 0.15), 3.6))
        + head
        + pair
        + mirrored(line("M1.5-4.5l8.5-3", width=2))
        + pout
    )


def shield_block(colour: Colour = "#7f9ff0") -> Svg:
    panel = fill(box(-7, -2.5, 14, 4, 2), lighter(colour, 0.7))
    return solid(box(-10.6, -7.6, 21.2, 15.2, 2.5), colour, panel, edge=1.4)


def shield() -> Picture:
    return sheet(8, 6, place(shield_block(), size=SIZE), place(shield_block("#ff9a8a"), size=SIZE))


def battery() -> Picture:
    cross = line("M0-4V6M-5 1H5", WHITE, 3.4)
    cell = solid(box(-4, -14, 8, 5, 1.5), STEEL, depth=1) + solid(
        box(-9, -10, 18, 23, 4), "#3fd985", cross
    )
    return sheet(12, 12, place(glow(0, 0, 18, "#7dffb0"), cell, size=SIZE))


def ray_bolt() -> Svg:
    return (
        line("M-14 0H1", "#7dffb0", 8, 0.3)
        + rod("M-12 0H1", "#7dffb0", 4, 0.8)
        + line("M-8 0H1", WHITE, 1.8)
    )


def ray() -> Picture:
    return sheet(12, 4, *(place(ray_bolt(), size=(SIZE, SIZE * wide)) for wide in (1, 0.8)))


def zigzag() -> Svg:
    path = "M-12 0l4-3l4 6l4-6l3 3"
    return line(path, "#ff6b9a", 9, 0.25) + rod(path, "#ff6b9a", 3.2, 0.9) + line(path, WHITE, 1.1)


def laser() -> Picture:
    return sheet(12, 6, *(place(zigzag(), size=(SIZE, SIZE * side)) for side in (1, -1)))
