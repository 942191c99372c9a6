"""The images of each built-in pack. Frame counts and densities match those in its pack.toml."""

from collections.abc import Callable

from drawings import (
    backdrops,
    devices,
    hero,
    invaders,
    items,
    monsters,
    objectives,
    posters,
    props,
    shaft,
    terrain,
    weapons,
    woodland,
)
from drawings.blob import CELL
from drawings.devices import looped
from drawings.pen import GOLD, RED, Picture, Svg, place, sheet
from output import Art, Collection, Plain, Tileset, Tinted

Images = dict[str, Art]


def scenery(theme: str, *more: str) -> Images:
    names = (f"{theme}-{depth}" for depth in ("far", "near", *more))
    layers: Images = {name: Plain(backdrops.layer(name), 1) for name in names}
    return layers | {f"{theme}-sky": Plain(backdrops.layer(f"{theme}-sky"), 1, 256)}


def landscape(theme: str) -> Images:
    return scenery(theme) | {theme: Tileset(terrain.TILES[theme]())}


def furniture(*names: str) -> Images:
    return {"props": Collection({name: props.PROPS[name] for name in names})}


def poster(picture: Picture) -> Images:
    return {"picture": Plain(picture, 1.875, 256)}


def loot(density: float, size: float, *drawings: Callable[[], Svg]) -> Images:
    return {each.__name__: Plain(items.loot(each(), size), density) for each in drawings}


def arena() -> Images:
    images: Images = {
        "player": Tinted(hero.brawler()),
        "bat": Plain(monsters.animated(monsters.bat, 64, 48)),
        "ghost": Plain(monsters.animated(monsters.ghost, 48, 60, 0.75)),
        "pumpkin": Plain(monsters.animated(monsters.pumpkin, 44, 44, 0.75)),
        "squid": Plain(invaders.marching(invaders.squid, 44, 0.95)),
        "crab": Plain(invaders.marching(invaders.crab, 44, 0.95)),
        "spark": Plain(weapons.missile(5, GOLD)),
        "pellet": Plain(weapons.missile(3, weapons.FIRE)),
        "goo": Plain(weapons.missile(5, "#b6f24a")),
        "lit-bomb": Plain(weapons.lit_bomb()),
        "whirlwind": Plain(weapons.flash(weapons.whirlwind, 128), colours=48),
        "blast": Plain(weapons.flash(weapons.blast, 128), colours=64),
        "whirlwind-icon": Plain(weapons.icon(weapons.swirl())),
        "bolt-icon": Plain(weapons.icon(weapons.bolt_gun(), 1.4, -25)),
        "bolt-held": Plain(weapons.held(weapons.bolt_gun())),
        "hook-icon": Plain(weapons.icon(weapons.grapnel(), 1, -45)),
        "haste": Plain(items.power_up(items.lightning(), GOLD), colours=64),
        "shield": Plain(items.power_up(items.shield(), weapons.ICE), colours=64),
        "fury": Plain(items.power_up(items.fury(), RED), colours=64),
        "steel": Tileset(devices.steel_tiles()),
        "pad": Plain(looped(devices.pad, 64), colours=64),
        "portal": Plain(looped(devices.portal, 48, 64), colours=48),
        "portal-exit": Plain(looped(devices.portal_exit, 48, 64), colours=32),
        "door": Plain(sheet(CELL, CELL, devices.door())),
        "sensor": Plain(looped(devices.sensor)),
        "lift": Plain(looped(devices.lift, 100, 36), colours=64),
    }
    for name, gun, colour in (
        ("scatter", weapons.scatter_gun(), weapons.FIRE),
        ("bomb", weapons.bomb_gun(), "#ff5d5d"),
        ("beam", weapons.beam_gun(), weapons.ICE),
    ):
        images[f"{name}-icon"] = Plain(weapons.icon(gun, 1.1, -25))
        images[f"{name}-held"] = Plain(weapons.held(gun))
        images[f"{name}-gun"] = Plain(weapons.pickup(gun, colour))
    for theme in ("meadow", "keep", "glacier", "forge"):
        images |= landscape(theme)
    images |= furniture(
        *("tree", "bush", "fence", "signpost", "windmill", "pine", "snowman"),
        *("gravestone", "dead-tree", "brazier", "lantern", "banner", "window"),
    )
    return images | loot(2, 1, items.apple, items.cherry, items.melon) | poster(posters.arena())


def team_arena() -> Images:
    return poster(posters.team_arena())


def ctf() -> Images:
    return {
        "flag": Tinted(looped(objectives.flag, 76, 72)),
        "stand": Plain(looped(objectives.stand, 64, 64)),
        **poster(posters.ctf()),
    }


def race() -> Images:
    return {
        "checkpoint": Plain(looped(objectives.checkpoint)),
        "finish": Plain(sheet(CELL, CELL, objectives.chequers())),
        "tailwind": Plain(looped(devices.tailwind)),
        "mist": Plain(looped(devices.mist)),
        **poster(posters.race()),
    }


def hill() -> Images:
    return {
        "crown": Tinted(looped(objectives.floating_crown, 64, 64)),
        "hill": Plain(looped(objectives.hill)),
        **poster(posters.hill()),
    }


