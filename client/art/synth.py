"""A small synthesiser: voices with a gliding pitch and a decay, mixed into a WAV file."""

import math
import random
import struct
import wave
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

RATE = 22_050
# Samples keep ten bits, which is quiet enough and makes a pack much smaller.
STEP = 64

Timbre = Callable[[float], float]  # from a count of cycles to a level


def sine(cycles: float) -> float:
    return math.sin(cycles * math.tau)


def harmonics(*weights: float) -> Timbre:
    def timbre(cycles: float) -> float:
        levels = (weight * sine(cycles * n) for n, weight in enumerate(weights, 1))
        return sum(levels) / sum(weights) * 1.4

    return timbre


reed = harmonics(1, 0, 0.33, 0, 0.18)
brass = harmonics(1, 0.55, 0.35, 0.2, 0.1)
chime = harmonics(1, 0.25, 0, 0.12)


def noise(cycles: float) -> float:
    """Glides between random levels, so its pitch sets how bright it is."""
    whole, part = divmod(cycles * 2, 1)
    start, end = (random.Random(int(whole) + n).uniform(-1, 1) for n in (0, 1))
    return start + (end - start) * part * part * (3 - 2 * part)


@dataclass(frozen=True)
class Voice:
    timbre: Timbre
    pitch: float  # in Hz
    seconds: float
    glide: float = 1  # the last pitch, as a multiple of the first
    level: float = 1
    delay: float = 0
    attack: float = 0.003
    decay: float = 2  # higher dies away sooner
    vibrato: float = 0

    def samples(self) -> list[float]:
        levels = [0.0] * round(self.delay * RATE)
        cycles = 0.0
        for index in range(round(self.seconds * RATE)):
            time = index / RATE
            share = time / self.seconds
            cycles += self.pitch * self.glide**share * (1 + self.vibrato * sine(time * 22)) / RATE
            envelope = min(1, time / self.attack) * (1 - share) ** self.decay
            levels.append(self.timbre(cycles) * envelope * self.level)
        return levels


@dataclass(frozen=True)
class Sound:
    peak: float  # of full scale
    voices: Sequence[Voice]


def write_wav(sound: Sound, file: Path) -> None:
    tracks = [voice.samples() for voice in sound.voices]
    mixed = [0.0] * max(map(len, tracks))
    for track in tracks:
        for index, level in enumerate(track):
            mixed[index] += level
    gain = sound.peak * 32_767 / max(abs(level) for level in mixed)
    samples = [round(level * gain / STEP) * STEP for level in mixed]
    with wave.open(str(file), "wb") as output:
        output.setparams((1, 2, RATE, 0, "NONE", ""))
        output.writeframes(struct.pack(f"<{len(samples)}h", *samples))
