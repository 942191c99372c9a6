"""The recipe of each sound. Those heard most often are the shortest and the quietest."""

from synth import Sound, Timbre, Voice, brass, chime, noise, reed, sine


def tune(timbre: Timbre, beat: float, last: float, *semitones: int) -> list[Voice]:
    """Notes counted from the C above middle C, of which the last rings on for `last` seconds."""
    lengths = [beat * 1.5] * (len(semitones) - 1) + [last]
    return [
        Voice(timbre, 523.25 * 2 ** (note / 12), length, delay=index * beat, decay=1.4)
        for index, (note, length) in enumerate(zip(semitones, lengths))
    ]


def thump(pitch: float, seconds: float) -> Voice:
    return Voice(sine, pitch, seconds, glide=0.3)


SOUNDS = {
    "jump": Sound(0.25, [Voice(reed, 240, 0.12, glide=2.6, decay=1.2)]),
    "land": Sound(0.22, [thump(150, 0.07), Voice(noise, 900, 0.05, glide=0.4, level=0.5)]),
    "spawn": Sound(0.3, [*tune(chime, 0.045, 0.16, 0, 7, 12), Voice(sine, 200, 0.18, glide=3)]),
    "hit": Sound(
        0.5,
        [
            thump(320, 0.11),
            Voice(noise, 3000, 0.07, glide=0.3),
            Voice(reed, 620, 0.09, glide=0.6, level=0.4),
        ],
    ),
    "defeat": Sound(
        0.55,
        [
            thump(220, 0.16),
            Voice(noise, 2200, 0.2, glide=0.2, level=0.7),
            Voice(reed, 760, 0.3, glide=0.25, level=0.5, decay=1, vibrato=0.07),
        ],
    ),
    "collect": Sound(0.35, tune(chime, 0.055, 0.17, 11, 16)),
    "blast": Sound(0.8, [thump(130, 0.4), Voice(noise, 1800, 0.5, glide=0.08, decay=2.4)]),
    "wave": Sound(0.4, [*tune(brass, 0.12, 0.28, -15, -15, -8), thump(110, 0.2)]),
    "win": Sound(
        0.5, [*tune(brass, 0.1, 0.45, -5, 0, 4, 7, 12), *tune(chime, 0.2, 0.45, -12, -5, 4)]
    ),
    "lose": Sound(
        0.45,
        [
            *tune(reed, 0.17, 0.2, -5, -6, -7),
            Voice(reed, 330, 0.45, glide=0.85, delay=0.51, decay=1, vibrato=0.015),
        ],
    ),
    "bolt": Sound(0.3, [Voice(reed, 1150, 0.11, glide=0.28), Voice(noise, 4000, 0.025, level=0.4)]),
    "whirlwind": Sound(
        0.4, [Voice(noise, 450, 0.28, glide=4.5, attack=0.09, decay=1.2, vibrato=0.4)]
    ),
    "scatter": Sound(0.55, [thump(190, 0.13), Voice(noise, 4200, 0.19, glide=0.15, decay=3)]),
    "bomb": Sound(0.45, [Voice(sine, 130, 0.14, glide=2.6), Voice(noise, 700, 0.06, level=0.6)]),
    "beam": Sound(
        0.42, [Voice(brass, 1700, 0.28, glide=0.16, vibrato=0.1), Voice(reed, 110, 0.24, level=0.6)]
    ),
    "hook": Sound(
        0.26,
        [
            Voice(noise, 1800, 0.06, glide=2.5, level=0.6),
            Voice(chime, 1900, 0.07, glide=0.85, delay=0.03, decay=3),
        ],
    ),
    "pad": Sound(
        0.35, [Voice(reed, 150, 0.24, glide=4.5, decay=1, vibrato=0.12), thump(160, 0.08)]
    ),
    "portal": Sound(
        0.35,
        [
            Voice(sine, 1300, 0.13, glide=0.25, decay=0.6),
            Voice(chime, 330, 0.18, glide=4.5, delay=0.1, vibrato=0.06),
        ],
    ),
    "alarm": Sound(0.4, tune(brass, 0.09, 0.16, 2, -3, 2, -3)),
    "drop": Sound(0.35, tune(reed, 0.07, 0.14, -5, -10)),
    "chime": Sound(0.35, tune(chime, 0.06, 0.22, 7, 12, 16)),
    "fanfare": Sound(0.5, [*tune(brass, 0.08, 0.35, 0, 4, 7, 4, 12), thump(130, 0.2)]),
    "claws": Sound(0.4, [Voice(noise, 5000, 0.14, glide=0.2, attack=0.02, vibrato=0.6)]),
    "growl": Sound(
        0.55,
        [
            Voice(brass, 95, 0.5, glide=0.6, attack=0.05, decay=1, vibrato=0.18),
            Voice(noise, 500, 0.45, glide=0.4, attack=0.05, level=0.5),
        ],
    ),
    "hex": Sound(
        0.45,
        [
            *tune(chime, 0.04, 0.25, 0, 3, 6, 9, 12, 15),
            Voice(noise, 500, 0.4, glide=5, attack=0.1, level=0.5),
        ],
    ),
    "laser": Sound(0.28, [Voice(brass, 1600, 0.15, glide=0.22)]),
    "zap": Sound(0.18, [Voice(reed, 420, 0.16, glide=0.5, vibrato=0.25)]),
    "lance": Sound(
        0.4,
        [
            Voice(noise, 1500, 0.13, glide=3, attack=0.03),
            Voice(chime, 1570, 0.18, delay=0.04, level=0.5),
        ],
    ),
    "quake": Sound(
        0.7, [thump(110, 0.35), Voice(noise, 420, 0.42, glide=0.35, decay=1.4, vibrato=0.5)]
    ),
}

# The game's own, which no pack carries.
GAME_SOUNDS = {
    "move": Sound(0.04, [Voice(sine, 1047, 0.04, decay=3), Voice(sine, 523, 0.03, level=0.5)]),
    "press": Sound(0.07, tune(chime, 0.04, 0.1, 0, 7)),
    "back": Sound(0.07, tune(chime, 0.04, 0.1, 0, -5)),
    "count": Sound(0.12, tune(reed, 0, 0.16, -5)),
    "go": Sound(0.25, [voice for note in (0, 4, 7) for voice in tune(brass, 0, 0.5, note)]),
    "streak": Sound(0.5, [*tune(brass, 0.06, 0.3, -5, 0, 7), *tune(chime, 0.06, 0.4, 0, 7, 12)]),
}
