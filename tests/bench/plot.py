"""CPU against players, as an SVG picture with a logarithmic scale on both axes."""

import math
from xml.sax.saxutils import escape

WIDTH, HEIGHT = 760, 400
LEFT, RIGHT, TOP, BOTTOM = 64, 560, 44, 348
COLOURS = ("#d97706", "#7c3aed", "#64748b", "#dc2626", "#0f766e")


def round_numbers_around(values: list[float]) -> list[int]:
    steps = [digit * 10**power for power in range(7) for digit in (1, 2, 5)]
    first = max((step for step in steps if step < min(values)), default=1)
    last = min(step for step in steps if step > max(values))
    return [step for step in steps if first <= step <= last]


def position(value: float, marks: list[int], start: int, end: int) -> int:
    return round(start + (end - start) * math.log(value / marks[0], marks[-1] / marks[0]))


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = "#334155") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{escape(words)}</text>'


def plot(curves: dict[str, dict[int, float]]) -> str:
    across = round_numbers_around([players for curve in curves.values() for players in curve])
    up = round_numbers_around([cpu for curve in curves.values() for cpu in curve.values()])
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
             'font-family="sans-serif" font-size="13"><rect width="100%" height="100%" fill="white"/>',
             text(LEFT, TOP - 18, "Server CPU per player, in µs a second"),
             text((LEFT + RIGHT) / 2, HEIGHT - 12, "Players in one room", "middle")]
    for mark in across:
        x = position(mark, across, LEFT, RIGHT)
        parts += [f'<path d="M{x} {TOP}V{BOTTOM}" stroke="#e2e8f0"/>', text(x, BOTTOM + 18, f"{mark:,}", "middle")]
    for mark in up:
        y = position(mark, up, BOTTOM, TOP)
        parts += [f'<path d="M{LEFT} {y}H{RIGHT}" stroke="#e2e8f0"/>', text(LEFT - 8, y + 4, f"{mark:,}", "end")]
    for row, ((name, curve), colour) in enumerate(zip(curves.items(), COLOURS)):
        points = [(position(players, across, LEFT, RIGHT), position(cpu, up, BOTTOM, TOP))
                  for players, cpu in sorted(curve.items())]
        line = " ".join(f"{x},{y}" for x, y in points)
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts += [f'<circle cx="{x}" cy="{y}" r="4" fill="{colour}"/>' for x, y in points]
        parts.append(text(RIGHT + 16, TOP + 10 + 22 * row, f"● {name}", colour=colour))
    return "\n".join([*parts, "</svg>\n"])
