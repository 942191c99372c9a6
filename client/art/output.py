"""Turns drawings into files: images, the pair of sheets of a tinted sprite, and Tiled tilesets."""

import io
import itertools
import math
import re
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from PIL import Image

from drawings.blob import BLOBS, CELL
from drawings.pen import INK, Colour, Picture, Svg, is_tint, place, sheet

TILE_COLUMNS = 8
PROP_DENSITY = 2
# An animated prop's later frames are numbered from here, clear of the props that maps name.
FIRST_FRAME_ID = 100
FRAME_MS = 100


def document(picture: Picture) -> str:
    size = f'width="{picture.width}" height="{picture.height}"'
    view = f'viewBox="0 0 {picture.width} {picture.height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {view}>{picture.svg}</svg>\n'


def rasterise(picture: Picture, density: float) -> Image.Image:
    width, height = (str(round(side * density)) for side in (picture.width, picture.height))
    command = ["rsvg-convert", "--width", width, "--height", height]
    png = subprocess.run(
        command, input=document(picture).encode(), stdout=subprocess.PIPE, check=True
    )
    return Image.open(io.BytesIO(png.stdout)).convert("RGBA")


def save(image: Image.Image, file: Path, colours: int = 128) -> None:
    """Few colours and no dithering, because a pack carries its pixels under zstd alone."""
    few = image.quantize(colours, Image.Quantize.LIBIMAGEQUANT, dither=Image.Dither.NONE)
    few.save(file, optimize=True)


def recoloured(svg: Svg, change: Callable[[Colour], Colour]) -> Svg:
    return re.sub(r'(?<=")#[0-9a-f]{6}(?=")', lambda found: change(found[0]), svg)


@dataclass(frozen=True)
class Plain:
    picture: Picture
    density: float = 2
    colours: int = 128

    def write(self, folder: Path, name: str) -> None:
        save(rasterise(self.picture, self.density), folder / f"{name}.png", self.colours)


@dataclass(frozen=True)
class Tinted:
    """Split in two: the greys, and everything else with holes where the greys show."""

    picture: Picture
    density: float = 2

    def write(self, folder: Path, name: str) -> None:
        svg = self.picture.svg
        greys = recoloured(svg, lambda colour: colour if is_tint(colour) else INK)
        rest = recoloured(svg, lambda colour: INK if is_tint(colour) else colour)
        holes = recoloured(svg, lambda colour: "black" if is_tint(colour) else "white")
        top = f'<mask id="holes">{holes}</mask><g mask="url(#holes)">{rest}</g>'
        Plain(replace(self.picture, svg=top), self.density).write(folder, name)
        Plain(replace(self.picture, svg=greys), self.density, 32).write(folder, f"{name}-tint")


def write_tileset(file: Path, attributes: str, lines: Sequence[str]) -> None:
    head = f'<tileset version="1.8" name="{file.stem}" {attributes}>'
    body = "".join(f" {each}\n" for each in lines)
    file.write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n{head}\n{body}</tileset>\n')


def terrain_set(name: str, first: int) -> list[str]:
    """Lets Tiled's terrain brush choose edges and corners."""
    places = (",".join(str(int(joined)) for joined in blob.joined) for blob in BLOBS)
    return [
        f' <wangset name="{name}" type="mixed" tile="{first}">',
        f'  <wangcolor name="{name}" color="#ff0000" tile="{first}" probability="1"/>',
        *(
            f'  <wangtile tileid="{first + n}" wangid="{ids}"/>'
            for n, ids in enumerate(places)
            if n
        ),
        " </wangset>",
    ]


