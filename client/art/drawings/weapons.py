"""Guns, their projectiles, the flashes of skills and their icons. Everything points right."""

from collections.abc import Callable

from .pen import (
    CREAM,
    GOLD,
    IRON,
    RED,
    STEEL,
    WHITE,
    WOOD,
    Colour,
    Outline,
    Picture,
    Point,
    Svg,
    box,
    fade,
    fill,
    flat,
    gleam,
    glow,
    lighter,
    line,
    mix,
    oval,
    place,
    polar,
    polygon,
    rod,
    sheet,
    solid,
    sparkle,
    star,
)

FIRE = "#ff8c42"
ICE = "#5ce1ff"
WIND = "#b8f4ff"
MAGIC = "#d59bff"
VENOM = "#b6f24a"


def part(outline: Outline, colour: Colour, *markings: Svg) -> Svg:
    return solid(outline, colour, *markings, depth=1.3, edge=1.3)


def grip(x: float) -> Svg:
    return part(f"M{x} 1h5l-1.5 7.5h-5Z", "#8a5a36")


def bolt_gun() -> Svg:
    lamp = fill(oval(-3, -1, 1.5), RED)
    return (
        grip(-7)
        + part(box(0, -3, 9, 4.5), STEEL)
        + part(box(-9, -5, 13, 8, 3.5), GOLD, lamp)
        + part(box(8, -4.2, 3, 7, 1.4), GOLD)
    )


def scatter_gun() -> Svg:
    stock = part("M-14-1L-4-3.5H2V3H-5L-13 6Z", WOOD)
    horn = part("M-4-4H5Q10-4 13-7V5Q10 2 5 2H-4Z", FIRE, fill(box(0, -5, 2.4, 9), CREAM))
    return stock + horn + flat(oval(13, -1, 1.8, 5.6), "#6e2f2c", 1.2)


def bomb_gun() -> Svg:
    bands = fill(box(-6, -8, 2.4, 14) + box(-1.5, -8, 2.4, 14), CREAM)
    return (
        grip(-6)
        + part(oval(11, -1.5, 4.4), IRON)
        + part(box(-13, -6.5, 22, 10, 4), "#ff5d5d", bands)
        + part(box(6, -7.5, 4.4, 12, 1.6), STEEL)
    )


def beam_gun() -> Svg:
    coils = "".join(part(box(x, -1 - tall / 2, 2, tall, 1), ICE) for x, tall in ((3, 10), (7, 8)))
    body = part("M-14-1L-15-8L-8-5Q2-6 2-1T-8 3Z", "#e3ecff", line("M-9-1H-2", "#2f9fe0", 2))
    return grip(-8) + rod("M0-1H13", IRON, 2, 1.2) + body + coils + part(oval(14, -1, 2.4), ICE)


def in_hand(gun: Svg) -> Svg:
    """Held out from the body, below the face."""
    return place(gun, flat(oval(-5, 4.5, 3), CREAM, 1.2), x=21, y=4)


def held(gun: Svg) -> Picture:
    return sheet(80, 36, in_hand(gun))


def pickup(gun: Svg, colour: Colour) -> Picture:
    bubble = fill(oval(0, -2, 20), colour, 0.3) + line(oval(0, -2, 20), lighter(colour, 0.6), 1.4)
    return sheet(48, 48, bubble + place(gun, y=-2, turn=-20, size=1.1) + sparkle(14, -16, 5))


def comet(radius: float, colour: Colour, length: float) -> Svg:
    def drop(r: float, tail: float) -> Outline:
        return f"M0 {-r}A{r} {r} 0 0 1 0 {r}Q{-r} {r} {-tail} 0Q{-r} {-r} 0 {-r}Z"

    return (
        fill(drop(radius * 1.6, length * 1.2), colour, 0.3)
        + flat(drop(radius, length), colour, 1.1)
        + fill(drop(radius * 0.55, length * 0.5), WHITE)
    )


def missile(radius: float, colour: Colour) -> Picture:
    return sheet(radius * 10, radius * 4, *(comet(radius, colour, radius * n) for n in (4, 3.2)))


def bomb(flare: float = 4) -> Svg:
    fuse = rod("M-7 0q-3-3-5.5 0", CREAM, 1.2, 0.9) + flat(
        star(-13, 0, flare, flare / 2, 6), GOLD, 0.8, FIRE
    )
    shell = solid(oval(0, 0, 7), IRON, fill(box(-1.6, -8, 3.2, 16), "#ff5d5d"), depth=1.8)
    return fuse + part(box(-9, -2.4, 4, 4.8, 1), STEEL) + shell + gleam(3, -3.5, 1.7, 40)


def lit_bomb() -> Picture:
    return sheet(40, 20, bomb(3), bomb(5))


def shooting_star(turn: float = 0) -> Svg:
    trail = fill("M0-8L-30-3L-18 0L-28 4L0 8Z", MAGIC, 0.6) + fill("M0-4L-20 0L0 4Z", WHITE, 0.8)
    return (
        trail + glow(0, 0, 15, GOLD) + place(solid(star(0, 0, 9.5, 5), GOLD, depth=1.4), turn=turn)
    )


def star_bolt() -> Picture:
    return sheet(64, 32, shooting_star(0), shooting_star(36))


