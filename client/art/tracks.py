"""The game's tracks, under the names that packs use. score.py explains the notation."""

from dataclasses import replace

from band import (
    bass, bell, flute, hat, horn, kick, marimba, pluck, round_bass, shaker, snare, square, strings,
    tom,
)  # fmt: skip
from score import Part, Theme, Track


def low(pattern: str, level: float = 0.5) -> Part:
    return Part(bass, level, pattern, lowest="G1", reverb=0)


def kit(kicks: str, snares: str, hats: str) -> list[Part]:
    return [
        Part(kick, 0.75, kicks, reverb=0),
        Part(snare, 0.33, snares, reverb=0.2),
        Part(hat, 0.13, hats, pan=0.3, reverb=0.1),
    ]


PAD = Part(strings, 0.09, "135", pan=-0.15, reverb=0.5)
SOFT_BASS = Part(round_bass, 0.36, "1 - - 1 5 - - .", lowest="G1", reverb=0)


def menu() -> Track:
    verse = Theme(
        "C Em F G C Am Dm G",
        """E5 - G5 - C6 - G5 E5 | G5 - - E5 B4 - - . | A4 C5 F5 - A5 - G5 F5 | G5 - - - D5 - - . |
        E5 - G5 - C6 - D6 E6 | C6 - - B5 A5 - E5 - | F5 - A5 F5 D5 - E5 F5 | G5 - - - - - . .""",
    )
    bridge = Theme(
        "F G Em Am F C Dm G",
        """A5 - - G5 F5 - C5 - | B4 - D5 - G5 - - . | G5 - - F5 E5 - B4 - | C5 - E5 - A5 - - . |
        A5 - C6 - A5 G5 F5 - | G5 - E5 - C5 - D5 E5 | F5 - - E5 D5 - A4 - | B4 - - C5 D5 - - .""",
    )
    band = [
        SOFT_BASS,
        Part(pluck, 0.16, ". 358 . 358 . 358 . 358", pan=0.35),
        Part(shaker, 0.1, ". 1 . 1 . 1 1 1", pan=-0.4),
    ]
    beat = [Part(kick, 0.5, "1 . 1 .", reverb=0), Part(snare, 0.16, ". 1 . 1")]
    return Track(
        112,
        [
            (verse, [*band, PAD, Part(marimba, 0.5)]),
            (bridge, [*band, *beat, PAD, Part(flute, 0.27)]),
            (verse, [*band, *beat, Part(marimba, 0.42), Part(horn, 0.2, octaves=-1, pan=-0.25)]),
            (bridge, [*band, PAD, Part(bell, 0.33, reverb=0.4)]),
        ],
    )


def brawl() -> Track:
    verse = Theme(
        "Am Am F G Am C F G",
        """A4 . A4 C5 E5 - D5 C5 | E5 - . A5 - G5 E5 . |
        F5 . F5 E5 C5 - A4 C5 | D5 - . B4 - G4 B4 . |
        A4 . A4 C5 E5 - G5 A5 | G5 - . E5 - C5 E5 G5 |
        A5 - G5 F5 C5 - F5 A5 | G5 - - D5 B4 - . .""",
    )
    bridge = Theme(
        "Dm Am F C Dm Am F G",
        """D5 - - F5 A5 - - F5 | E5 - - C5 A4 - - . | C5 - - F5 A5 - C6 A5 | G5 - - - E5 - - . |
        F5 - - A5 D6 - C6 A5 | C6 - - A5 E5 - - . | F5 . F5 G5 A5 . A5 C6 | B5 - - G5 D5 - B4 .""",
    )
    band = [low("1 1 8 1 1 8 1 5"), *kit("1 . . 1 1 . . .", ". 1 . 1", "1 1 1 1 1 1 1 1")]
    riff = Part(pluck, 0.24, "158 . . 158 . . 158 .", lowest="D3", pan=-0.35)
    ripple = Part(pluck, 0.2, "1 5 8 5 3 5 8 5 1 5 8 5 3 5 8 5", lowest="C4", pan=0.4)
    return Track(
        148,
        [
            (verse, [*band, riff, ripple]),
            (verse, [*band, riff, Part(square, 0.3)]),
            (bridge, [*band, PAD, ripple, Part(horn, 0.32, octaves=-1)]),
            (verse, [*band, riff, Part(square, 0.26), Part(horn, 0.18, octaves=-1, pan=0.3)]),
            (bridge, [*band, PAD, riff, Part(marimba, 0.5)]),
        ],
    )


def teams() -> Track:
    verse = Theme(
        "Dm Dm C G Dm F G Am",
        """D4 - - A3 D4 - E4 - | F4 - E4 D4 A4 - - . | G4 - - E4 C4 - E4 G4 | D4 - - - B3 - G3 . |
        D4 - - A3 D4 - F4 - | A4 - G4 F4 C5 - - A4 | B4 - - A4 G4 - D4 - | E4 - - - - - . .""",
    )
    bridge = Theme(
        "F C G Dm F C G Am",
        """A4 - A4 . A4 G4 F4 - | G4 - G4 . G4 F4 E4 - | D4 - G4 - B4 - A4 G4 | A4 - - - - - . . |
        C5 - C5 . C5 A4 F4 - | G4 - E4 G4 C5 - - . | B4 - G4 - D4 - G4 - | E4 - - D4 C4 - A3 -""",
    )
    band = [
        low("1 - 1 1 1 - 1 1 1 - 1 1 5 - 8 -", 0.45),
        *kit("1 . 1 .", ". . . . 1 . . 1 . . 1 . 1 . 1 1", "1 1 1 1"),
    ]
    drive = Part(pluck, 0.2, "15 . 15 15 38 . 15 15 15 . 15 15 38 . 15 .", pan=0.4)
    call = Part(horn, 0.38)
    return Track(
        128,
        [
            (verse, [*band, drive, PAD, Part(tom, 0.35, ". . . . . . 1 1", pan=-0.3)]),
            (verse, [*band, drive, call]),
            (bridge, [*band, PAD, call, Part(bell, 0.2, octaves=1, pan=0.3)]),
            (verse, [*band, drive, PAD, call, Part(flute, 0.17, octaves=1, pan=-0.3)]),
        ],
    )


