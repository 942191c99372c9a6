"""The characters that players choose from. All stand on the fox's boots and take its poses."""

from collections.abc import Callable
from dataclasses import dataclass

from .hero import BODY, Mood, Pose, eyes, hero, mouth, posed
from .pen import (
    CREAM,
    GOLD,
    INK,
    IRON,
    RED,
    STEEL,
    TINT,
    WHITE,
    Outline,
    Svg,
    box,
    darker,
    eye,
    fill,
    flat,
    line,
    mirrored,
    oval,
    place,
    rod,
    solid,
    wince,
)

FAR = darker(TINT, 0.14)  # what is on the far side of the body
MARKS = darker(TINT, 0.42)
PINK = "#ff9db0"
LAMP = "#9dfff0"


def is_calm(mood: Mood) -> bool:
    return mood in (Mood.KEEN, Mood.BLINK)


def soft_eyes(mood: Mood) -> Svg:
    """The fox's, without its frown."""
    return eyes(Mood.SMILE if mood is Mood.KEEN else mood)


def lips(mood: Mood, closed: Svg) -> Svg:
    return closed if is_calm(mood) else mouth(mood)


def blush(*xs: float, y: float = 1) -> Svg:
    return "".join(fill(oval(x, y, 2.3, 1.5), PINK) for x in xs)


def cat(pose: Pose) -> Svg:
    def ear(x: float, turn: float, colour: str) -> Svg:
        lining = fill("M-3 0L0-5.5L3 0Z", PINK)
        shape = solid("M-6 3L-0.6-8Q0-9 0.6-8L6 3Z", colour, lining, depth=1)
        return place(shape, x=x, y=-10, turn=turn + pose.sway * 0.4)

    curl = "M0 0C-9 2-12-4-9-10S-9-20-13-18"
    tail = rod(curl, TINT, 3.2) + line("M-11.6-6.2h3M-10-11.4l2.8 1", MARKS, 1.5)
    stripes = line("M-3-14v3M1-14.5v3.2M5-14v2.6M-15-3h5.5M-15 1h6M-15 5h5.5", MARKS, 1.9)
    snout = fill(oval(2.4, 2.8, 3.8, 3), WHITE) + fill(oval(7.4, 2.8, 3.6, 3), WHITE)
    whiskers = line("M-2.5 1.4l-5-1.2M-2.5 3.4l-4.6 1.2M12 1.2l7-2M12 3.4l7 1", width=0.9)
    body = "M0-13.5C10-13.5 14.5-7 14.5 1C14.5 9 8 12 0 12S-14 9-14 1C-14-7-10-13.5 0-13.5Z"
    return posed(
        pose,
        place(tail, x=-10, y=7, turn=pose.sway * 0.6)
        + ear(8.5, 30, FAR)
        + ear(-8, -30, TINT)
        + solid(body, TINT, stripes, snout, depth=2.6)
        + place(soft_eyes(pose.mood), y=0.6)
        + lips(pose.mood, line("M1 3q2 2.6 3.9-0.6q1.9 3.2 3.9 0.6", width=1.1))
        + flat("M3.4 0h3l-1.5 1.8Z", PINK, 0.6)
        + whiskers,
    )


def rabbit(pose: Pose) -> Svg:
    lining = fill(oval(0, -9, 1.7, 6.5), PINK)
    upright = solid("M-3 2C-6-8-4.5-19 0-19S6-8 3 2Z", TINT, lining, depth=1)
    flop = solid("M-3.6-11C-3-18 9-19 11-9C8-7.5 3-9 1.5-11.5Z", FAR, depth=1)
    folded = solid("M-3 2C-5-5-4.5-10-3-13H3C4.5-9 5-4 3 2Z", FAR, lining, depth=1) + flop
    cheeks = fill(oval(4.8, 5.5, 8, 6.2), WHITE)
    teeth = flat(box(3, 3.4, 3.8, 3.8, 0.8), WHITE, 0.7) + line("M4.9 3.6v3.2", width=0.6)
    body = "M0-14C7-14 11-9 12-3C16 6 10 12 0 12S-15 6-11.5-3C-10.5-9-7-14 0-14Z"
    return posed(
        pose,
        solid([oval(-14, 6.5, 4), oval(-16, 5, 2.6), oval(-15.5, 8.6, 2.4)], WHITE, depth=1)
        + place(folded, x=5, y=-11.5, turn=10 + pose.sway * 0.8)
        + place(upright, x=-4.5, y=-11.5, turn=-10 + pose.sway)
        + solid(body, TINT, cheeks, blush(-4.5, y=2), depth=2.6)
        + soft_eyes(pose.mood)
        + lips(pose.mood, teeth + line("M0.6 2.4q2.2 1.8 4.3-0.2q2.1 2 4.3 0.2", width=1.1))
        + flat(oval(4.9, 0.4, 1.6, 1.1), PINK, 0.6),
    )


