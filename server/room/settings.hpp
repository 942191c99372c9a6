// What a room is opened with, and what a client brings to it.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "server/bots/bots.hpp"
#include "shared/base/address.hpp"
#include "shared/base/digest.hpp"
#include "shared/sim/world.hpp"
#include "shared/wire/seal.hpp"

namespace fracas {

struct RoomSettings {
  std::string name;
  SharedPack pack;
  std::vector<MapId> rotation;  // empty for the pack's own
  std::size_t max_players = 16;
  std::size_t max_spectators = 16;
  std::size_t bots = 0;  // bots fill the room up to this many players, and give way to people
  BotLevel bot_level = BotLevel::normal;
  std::string password;
  std::chrono::seconds idle_time{};  // after which a player who touches nothing watches; 0 is off
  bool log_download = true;
  // The game's own: a person who is alone in it may stop time, and keeps their place for good.
  bool local = false;
};

// One window of one user's game. An identity is the digest of that user's public key.
struct SeatKey {
  Digest identity{};
  std::uint32_t window = 0;

  bool operator==(const SeatKey&) const = default;
};

// Whose a player is, for as long as they have a seat or a part in the match.
struct Owner {
  SeatKey key;
  PlayerId player = PlayerId::none;
  bool has_left = false;

  bool operator==(const Owner&) const = default;
};

// A match to carry on from, in place of a new one.
struct Inheritance {
  enum class Way {
    resume,     // in the same log: the owners get their characters back, and are awaited briefly
    take_over,  // in a new log: bots play every character until a joiner chooses it
  };
  SharedPack pack;
  World world;
  Way way = Way::resume;
  std::vector<Owner> owners;
};

struct RoomStart {
  std::uint64_t seed = 0;  // random: it makes the matches' seeds
  std::optional<Inheritance> inheritance;
  std::uint64_t first_count = 1;  // of room ticks and packets; tests start them near a power of two
  std::vector<Digest> muted;      // identities that may not chat
  Digest server_key{};            // makes each person's alias another on every server
};

// A client whose `proto::Hello` asks for this room, and has the right version.
struct Applicant {
  ConnectionId connection = ConnectionId::none;  // new, random, and no other connection's
  SeatKey key;
  Secret secret{};
  Address address;  // of the stream
  std::string name;
  std::string password;
  bool spectate = false;
};

}  // namespace fracas
