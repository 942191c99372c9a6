"""Parts of the continent, so that fewer players can stand as close together as a thousand do."""

import base64
import math
import zlib
from pathlib import Path
from xml.etree import ElementTree

CONTINENT = Path(__file__).resolve().parents[2] / "server/packs/arena/maps/continent.tmx"
CELL_BYTES = 4


def write_part_of_continent(share: float, target: Path) -> None:
    """Writes the bottom left corner that has that share of the area, in the same proportions."""
    tree = ElementTree.parse(CONTINENT)
    whole = tree.getroot()
    columns, rows, cell = (int(whole.attrib[key]) for key in ("width", "height", "tilewidth"))
    kept_rows = round(rows * math.sqrt(share))
    kept_columns = min(columns, round(columns * rows * share / kept_rows))
    for element in (whole, *whole.iter("layer")):
        element.attrib.update(width=str(kept_columns), height=str(kept_rows))
    for tileset in whole.iter("tileset"):
        tileset.set("source", str((CONTINENT.parent / tileset.attrib["source"]).resolve()))
    for data in whole.iter("data"):
        cells = zlib.decompress(base64.b64decode(data.text or ""))
        starts = (row * columns * CELL_BYTES for row in range(rows - kept_rows, rows))
        kept = b"".join(cells[start:start + kept_columns * CELL_BYTES] for start in starts)
        data.text = base64.b64encode(zlib.compress(kept)).decode()
    for group in whole.iter("objectgroup"):
        for thing in group.findall("object"):
            y = float(thing.attrib["y"]) - (rows - kept_rows) * cell
            thing.set("y", str(y))
            if y < cell or float(thing.attrib["x"]) >= kept_columns * cell:
                group.remove(thing)
    tree.write(target, encoding="utf-8", xml_declaration=True)
