"""The shapes and strokes that give all drawings one style: flat light, one shade, a bold outline.

A drawing is a piece of SVG in the world's pixels, with y pointing down. An outline is path data.
"""

import hashlib
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

Svg = str
Outline = str
Colour = str
Point = tuple[float, float]

INK = "#1d172e"
WHITE = "#fffdf8"
CREAM = "#ffeccb"
GOLD = "#ffd23f"
STEEL = "#aab6d3"
IRON = "#565b80"
WOOD = "#b97a45"
LEAF = "#63c74d"
RED = "#f2483f"
# Pure greys take the player's colour, so nothing else may use one.
TINT = "#ececec"


@dataclass(frozen=True)
class Picture:
    """A drawing and its frame, which starts at (0, 0)."""

    svg: Svg
    width: float
    height: float


def channels(colour: Colour) -> list[int]:
    return list(bytes.fromhex(colour[1:]))


def is_tint(colour: Colour) -> bool:
    return len(set(channels(colour))) == 1


def mix(start: Colour, end: Colour, share: float) -> Colour:
    pairs = zip(channels(start), channels(end))
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def darker(colour: Colour, share: float = 0.27) -> Colour:
    return mix(colour, "#101010" if is_tint(colour) else "#35205e", share)


def lighter(colour: Colour, share: float = 0.38) -> Colour:
    return "#ffffff" if is_tint(colour) else mix(colour, "#fffbe6", share)


def polar(radius: float, degrees: float, x: float = 0, y: float = 0) -> Point:
    angle = math.radians(degrees)
    return x + radius * math.cos(angle), y + radius * math.sin(angle)


def oval(x: float, y: float, rx: float, ry: float | None = None) -> Outline:
    arc = f"a{rx:.2f} {rx if ry is None else ry:.2f} 0 1 1"
    return f"M{x - rx:.2f} {y:.2f}{arc} {2 * rx:.2f} 0{arc} {-2 * rx:.2f} 0Z"


def box(x: float, y: float, width: float, height: float, radius: float = 0) -> Outline:
    return rounded(x, y, x + width, y + height, (radius,) * 4)


def rounded(
    left: float, top: float, right: float, bottom: float, radii: Sequence[float]
) -> Outline:
    """A box with a radius for each corner, clockwise from the top left."""
    a, b, c, d = radii
    return (
        f"M{left + a} {top}H{right - b}a{b} {b} 0 0 1 {b} {b}V{bottom - c}"
        f"a{c} {c} 0 0 1 {-c} {c}H{left + d}a{d} {d} 0 0 1 {-d} {-d}V{top + a}"
        f"a{a} {a} 0 0 1 {a} {-a}Z"
    )


def polyline(points: Iterable[Point]) -> Outline:
    return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in points)


def polygon(points: Iterable[Point]) -> Outline:
    return polyline(points) + "Z"


def star(x: float, y: float, outer: float, inner: float, tips: int = 5) -> Outline:
    radii = [outer, inner] * tips
    return polygon(polar(r, i * 180 / tips - 90, x, y) for i, r in enumerate(radii))


def fill(outline: Outline, colour: Colour, opacity: float = 1) -> Svg:
    return f'<path d="{outline}" fill="{colour}" fill-opacity="{opacity}"/>'


def line(outline: Outline, colour: Colour = INK, width: float = 1.3, opacity: float = 1) -> Svg:
    return (
        f'<path d="{outline}" fill="none" stroke="{colour}" stroke-width="{width}" '
        f'stroke-opacity="{opacity}" stroke-linecap="round" stroke-linejoin="round"/>'
    )


def rod(outline: Outline, colour: Colour, width: float, edge: float = 1.4) -> Svg:
    """An outlined stroke."""
    return line(outline, INK, width + 2 * edge) + line(outline, colour, width)


def flat(outline: Outline, colour: Colour, edge: float = 1, ink: Colour = INK) -> Svg:
    """An outlined shape with no shading."""
    return line(outline, ink, 2 * edge) + fill(outline, colour)