def race() -> Track:
    verse = Theme(
        "C C F G C Am F G",
        """G5 E5 C5 E5 G5 - . G5 | C6 - G5 - E5 - G5 . |
        A5 F5 C5 F5 A5 - . A5 | B5 - G5 - D5 - G5 . |
        G5 E5 C5 E5 G5 - . G5 | A5 - C6 - E6 - C6 A5 |
        C6 - A5 F5 A5 - C6 - | D6 - - B5 G5 - . .""",
    )
    bridge = Theme(
        "Am F C G Am F Dm G",
        """E5 - - A5 - - C6 - | A5 - - F5 - - C5 - | E5 - - G5 - - C6 - | B5 - - G5 - - D5 - |
        E5 - - A5 - - C6 - | C6 - - A5 - - F5 - | D5 E5 F5 G5 A5 - F5 A5 | B5 - D6 - B5 A5 G5 .""",
    )
    band = [low("1 8 1 8 1 8 1 8", 0.45), *kit("1 1 1 1", ". 1 . 1", ". 1 . 1 . 1 . 1")]
    ripple = Part(pluck, 0.22, "1 3 5 8 1 3 5 8 1 3 5 8 5 3 5 3", lowest="A3", pan=-0.4)
    stabs = Part(horn, 0.09, ". 135 . 135 . 135 . 135", pan=0.35)
    return Track(
        164,
        [
            (bridge, [*band, ripple, PAD]),
            (verse, [*band, stabs, Part(marimba, 0.55)]),
            (bridge, [*band, ripple, PAD, Part(flute, 0.27)]),
            (verse, [*band, stabs, Part(square, 0.28, octaves=-1), Part(marimba, 0.3)]),
            (bridge, [*band, ripple, stabs, Part(bell, 0.33)]),
        ],
    )


def co_op() -> Track:
    verse = Theme(
        "Am Em F Em Am C Dm Em",
        """A4 - E5 - C5 - B4 A4 | B4 - - G4 E4 - - . | A4 - C5 - F5 - E5 C5 | E5 - - - B4 - - . |
        A4 - E5 - A5 - G5 E5 | G5 - - E5 C5 - - . | D5 - F5 - A5 - F5 D5 | E5 - - - - - . .""",
    )
    bridge = Theme(
        "F G Am C Dm F G Em",
        """C5 - F5 - A5 - - F5 | D5 - G5 - B5 - - G5 | C6 - B5 A5 E5 - - . | G5 - E5 - C5 - E5 - |
        F5 - - D5 A5 - - F5 | A5 - - F5 C6 - - A5 | B5 - A5 G5 D5 - G5 - | E5 - - - B4 - - .""",
    )
    band = [
        low("1 . 1 1 . 1 5 1"),
        PAD,
        Part(pluck, 0.24, "1 5 8 1 5 8 3 5", pan=0.4, reverb=0.45),
        *kit("1 . . 1 . . 1 .", ". . 1 .", "1 . 1 1 1 . 1 1 1 . 1 1 1 . 1 1"),
    ]
    toms = Part(tom, 0.35, ". 1 . . . 1 . 1", pan=-0.35)
    ghost = Part(replace(flute, vibrato=0.011), 0.28, reverb=0.5)
    return Track(
        124,
        [
            (verse, [*band, Part(bell, 0.36, reverb=0.5)]),
            (verse, [*band, toms, ghost]),
            (bridge, [*band, toms, Part(horn, 0.32, octaves=-1), Part(bell, 0.18, pan=-0.3)]),
            (verse, [*band, toms]),
        ],
    )


def calm() -> Track:
    verse = Theme(
        "C Am F C Dm Am F G",
        """E5 - - G5 E5 - C5 - | C5 - - - A4 - - . | A4 - C5 - F5 - - G5 | E5 - - - - - . . |
        F5 - - A5 F5 - D5 - | E5 - - - C5 - - . | A4 - C5 D5 C5 - A4 - | D5 - - - - - . .""",
    )
    bridge = Theme(
        "F C Dm Am F C G G",
        """A5 - - - F5 - G5 A5 | G5 - - - E5 - - . | F5 - - E5 D5 - F5 - | E5 - - - - - . . |
        C5 - F5 - A5 - C6 - | G5 - - E5 C5 - - . | B4 - D5 - G5 - - A5 | G5 - - - D5 - . .""",
    )
    band = [SOFT_BASS, PAD, Part(pluck, 0.24, "1 5 8 5 3 5 8 5", pan=0.35, reverb=0.4)]
    rustle = Part(shaker, 0.07, ". 1 . 1 . 1 . 1", pan=-0.4)
    return Track(
        92,
        [
            (verse, [*band, Part(bell, 0.33, reverb=0.45)]),
            (bridge, [*band, rustle, Part(flute, 0.24, reverb=0.4)]),
            (verse, [*band, rustle, Part(marimba, 0.48, reverb=0.4)]),
        ],
    )


TRACKS = {
    "menu": menu(),
    "brawl": brawl(),
    "teams": teams(),
    "race": race(),
    "co-op": co_op(),
    "calm": calm(),
}
