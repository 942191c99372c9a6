"""The game's name, in letters of our own, and its icon."""

from . import hero, weapons
from .pen import (
    INK,
    WHITE,
    Colour,
    Picture,
    Svg,
    box,
    fill,
    flat,
    gradient,
    inside,
    line,
    place,
    star,
)
from .posters import ORANGE

LETTER_A = "M0 62L21 0H27L48 62M6 51H42"
# Each letter's strokes, and its width.
LETTERS = (
    ("M0 62V0H34M0 31H25", 32),
    ("M0 62V0H17C42 0 42 33 17 33H0M17 33L36 62", 38),
    (LETTER_A, 49),
    ("M38 7C22-8 0 2 0 31S22 70 38 55", 38),
    (LETTER_A, 49),
    ("M35 6C20-7 0 2 1 16C2 34 36 26 36 46C36 63 12 68 0 55", 36),
)


def word(colour: Colour, width: float, drop: float = 0) -> Svg:
    parts, x = [], 0
    for index, (strokes, advance) in enumerate(LETTERS):
        side = 1 if index % 2 else -1
        parts.append(place(line(strokes, colour, width), x=x, y=drop + 3 * side, turn=2.5 * side))
        x += advance + 26
    return "".join(parts)


def logo() -> Picture:
    letters = (
        word(INK, 32, 7)
        + word(INK, 32)
        + word("#d9582e", 20, 5)
        + word("#fff3b0", 20, -1)
        + word("#ffbe30", 18, 1)
    )
    mascot = hero.hero(hero.JUMP, ORANGE) + place(weapons.in_hand(weapons.bolt_gun()), turn=-8)
    burst = flat(star(0, 0, 72, 54, 11), "#6a4cbd", 3)
    figure = place(burst, place(mascot, x=-12, y=8, size=2.3, turn=-6), x=78, y=80)
    return Picture(figure + place(letters, x=170, y=48), 572, 160)


def icon() -> Picture:
    tile = box(3, 3, 58, 58, 14)
    rays = fill(star(32, 33, 31, 22, 11), WHITE, 0.2)
    face = place(hero.hero(hero.Pose(sway=2), ORANGE), x=33.5, y=38.5, size=1.2)
    return Picture(
        gradient(tile, "#7a5ae0", "#3d2a8c") + inside(tile, rays, face) + line(tile, INK, 2.5),
        64,
        64,
    )
