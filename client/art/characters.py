"""The client's sheets of characters, hats and emotes, and the header that has their measures."""

import hashlib
import math
from collections.abc import Iterable
from pathlib import Path

from PIL import Image

from drawings import emotes, hero
from drawings.hats import HATS
from drawings.pen import Picture, Point, Svg, place, sheet
from drawings.species import SPECIES
from output import Plain, Tinted

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]

# A frame's width and height, and how far its centre is below the origin of what is drawn in it.
Frame = tuple[int, int, int]
BODY_FRAME = (64, 56, -9)
HAT_FRAME = (44, 30, -23)
EMOTE_FRAME = (48, 48, 0)
DENSITY = 2
CLOSE_UP_DENSITY = 8
EMOTE_DENSITY = 4

PORTRAITS = (hero.IDLE[0], hero.CHEER)
# The packs whose player is the plain fox, and where their frames have it: origin and size.
PLAIN_FOXES = {"arena": ((0, 0), 1), "orchard": (hero.PICKER_AT, hero.PICKER_SIZE)}


def framed(frame: Frame, drawings: Iterable[Svg]) -> Picture:
    width, height, centre = frame
    return sheet(width, height, *(place(drawing, y=-centre) for drawing in drawings))


def braced(*values: object) -> str:
    return "{" + ", ".join(f"{v:.4g}" if isinstance(v, float) else str(v) for v in values) + "}"


def head_in(pose: hero.Pose) -> str:
    """What `hero.posed` does to the point at which a hat's frame has its centre."""
    reach = (hero.HIPS - HAT_FRAME[2]) * pose.stretch
    lean = math.radians(pose.lean)
    centre = (reach * math.sin(lean), hero.HIPS - pose.lift - reach * math.cos(lean))
    return braced(braced(*centre), pose.stretch, lean)


def plain_fox(pack: str, origin: Point, size: float) -> str:
    image = Image.open(ROOT / "server" / "packs" / pack / "art" / "player.png").convert("RGBA")
    digest = hashlib.sha256(image.tobytes()).hexdigest()
    frame = {"arena": hero.brawler, "orchard": hero.picker}[pack]().height
    fitting = braced(braced(origin[0] / frame, origin[1] / frame), size / frame)
    return braced(f'"{digest}"', fitting)


def measures() -> str:
    def table(kind: str, name: str, rows: Iterable[str]) -> str:
        body = "".join(f"    {row},\n" for row in rows)
        return f"inline constexpr auto {name} = std::to_array<{kind}>({{\n{body}}});\n"

    def frame(name: str, of: Frame, density: int) -> str:
        return f"inline constexpr Grid {name}{braced(braced(*of[:2]), of[2], density)};\n"

    return (
        "// The measures of the characters' sheets. `./run art` writes this file from\n"
        "// client/art/characters.py.\n#pragma once\n\n"
        '#include <array>\n\n#include "client/view/figure.hpp"\n\n'
        "// clang-format off\nnamespace fracas::view::measures {\n\n"
        + frame("body", BODY_FRAME, DENSITY)
        + frame("portrait", BODY_FRAME, CLOSE_UP_DENSITY)
        + frame("hat", HAT_FRAME, DENSITY)
        + frame("portrait_hat", HAT_FRAME, CLOSE_UP_DENSITY)
        + frame("emote", EMOTE_FRAME, EMOTE_DENSITY)
        + table("Head", "heads", map(head_in, hero.POSES))
        + table("Head", "portrait_heads", map(head_in, PORTRAITS))
        + table("double", "hat_lifts", (str(each.hat_lift) for each in SPECIES.values()))
        + table("PlainFox", "plain_foxes", (plain_fox(k, *v) for k, v in PLAIN_FOXES.items()))
        + "\n}  // namespace fracas::view::measures\n// clang-format on\n"
    )


def render_characters() -> None:
    folder = HERE / "characters"
    folder.mkdir(exist_ok=True)
    for name, species in SPECIES.items():
        Tinted(framed(BODY_FRAME, map(species.draw, hero.POSES)), DENSITY).write(folder, name)
        portraits = framed(BODY_FRAME, map(species.draw, PORTRAITS))
        Tinted(portraits, CLOSE_UP_DENSITY).write(folder, f"{name}-portrait")
    hats = framed(HAT_FRAME, (hat() for hat in HATS))
    Tinted(hats, DENSITY).write(folder, "hats")
    Tinted(hats, CLOSE_UP_DENSITY).write(folder, "hats-portrait")
    pictures = (each() for each in (emotes.bubble, *emotes.EMOTES))
    Plain(framed(EMOTE_FRAME, pictures), EMOTE_DENSITY, 256).write(folder, "emotes")
    (ROOT / "client" / "view" / "figure_measures.hpp").write_text(measures())
