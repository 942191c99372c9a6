"""How music is written down, and how it becomes an Ogg file that loops without a seam.

A bar has four beats and is a row of equal steps: `-` holds the last note, and `.` is a rest.
A tune names its notes, such as `E5`. A pattern repeats in each bar and follows the chord: 1, 3, 5
and 8 are its root, third, fifth and octave, and `135` is three of them at once.
"""

import re
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from band import RATE, Instrument, Samples, band_noise, clock, note

# There are no sharps or flats, so all music agrees with the jingles of sounds.py.
SEMITONES = dict(zip("CDEFGAB", (0, 2, 4, 5, 7, 9, 11)))
CHORDS = ("C", "Dm", "Em", "F", "G", "Am")
LOUDNESS = -18  # in LUFS, of every file; the mixer's gain counts on it
REVERB_SECONDS = 1.4
LEGATO = 0.92  # the share of its steps for which a note is held


def key_of(name: str) -> int:
    return SEMITONES[name[0]] + 12 * (int(name[1]) + 1)


def chord_keys(chord: str, lowest: int) -> dict[str, int]:
    root = lowest + (SEMITONES[chord[0]] - lowest) % 12
    return {"1": root, "3": root + (3 if chord.endswith("m") else 4), "5": root + 7, "8": root + 12}


def strikes(bar: str) -> Iterator[tuple[float, float, str]]:
    """The start and the length of each note, in bars, and how it is written."""
    steps = bar.split()
    if len(steps) not in (1, 2, 4, 8, 16):
        raise ValueError(f"the bar '{bar}' has {len(steps)} steps")
    for start, step in enumerate(steps):
        if step not in ("-", "."):
            end = next((n for n in range(start + 1, len(steps)) if steps[n] != "-"), len(steps))
            yield start / len(steps), (end - start) / len(steps), step


@dataclass(frozen=True)
class Theme:
    chords: str  # one for each bar
    tune: str  # with `|` between bars

    def bars(self) -> Iterator[tuple[str, str]]:
        """Refuses a tune whose long notes, or those on the first and third beat, miss the chord."""
        for chord, bar in zip(self.chords.split(), self.tune.split("|"), strict=True):
            if chord not in CHORDS:
                raise ValueError(f"the chord {chord} is not in the key")
            for start, length, name in strikes(bar):
                stands_out = start in (0, 0.5) or length > 0.25
                if stands_out and key_of(name) not in chord_keys(chord, key_of(name) - 11).values():
                    raise ValueError(f"{name} clashes with {chord} in '{bar}'")
            yield chord, bar


@dataclass(frozen=True)
class Part:
    instrument: Instrument
    level: float
    pattern: str = ""  # with none, it plays the tune
    lowest: str = "F3"  # for the root of a pattern's chord
    octaves: int = 0  # by which the tune is moved
    pan: float = 0  # -1 is left, 1 is right
    reverb: float = 0.25

    def notes(self, chord: str, tune: str) -> Iterator[tuple[float, float, int]]:
        keys = chord_keys(chord, key_of(self.lowest))
        for start, length, step in strikes(self.pattern or tune):
            if self.pattern:
                yield from ((start, length, keys[degree]) for degree in step)
            else:
                yield start, length, key_of(step) + 12 * self.octaves


@dataclass(frozen=True)
class Track:
    tempo: int  # beats a minute
    verses: Sequence[tuple[Theme, Sequence[Part]]]


def perform(track: Track) -> Samples:
    """Left and right in two columns. What rings past the end is heard at the start."""
    bars = [(*bar, parts) for theme, parts in track.verses for bar in theme.bars()]
    bar_seconds = 4 * 60 / track.tempo
    count = round(len(bars) * bar_seconds * RATE)
    dry, wet = np.zeros((count, 2)), np.zeros(count)
    for number, (chord, tune, parts) in enumerate(bars):
        for part in parts:
            angle = (part.pan + 1) * np.pi / 4
            for start, length, key in part.notes(chord, tune):
                accent = 1 if start * 4 % 1 == 0 else 0.8
                levels = note(part.instrument, key, length * bar_seconds * LEGATO)
                levels = levels * part.level * accent
                first = round((number + start) * bar_seconds * RATE)
                places = (first + np.arange(len(levels))) % count
                dry[places] += np.outer(levels, (np.cos(angle), np.sin(angle)))
                wet[places] += levels * part.reverb
    return dry + np.column_stack([reverberated(wet, seed) for seed in (1, 2)])


def reverberated(levels: Samples, seed: int) -> Samples:
    time = clock(REVERB_SECONDS)
    echoes = band_noise(REVERB_SECONDS, 300, 4_000, seed) * np.exp(-7 * time / REVERB_SECONDS)
    echoes *= np.minimum(1, time / 0.03)
    # A product of spectra wraps round, as a loop needs.
    response = np.fft.rfft(echoes / np.linalg.norm(echoes), len(levels))
    return np.fft.irfft(np.fft.rfft(levels) * response * 0.5, len(levels))


def ffmpeg(levels: Samples, *arguments: str) -> str:
    source = ["-f", "f32le", "-ar", str(RATE), "-ac", "2", "-i", "-"]
    command = ["ffmpeg", "-hide_banner", "-y", *source, *arguments]
    samples = levels.astype("<f4").tobytes()
    return subprocess.run(command, input=samples, capture_output=True, check=True).stderr.decode()


def write_ogg(track: Track, file: Path) -> None:
    levels = perform(track)
    report = ffmpeg(levels, "-af", "ebur128", "-f", "null", "-")
    loudness = float(re.findall(r"I: +(\S+) LUFS", report)[-1])
    levels *= 10 ** ((LOUDNESS - loudness) / 20)
    if np.abs(levels).max() > 0.9:
        raise ValueError(f"{file.name} would clip")
    # `bitexact` keeps a random serial number out of the file.
    ffmpeg(levels, "-c:a", "libvorbis", "-q:a", "1", "-bitexact", str(file))
