"""The monsters. Each takes the phase of its loop, from 0 to 1, and whether it is hurt."""

import math
from collections.abc import Callable

from .pen import (
    CREAM,
    GOLD,
    INK,
    LEAF,
    RED,
    WHITE,
    WOOD,
    Colour,
    Picture,
    Svg,
    box,
    darker,
    eye,
    fill,
    flat,
    gleam,
    inside,
    line,
    mirrored,
    mix,
    oval,
    place,
    rod,
    sheet,
    solid,
    wince,
)

Monster = Callable[[float, bool], Svg]


def animated(monster: Monster, width: float, height: float, size: float = 1) -> Picture:
    """Four frames of the loop, then the hurt one."""
    frames = [monster(step / 4, False) for step in range(4)] + [monster(0.25, True)]
    return sheet(width, height, *(place(frame, size=size) for frame in frames))


def swing(phase: float) -> float:
    return math.sin(phase * math.tau)


def bat(phase: float, hurt: bool = False) -> Svg:
    fur = "#9d7bea"
    ribs = line("M11-9L13 3M11-9L5 4", darker("#d06bd8", 0.45), 1)
    membrane = solid(
        "M0-3Q4-10 11-10Q19-8 22 2Q17-2 13 4Q9 0 5 6Q3 3 0 5Z", "#d06bd8", ribs, depth=1.5
    )
    wing = place(membrane, x=6, y=1, turn=34 * swing(phase) - 4)
    ears = ["M-9-4L-9.5-15L-2-9Z", "M9-4L9.5-15L2-9Z"]
    glare = flat("M1.2-1.5L8-5Q8.5 1.5 4.5 1.5Q2 1.5 1.2-1.5Z", GOLD, 0.8)
    face = wince(-4, 4, -1.5, 2.2) if hurt else mirrored(glare, fill(oval(4.4, -1, 1, 1.7), INK))
    fangs = mirrored(flat("M1.5 5.2l1.4 3.3l1.3-3.8Z", WHITE, 0.6))
    return place(
        mirrored(wing, rod("M3.5 10v2.5", fur, 1.6, 1.2)),
        solid([oval(0, 1, 9.5, 10.5), *ears], fur, mirrored(fill("M7.8-7L8-12L4.5-9Z", "#ffb3d9"))),
        place(face, fangs, line("M-5 4.2q5 2.2 10 0"), x=0.8),
        y=-1.5 * swing(phase),
    )


def ghost(phase: float, hurt: bool = False) -> Svg:
    a, b = 2.5 * swing(phase), 2.5 * swing(phase + 0.25)
    body = (
        f"M1-34C13-34 18-25 18-13C18 2 19 14 {15 + a} 29Q{10 + a} 29 7 23Q{4 + b} 32 {-1 + b} 34"
        f"Q-5 31-6 23Q-12 31 {-21 - a} {30 + b}C-15 18-17 2-17-13C-17-25-11-34 1-34Z"
    )
    linen = "#e9f4ff"
    arm = solid("M0-4Q8-5 11 1Q11 7 7 5Q4 3 0 4Z", linen, depth=1.8, edge=1.6)
    sockets = "".join(
        fill(oval(x, -17, rx, 5.8), INK) + fill(oval(x + 0.8, -16, 1.7, 2.2), "#6ff3ff")
        for x, rx in ((-2.5, 4.3), (10, 3.7))
    )
    brows = line("M-8-25.5l8.5 3.5M14-25l-6.5 3", width=2)
    gape = oval(4.5, -3, 4.6, 5 + a * 0.4)
    return place(
        place(arm, x=14, y=2, turn=a * 5 - 10),
        solid(
            body,
            linen,
            line("M7 23Q8 17 7 12M-6 23Q-4 18-5 13", darker(linen), 1.4),
            depth=4,
            edge=1.8,
        ),
        wince(-2, 10, -17, 3.4) if hurt else sockets + brows,
        fill(gape, INK) + inside(gape, fill(oval(4.5, 2, 4, 3.4), "#ff7d9c")),
        line(f"M-12 0q1 {10 + b} 6 {9 + b}q3-1 1-7", INK, 1.5),
        y=b * 0.5,
    )


def pumpkin(phase: float, hurt: bool = False) -> Svg:
    rind = "#ff9430"
    lobes = [oval(-11, 2, 12, 16.5), oval(11, 2, 12, 16.5), oval(0, 2, 12, 18)]
    grooves = mirrored(line("M5-15Q14 2 5 20M13-14Q23 2 14 18", darker(rind, 0.22), 1.3))
    flame = mix("#ffe14d", "#fff8c4", abs(swing(phase)))
    carved = flat("M-12-8L-2-1.5L-11 0Z", flame, 1.3) + flat("M17-8L7-1.5L16 0Z", flame, 1.3)
    grin = "M-13 5l5 2l2.5 3l3-2.2h3l2.5 3l2.5-3h3l2.5 1.6l2-3l4.5-2Q15 16 2.5 16T-13 5Z"
    squash = 1 + 0.045 * swing(phase)
    figure = (
        solid("M-3.5-13Q-4-21 2-24L6-20.5Q2.5-18 3.5-13Z", "#5aa83e", depth=1.2)
        + rod("M-2-16q-7-7-10-2q-1 3 2 2.5", LEAF, 1.2, 1)
        + solid(lobes, rind, grooves, depth=3.6, edge=1.8)
        + (wince(-6, 11, -4, 3.4) if hurt else carved)
        + flat(grin, flame, 1.2)
    )
    return place(
        place(figure, y=-20), y=20, size=(squash, 1 / squash), turn=2.5 * swing(phase + 0.25)
    )


