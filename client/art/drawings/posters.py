"""A scene from each mode for the menu, and the menu's own backdrop."""

import math

from . import (
    backdrops,
    devices,
    hero,
    invaders,
    items,
    monsters,
    objectives,
    props,
    shaft,
    terrain,
    weapons,
    woodland,
)
from .blob import AROUND, CELL, Blob
from .pen import CREAM, GOLD, WHITE, Colour, Picture, Svg, box, fade, inside, line, place, rod

WIDTH = 256
HEIGHT = 144
ORANGE = "#ff9440"
BLUE = "#4fb0ff"
PINK = "#ff85c8"


def poster(*parts: Svg) -> Picture:
    return Picture("".join(parts), WIDTH, HEIGHT)


def scenery(theme: str, width: float = WIDTH) -> Svg:
    layers = (backdrops.LAYERS[f"{theme}-{depth}"]() for depth in ("sky", "far", "near"))
    return place(*layers, size=width / backdrops.WIDTH)


def ledge(biome: terrain.Biome, x: float, y: float, columns: int) -> Svg:
    """The top two rows of some ground."""
    # Tiles overlap a little, because they fall between the pixels here.
    cell = box(-0.4, 0, CELL + 0.8, CELL + 0.8)

    def tile(column: int, row: int) -> Svg:
        blob = Blob(tuple(0 <= column + dx < columns and row + dy >= 0 for dx, dy in AROUND))
        # A fade flattens the tile before it is cut, or its layers would bleed along the cut.
        whole = fade(0.99, terrain.ground(biome, blob))
        return place(inside(cell, whole), x=column * CELL, y=row * CELL)

    return place(*(tile(column, row) for row in (0, 1) for column in range(columns)), x=x, y=y)


def gunner(pose: hero.Pose, colour: Colour, gun: Svg, aim: float) -> Svg:
    return hero.hero(pose, colour) + place(weapons.in_hand(gun), turn=aim)


def brawl(left: Colour, right: Colour, theme: str, biome: terrain.Biome) -> Picture:
    shots = (
        place(weapons.comet(4, GOLD, 16), x=x, y=y, turn=-17) for x, y in ((120, 76), (146, 68))
    )
    return poster(
        scenery(theme),
        ledge(biome, -16, 116, 4),
        ledge(biome, 176, 124, 3),
        place(gunner(hero.RUN[0], left, weapons.bolt_gun(), -17), x=54, y=92, size=1.5),
        *shots,
        place(gunner(hero.JUMP, right, weapons.bomb_gun(), 12), x=210, y=54, size=(-1.5, 1.5)),
        place(monsters.bat(0.75), x=112, y=26, turn=10),
        place(items.apple(), x=214, y=112, size=0.9),
    )


def arena() -> Picture:
    return brawl(ORANGE, BLUE, "meadow", terrain.MEADOW)


def team_arena() -> Picture:
    return brawl(BLUE, ORANGE, "glacier", terrain.GLACIER)


def rope(x: float, y: float, to_x: float, to_y: float) -> Svg:
    turn = math.degrees(math.atan2(to_y - y, to_x - x))
    hook = place(weapons.grapnel(), x=to_x, y=to_y, turn=turn, size=0.6)
    return rod(f"M{x} {y}L{to_x} {to_y}", CREAM, 1.6, 1.1) + hook


def ctf() -> Picture:
    carrier = place(objectives.flag(0.25, ORANGE), x=-12, y=-12, turn=-18) + hero.hero(
        hero.JUMP, BLUE
    )
    return poster(
        scenery("meadow"),
        ledge(terrain.MEADOW, -28, 120, 3),
        ledge(terrain.MEADOW, 196, 116, 3),
        place(objectives.flag(0, BLUE), x=240, y=90),
        place(gunner(hero.RUN[0], ORANGE, weapons.bolt_gun(), -10), x=30, y=99, size=1.3),
        place(weapons.comet(4, GOLD, 16), x=94, y=94, turn=-10),
        rope(156, 80, 200, 10),
        place(carrier, x=148, y=84, size=1.5),
    )


def race() -> Picture:
    tape = (place(objectives.chequers(), x=228, y=y) for y in range(16, 128, CELL))
    return poster(
        scenery("glacier"),
        *tape,
        ledge(terrain.GLACIER, 176, 120, 3),
        line("M22 52q24 34 66 38M34 76q20 22 50 24", WHITE, 2, 0.6),
        fade(0.45, place(hero.hero(hero.FALL, BLUE), x=48, y=62, size=1.3, turn=15)),
        rope(134, 78, 112, 8),
        place(hero.hero(hero.JUMP, ORANGE), x=136, y=84, size=1.6, turn=-14),
    )


def hill() -> Picture:
    return poster(
        scenery("autumn"),
        ledge(terrain.AUTUMN, 80, 108, 3),
        ledge(terrain.AUTUMN, -40, 132, 3),
        place(objectives.crown(BLUE), x=128, y=28, size=1.1),
        place(gunner(hero.IDLE[0], BLUE, weapons.scatter_gun(), -12), x=124, y=84, size=1.5),
        place(gunner(hero.RUN[0], ORANGE, weapons.bolt_gun(), -20), x=26, y=113, size=1.2),
        place(hero.hero(hero.HURT, ORANGE), x=216, y=66, size=(-1.3, 1.3), turn=20),
    )


