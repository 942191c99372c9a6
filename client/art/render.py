#!/usr/bin/python3
"""Renders the images, tilesets and sounds of the built-in packs, and the client's own images.

Needs the Debian packages librsvg2-bin and python3-pil.
"""

import argparse
import re
from pathlib import Path

from drawings import logo, posters
from output import Plain, document, rasterise
from packs import PACKS
from sounds import SOUNDS
from synth import write_wav

HERE = Path(__file__).resolve().parent
PACKS_FOLDER = HERE.parents[1] / "server" / "packs"
CLIENT = "client"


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


def main() -> None:
    parts = [*PACKS, CLIENT]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts, help="render only this")
    chosen = parser.parse_args().part
    for part in [chosen] if chosen else parts:
        print(f"Rendering {part}", flush=True)
        if part == CLIENT:
            render_client()
        else:
            render_pack(part)


if __name__ == "__main__":
    main()
