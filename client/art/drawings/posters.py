"""A scene from each mode for the menu, and the menu's own backdrop."""

from . import backdrops, hero, invaders, items, monsters, props, shaft, terrain, weapons, woodland
from .blob import AROUND, CELL, Blob
from .pen import GOLD, Colour, Picture, Svg, box, fade, inside, place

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
