#!/usr/bin/python3
"""Renders the images, tilesets and sounds of the built-in packs, and the client's own.

Needs the Debian packages librsvg2-bin, python3-pil, python3-numpy and ffmpeg.
"""

import argparse
import re
from pathlib import Path

from characters import render_characters
from drawings import logo, posters
from output import Plain, document, rasterise
from packs import PACKS
from score import write_ogg
from sounds import GAME_SOUNDS, SOUNDS
from synth import write_wav
from tracks import TRACKS

HERE = Path(__file__).resolve().parent
PACKS_FOLDER = HERE.parents[1] / "server" / "packs"


def render_pack(pack: str) -> None:
    folder = PACKS_FOLDER / pack
    (folder / "art").mkdir(exist_ok=True)
    for name, art in PACKS[pack]().items():
        art.write(folder / "art", name)
    for name in set(re.findall(r'"sounds/(\w+)\.wav"', (folder / "pack.toml").read_text())):
        (folder / "sounds").mkdir(exist_ok=True)
        write_wav(SOUNDS[name], folder / "sounds" / f"{name}.wav")


def render_client() -> None:
    Plain(logo.logo(), 2, 256).write(HERE, "logo")
    Plain(logo.icon(), 4, 256).write(HERE, "icon")
    (HERE / "icon.svg").write_text(document(logo.icon()))
    rasterise(posters.menu(), 3).convert("RGB").save(HERE / "menu.png", optimize=True)
    render_characters()


def render_game_sounds() -> None:
    (HERE / "sounds").mkdir(exist_ok=True)
    for name, sound in GAME_SOUNDS.items():
        write_wav(sound, HERE / "sounds" / f"{name}.wav")


def render_music() -> None:
    (HERE / "music").mkdir(exist_ok=True)
    for name, track in TRACKS.items():
        write_ogg(track, HERE / "music" / f"{name}.ogg")


def main() -> None:
    own = {"client": render_client, "sounds": render_game_sounds, "music": render_music}
    parts = [*PACKS, *own]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts, help="render only this")
    chosen = parser.parse_args().part
    for part in [chosen] if chosen else parts:
        print(f"Rendering {part}", flush=True)
        if part in own:
            own[part]()
        else:
            render_pack(part)


if __name__ == "__main__":
    main()