def infection() -> Picture:
    return poster(
        scenery("keep"),
        place(props.gravestone(), x=112, y=120),
        ledge(terrain.KEEP, -16, 120, 9),
        place(gunner(hero.RUN[0], ORANGE, weapons.claws(), -10), x=30, y=98, size=1.4),
        place(gunner(hero.JUMP, ORANGE, weapons.claws(), 20), x=82, y=48, size=1.3),
        place(hero.hero(hero.FALL, BLUE), x=164, y=88, size=1.5, turn=12),
        place(objectives.vial(0), x=224, y=76, size=1.2),
    )


def instagib() -> Picture:
    ray = "M60 96L206 52"
    return poster(
        scenery("forge"),
        ledge(terrain.FORGE, -16, 122, 4),
        line(ray, weapons.ICE, 11, 0.35) + line(ray, weapons.ICE, 5) + line(ray, WHITE, 2),
        place(gunner(hero.RUN[0], BLUE, weapons.beam_gun(), -22), x=42, y=98, size=1.5),
        place(weapons.blast(0), x=206, y=52),
        place(hero.hero(hero.HURT, PINK), x=210, y=52, size=(-1.3, 1.3), turn=18),
        place(devices.pad(0.25), x=170, y=130),
    )


def witch() -> Picture:
    return poster(
        scenery("keep"),
        place(hero.witch(4, colour=ORANGE), x=62, y=68, size=0.95, turn=-6),
        place(weapons.shooting_star(10), x=148, y=89, size=0.85, turn=-6),
        place(monsters.ghost(0), x=226, y=56, size=(-0.9, 0.9)),
        place(monsters.pumpkin(0), x=198, y=112, size=(-0.85, 0.85)),
        place(monsters.bat(0.75), x=146, y=30, size=(-0.9, 0.9)),
    )


def orchard() -> Picture:
    fruit = (
        (items.apple(), 134, 44),
        (items.pear(), 166, 36),
        (items.grapes(), 198, 46),
        (items.cherry(), 226, 72),
    )
    return poster(
        scenery("autumn"),
        place(props.tree("#f08f36"), x=34, y=120, size=0.8),
        ledge(terrain.AUTUMN, -16, 118, 4),
        ledge(terrain.AUTUMN, 150, 126, 4),
        place(hero.hero(hero.JUMP, BLUE), x=92, y=66, size=1.5),
        place(hero.hero(hero.RUN[3], PINK), x=190, y=107, size=(-1.2, 1.2)),
        *(place(each, x=x, y=y) for each, x, y in fruit),
    )


def invasion() -> Picture:
    rows = ((invaders.squid, 20), (invaders.crab, 47), (invaders.octopus, 74))
    swarm = (
        place(creature(column % 2), x=53 + column * 30, y=y, size=0.68)
        for creature, y in rows
        for column in range(6)
        if (column, y) != (2, 74)
    )
    return poster(
        place(backdrops.moon_base().svg, size=WIDTH / backdrops.WIDTH),
        *swarm,
        place(invaders.ray_bolt(), x=113, y=76, turn=-90),
        place(invaders.zigzag(), x=173, y=106, turn=90, size=0.8),
        place(hero.cannon(0, colour=ORANGE), x=113, y=124, size=0.95),
        place(hero.cannon(45, colour=BLUE), x=208, y=124, size=0.95),
    )


def descent() -> Picture:
    walls = shaft.wall("#453f73", 4).svg + shaft.well_sides().svg
    crying = hero.Pose(mood=hero.Mood.SOB, sway=-20)
    return poster(
        place(walls, size=WIDTH / shaft.WIDTH),
        place(shaft.unstable_stair(1), x=58, y=34, size=0.85),
        place(shaft.stair(), x=84, y=126),
        place(hero.hero(hero.JUMP, ORANGE, hero.helmet()), x=112, y=76, size=1.4),
        place(hero.hero(crying, BLUE, hero.helmet()), x=196, y=58, size=(-1.2, 1.2)),
        place(shaft.spiked_stair(), x=196, y=90, size=0.85),
    )


def trail() -> Picture:
    road = woodland.path(Blob((False, False, True, False, False, False, True, False)))
    trees = (
        place(props.tree("#58bd4c"), x=x, y=y, size=0.6)
        for x, y in ((92, 50), (160, 44), (24, 60), (228, 58))
    )
    return poster(
        woodland.lawn("#86cf5e").svg,
        *(
            place(inside(box(0, 0, CELL + 1, CELL), road), x=x, y=80, size=1.5)
            for x in range(0, WIDTH, 48)
        ),
        *trees,
        place(weapons.whirlwind(0.2), x=116, y=96, size=0.55),
        place(hero.ranger(hero.RUN[0], ORANGE), x=58, y=90, size=1.5),
        place(monsters.snail(0), x=122, y=96, size=(-1.4, 1.4)),
        place(monsters.slime(0), x=178, y=100, size=(-1.3, 1.3)),
        place(monsters.toadstool(0), x=226, y=96, size=(-1.4, 1.4)),
    )


def menu() -> Picture:
    """Calm in the middle, where the menus go."""
    stage = (
        place(props.dead_tree(), x=36, y=298)
        + place(props.lantern(), x=612, y=314)
        + ledge(terrain.KEEP, -16, 298, 4)
        + ledge(terrain.KEEP, 528, 314, 4)
        + place(gunner(hero.IDLE[0], ORANGE, weapons.bolt_gun(), -15), x=66, y=279, size=1.2)
        + place(
            gunner(hero.IDLE[0], BLUE, weapons.scatter_gun(), -10), x=570, y=295, size=(-1.2, 1.2)
        )
        + place(monsters.bat(0.75), x=590, y=150, size=(-0.8, 0.8))
    )
    return Picture(scenery("keep", 640) + stage, 640, 360)
