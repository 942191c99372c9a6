// What a room tells its operator of itself.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "shared/base/address.hpp"
#include "shared/base/digest.hpp"
#include "shared/base/ids.hpp"
#include "shared/base/time.hpp"
#include "shared/wire/phase.hpp"
#include "shared/wire/seal.hpp"

namespace fracas {

struct Occupant {
  PlayerId player = PlayerId::none;
  std::string name;
  Digest identity{};
  ConnectionId connection = ConnectionId::none;  // `none` while only the place is kept
  Address address;                               // the newest that is known
  Team team = Team::none;
  int score = 0;
  std::optional<int> ping_ms;
  bool spectator = false;
  bool on_stream = false;  // snapshots go over TCP
  bool muted = false;
  bool ready = false;
};

// Totals since the room opened.
struct RoomCounters {
  std::uint64_t steps = 0;
  std::uint64_t matches = 0;
  std::uint64_t snapshots_sent = 0;
  std::uint64_t snapshots_shed = 0;
  std::uint64_t packets_received = 0;
  std::uint64_t packets_lost = 0;
  std::uint64_t packets_rejected = 0;  // forged, replayed, malformed or over the rate
  std::uint64_t late_commands = 0;
  std::uint64_t resumes = 0;
};

struct RoomStatus {
  std::string name;
  std::string pack;
  std::string map;
  Phase phase = Phase::waiting;
  Tick tick;                  // 0 until the match has begun
  std::filesystem::path log;  // empty until then
  std::size_t people = 0;     // who play, or whose place is kept
  std::size_t bots = 0;
  std::size_t spectators = 0;
  std::size_t idle = 0;  // those spectators who are players that walked away
  std::size_t max_players = 0;
  bool has_password = false;
  bool members_only = false;
  bool paused = false;
  bool draining = false;
  RoomCounters counters;
};

}  // namespace fracas
