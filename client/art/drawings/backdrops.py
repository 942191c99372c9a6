"""Skies and the layers in front of them. They span 1280 x 720, and repeat sideways."""

import math
import random
from collections.abc import Callable, Sequence

from .pen import (
    INK,
    WHITE,
    Colour,
    Picture,
    Point,
    Svg,
    box,
    clip,
    darker,
    fade,
    fill,
    glow,
    gradient,
    inside,
    lighter,
    line,
    mix,
    oval,
    place,
    polygon,
    rounded,
    sparkle,
)
from .props import bare_boughs, sails

WIDTH = 1280
HEIGHT = 720
SKYLINE = 380
Ridge = Callable[[float], float]


def wrapped(*parts: Svg) -> Svg:
    return "".join(place(*parts, x=x) for x in (-WIDTH, WIDTH, 0))


def sky(*colours: Colour) -> Svg:
    return gradient(box(0, 0, WIDTH, HEIGHT), *colours)


def ridge(level: float, swell: float, shift: float) -> Ridge:
    def height(x: float) -> float:
        turn = x / WIDTH * math.tau
        return level + swell * (math.sin(2 * turn + shift) + 0.45 * math.sin(5 * turn + 2 * shift))

    return height


def hills(crest: Ridge, colour: Colour, light: float = 0.14) -> Svg:
    points = [(x, crest(x)) for x in range(-16, WIDTH + 17, 8)]
    outline = polygon([*points, (WIDTH + 16, HEIGHT), (-16, HEIGHT)])
    return fill(outline, lighter(colour, light)) + place(fill(outline, colour), y=7)


def planted(crest: Ridge, figure: Svg, count: int, seed: int, size: float = 1) -> Svg:
    chance = random.Random(seed)
    spots = [(n + chance.uniform(0.05, 0.95)) * WIDTH / count for n in range(count)]
    return wrapped(
        *(place(figure, x=x, y=crest(x) + 8, size=size * chance.uniform(0.7, 1.2)) for x in spots)
    )


def stars(count: int, depth: float) -> Svg:
    chance = random.Random(count)
    spots = [(chance.uniform(8, WIDTH - 8), chance.uniform(8, depth)) for _ in range(count)]
    dots = (fill(oval(x, y, chance.uniform(0.8, 1.7)), WHITE, 0.6) for x, y in spots[12:])
    return "".join(dots) + fade(0.8, *(sparkle(x, y, chance.uniform(4, 7)) for x, y in spots[:12]))


def cloud(colour: Colour, shade: Colour) -> Svg:
    puffs = ((-78, -8, 26), (-38, -24, 36), (12, -38, 46), (60, -16, 34), (96, -4, 20))

    def heap(paint: Colour) -> Svg:
        return "".join(fill(oval(*puff), paint) for puff in puffs)

    body = heap(shade) + clip(heap(shade), place(heap(colour), x=-6, y=-15))
    return inside(box(-130, -100, 260, 108), body)


def clouds(figure: Svg, *spots: tuple[float, float, float]) -> Svg:
    return wrapped(*(place(figure, x=x, y=y, size=size) for x, y, size in spots))


def mountains(rock: Colour, snow: Colour, peaks: Sequence[Point]) -> Svg:
    """Peaks are drawn in the order given, and lit from the left."""
    body = "M0 0L38 30L62 74L112 112L150 178L480 520H-480L-170 190L-128 124L-84 98L-44 36Z"
    cap = fill("M-200-10H200V84L74 96L44 80L20 116L-8 84L-40 112L-58 86L-200 130Z", snow)
    shadow = fill("M0 0L-10 52L22 104L4 170L70 290L40 520H500V0Z", darker(rock, 0.8), 0.16)
    mountain = fill(body, rock) + inside(body, cap, shadow)
    return wrapped(
        *(
            place(mountain, x=x, y=y, size=(1.15 - n % 3 * 0.14, 1))
            for n, (x, y) in enumerate(peaks)
        )
    )


