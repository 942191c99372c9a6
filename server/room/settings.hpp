// What a room is opened with, and what a client brings to it.
#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/bots/bots.hpp"
#include "server/room/evening.hpp"
#include "server/story/performance.hpp"
#include "shared/base/address.hpp"
#include "shared/base/appearance.hpp"
#include "shared/base/digest.hpp"
#include "shared/sim/world.hpp"
#include "shared/wire/seal.hpp"

namespace fracas {

struct PlaylistEntry {
  SharedPack pack;
  std::vector<MapId> maps;  // one for each lap of the playlist, in turn; never empty
  MatchOptions options;
};

// An entry for each of those maps, or else for each in the pack's own rotation.
inline std::vector<PlaylistEntry> playlist_of(const SharedPack& pack,
                                              std::span<const MapId> maps = {},
                                              MatchOptions options = {}) {
  std::vector<PlaylistEntry> playlist;
  for (const MapId map : maps.empty() ? pack->rotation : maps)
    playlist.push_back({pack, {map}, options});
  return playlist;
}

// What a match waits for, besides enough players.
enum class Start { by_itself, when_ready };

struct RoomSettings {
  std::string name;
  std::vector<PlaylistEntry> playlist;  // never empty
  std::size_t max_players = 16;
  std::size_t max_spectators = 16;
  std::size_t bots = 0;  // bots fill the room up to this many players, and give way to people
  BotLevel bot_level = BotLevel::normal;
  std::string password;
  std::chrono::seconds idle_time{};  // after which a player who touches nothing watches; 0 is off
  bool log_download = true;
  // The game's own: a person who is alone in it may stop time, and keeps their place for good.
  bool local = false;
  Start start = Start::by_itself;
  std::size_t min_players = 1;     // people; with 0, bots play for a spectator
  std::size_t reserved_slots = 0;  // of the players' places, for members
  bool members_only = false;
  std::string motd;
};

// A match to carry on from, in place of a new one.
struct Inheritance {
  enum class Way {
    resume,     // in the same log: the owners get their characters back, and are awaited briefly
    take_over,  // in a new log: bots play every character until a joiner chooses it
    results,    // it is decided, and its results show again
  };
  SharedPack pack;
  World world;
  Way way = Way::resume;
  std::vector<Owner> owners;
  replay::Performances performances;  // so far
};

struct RoomStart {
  std::uint64_t seed = 0;  // random: it makes the matches' seeds
  std::optional<Inheritance> inheritance;
  std::uint64_t first_count = 1;  // of room ticks and packets; tests start them near a power of two
  std::vector<Digest> muted;      // identities that may not chat
  Digest server_key{};            // makes each person's alias another on every server
  Evening evening;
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
  bool is_relayed = false;  // by a hub, which has told the address
  Appearance appearance;
};

}  // namespace fracas