def pumpkin_king(phase: float, hurt: bool = False) -> Svg:
    a, b = 2 * swing(phase), 2 * swing(phase + 0.25)
    hem = f"L{22 + a} 26L12 22L{6 + b} 30L-2 23L{-11 + a} 30L-15 22L{-27 + b} 26Z"
    cloak = solid(f"M-26-16L-14-6H14L26-16L21 4{hem}", "#6a3cb0", depth=2, edge=0.9)
    jewels = fill(oval(0, -19, 1.6) + oval(-7, -18.5, 1.1) + oval(7, -18.5, 1.1), RED)
    crown = solid("M-11-15L-14-28L-6-22L0-31L6-22L14-28L11-15Z", GOLD, jewels, depth=1.2, edge=1)
    return cloak + pumpkin(phase, hurt) + place(crown, turn=a * 1.5 - 4)


def grounded(figure: Svg, squash: float) -> Svg:
    """A figure that stands on y = 12, breathing, over its shadow."""
    body = place(place(figure, y=-12), y=12, size=(squash, 1 / squash))
    return fill(oval(0, 12.5, 13, 3), INK, 0.25) + body


def spiral_shell() -> Svg:
    whorl = line(
        "M1 0.5a1.6 1.6 0 0 0-3 0a3.4 3.4 0 0 0 6.6 0.3a5.5 5.5 0 0 0-10.6-1.5a7 7 0 0 0 5 9",
        "#27549e",
        1.2,
    )
    return solid(oval(0, 0, 8.5), "#5cb8ff", whorl, edge=1.3) + gleam(-3.5, -5.6, 1.7, -25)


def snail(phase: float, hurt: bool = False) -> Svg:
    skin, nod = "#ffd98a", swing(phase)
    stalks = rod(f"M7 0L{5.5 + nod} -7M11 0L{12.5 + nod} -7", skin, 1.5, 1.1)
    body = solid("M-15 11Q-10 6 2 6Q3-2 9-2T14 5Q14 11.5 8 11.5Z", skin, depth=1.6, edge=1.3)
    face = (
        flat(oval(6.5, -8, 2.6) + oval(13.5, -8, 2.6), skin) + wince(6.5, 13.5, -8, 1.3)
        if hurt
        else eye(5.5 + nod, -8, 2.4, 2.7) + eye(12.5 + nod, -8, 2.4, 2.7)
    )
    smile = line("M7.5 4q2.2 2.2 4.4 0", width=1)
    return grounded(
        stalks + body + place(spiral_shell(), x=-4.5, y=0.5) + face + smile, 1 + 0.03 * nod
    )


def slime(phase: float, hurt: bool = False) -> Svg:
    body = solid(
        "M-1-12Q0-8 5-6.5Q13-3 13 5Q13 11.5 0 11.5T-13 5Q-13-2-6-6Q-2-8-1-12Z", "#48d8c0", edge=1.3
    )
    face = wince(-1, 7, 2, 1.9) if hurt else eye(7, 1.5, 2.4, 3) + eye(0, 1.5, 2.7, 3.2)
    return grounded(
        body + gleam(-7.5, -0.5, 2.4, -50) + face + line("M1.5 7q2 1.6 4 0", width=1),
        1 + 0.1 * swing(phase),
    )


def spotted_cap(colour: Colour) -> Svg:
    spots = fill(oval(-7, -7, 2.8, 2.3) + oval(2, -11, 3, 2) + oval(9, -5.5, 2.3, 2), CREAM)
    return solid("M-14-2Q-14-14 0-14T14-2Q0 1-14-2Z", colour, spots, depth=2, edge=1.3)


def toadstool(phase: float, hurt: bool = False) -> Svg:
    step = 1.2 * swing(phase)
    feet = "".join(
        flat(oval(x, 10.6 - max(0, lift), 3.4, 1.8), WOOD, 1.2)
        for x, lift in ((-4, step), (5, -step))
    )
    stem = solid(box(-8, -4, 16, 14, 5), CREAM, depth=1.6, edge=1.3)
    scowl = fill(oval(-1.5, 3.4, 1.2, 1.7) + oval(5, 3.4, 1.2, 1.7), INK) + line(
        "M-4 0.4l4 1.6M7.2 0.4l-3.6 1.6"
    )
    face = (wince(-1.5, 5, 3, 1.6) if hurt else scowl) + line("M0 7.4q1.8-1.4 3.6 0", width=1)
    return grounded(feet + stem + face + place(spotted_cap(RED), y=-1.5, turn=step * 4), 1)
