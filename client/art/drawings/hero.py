"""The player, a fox-eared scrapper, in its poses and in the outfit of each mode."""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto

from .pen import (
    CREAM,
    GOLD,
    INK,
    IRON,
    RED,
    STEEL,
    TINT,
    WHITE,
    WOOD,
    Colour,
    Picture,
    Point,
    Svg,
    box,
    darker,
    eye,
    fill,
    flat,
    inside,
    line,
    mirrored,
    oval,
    place,
    polar,
    polyline,
    rod,
    sheet,
    solid,
    star,
    wince,
)


class Mood(Enum):
    KEEN = auto()
    BLINK = auto()
    SMILE = auto()
    SHOUT = auto()
    HURT = auto()
    CHEER = auto()
    CRY = auto()
    SOB = auto()


@dataclass(frozen=True)
class Pose:
    lift: float = 0
    stretch: float = 1
    lean: float = 0
    front_foot: Point = (5.5, 0)
    back_foot: Point = (-5.5, 0)
    sway: float = 0  # of ears and tail, in degrees
    mood: Mood = Mood.KEEN


SOLES = 16
HIPS = 12
BODY = "M0-15C9-15 13.5-9 13.5-1C13.5 8 8 12 0 12S-13 8-13-1C-13-9-9-15 0-15Z"
TEAR = "#7fdcff"


def stride(phase: float) -> Pose:
    def foot(angle: float) -> Point:
        return 8 * math.cos(angle), min(0, 3.2 * math.sin(angle))

    angle = phase * math.tau
    bounce = abs(math.cos(angle))
    return Pose(
        lift=2.2 * bounce,
        stretch=0.96 + 0.07 * bounce,
        lean=8,
        front_foot=foot(angle),
        back_foot=foot(angle + math.pi),
        sway=-8 - 9 * bounce,
    )


IDLE = [Pose(), Pose(stretch=0.98, sway=3), Pose(stretch=0.95, sway=6), Pose(mood=Mood.BLINK)]
RUN = [stride(step / 6) for step in range(6)]
JUMP = Pose(0, 1.07, 5, (8, -1.5), (-7, 1), -22, Mood.SMILE)
FALL = Pose(1, 1.02, -4, (8, -1), (-7, -3), 14, Mood.SHOUT)
HURT = Pose(1, 0.92, -13, (10, -1), (-5, 0), -26, Mood.HURT)
POSES = [*IDLE, *RUN, JUMP, FALL, HURT]
CHEER = Pose(1.5, 1.05, -7, (9, -4), (-6, 0), -14, Mood.CHEER)
# Where Orchard's frames have the figure.
PICKER_AT = (1, 4.6)
PICKER_SIZE = 0.7


def eyes(mood: Mood) -> Svg:
    if mood is Mood.BLINK:
        return line("M-3-5q3 2.5 6 0M5.8-5q2.6 2.5 5.2 0", width=1.5)
    if mood is Mood.CHEER:
        return line("M-3-4q3-5 6 0M5.8-4q2.6-5 5.2 0", width=1.7)
    if mood in (Mood.HURT, Mood.CRY, Mood.SOB):
        return wince(0, 8.4, -5.5, 2.4)
    pair = eye(8.2, -5.4, 3.1, 4.2) + eye(0.2, -5.4, 3.7, 4.6)
    if mood is Mood.KEEN:
        return pair + line("M-3.6-11.2l7 2.2M11.4-10.6l-5.4 1.7", width=1.8)
    return pair


def mouth(mood: Mood) -> Svg:
    if mood in (Mood.KEEN, Mood.BLINK):
        return flat("M5.6 4.4l1 2l1.1-2.3Z", WHITE, 0.5) + line("M0.5 2.8q4 3 8.5 0.6")
    grin = "M0 2.6q4.5 1.3 9 0q-0.5 5.4-4.5 5.4t-4.5-5.4Z"
    shape = {
        Mood.SMILE: grin,
        Mood.CHEER: grin,
        Mood.SHOUT: oval(4.6, 5, 2.2, 2.6),
    }.get(mood, "M0 7.5q0.5-5 4.5-5t4.5 5q-4.5-1.3-9 0Z")
    return flat(shape, "#6e1f3c", 0.8) + inside(shape, fill(oval(4.5, 8.2, 3.2, 2.6), "#ff7d8e"))