@dataclass(frozen=True)
class Tileset:
    """A sheet at the map's scale for Tiled, and a sharp one for the game."""

    tiles: Sequence[Svg]
    terrains: Sequence[str] = ("ground",)  # of the blobs that `tiles` starts with
    cell: int = CELL
    density: int = 2

    def image(self, density: int) -> Image.Image:
        """Each tile's edge is repeated into a margin around it, so that no seam shows."""
        frames = sheet(CELL, CELL, *(place(tile, x=-CELL / 2, y=-CELL / 2) for tile in self.tiles))
        side, pitch = self.cell * density, (self.cell + 2) * density
        strip = rasterise(frames, side / CELL)
        rows = math.ceil(len(self.tiles) / self.columns())
        image = Image.new("RGBA", (self.columns() * pitch, rows * pitch))
        for index in range(len(self.tiles)):
            tile = strip.crop((index * side, 0, (index + 1) * side, side))
            row, column = divmod(index, self.columns())
            image.paste(extruded(tile, density), (column * pitch, row * pitch))
        return image

    def columns(self) -> int:
        return min(TILE_COLUMNS, len(self.tiles))

    def write(self, folder: Path, name: str) -> None:
        small = self.image(1)
        save(small, folder / f"{name}.png")
        save(self.image(self.density), folder / f"{name}-sharp.png")
        count = self.columns() * small.height // (self.cell + 2)
        sets = [
            each
            for n, kind in enumerate(self.terrains)
            for each in terrain_set(kind, n * len(BLOBS))
        ]
        write_tileset(
            folder / f"{name}.tsx",
            f'tilewidth="{self.cell}" tileheight="{self.cell}" spacing="2" margin="1" '
            f'tilecount="{count}" columns="{self.columns()}"',
            [
                "<properties>",
                f' <property name="sharp" type="file" value="{name}-sharp.png"/>',
                "</properties>",
                f'<image source="{name}.png" width="{small.width}" height="{small.height}"/>',
                *(["<wangsets>", *sets, "</wangsets>"] if sets else []),
            ],
        )


def extruded(tile: Image.Image, margin: int) -> Image.Image:
    side = tile.width
    result = Image.new("RGBA", (side + 2 * margin,) * 2)
    # Where a strip starts and ends in the tile, where it goes, and how wide it becomes.
    strips = ((0, 1, 0, margin), (0, side, margin, side), (side - 1, side, margin + side, margin))
    for left, right, x, width in strips:
        for top, bottom, y, height in strips:
            piece = tile.crop((left, top, right, bottom))
            result.paste(piece.resize((width, height), Image.Resampling.NEAREST), (x, y))
    return result


@dataclass(frozen=True)
class Collection:
    """Images that maps place as objects, and name by their place in `props`."""

    props: dict[str, list[Picture]]  # the frames of each

    def write(self, folder: Path, name: str) -> None:
        spare_ids = itertools.count(FIRST_FRAME_ID)
        tiles: dict[int, str] = {}
        for index, (title, frames) in enumerate(self.props.items()):
            ids = [index, *(next(spare_ids) for _ in frames[1:])]
            for number, (tile, frame) in enumerate(zip(ids, frames)):
                tiles[tile] = prop_image(frame, folder, f"{title}-{number}" if number else title)
            if len(frames) > 1:
                steps = (f'<frame tileid="{tile}" duration="{FRAME_MS}"/>' for tile in ids)
                tiles[index] += f'<animation>{"".join(steps)}</animation>'
        widest = max(frames[0].width for frames in self.props.values()) * PROP_DENSITY
        tallest = max(frames[0].height for frames in self.props.values()) * PROP_DENSITY
        write_tileset(
            folder / f"{name}.tsx",
            f'tilewidth="{widest}" tileheight="{tallest}" tilecount="{len(tiles)}" columns="0"',
            [f'<tile id="{tile}">{tiles[tile]}</tile>' for tile in sorted(tiles)],
        )


def prop_image(picture: Picture, folder: Path, name: str) -> str:
    """Writes the image, and returns the element that names it."""
    Plain(picture, PROP_DENSITY).write(folder, name)
    size = f'width="{picture.width * PROP_DENSITY}" height="{picture.height * PROP_DENSITY}"'
    return f'<image {size} source="{name}.png"/>'


Art = Plain | Tinted | Tileset | Collection