def place(*parts: Svg, x: float = 0, y: float = 0, size: float | Point = 1, turn: float = 0) -> Svg:
    wide, tall = size if isinstance(size, tuple) else (size, size)
    transform = f"translate({x:.3f} {y:.3f}) rotate({turn:.2f}) scale({wide:.4f} {tall:.4f})"
    return f'<g transform="{transform}">{"".join(parts)}</g>'


def mirrored(*parts: Svg) -> Svg:
    """The parts and their reflection in x = 0."""
    return place(*parts, size=(-1, 1)) + "".join(parts)


def fade(opacity: float, *parts: Svg) -> Svg:
    return f'<g opacity="{opacity:.2f}">{"".join(parts)}</g>'


def name_of(definition: str) -> str:
    return "d" + hashlib.sha256(definition.encode()).hexdigest()[:12]


def clip(shapes: Svg, *parts: Svg) -> Svg:
    name = name_of(shapes)
    return (
        f'<clipPath id="{name}">{shapes}</clipPath>'
        f'<g clip-path="url(#{name})">{"".join(parts)}</g>'
    )


def inside(outline: Outline, *parts: Svg) -> Svg:
    return clip(fill(outline, INK), *parts)


def gradient(outline: Outline, *colours: Colour) -> Svg:
    """Fills a shape with colours that run from its top to its bottom."""
    stops = "".join(
        f'<stop offset="{i / (len(colours) - 1):.3f}" stop-color="{colour}"/>'
        for i, colour in enumerate(colours)
    )
    name = name_of(stops)
    definition = f'<linearGradient id="{name}" x2="0" y2="1">{stops}</linearGradient>'
    return definition + fill(outline, f"url(#{name})")


def solid(
    outlines: Outline | Sequence[Outline],
    colour: Colour,
    *markings: Svg,
    depth: float = 2.4,
    edge: float = 1.5,
    ink: Colour = INK,
) -> Svg:
    """The union of some shapes, lit from above, with markings on it and an outline around it."""
    shapes = [outlines] if isinstance(outlines, str) else outlines

    def shifted(paint: Colour, down: float) -> Svg:
        move = f'transform="translate({-0.3 * down:.2f} {down:.2f})"'
        return "".join(f'<path d="{shape}" fill="{paint}" {move}/>' for shape in shapes)

    lit = shifted(lighter(colour), -depth)
    body = lit + clip(lit, shifted(colour, depth * 0.55))
    border = "".join(line(shape, ink, 2 * edge) for shape in shapes)
    whole = shifted(darker(colour), 0)
    return border + whole + clip(whole, body, *markings)


def gleam(x: float, y: float, length: float, turn: float = -40) -> Svg:
    return place(fill(oval(0, 0, length, length * 0.55), WHITE), x=x, y=y, turn=turn)


def glow(x: float, y: float, radius: float, colour: Colour, strength: float = 0.14) -> Svg:
    """Rings of light, which compress far better than a blur."""
    return "".join(fill(oval(x, y, radius * share), colour, strength) for share in (1, 0.8, 0.62))


def sparkle(x: float, y: float, radius: float, colour: Colour = WHITE) -> Svg:
    return fill(star(x, y, radius, radius * 0.3, 4), colour)


def eye(x: float, y: float, rx: float, ry: float, edge: float = 0.9) -> Svg:
    """An open eye that looks to the right."""
    return (
        flat(oval(x, y, rx, ry), WHITE, edge)
        + fill(oval(x + rx * 0.28, y + ry * 0.05, rx * 0.62, ry * 0.68), INK)
        + fill(oval(x + rx * 0.45, y - ry * 0.25, rx * 0.25), WHITE)
    )


def wince(left: float, right: float, y: float, size: float) -> Svg:
    """Two eyes screwed shut."""
    return line(
        f"M{left - size} {y - size}l{2 * size} {size}l{-2 * size} {size}"
        f"M{right + size} {y - size}l{-2 * size} {size}l{2 * size} {size}",
        width=size * 0.7,
    )


def sheet(width: float, height: float, *frames: Svg) -> Picture:
    """A row of frames, each drawn around its own centre."""
    frame_box = box(-width / 2, -height / 2, width, height)
    cells = (
        place(inside(frame_box, frame), x=(i + 0.5) * width, y=height / 2)
        for i, frame in enumerate(frames)
    )
    return Picture("".join(cells), width * len(frames), height)