def infection() -> Images:
    return {
        "vial": Plain(looped(objectives.vial, 56, 56)),
        "slash": Plain(weapons.flash(weapons.slash, 96), colours=32),
        "claws-held": Plain(weapons.held(weapons.claws())),
        "claws-icon": Plain(weapons.icon(weapons.claws(), 1.3, -25)),
        **poster(posters.infection()),
    }


def instagib() -> Images:
    return poster(posters.instagib())


def witch() -> Images:
    return {
        "player": Tinted(hero.flying_witch()),
        "bat": Plain(monsters.animated(monsters.bat, 72, 56, 1.15)),
        "ghost": Plain(monsters.animated(monsters.ghost, 60, 80)),
        "pumpkin": Plain(monsters.animated(monsters.pumpkin, 56, 56)),
        "pumpkin-king": Plain(monsters.animated(monsters.pumpkin_king, 160, 170, 2.5), 1.5, 64),
        "ember": Plain(weapons.missile(8, weapons.FIRE)),
        "star": Plain(weapons.star_bolt()),
        "candy": Plain(items.enchanted(items.candy())),
        "potion": Plain(items.enchanted(items.potion())),
        "hex": Plain(weapons.flash(weapons.hex_ring, 180), colours=32),
        "bolt-icon": Plain(weapons.icon(place(weapons.shooting_star(), x=6), 1, -35)),
        "hex-icon": Plain(weapons.icon(weapons.sigil())),
        **scenery("keep", "ground"),
        **scenery("glacier", "ground"),
        **poster(posters.witch()),
    }


def orchard() -> Images:
    fruit = (items.apple, items.cherry, items.pear, items.orange, items.grapes, items.melon)
    return {
        "player": Tinted(hero.picker(), 3),
        **loot(3, 0.95, *fruit),
        **landscape("meadow"),
        **landscape("autumn"),
        **furniture(
            "tree", "bush", "fence", "signpost", "windmill", "amber-tree", "amber-bush", "haystack"
        ),
        **poster(posters.orchard()),
    }


def invasion() -> Images:
    creatures = (invaders.squid, invaders.crab, invaders.octopus)
    return {
        "player": Tinted(hero.rolling_cannon(), 6),
        **{
            each.__name__: Plain(invaders.marching(each, 16, invaders.SIZE), 6)
            for each in creatures
        },
        "shield": Plain(invaders.shield(), 6),
        "battery": Plain(invaders.battery(), 6),
        "ray": Plain(invaders.ray(), 6),
        "invader-laser": Plain(invaders.laser(), 6),
        "laser-icon": Plain(weapons.icon(place(invaders.ray_bolt(), x=6), 2, -50)),
        "deck": Tileset(terrain.deck(), terrains=(), cell=10, density=6),
        "moon": Plain(backdrops.moon_base(), 1, 256),
        "outpost": Plain(backdrops.red_outpost(), 1, 256),
        **poster(posters.invasion()),
    }


def descent() -> Images:
    return {
        "player": Tinted(hero.caver()),
        "stair": Plain(shaft.stairs(shaft.stair())),
        "spiked-stair": Plain(shaft.stairs(shaft.spiked_stair())),
        "unstable-stair": Plain(shaft.stairs(*map(shaft.unstable_stair, (0, 1.5, -1.5)))),
        "well-wall": Plain(shaft.wall("#453f73", 4), 1.5),
        "well-sides": Plain(shaft.well_sides(), 1.5),
        "crevasse-wall": Plain(shaft.wall("#27507f", 12), 1.5),
        "crevasse-sides": Plain(shaft.crevasse_sides(), 1.5),
        **poster(posters.descent()),
    }


def trail() -> Images:
    beasts = (monsters.snail, monsters.slime, monsters.toadstool)
    return {
        "player": Tinted(hero.wanderer(), 3),
        **{each.__name__: Plain(monsters.animated(each, 36, 36), 3) for each in beasts},
        **loot(3, 0.8, items.shell, items.gem, items.apple),
        "whirlwind": Plain(weapons.flash(weapons.whirlwind, 32), 3),
        "lance": Plain(weapons.flash(weapons.lance, 32), 3),
        "quake": Plain(weapons.flash(weapons.quake, 32), 3),
        "whirlwind-icon": Plain(weapons.icon(weapons.swirl())),
        "lance-icon": Plain(weapons.icon(weapons.spear())),
        "quake-icon": Plain(weapons.icon(weapons.quake(0.25), 0.4)),
        "woodland": Tileset(woodland.tiles(), terrains=("path", "pond", "hedge")),
        "grass": Plain(woodland.lawn("#86cf5e")),
        "moss": Plain(woodland.lawn("#69ad82")),
        **furniture("tree", "dark-tree", "bush", "fence", "signpost", "dead-tree", "lantern"),
        **poster(posters.trail()),
    }


PACKS: dict[str, Callable[[], Images]] = {
    "arena": arena,
    "arena-teams": team_arena,
    "ctf": ctf,
    "race": race,
    "hill": hill,
    "infection": infection,
    "instagib": instagib,
    "witch": witch,
    "orchard": orchard,
    "invaders": invasion,
    "descent": descent,
    "trail": trail,
}