def round_tree(colour: Colour) -> Svg:
    crown = (
        fill(oval(0, -52, 24), colour)
        + fill(oval(-17, -35, 17), colour)
        + fill(oval(18, -35, 16), colour)
    )
    return (
        fill(box(-3.5, -30, 7, 34), darker(colour, 0.18))
        + crown
        + fill(oval(-7, -59, 11, 8), lighter(colour, 0.14))
    )


def fir(colour: Colour) -> Svg:
    half = "M-1-104L16-72H8L25-42H14L34-10H4V6H-1Z"
    return place(fill(half, lighter(colour, 0.07)), size=(-1, 1)) + fill(half, colour)


def far_windmill(colour: Colour) -> Svg:
    tower = fill("M-24 12L-15-80L0-100L15-80L24 12Z", colour)
    return tower + place(sails(lambda sail: fill(sail, darker(colour, 0.12))), y=-78)


def castle(colour: Colour, lamp: Colour) -> Svg:
    def tower(x: float, wide: float, tall: float) -> Svg:
        roof = f"M{x - wide - 7} {-tall}L{x} {-tall - wide * 3.4}L{x + wide + 7} {-tall}Z"
        lights = (
            fill(rounded(x - 3, y - tall, x + 3, y + 13 - tall, (3, 3, 0, 0)), lamp)
            for y in (16, 52)
        )
        return (
            fill(box(x - wide, -tall - 1, 2 * wide, tall + 60), colour)
            + fill(roof, darker(colour, 0.15))
            + "".join(lights)
        )

    merlons = "".join(fill(box(x, -82, 10, 14), colour) for x in range(-104, 104, 18))
    towers = ((-110, 16, 110), (-48, 18, 165), (4, 25, 215), (58, 14, 140), (112, 18, 100))
    return (
        fill(box(-110, -70, 220, 130), colour) + merlons + "".join(tower(*each) for each in towers)
    )


def moon(x: float, y: float, radius: float, colour: Colour) -> Svg:
    craters = (
        oval(-0.35, -0.3, 0.2)
        + oval(0.35, 0.25, 0.26)
        + oval(-0.2, 0.5, 0.12)
        + oval(0.3, -0.5, 0.1)
    )
    face = fill(oval(0, 0, 1), colour) + fill(craters, darker(colour, 0.1))
    return glow(x, y, radius * 2.1, colour, 0.06) + place(face, x=x, y=y, size=radius)


def sun(x: float, y: float, radius: float, colour: Colour) -> Svg:
    return glow(x, y, radius * 2.3, colour, 0.15) + fill(oval(x, y, radius), colour)


def aurora(level: float, shift: float, colour: Colour) -> Svg:
    hem = ridge(level, 42, shift)
    xs = range(0, WIDTH + 1, 10)

    def band(tall: float) -> Svg:
        top = [
            (x, hem(x) - tall * (1 + 0.3 * math.sin(x / WIDTH * math.tau * 7 + shift))) for x in xs
        ]
        return fill(polygon(top + [(x, hem(x)) for x in reversed(xs)]), colour, 0.085)

    return "".join(band(tall) for tall in (120, 75, 40, 14))


def countryside(far: Colour, near: Colour, crowns: Colour) -> Svg:
    back, front = ridge(545, 26, 0.6), ridge(625, 22, 2.9)
    mill = place(far_windmill(darker(far, 0.14)), x=850, y=back(850), size=0.8)
    return (
        mill
        + planted(back, round_tree(mix(crowns, far, 0.55)), 15, 1, 0.62)
        + hills(back, far)
        + planted(front, round_tree(crowns), 9, 2)
        + hills(front, near)
    )


def graveyard(colour: Colour, crest: Ridge, seed: int, size: float) -> Svg:
    tree = bare_boughs(lambda outline, width: line(outline, colour, width))
    stone = fill(rounded(-10, -32, 10, 4, (10, 10, 0, 0)), colour)
    railing = line("M-30-14H30M-24 4V-26M-8 4V-30M8 4V-27M24 4V-31", colour, 3.5)
    figures = planted(crest, tree, 4, seed, size * 1.4) + planted(crest, stone, 9, seed + 1, size)
    return figures + planted(crest, railing, 5, seed + 2, size) + hills(crest, colour, 0.07)


