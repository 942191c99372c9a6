// The part of a snapshot that is exact: the match, the viewer's own character, and whatever else
// prediction needs. It travels as a list of numbers, of which only the changed ones are sent.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "shared/sim/hud.hpp"
#include "shared/sim/world.hpp"
#include "shared/wire/phase.hpp"
#include "shared/wire/room_tick.hpp"

namespace fracas {

class BitReader;
class BitWriter;

// More than these in one view would leave a datagram no room for its entities.
inline constexpr std::size_t max_marches_in_view = 4;
inline constexpr std::size_t max_crumbles_in_view = 40;

// What holds the match still, if anything.
enum class Hold : std::int32_t { none, paused, waiting_for_players, countdown };

struct PlayerState {
  Player player;
  Entity character;

  bool operator==(const PlayerState&) const = default;
};

// Whether a client's view goes where it likes: it has no character, or one that is out for long.
inline bool is_watching(const std::optional<PlayerState>& own) {
  return !own || (own->character.hp == 0 && own->player.respawn_at == never);
}

struct MatchState {
  Tick tick;
  std::uint32_t match_number = 0;
  Phase phase = Phase::playing;
  std::int32_t countdown = 0;  // the seconds that are left of that phase, rounded up
  Hold hold = Hold::none;
  bool taken_over = false;          // from a log, so that its scores were not all earned here
  std::uint32_t messages_sent = 0;  // on the stream, so that a client can tell when it is dead
  std::uint32_t commands_taken = 0;
  PlayerId followed = PlayerId::none;
  Match match;  // without `next_entity`
  std::optional<PlayerState> own;
  std::vector<March> marches;
  std::vector<Crumble> crumbles;
  std::vector<Reading> readings;  // a player's are of whom the viewer plays or follows
  std::vector<Marker> markers;

  bool operator==(const MatchState&) const = default;
};

// Replaces `numbers`.
void flatten(const MatchState& match_state, RoomTick room_tick, std::vector<std::int32_t>& numbers);
// Replaces `match_state`. False unless they are safe to draw.
[[nodiscard]] bool unflatten(std::span<const std::int32_t> numbers, RoomTick room_tick,
                             const Pack& pack, MatchState& match_state);

void write_numbers(std::span<const std::int32_t> numbers, std::span<const std::int32_t> base,
                   BitWriter& bits);
// `numbers` comes in as the base.
void read_numbers(BitReader& bits, std::vector<std::int32_t>& numbers);

}  // namespace fracas
