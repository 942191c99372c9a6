"""Players that speak DDNet's protocol, and run, jump, hook, aim and fire at random."""

import math
import random
import select
import socket
import time
import uuid
from collections import Counter
from collections.abc import Callable

from ..usage import Failure
from .encoding import (COMPRESSED, CONTROL, HEADER_BYTES, RELIABLE, SNAPSHOTS, Field, Huffman, messages,
                       pack, read_integers, snapshot_header)

PORT = 8303
TICK_SECONDS = 0.02
CONNECT, ACCEPTED, CONFIRM, CLOSE = 1, 2, 3, 4  # control messages
EXTENDED, INFO, MAP_CHANGE, CONNECTION_READY, READY_TO_ENTER = 1, 3, 5, 9, 16
READY, ENTER, INPUT, PROFILE = 29, 31, 33, 40
VERSION_MESSAGE = uuid.uuid3(uuid.UUID("e05ddaaa-c4e6-4cfb-b642-5d48e80c0029"), "clientver@ddnet.tw").bytes


class Player:
    """It decodes only as much as it takes to acknowledge a snapshot, and never sends twice."""

    def __init__(self, index: int, huffman: Huffman) -> None:
        self.index, self.huffman = index, huffman
        self.random = random.Random(index)
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.bind((f"127.0.0.{index + 2}", 0))  # the server limits clients per address
        self.socket.connect(("127.0.0.1", PORT))
        self.token = b"\xff" * 4
        self.sent_sequence = self.received_sequence = 0
        self.snapshot_tick, self.snapshot_time = -1, 0.0
        self.partial_tick, self.parts_seen = -1, 0
        self.counts: Counter[str] = Counter()
        self.captured: list[bytes] | None = None  # for a player whose snapshots are checked later
        self.direction = self.jump = self.fire = self.hook = self.weapon = 0
        self.aim, self.aim_speed = self.random.uniform(0, math.tau), 0.0
        self.last_buttons: tuple[int, ...] = ()
        self.quiet_ticks = 0

    def send(self, flags: int, message_count: int, body: bytes) -> None:
        body += self.token
        if message_count and len(packed := self.huffman.encode(body)) < len(body):
            flags, body = flags | COMPRESSED, packed
        ack = self.received_sequence
        self.socket.send(bytes((flags | ack >> 8, ack & 255, message_count)) + body)

    def send_unreliable(self, *fields: Field) -> None:
        data = pack(*fields)
        self.send(0, 1, bytes(divmod(len(data), 16)) + data)

    def send_reliable(self, *fields: Field) -> None:
        data = pack(*fields)
        high, low = divmod(len(data), 16)
        self.sent_sequence = sequence = (self.sent_sequence + 1) % 1024
        self.send(0, 1, bytes((RELIABLE | high, low | sequence >> 8 << 6, sequence & 255)) + data)

    def knock(self) -> None:
        self.send(CONTROL, 0, bytes((CONNECT,)) + b"TKEN")

    def receive(self) -> None:
        packet = self.socket.recv(2048)
        self.counts["bytes_down"] += len(packet)
        if packet[0] & CONTROL:
            self.take_control_message(packet[HEADER_BYTES:])
            return
        if self.captured is not None:
            self.captured.append(packet)
        for sequence, message in messages(self.huffman, packet):
            if sequence is not None:
                if sequence != (self.received_sequence + 1) % 1024:
                    continue
                self.received_sequence = sequence
            integers = read_integers(message)
            kind = next(integers)
            if kind in SNAPSHOTS:
                self.take_snapshot_part(*snapshot_header(kind, integers)[:3])
            elif kind == MAP_CHANGE:
                self.send_reliable(READY)
            elif kind == CONNECTION_READY:
                self.send_reliable(PROFILE, f"player{self.index}", "", -1, "default", 0, 0, 0)
            elif kind == READY_TO_ENTER:
                self.send_reliable(ENTER)

    def take_control_message(self, body: bytes) -> None:
        if body[0] == CLOSE:
            raise Failure(f"DDNet dropped player {self.index}: {body[1:]!r}")
        if body[0] == ACCEPTED:
            self.token = body[5:9]
            self.send(CONTROL, 0, bytes((CONFIRM,)))
            # A client that doesn't say that it is DDNet's own is shown only 16 players.
            self.send_reliable(EXTENDED, VERSION_MESSAGE, uuid.uuid4().bytes, 16040, "bench")
            self.send_reliable(INFO, "0.6 626fce9a778df4d4", "")

    def take_snapshot_part(self, tick: int, base: int, parts: int) -> None:
        if tick != self.partial_tick:
            self.partial_tick, self.parts_seen = tick, 0
        self.parts_seen += 1
        if self.parts_seen == parts:
            self.snapshot_tick, self.snapshot_time = tick, time.monotonic()
            self.counts["snapshots"] += 1
            self.counts["deltas"] += base >= 0

    def fidget(self) -> None:
        roll = self.random.random
        if roll() < 0.03 or not self.direction:
            self.direction = self.random.choice((-1, 1))
        if roll() < (0.25 if self.jump else 0.03):
            self.jump ^= 1
        if roll() < (0.06 if self.hook else 0.015):
            self.hook ^= 1
        if roll() < (0.25 if self.fire & 1 else 0.06):
            self.fire = (self.fire + 1) & 63  # counts presses and releases
        if roll() < 0.005:
            self.weapon = self.random.randint(1, 5)
        if roll() < 0.05:
            self.aim_speed = self.random.uniform(-0.15, 0.15)
        self.aim += self.aim_speed

    def play_tick(self, now: float) -> None:
        """Like the real client, it sends when a button changes, and else on every other tick."""
        if self.snapshot_tick < 0:
            return
        self.fidget()
        buttons = (self.direction, self.jump, self.fire, self.hook, self.weapon)
        self.quiet_ticks += 1
        if buttons == self.last_buttons and self.quiet_ticks < 2:
            return
        self.last_buttons, self.quiet_ticks = buttons, 0
        for_tick = self.snapshot_tick + int((now - self.snapshot_time) / TICK_SECONDS) + 2
        aim = int(200 * math.cos(self.aim)), int(200 * math.sin(self.aim))
        state = (self.direction, *aim, self.jump, self.fire, self.hook, 1, self.weapon, 0, 0)
        self.send_unreliable(INPUT, self.snapshot_tick, for_tick, 4 * len(state), *state)