def bear(pose: Pose) -> Svg:
    def ear(x: float, colour: str) -> Svg:
        shape = solid(oval(0, 0, 4.8), colour, fill(oval(0.3, 0.2, 2.4), CREAM), depth=1)
        return place(shape, x=x + pose.sway * 0.05, y=-13.5)

    snout = flat(oval(5.2, 3.4, 6.4, 5.2), CREAM, 0.8)
    plaster = place(flat(box(-3.4, -1.3, 6.8, 2.6, 1), CREAM, 0.6), x=-8, y=1.5, turn=-30)
    body = "M0-14.5C9-14.5 13-10 14.5-1C16 8 10 12.5 0 12.5S-16 8-14.5-1C-13-10-9-14.5 0-14.5Z"
    return posed(
        pose,
        solid(oval(-14.5, 7, 3), TINT, depth=1)
        + ear(9.5, FAR)
        + ear(-9.5, TINT)
        + solid(body, TINT, plaster, depth=2.6)
        + place(eyes(pose.mood), x=0.7, y=-1.6, size=0.84)
        + snout
        + place(lips(pose.mood, line("M4.6 2v2M1.4 4q3.2 2.8 6.4 0", width=1.1)), x=0.8, y=0.6)
        + fill("M2.4 0.2Q5.4-1.6 8.4 0.2Q7.6 3.2 5.4 3.2T2.4 0.2Z", INK)
        + fill(oval(4.6, 0.3, 1, 0.5), WHITE),
    )


def frog(pose: Pose) -> Svg:
    body = [oval(0, 2, 16, 10.5), oval(-3, -9.5, 6.6), oval(8.5, -9.5, 6.2)]
    throat = fill(oval(4, 11.5, 12, 7), CREAM)
    spots = "".join(fill(oval(*spot), MARKS) for spot in ((-11.5, -1, 1.9), (-12, 4.5, 1.3)))
    grin = line("M-5 1q9 6 19-0.6", width=1.4)
    gape = place(mouth(pose.mood), x=-3, y=-2.4, size=(1.7, 1.15))
    return posed(
        pose,
        solid(body, TINT, throat, spots, blush(-6.5, y=3.4), depth=2.4)
        + place(two_eyes(pose.mood, -3, 8.5, 4.3), y=-9.5)
        + fill(oval(4, -2.4, 0.6) + oval(7, -2.4, 0.6), INK)
        + (grin if is_calm(pose.mood) else gape),
    )


def two_eyes(mood: Mood, left: float, right: float, radius: float) -> Svg:
    """Round ones, on y = 0."""
    if mood is Mood.HURT:
        return wince(left, right, 0, radius * 0.6)
    if mood in (Mood.BLINK, Mood.CHEER):
        bend = radius * (0.8 if mood is Mood.BLINK else -1.2)
        half = radius * 0.8
        lids = (f"M{x - half} 0q{half} {bend} {2 * half} 0" for x in (left, right))
        return line("".join(lids), width=1.6)
    return eye(right, 0, radius * 0.92, radius) + eye(left, 0, radius, radius)


def owl(pose: Pose) -> Svg:
    tufts = ["M-11-7Q-16-13-15.5-20Q-9-17-2-14Z", "M12-7Q17-13 16-19.5Q10-17 3-14Z"]
    discs = fill(oval(-1.2, -4.6, 6.6), CREAM) + fill(oval(9, -4.6, 6), CREAM)
    breast = line("M-2 6q1.6 2.4 3.2 0q1.6 2.4 3.2 0q1.6 2.4 3.2 0q1.6 2.4 3.2 0", MARKS, 1.2)
    wing = solid("M2-3C-5-5-9 2-9 10l3-1.6l1 2l2.4-2.4l1.6 1C4 6 5 0 2-3Z", FAR, depth=1, edge=1.2)
    feathers = solid("M0-3L-9 0l2 1.6l-1.4 2.4L1 3Z", FAR, depth=1, edge=1.3)
    gap = 0 if is_calm(pose.mood) else 2
    beak = flat(f"M2 1L4.4 {4 + gap}L6.6 1Z", "#6e1f3c", 0.8) + flat(
        "M1.6-0.6Q4.4-3 7-0.6L4.4 3.6Z", GOLD, 0.8
    )
    return posed(
        pose,
        place(feathers, x=-10, y=8)
        + solid([BODY, *tufts], TINT, discs, breast, depth=2.6)
        + place(two_eyes(pose.mood, -1, 9, 4.2), y=-4.8)
        + beak
        + place(wing, x=-10, y=1, turn=-pose.sway * 2.6),
    )