def forest(colour: Colour, snow: Colour, crest: Ridge, count: int, size: float) -> Svg:
    return planted(crest, fir(colour), count, count, size) + hills(crest, snow)


def volcano() -> Svg:
    rock, lava = "#8a3a52", "#ffab4a"
    cone = "M-60 0Q0 14 60 0Q130 220 460 440H-460Q-130 220-60 0Z"
    flows = fill("M-70-10H70V30Q48 24 46 70T28 60T10 130T-10 56T-34 84T-48 34T-70 30Z", lava)
    smoke = fade(
        0.3,
        *(
            fill(oval(*puff), "#53264a")
            for puff in ((0, -20, 44), (36, -76, 58), (110, -130, 72), (210, -150, 56))
        ),
    )
    mountain = (
        smoke
        + fill(cone, rock)
        + inside(cone, flows, fill("M20 0Q50 240 150 440H470V0Z", INK, 0.14))
    )
    return wrapped(place(mountain, x=950, y=400, size=0.75), place(mountain, x=400, y=290))


def colonnade() -> Svg:
    stone = "#5c2c4c"

    def storey(top: float, bay: float, tall: float) -> Svg:
        arch = rounded(bay * 0.2, top + 26, bay * 0.8, top + tall, (bay * 0.3, bay * 0.3, 0, 0))
        wall = f'<path fill-rule="evenodd" fill="{stone}" d="{box(-1, top, bay + 2, tall)}{arch}"/>'
        trim = fill(box(-1, top, bay + 2, 8), lighter(stone, 0.1))
        return "".join(place(wall, trim, x=n * bay) for n in range(round(WIDTH / bay)))

    pennant = line("M0 0V-50", stone, 4) + fill("M2-50l34 10l-34 10Z", "#c9524f")
    flags = "".join(place(pennant, x=80 + n * 160, y=480) for n in range(8))
    return flags + storey(480, 80, 101) + storey(580, 160, 140)


PEAKS = ((180, 300), (700, 270), (1060, 330), (450, 370), (900, 400))

LAYERS: dict[str, Callable[[], Svg]] = {
    "meadow-sky": lambda: sky("#4aa8f0", "#93d8fa", "#e2f8f4") + sun(1030, 130, 46, "#fff8cf"),
    "meadow-far": lambda: (
        clouds(
            cloud(WHITE, "#d5ecfb"),
            (150, 170, 0.9),
            (560, 110, 0.6),
            (880, 260, 1.1),
            (1190, 90, 0.5),
        )
        + mountains("#96c0ea", "#e9f6ff", PEAKS)
        + hills(ridge(530, 18, 4), "#9fd6d0")
    ),
    "meadow-near": lambda: countryside("#8fd3a0", "#74c48a", "#5fb487"),
    "autumn-sky": lambda: sky("#7f7fd8", "#f5a9a0", "#ffdf9e", "#ffefc0")
    + sun(420, 330, 66, "#fff6d2"),
    "autumn-far": lambda: (
        clouds(cloud("#ffe2cc", "#f2b4b4"), (120, 200, 0.8), (680, 130, 0.65), (1040, 240, 1))
        + mountains("#cf9bb8", "#f7d3cf", ((100, 390), (760, 340), (1050, 410)))
        + hills(ridge(510, 24, 4), "#e3a9a0")
    ),
    "autumn-near": lambda: countryside("#e8b083", "#d9966e", "#d17a62"),
    "keep-sky": lambda: sky("#221c52", "#463585", "#8a56a3", "#d9829b")
    + stars(90, 420)
    + moon(930, 170, 76, "#fff1c9"),
    "keep-far": lambda: (
        clouds(cloud("#6a55a5", "#59448f"), (180, 190, 0.9), (620, 110, 0.55), (1040, 280, 0.85))
        + hills(ridge(510, 34, 1), "#77509b", 0.06)
        + place(castle("#43307a", "#ffd27a"), x=420, y=510)
        + place(castle("#43307a", "#ffd27a"), x=1060, y=530, size=(-0.5, 0.5))
        + hills(ridge(550, 26, 0.4), "#43307a", 0.06)
    ),
    "keep-near": lambda: graveyard("#30245e", ridge(620, 20, 2), 4, 1),
    "keep-ground": lambda: graveyard("#1f183f", ridge(696, 9, 5), 9, 1.25),
    "glacier-sky": lambda: (
        sky("#101c48", "#1c4478", "#3a8aa8", "#8fd8d4")
        + stars(110, 400)
        + aurora(190, 2.4, "#c08cff")
        + aurora(280, 0.5, "#6fffc8")
    ),
    "glacier-far": lambda: mountains("#3f6aa3", "#9cc6e6", PEAKS)
    + hills(ridge(560, 16, 4), "#4f80b3"),
    "glacier-near": lambda: (
        forest("#36608f", "#5f90c0", ridge(590, 20, 1), 30, 0.6)
        + forest("#284c7a", "#4a77a8", ridge(655, 16, 3), 15, 1)
    ),
    "glacier-ground": lambda: forest("#17305a", "#a9cdea", ridge(700, 8, 5), 7, 1.4),
    "forge-sky": lambda: sky("#3a1d48", "#8f3553", "#e8703f", "#ffc069") + stars(40, 200),
    "forge-far": volcano,
    "forge-near": colonnade,
}