def tears(mood: Mood) -> Svg:
    if mood not in (Mood.CRY, Mood.SOB):
        return ""
    reach = 0 if mood is Mood.CRY else 2.5
    stream = rod("M5.5-3q2 4 1.5 9", TEAR, 2.2, 0.6)
    drop = flat(oval(12 + reach, -6 + reach * 2, 1.6, 2), TEAR, 0.7)
    return place(mirrored(stream, drop), x=4.2)


def ear(x: float, turn: float, colour: Colour) -> Svg:
    lining = fill("M-2.4 0Q-2-6 0-8.5Q2.6-5 2.6 0Z", CREAM)
    shape = solid("M-5 2Q-5.5-7-0.5-12Q5.5-7 5 2Z", colour, lining, depth=1)
    return place(shape, x=x, y=-11.5, turn=turn)


def tail(sway: float, colour: Colour) -> Svg:
    tip = fill("M-14-5l4-1l0.5-2.5l3 0.5l2-3V-16H-14Z", CREAM)
    brush = solid("M2 2C-7 5-13-2-9.5-12.5C-6-9 0-9 2-3Z", colour, tip, depth=1.6)
    return place(brush, x=-9.5, y=6, turn=sway * 0.8)


def boot(at: Point, colour: Colour) -> Svg:
    shape = "M-4-1.2Q-4.5-6-0.5-6Q5.5-6 5.5-1.2Z"
    sole = fill(box(-6, -2.6, 13, 3), CREAM)
    return place(
        solid(shape, colour, sole, depth=1, edge=1.3), x=at[0], y=SOLES + at[1], turn=at[1] * 4
    )


def posed(pose: Pose, figure: Svg) -> Svg:
    """Puts a figure on its boots, and leans and stretches it from the hips."""
    size = (1 / pose.stretch, pose.stretch)
    torso = place(place(figure, y=-HIPS), y=HIPS - pose.lift, size=size, turn=pose.lean)
    return boot(pose.back_foot, darker(IRON)) + torso + boot(pose.front_foot, IRON)


def hero(pose: Pose, colour: Colour = TINT, hat: Svg = "", gear: Svg = "") -> Svg:
    """`hat` is worn in front of the ears, and `gear` behind the body."""
    muzzle = fill("M-6 2.5Q-2-1.5 4.5-1Q11-2 15 1V13H0Q-5 8-6 2.5Z", CREAM)
    chin = fill("M-3.4 8.5Q6 12 14 4V14H1Z", darker(CREAM, 0.16))
    figure = (
        tail(pose.sway, colour)
        + gear
        + ear(6.5, 16 + pose.sway, darker(colour, 0.14))
        + ear(-6, -16 + pose.sway, colour)
        + solid(BODY, colour, muzzle, chin, depth=2.6)
        + eyes(pose.mood)
        + fill(oval(4.8, 0.4, 1.8, 1.25), INK)
        + mouth(pose.mood)
        + hat
        + tears(pose.mood)
    )
    return posed(pose, figure)


def brawler() -> Picture:
    return sheet(56, 60, *(hero(pose) for pose in POSES))


def picker() -> Picture:
    """Small enough for a frame of 32 x 32, with its soles on the bottom edge."""
    poses = (replace(p, mood=Mood.SMILE) if p.mood is Mood.KEEN else p for p in POSES)
    x, y = PICKER_AT
    return sheet(32, 32, *(place(hero(pose), x=x, y=y, size=PICKER_SIZE) for pose in poses))


def helmet() -> Svg:
    return (
        solid("M-11-11.5Q-10-20 0-20T11.5-12Z", GOLD, depth=1.4, edge=1.3)
        + rod("M-12.5-11H14", darker(GOLD, 0.15), 1.4, 1.2)
        + solid(oval(6, -16.5, 3.2), WHITE, depth=0.8, edge=1.3)
    )


def caver() -> Picture:
    poses = [p if p.mood is Mood.BLINK else replace(p, mood=Mood.SMILE) for p in POSES[:-1]]
    poses += [replace(HURT, lean=-4, mood=Mood.CRY), replace(HURT, lean=2, mood=Mood.SOB)]
    return sheet(60, 64, *(place(hero(p, hat=helmet()), y=1.6, size=1.15) for p in poses))