def axolotl(pose: Pose) -> Svg:
    frond: Outline = "M0-1.6Q4-4.4 9.5-1.6Q11 0 9.5 1.6Q4 4.4 0 1.6Z"
    gill = solid(frond, TINT, fill(oval(9, 0, 5, 4), PINK), depth=0.6, edge=1.2)
    flare = -pose.sway * 0.4
    gills = (
        place(gill, x=x, y=y, turn=turn - flare)
        for x, y, turn in ((12, -1, 8), (11.5, -5.5, -26), (8.5, -9, -58))
    )
    fin = solid("M2-4C-4-3-8-7-13-6C-13 2-6 7 2 4Z", TINT, line("M0 0Q-7 1-11-4", MARKS), depth=1)
    if pose.mood in (Mood.KEEN, Mood.SMILE, Mood.SHOUT):
        beads = "".join(
            fill(oval(x, 0, 2.4, 2.9), INK) + fill(oval(x + 0.7, -1, 0.9), WHITE) for x in (-3, 10)
        )
    else:
        beads = two_eyes(pose.mood, -3, 10, 3.2)
    return posed(
        pose,
        place(fin, x=-10, y=8.5, turn=pose.sway * 0.6)
        + mirrored(*gills)
        + solid(oval(0, -0.5, 14.5, 12.5), TINT, fill(oval(3, 13, 10, 5), CREAM), depth=2.6)
        + blush(-6, 11.6, y=1.6)
        + place(beads, y=-3.4)
        + place(lips(pose.mood, line("M0.5 3q4 3.6 8 0")), x=-1, y=-2),
    )


def robot(pose: Pose) -> Svg:
    lamps = {
        Mood.BLINK: "M-2-4h4M6-4h4",
        Mood.HURT: "M-2-7l4 4m0-4l-4 4M6-7l4 4m0-4l-4 4",
        Mood.CHEER: "M-2.2-3.6l2.2-3l2.2 3M5.8-3.6l2.2-3l2.2 3",
    }.get(pose.mood)
    face = line(lamps, LAMP, 1.6) if lamps else line("M0-6.4v2.8M8-6.4v2.8", LAMP, 3.4)
    height = 3 if is_calm(pose.mood) else 5
    grille = flat(box(-1, 3.4, 11, height, 1.2), WHITE, 0.8) + line(
        "".join(f"M{x} 3.4v{height}" for x in (1.8, 4.5, 7.2)), width=0.7
    )
    aerial = rod("M0 0V-6", STEEL, 1.4, 1.1) + solid(oval(0, -8, 2.6), RED, depth=0.8, edge=1.2)
    bow = [oval(-7, -3.2, 3), oval(-7, 3.2, 3), box(-6, -1.2, 7, 2.4)]
    holes = fill(oval(-7, -3.4, 1.1) + oval(-7, 3.4, 1.1), INK)
    key = solid(bow, GOLD, holes, depth=0.8, edge=1.2)
    rivets = "".join(fill(oval(-9.5, y, 1.1), MARKS) for y in (-9.5, -1, 7.5))
    return posed(
        pose,
        place(key, x=-13, y=1, size=(1, 1 - abs(pose.sway) / 45))
        + place(aerial, x=-5, y=-13, turn=pose.sway * 1.2 - 8)
        + solid(box(-13, -14, 27, 25.5, 5), TINT, rivets, depth=2.4)
        + flat(box(-5, -10, 17, 10, 3.4), darker(IRON, 0.6), 0.9)
        + face
        + grille,
    )


@dataclass(frozen=True)
class Species:
    draw: Callable[[Pose], Svg]
    hat_lift: float = 0  # how much higher than the fox it wears a hat


# In the order of shared/base/appearance.hpp.
SPECIES = {
    "fox": Species(hero),
    "cat": Species(cat, -0.5),
    "rabbit": Species(rabbit),
    "bear": Species(bear),
    "frog": Species(frog, 3.6),
    "owl": Species(owl, 0.6),
    "axolotl": Species(axolotl, -1.6),
    "robot": Species(robot, 0.8),
}