def layer(name: str) -> Picture:
    """The near ones leave out their empty top, which a client would have to blend."""
    top = SKYLINE if name.endswith(("-near", "-ground")) else 0
    return Picture(place(LAYERS[name](), y=-top), WIDTH, HEIGHT - top)


def planet(x: float, y: float, colour: Colour) -> Svg:
    globe = oval(0, 0, 62)
    belts = line("M-70-24Q0-8 70-24M-70 8Q0 24 70 8M-70 36Q0 52 70 36", darker(colour, 0.14), 10)
    night = fill("M20-70A72 72 0 0 1-50 50L0 90L90 0Z", INK, 0.3)
    ring = line(oval(0, 0, 108, 20), lighter(colour, 0.25), 7)
    body = (
        ring
        + fill(globe, colour)
        + inside(globe, belts, night)
        + inside(box(-120, 0, 240, 40), ring)
    )
    return place(body, x=x, y=y, turn=-18)


def space(horizon: Colour, dust: Colour, world: Svg) -> Picture:
    """The whole scene behind `invaders`: dim, so that small shots stand out."""
    wall = darker(dust, 0.3)
    ports = fill(oval(-22, -20, 5) + oval(0, -24, 5) + oval(22, -20, 5), "#e8c878")
    dome = (
        fill(oval(0, 4, 52, 50), wall)
        + line("M30-30V-62", wall, 4)
        + fill("M14-80A20 20 0 0 0 48-60Z", wall)
        + line("M30-70l8-12", wall, 3)
        + ports
    )
    crater = fill(oval(0, 26, 34, 7), darker(dust, 0.22))
    back, front = ridge(590, 22, 1), ridge(632, 9, 3)
    scene = (
        sky("#141030", "#241c52", horizon)
        + aurora(330, 1, darker(horizon, 0.1))
        + fade(0.7, stars(120, 540), world)
        + hills(back, mix(dust, horizon, 0.55), 0.06)
        + planted(front, dome, 3, 5)
        + hills(front, dust, 0.08)
        + planted(front, crater, 8, 2)
    )
    return Picture(scene, WIDTH, HEIGHT)


def moon_base() -> Picture:
    return space("#3a4a94", "#4a4f86", planet(1140, 190, "#4f86c9"))


def red_outpost() -> Picture:
    return space("#8a3f6e", "#7a3f58", planet(130, 210, "#c9885a"))
