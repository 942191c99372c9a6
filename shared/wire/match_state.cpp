#include "shared/wire/match_state.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "shared/sim/world.hpp"
#include "shared/state/entity_state.hpp"
#include "shared/wire/bits.hpp"

namespace fracas {
namespace {

constexpr std::size_t max_numbers = 1024;
constexpr unsigned change_order = 8;

// The first record. `origin` is the room tick of tick 0, which unlike the tick seldom changes.
struct Heading {
  std::int32_t origin = 0;
  std::uint32_t match_number = 0;
  Hold hold = Hold::none;
  std::uint32_t messages_sent = 0;
  std::uint32_t commands_taken = 0;
  PlayerId followed = PlayerId::none;
  std::uint32_t players = 0;
  std::uint32_t marches = 0;
  std::uint32_t crumbles = 0;
  bool taken_over = false;
  Phase phase = Phase::playing;
  std::int32_t countdown = 0;
  std::uint32_t readings = 0;
  std::uint32_t markers = 0;
};

void for_each_field(Is<Heading> auto& heading, auto&& visit) {
  visit("origin", heading.origin);
  visit("match_number", heading.match_number);
  visit("hold", heading.hold);
  visit("messages_sent", heading.messages_sent);
  visit("commands_taken", heading.commands_taken);
  visit("followed", heading.followed);
  visit("players", heading.players);
  visit("marches", heading.marches);
  visit("crumbles", heading.crumbles);
  visit("taken_over", heading.taken_over);
  visit("phase", heading.phase);
  visit("countdown", heading.countdown);
  visit("readings", heading.readings);
  visit("markers", heading.markers);
}

// A record follows the count of its fields, so that later rules can add some at its end.
void append_record(const auto& record, std::vector<std::int32_t>& numbers) {
  std::array<std::int32_t, 1 + sizeof(record)> counted;  // no field is smaller than a byte
  std::size_t count = 0;
  for_each_field(record, [&](const char* /*name*/, const auto& field) {
    counted[++count] = static_cast<std::int32_t>(field_value(field));
  });
  counted[0] = static_cast<std::int32_t>(count);
  numbers.insert(numbers.end(), counted.data(), counted.data() + 1 + count);
}

bool take_record(std::span<const std::int32_t>& numbers, auto& record) {
  if (numbers.empty() || numbers[0] < 0 || numbers[0] >= std::ssize(numbers)) return false;
  const auto fields = numbers.subspan(1, static_cast<std::size_t>(numbers[0]));
  numbers = numbers.subspan(1 + fields.size());
  std::size_t next = 0;
  for_each_field(record, [&](const char* /*name*/, auto& field) {
    if (next < fields.size()) set_field(field, fields[next++]);
  });
  return true;
}

template <typename Record>
bool take_records(std::span<const std::int32_t>& numbers, std::size_t count,
                  std::vector<Record>& records) {
  if (count > numbers.size()) return false;
  records.assign(count, Record{});
  return std::ranges::all_of(records, [&](Record& record) { return take_record(numbers, record); });
}

bool is_tick(Tick tick) { return tick >= Tick{} && tick <= never; }

bool is_place(Fixed length) { return length >= -farthest && length <= farthest; }

bool is_drawable(const PlayerState& own, const Pack& pack) {
  const Entity& character = own.character;
  return character.kind == pack.player_kind && character.id == own.player.character &&
         is_place(character.position.x) && is_place(character.position.y) &&
         is_place(character.anchor.x) && is_place(character.anchor.y) &&
         is_tick(character.speed.until) && is_tick(character.damage.until) &&
         is_tick(character.shielded_until) &&
         (character.skill == SkillId::none || index_of(character.skill) < pack.skills.size()) &&
         index_of(character.team) <= max_teams && character.hp >= 0 &&
         character.hp <= pack[character.kind].hp &&
         (std::uint64_t{own.player.skills} >> pack.skills.size()) == 0 &&
         is_tick(own.player.respawn_at) && std::ranges::all_of(own.player.ready_at, is_tick);
}

bool is_drawable(const Reading& reading, const Pack& pack) {
  return index_of(reading.readout) < pack.readouts.size() && PackSize::has(reading.team);
}

bool is_drawable(const Marker& marker, const Pack& pack) {
  return size_of(pack).has(marker.kind) && PackSize::has(marker.team) &&
         is_place(marker.position.x) && is_place(marker.position.y);
}

bool is_drawable(const MatchState& match_state, const Pack& pack) {
  const Match& match = match_state.match;
  const auto fits_pack = [&](const auto& record) { return is_drawable(record, pack); };
  return std::ranges::all_of(match_state.readings, fits_pack) &&
         std::ranges::all_of(match_state.markers, fits_pack) && match_state.tick >= Tick{} &&
         match_state.tick < Tick{} + 2 * longest_match &&
         index_of(match_state.hold) <= index_of(Hold::countdown) &&
         index_of(match_state.phase) <= index_of(Phase::results) &&
         index_of(match.map) < pack.maps.size() &&
         index_of(match.verdict) <= index_of(Verdict::lost) &&
         index_of(match.winning_team) <= max_teams && is_tick(match.ended_at) &&
         is_place(match.view_top) && (!match_state.own || is_drawable(*match_state.own, pack)) &&
         std::ranges::all_of(match_state.crumbles, is_tick, &Crumble::falls_at) &&
         std::ranges::all_of(
             match_state.marches,
             [&](const March& march) {
               return index_of(march.formation) < pack.formations.size();
             });
}

}  // namespace

void flatten(const MatchState& match_state, RoomTick room_tick,
             std::vector<std::int32_t>& numbers) {
  numbers.clear();
  append_record(Heading{static_cast<std::int32_t>(room_tick.number - match_state.tick.number),
                        match_state.match_number, match_state.hold, match_state.messages_sent,
                        match_state.commands_taken, match_state.followed, match_state.own ? 1U : 0U,
                        static_cast<std::uint32_t>(match_state.marches.size()),
                        static_cast<std::uint32_t>(match_state.crumbles.size()),
                        match_state.taken_over, match_state.phase, match_state.countdown,
                        static_cast<std::uint32_t>(match_state.readings.size()),
                        static_cast<std::uint32_t>(match_state.markers.size())},
                numbers);
  append_record(match_state.match, numbers);
  if (match_state.own) {
    append_record(match_state.own->character, numbers);
    append_record(match_state.own->player, numbers);
  }
  for (const March& march : match_state.marches) append_record(march, numbers);
  for (const Crumble& crumble : match_state.crumbles) append_record(crumble, numbers);
  for (const Reading& reading : match_state.readings) append_record(reading, numbers);
  for (const Marker& marker : match_state.markers) append_record(marker, numbers);
}

bool unflatten(std::span<const std::int32_t> numbers, RoomTick room_tick, const Pack& pack,
               MatchState& match_state) {
  Heading heading;
  if (!take_record(numbers, heading) || !take_record(numbers, match_state.match)) return false;
  match_state.tick = Tick{static_cast<std::int32_t>(room_tick.number - heading.origin)};
  match_state.match_number = heading.match_number;
  match_state.phase = heading.phase;
  match_state.countdown = heading.countdown;
  match_state.hold = heading.hold;
  match_state.taken_over = heading.taken_over;
  match_state.messages_sent = heading.messages_sent;
  match_state.commands_taken = heading.commands_taken;
  match_state.followed = heading.followed;
  match_state.own.reset();
  if (heading.players != 0) {
    PlayerState& own = match_state.own.emplace();
    if (!take_record(numbers, own.character) || !take_record(numbers, own.player)) return false;
  }
  return take_records(numbers, heading.marches, match_state.marches) &&
         take_records(numbers, heading.crumbles, match_state.crumbles) &&
         take_records(numbers, heading.readings, match_state.readings) &&
         take_records(numbers, heading.markers, match_state.markers) &&
         is_drawable(match_state, pack);
}

void write_numbers(std::span<const std::int32_t> numbers, std::span<const std::int32_t> base,
                   BitWriter& bits) {
  bits.put_signed(static_cast<std::int32_t>(std::ssize(numbers) - std::ssize(base)), 0);
  std::uint32_t unchanged = 0;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const std::int32_t before = i < base.size() ? base[i] : 0;
    if (numbers[i] == before) {
      ++unchanged;
      continue;
    }
    bits.put_flag(true);
    bits.put_number(std::exchange(unchanged, 0), 0);
    bits.put_signed(wrapping_difference(numbers[i], before), change_order);
  }
  bits.put_flag(false);
}

void read_numbers(BitReader& bits, std::vector<std::int32_t>& numbers) {
  const std::int64_t count = std::ssize(numbers) + bits.get_signed(0);
  if (count < 0 || std::cmp_greater(count, max_numbers)) {
    bits.fail();
    return;
  }
  numbers.resize(static_cast<std::size_t>(count));
  for (std::size_t i = 0; bits.get_flag(); ++i) {
    i += bits.get_number(0);
    if (i >= numbers.size()) {
      bits.fail();
      return;
    }
    numbers[i] = wrapping_sum(numbers[i], bits.get_signed(change_order));
  }
}

}  // namespace fracas