def crescent(radius: float, sweep: float, thickness: float) -> Outline:
    """An arc that spirals out to `radius`, and swells towards its leading end."""
    shares = [step / 24 for step in range(25)]

    def edge(depth: float) -> list[Point]:
        reaches = (radius * (1 - 0.45 * (1 - t) ** 2) - depth * t * t * (1 - t) for t in shares)
        return [polar(reach, sweep * t) for reach, t in zip(reaches, shares)]

    return polygon(edge(0) + edge(thickness * 6.75)[::-1])


# A flash takes its age, from 0 to 1, and fills a square of 100.
def whirlwind(age: float) -> Svg:
    radius, thickness = 38 + 10 * min(1, age * 2.5), 12 - 8 * age
    blade = flat(crescent(radius, 135, thickness), WIND, 0.9, "#3a7fc2")
    edge = fill(crescent(radius, 135, thickness / 2), WHITE)
    blades = (place(blade, edge, turn=age * 130 + turn) for turn in range(0, 360, 90))
    return fade(1 - 0.6 * age * age, *blades)


def blast(age: float) -> Svg:
    if age == 0:
        return flat(star(0, 0, 36, 19, 9), GOLD, 1.5, FIRE) + fill(star(0, 0, 24, 14, 9), WHITE)
    puffs = [
        oval(*polar(17 + 25 * age, n * 45 + 10), (21 - 16 * age) * (1 - n % 2 * 0.25))
        for n in range(8)
    ]
    cloud = solid(puffs, mix(FIRE, "#8d84a8", max(0, age * 2 - 1)), depth=3, edge=1.1)
    core = fill(star(0, 0, 34, 24, 8), GOLD) + fill(oval(0, 0, 18), WHITE)
    return fade(1 - 0.5 * age * age, cloud, place(core, size=max(0.01, 1.3 - age * 1.4)))


def hex_ring(age: float) -> Svg:
    stars = "".join(sparkle(*polar(41, n * 60), 7, GOLD) for n in range(6))
    rings = line(oval(0, 0, 47), MAGIC, 5 - 3 * age) + line(oval(0, 0, 35), WHITE, 0.8)
    sigil = (
        fill(oval(0, 0, 47), MAGIC, 0.15) + rings + line(star(0, 0, 35, 22, 8), MAGIC, 1.5) + stars
    )
    return fade(1 - 0.7 * age * age, place(sigil, size=min(1, 0.55 + age), turn=age * 50))


def lance(age: float) -> Svg:
    burst = flat(star(0, 0, 46, 13, 4), GOLD, 2.5, FIRE) + sparkle(0, 0, 28)
    return fade(1 - 0.7 * age, place(burst, size=(1, 1 - 0.8 * age)))


def quake(age: float) -> Svg:
    rise = (0.55, 1, 0.95, 0.7, 0.35)[round(age * 4)]
    crags = (
        solid(
            f"M{x - 17} 0L{x - 5} {-tall}L{x + 6} {8 - tall}L{x + 17} 0Z",
            "#d9925a",
            depth=6,
            edge=3.5,
        )
        for x, tall in ((0, 76), (-25, 46), (26, 52))
    )
    return fade(1 - 0.5 * age * age, place(*crags, y=38, size=(1, rise)))


def flash(effect: Callable[[float], Svg], side: float) -> Picture:
    return sheet(side, side, *(place(effect(step / 4), size=side / 100) for step in range(5)))


def swirl() -> Svg:
    bands = ((13, 3.5), (7, 7), (0, 11), (-8, 15))
    return "".join(
        solid(oval(y * y / 60, y, wide, 3 + wide / 7), WIND, depth=2) for y, wide in bands
    )


def sigil() -> Svg:
    ring = rod(oval(0, 0, 14), MAGIC, 3) + solid(star(0, 0, 11.5, 6, 8), MAGIC)
    return (
        ring
        + sparkle(0, 0, 7)
        + "".join(sparkle(*polar(15, n * 90 + 45), 5, GOLD) for n in range(4))
    )


def spear() -> Svg:
    head = solid("M4 0L8-5.5L21 0L8 5.5Z", GOLD, depth=1.5)
    return place(rod("M-18 0H6", WOOD, 2.6), head, rod("M3-3V3", RED, 2), turn=-45)


def grapnel() -> Svg:
    flukes = rod("M2-11Q13-10 13 0T2 11", STEEL, 2.8)
    barbs = part("M5-14L-3-11L5-7ZM5 14L-3 11L5 7Z", WHITE)
    return rod(oval(-13, 0, 3.4), GOLD, 1.8) + rod("M-9 0H16", STEEL, 2.8) + flukes + barbs


def claws() -> Svg:
    talons = (place(part("M-3-2Q7-5 13 2Q5 0-3 2Z", WHITE), y=y) for y in (-5, 0, 5))
    return "".join(talons) + part(oval(-5, 0, 6, 7.5), VENOM)


def slash(age: float) -> Svg:
    cuts = "".join(
        flat(crescent(radius, 120, 6 - 4 * age), VENOM, 0.9, "#3c7a2a") for radius in (48, 39, 30)
    )
    return fade(1 - 0.6 * age * age, *(place(cuts, turn=age * 110 + turn) for turn in (-130, 50)))


def icon(drawing: Svg, size: float = 1, turn: float = 0) -> Picture:
    return sheet(40, 40, place(drawing, size=size, turn=turn))