class Crowd:
    """Runs the players on one thread, with their turns spread evenly over the tick."""

    def __init__(self, players: list[Player]) -> None:
        self.players, self.turn = players, 0
        self.by_descriptor = {player.socket.fileno(): player for player in players}
        self.poller = select.epoll()
        for descriptor in self.by_descriptor:
            self.poller.register(descriptor, select.EPOLLIN)
        self.due = time.monotonic()

    def run(self, seconds: float, until: Callable[[], bool] = lambda: False) -> None:
        deadline = time.monotonic() + seconds
        while (now := time.monotonic()) < deadline and not until():
            for descriptor, _ in self.poller.poll(0):
                self.by_descriptor[descriptor].receive()
            if now < self.due:
                # Waiting on the sockets would bill the server for a wake-up with each packet.
                time.sleep(min(self.due - now, 0.001))
                continue
            self.players[self.turn].play_tick(now)
            self.turn = (self.turn + 1) % len(self.players)
            self.due = max(self.due, now - 5 * TICK_SECONDS) + TICK_SECONDS / len(self.players)

    def join(self) -> None:
        for player in self.players:
            player.knock()
            self.run(5, until=lambda: player.sent_sequence > 0 and player.received_sequence > 0)
        self.run(5, until=self.all_are_in)
        if not self.all_are_in():
            raise Failure("not every player got into DDNet's game")

    def all_are_in(self) -> bool:
        return all(player.counts["deltas"] for player in self.players)