def ranger(pose: Pose, colour: Colour = TINT) -> Svg:
    blade = solid("M-2.2 0V-17L0-21L2.2-17V0Z", "#e3ecff", depth=1, edge=1.2)
    sword = place(blade, rod("M-4 0H4M0 0V5", GOLD, 1.8, 1.1), x=14, y=5, turn=18)
    band = rod("M-11.5-9.5Q0-15 10.5-11.5", RED, 2.2, 1)
    knot = solid("M-12-9l-6-4l0.5 4l-2 3Z", RED, depth=0.8, edge=1.1)
    return hero(pose, colour, hat=knot + band, gear=sword)


def wanderer() -> Picture:
    shadow = fill(oval(0, 12.5, 11, 3), INK, 0.25)
    return sheet(48, 48, *(shadow + place(ranger(pose), size=0.8) for pose in POSES))


def witch_hat(sway: float, colour: Colour) -> Svg:
    tip = f"{-15 + sway * 0.2:.1f} {-27 - sway * 0.25:.1f}"
    ribbon = fill("M-12-18Q0-21 12-17V-10H-12Z", colour)
    cone = solid(
        f"M-9-13Q-7-20-6-25L{tip}Q-6-35 0-31Q5-25 9-13Z", "#5b3fa8", ribbon, depth=1.5, edge=1.2
    )
    brim = solid("M-19-10Q-8-16 1-15T18-12.5Q10-10.5 0-11T-19-10Z", "#6a4cbd", depth=0.8, edge=1.2)
    return cone + flat(star(3, -17.5, 2.8, 1.4), GOLD, 0.6) + brim


def witch(sway: float, mood: Mood = Mood.KEEN, colour: Colour = TINT) -> Svg:
    """Her broom ends where her bolt starts."""
    flick = sway * 0.3
    straws = line(
        f"M-30 29L-52 {25 + flick}M-30 31L-50 {32 + flick}M-30 33L-50 {39 + flick}", "#c58a2c"
    )
    bristles = f"M-24 27Q-38 {17 + flick}-57 {20 + flick}l6 5l-9 5l9 4l-6 8Q-38 {45 + flick}-24 35Z"
    broom = (
        rod("M-26 31Q10 35 30 30T46 31", WOOD, 4, 1.7)
        + solid(bristles, "#ffc94f", straws, edge=1.7)
        + solid(box(-29, 25.5, 6, 11, 2), RED, depth=1)
        + flat(star(48, 31, 6, 3), GOLD, 1.4)
    )
    pose = Pose(0, 1, -10 if mood is Mood.HURT else 5, (6, 3), (-3, 2.5), sway - 14, mood)
    return broom + place(hero(pose, colour, hat=witch_hat(sway, colour)), y=10, size=1.6)


def flying_witch() -> Picture:
    frames = (place(witch(sway), y=sway * 0.12) for sway in (0, 8, 0, -8))
    return sheet(128, 104, *frames, witch(-10, Mood.HURT))


def cannon(roll: float, mood: Mood = Mood.KEEN, colour: Colour = TINT) -> Svg:
    """Drawn at three times its size in the world."""
    spokes = polyline([polar(2.2, roll), polar(2.2, roll + 180)])
    wheel = fill(oval(0, 0, 3), STEEL) + line(spokes, width=1.2)
    wheels = (place(wheel, x=x, y=12.5) for x in (-13, -4.4, 4.4, 13))
    barrel = solid(box(-3.2, -22, 6.4, 18), STEEL, depth=1) + solid(
        box(-5, -25, 10, 5, 2), "#7dffb0", depth=1
    )
    ears = ear(-10, -28, colour) + ear(10, 28, colour)
    face = place(eyes(mood), x=-4.2, y=4)
    return (
        barrel
        + place(ears, y=6.5)
        + solid("M-17 9Q-18-12 0-12T17 9Z", colour)
        + face
        + solid(box(-19, 8, 38, 9, 4.5), IRON, depth=1)
        + "".join(wheels)
    )


def rolling_cannon() -> Picture:
    frames = [*(cannon(roll) for roll in (0, 45, 90, 135)), cannon(0, Mood.HURT)]
    return sheet(16, 20, *(place(frame, size=1 / 3) for frame in frames))
