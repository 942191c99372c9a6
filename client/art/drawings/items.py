"""What players collect. Each fits a square of 28 around its centre."""

from .monsters import spiral_shell
from .pen import (
    CREAM,
    GOLD,
    INK,
    LEAF,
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
    gleam,
    glow,
    line,
    mirrored,
    oval,
    place,
    rod,
    sheet,
    solid,
    sparkle,
    star,
)


def leaf(x: float, y: float, turn: float) -> Svg:
    blade = solid("M0 0Q3-4.5 8.5-1.5Q5 3 0 0Z", LEAF, depth=1, edge=1.1)
    return place(blade, x=x, y=y, turn=turn)


def stalk(outline: Outline) -> Svg:
    return rod(outline, "#8a5a36", 1.4, 1)


def apple() -> Svg:
    flesh = "M0-6C5-10 11.5-7 11.5 1C11.5 8 6 14 0 11.5C-6 14-11.5 8-11.5 1C-11.5-7-5-10 0-6Z"
    return (
        stalk("M0-5Q0-10-2-12")
        + solid(flesh, RED, depth=3)
        + leaf(0.5, -8.5, -22)
        + gleam(-6, -2.5, 2.7, -55)
    )


def cherry() -> Svg:
    berries = "".join(
        solid(oval(x, y, 5.8), "#e8365d") + gleam(x - 2, y - 2, 1.6)
        for x, y in ((6.5, 5), (-5.5, 7))
    )
    return rod("M-5 3Q-3-6 2-11Q6-6 6.5 1", "#7fb542", 1.3, 1) + berries + leaf(2, -11, 8)


def pear() -> Svg:
    flesh = "M0-9.5C5-9.5 4.5-3 7.5 0C13 6 8 13 0 13S-13 6-7.5 0C-4.5-3-5-9.5 0-9.5Z"
    freckles = fill(oval(4, 5, 0.7) + oval(6, 7.5, 0.7) + oval(2.5, 8, 0.7), "#93a336")
    return (
        stalk("M0-9Q0-12 -2-13")
        + solid(flesh, "#d3e34f", freckles, depth=3)
        + leaf(1, -10, -5)
        + gleam(-5, 3, 2.4, -60)
    )


def orange() -> Svg:
    pores = fill(oval(5, 3, 0.7) + oval(7, 6, 0.7) + oval(3, 7, 0.7), "#d96f1e")
    return solid(oval(0, 2, 11), "#ff9f2e", pores, depth=3) + leaf(0, -8, -25) + gleam(-5, -3, 2.7)


def grapes() -> Svg:
    spots = ((0, 9.5), (-3.8, 3.5), (3.8, 3.5), (-7, -3), (7, -3), (0, -3))
    bunch = (
        solid(oval(x, y, 4), "#a56af0", depth=1.4, edge=1.2) + gleam(x - 1.3, y - 1.4, 1.1)
        for x, y in spots
    )
    return stalk("M0-6Q0-11-3-12") + "".join(bunch) + leaf(0.5, -9, -15)


def melon() -> Svg:
    def half(radius: float) -> Outline:
        return f"M{radius} 0A{radius} {radius} 0 0 1 {-radius} 0Z"

    seeds = (place(fill(oval(6, 0, 1.3, 0.8), INK), turn=turn) for turn in (30, 70, 110, 150))
    flesh = fill(half(11), CREAM) + fill(half(9.6), "#ff5c72") + "".join(seeds)
    return place(solid(half(13.5), "#3fb356", flesh, depth=1), x=-1, y=-2, turn=-18)


def candy() -> Svg:
    twist = solid("M6 0L14-6Q12.5 0 14 6Z", "#ffd0ea", depth=1.2, edge=1.3)
    stripes = line("M-8 6L-1-8M-1 8L6-6", WHITE, 2.4)
    return place(mirrored(twist), solid(oval(0, 0, 8.5, 7), "#ff5cb4", stripes, depth=2), turn=-25)


def potion() -> Svg:
    heart = fill("M0 9C-8 4-3-1 0 2.5C3-1 8 4 0 9Z", WHITE)
    liquid = fill("M-11 0Q-5-3 0-1T11-1V15H-11Z", "#ff4d6d")
    flask = solid([oval(0, 3.5, 9.5), box(-3.5, -10, 7, 8)], "#cfeaff", liquid, heart, depth=1.5)
    return (
        solid(box(-3, -14, 6, 5, 1.5), WOOD, depth=1, edge=1.2)
        + flask
        + rod("M-4-9.5H4", "#cfeaff", 1.6, 1.1)
    )


def gem() -> Svg:
    facets = (
        fill("M-4-3L0 10L4-3Z", "#ffa6db")
        + fill("M-11-3L-6-9H6L11-3Z", "#ffd0ec")
        + fill("M-4-3L0-9L4-3Z", WHITE)
    )
    return solid("M-11-3L-6-9H6L11-3L0 10Z", "#f558b4", facets, depth=1) + sparkle(9, -9, 4)


def shell() -> Svg:
    return place(flat(oval(5.5, 5, 4, 3.2), "#27549e", 1.3), spiral_shell(), size=1.1) + sparkle(
        9, -8, 4
    )


def lightning() -> Svg:
    return solid("M4-13L-9 2H-1L-4 13L9-3H1Z", GOLD, depth=1.6)


def shield() -> Svg:
    half = fill("M0-14H12V14H0Z", "#2f9fe0", 0.55)
    outline = "M0-12Q5-9 10.5-9Q12 7 0 13Q-12 7-10.5-9Q-5-9 0-12Z"
    return solid(outline, "#7fdcff", half, depth=1.6) + sparkle(0, -1, 6)


def fury() -> Svg:
    arrows = line("M-5 0l5-5l5 5M-5 6l5-5l5 5", WHITE, 2.2)
    return solid(star(0, 0, 13.5, 8, 8), RED, depth=1.6) + arrows


def power_up(emblem: Svg, colour: Colour) -> Picture:
    """In a turning frame, which tells it from a weapon's bubble."""

    def frame(turn: float) -> Svg:
        plate = flat(box(-15, -15, 30, 30, 7), darker(colour, 0.85), 1.6, colour)
        return glow(0, 0, 25, colour) + place(plate, turn=turn) + emblem

    return sheet(52, 52, *(frame(step * 15) for step in range(6)))


def loot(item: Svg, size: float = 1) -> Picture:
    return sheet(32, 32, place(item, size=size))


def enchanted(item: Svg) -> Picture:
    return sheet(48, 48, glow(0, 0, 23, "#ffe9a8") + place(item, size=1.15))
