"""The instruments of the music. Each turns a pitch in Hz and a length in seconds into samples."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

RATE = 48_000  # the mixer's, so that the game doesn't resample a track
HIGHEST_PARTIAL = 9_000  # in Hz

Samples = NDArray[np.float64]
Instrument = Callable[[float, float], Samples]


def clock(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE)) / RATE


def shaped(levels: Samples, attack: float, release: float) -> Samples:
    """Starts and ends in silence, so that it doesn't click."""
    time = np.arange(len(levels)) / RATE
    return levels * np.minimum(1, time / attack) * np.minimum(1, time[::-1] / release) ** 2


@dataclass(frozen=True)
class Tone:
    harmonics: tuple[float, ...]  # the level of each
    decay: float = 0  # of the first harmonic, in nepers a second
    dulling: float = 0  # how much faster each further one decays
    attack: float = 0.004
    release: float = 0.06  # it rings on for so long after its note
    vibrato: float = 0
    detunings: tuple[float, ...] = (1,)  # several make a chorus

    def __call__(self, pitch: float, seconds: float) -> Samples:
        time = clock(seconds + self.release)
        wobble = self.vibrato * np.minimum(1, time / 0.4) * np.sin(2 * np.pi * 5.5 * time)
        phase = 2 * np.pi * pitch * np.cumsum(1 + wobble) / RATE
        levels = np.zeros_like(time)
        for index, weight in enumerate(self.harmonics[: int(HIGHEST_PARTIAL / pitch)]):
            envelope = weight * np.exp(-time * (self.decay + self.dulling * index))
            for detuning in self.detunings:
                levels += envelope * np.sin(phase * (index + 1) * detuning)
        size = np.linalg.norm(self.harmonics) * len(self.detunings) ** 0.5
        return shaped(levels / size, self.attack, self.release)


def falling(count: int, slope: float) -> tuple[float, ...]:
    return tuple(1 / n**slope for n in range(1, count + 1))


bass = Tone(falling(10, 1.1), decay=2.2, dulling=1.6, release=0.03)
round_bass = Tone((1, 0.5, 0.2, 0.08), decay=1.2, dulling=0.8, attack=0.012)
pluck = Tone(falling(12, 1.1), decay=5, dulling=4, release=0.12)
marimba = Tone((1, 0, 0, 0.35, 0, 0, 0, 0, 0, 0.08), decay=5, dulling=5, release=0.25)
bell = Tone((1, 0.35, 0.1, 0.18, 0, 0.06), decay=2.2, dulling=1.2, release=0.5)
flute = Tone((1, 0.22, 0.1, 0.03), decay=0.5, attack=0.04, release=0.1, vibrato=0.005)
square = Tone((1, 0, 0.33, 0, 0.18, 0, 0.1, 0, 0.05), decay=1.2, dulling=0.4, vibrato=0.005)
horn = Tone(falling(9, 1.2), decay=0.6, dulling=0.35, attack=0.025, vibrato=0.004)
strings = Tone(falling(8, 1.6), attack=0.25, release=0.35, detunings=(0.997, 1, 1.0035))


def band_noise(seconds: float, low: float, high: float, seed: int = 0) -> Samples:
    # Unlike numpy's newer generators, this one is promised never to change.
    white = np.random.RandomState(seed).standard_normal(round(seconds * RATE))
    pitches = np.fft.rfftfreq(len(white), 1 / RATE)
    response = pitches**2 / (pitches**2 + low**2) / (1 + (pitches / high) ** 4)
    noise = np.fft.irfft(np.fft.rfft(white) * response, len(white))
    return noise / noise.std()


@dataclass(frozen=True)
class Drum:
    """A skin whose pitch drops to `skin` Hz, and a rattle within a band. It plays no notes."""

    seconds: float
    skin: float = 0
    rattle: float = 0  # its level
    band: tuple[float, float] = (1_000, 6_000)

    def __call__(self, _pitch: float, _seconds: float) -> Samples:
        time = clock(self.seconds)
        phase = 2 * np.pi * np.cumsum(self.skin * (1 + 2 * np.exp(-time / 0.018))) / RATE
        levels = np.sin(phase) + self.rattle * band_noise(self.seconds, *self.band)
        return shaped(levels * np.exp(-4 * time / self.seconds), 0.001, self.seconds / 3)


kick = Drum(0.22, skin=55)
tom = Drum(0.3, skin=110, rattle=0.06, band=(200, 1_500))
snare = Drum(0.17, skin=196, rattle=0.6)
hat = Drum(0.05, rattle=0.5, band=(7_000, 11_000))
shaker = Drum(0.09, rattle=0.4, band=(4_000, 8_000))


@cache
def note(instrument: Instrument, key: int, seconds: float) -> Samples:
    """`key` counts semitones as MIDI does: 69 is the A of 440 Hz."""
    return instrument(440 * 2 ** ((key - 69) / 12), seconds)
