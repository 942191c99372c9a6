#include "shared/wire/outcome_codec.hpp"

#include <bit>

#include "shared/pack/limits.hpp"
#include "shared/wire/limits.hpp"
#include "shared/wire/names.hpp"
#include "shared/wire/quantiser.hpp"

namespace fracas {
namespace {

constexpr unsigned type_bits = std::bit_width(outcome_type_count - 1);
constexpr unsigned place_order = 10;

void write_name(std::string_view name, BitWriter& bits) {
  name = name.substr(0, max_name_bytes);
  bits.put_number(static_cast<std::uint32_t>(name.size()), 0);
  for (const char byte : name) bits.put(static_cast<unsigned char>(byte), 8);
}

std::string read_name(BitReader& bits) {
  const std::uint32_t size = bits.get_number(0);
  if (size > max_name_bytes) bits.fail();
  if (size == 0 || bits.failed()) return {};
  std::string name(size, '\0');
  for (char& byte : name) byte = static_cast<char>(bits.get(8));
  return visible_name(name);
}

void write_party(const Party& party, OutcomeType type, BitWriter& bits) {
  bits.put_flag(party.player != PlayerId::none);
  if (party.player != PlayerId::none) {
    bits.put_number(number_of(party.player), 6);
    bits.put_number(number_of(party.entity), 6);
    if (info_of(type).carries_names) write_name(party.name, bits);
    return;
  }
  bits.put_number(static_cast<std::uint32_t>(number_of(party.kind) + 1), 0);
  if (party.kind == KindId::none) return;
  bits.put_number(number_of(party.entity), 14);
  write_name(party.name, bits);
}

Party read_party(OutcomeType type, const Pack& pack, BitReader& bits) {
  Party party;
  if (bits.get_flag()) {
    party.kind = pack.player_kind;
    party.player = PlayerId{bits.get_number(6)};
    party.entity = EntityId{bits.get_number(6)};
    if (info_of(type).carries_names) party.name = read_name(bits);
    return party;
  }
  const std::uint32_t kind = bits.get_number(0);
  if (kind > pack.kinds.size()) bits.fail();
  if (kind == 0 || bits.failed()) return party;
  party.kind = static_cast<KindId>(kind - 1);
  party.entity = EntityId{bits.get_number(14)};
  party.name = read_name(bits);
  return party;
}

// A number from 0 to `last`.
template <typename Value>
Value read_choice(std::size_t last, unsigned order, BitReader& bits) {
  const std::uint32_t number = bits.get_number(order);
  if (number <= last) return static_cast<Value>(number);
  bits.fail();
  return Value{};
}

}  // namespace

void write_outcome(const Outcome& outcome, const Pack& pack, BitWriter& bits) {
  const Quantum quantum = quantum_of(pack);
  const std::int32_t x = quantum.count_in(outcome.at.x);
  const std::int32_t y = quantum.count_in(outcome.at.y);
  bits.put(number_of(outcome.type), type_bits);
  write_party(outcome.actor, outcome.type, bits);
  write_party(outcome.target, outcome.type, bits);
  bits.put_number(static_cast<std::uint32_t>(number_of(outcome.skill) + 1), 1);
  bits.put_signed(outcome.amount, 0);
  bits.put_signed(x, place_order + 1);
  bits.put_signed(y, place_order);
  bits.put_flag(outcome.aim != Angle{});
  if (outcome.aim != Angle{}) bits.put(to_wire_angle(outcome.aim), angle_bits);
  bits.put_flag(outcome.to != Vec{});
  if (outcome.to != Vec{}) {
    bits.put_signed(quantum.count_in(outcome.to.x) - x, 0);
    bits.put_signed(quantum.count_in(outcome.to.y) - y, 0);
  }

  const bool has_more = outcome.hazard != Hazard::none || outcome.team != Team::none ||
                        outcome.verdict != Verdict::undecided || outcome.zone != ZoneId::none ||
                        outcome.banner != BannerId::none;
  bits.put_flag(has_more);
  if (!has_more) return;
  bits.put_number(static_cast<std::uint32_t>(outcome.hazard), 0);
  bits.put_number(static_cast<std::uint32_t>(outcome.team), 0);
  bits.put_number(static_cast<std::uint32_t>(outcome.verdict), 0);
  bits.put_number(static_cast<std::uint32_t>(number_of(outcome.zone) + 1), 0);
  bits.put_number(static_cast<std::uint32_t>(number_of(outcome.banner) + 1), 0);
}

Outcome read_outcome(const Pack& pack, BitReader& bits) {
  const Quantum quantum = quantum_of(pack);
  Outcome outcome{.type = OutcomeType{bits.get(type_bits)}};
  if (number_of(outcome.type) >= outcome_type_count) bits.fail();
  outcome.actor = read_party(outcome.type, pack, bits);
  outcome.target = read_party(outcome.type, pack, bits);
  outcome.skill = SkillId{read_choice<std::int32_t>(pack.skills.size(), 1, bits) - 1};
  outcome.amount = bits.get_signed(0);
  const std::int64_t x = bits.get_signed(place_order + 1);
  const std::int64_t y = bits.get_signed(place_order);
  outcome.at = {quantum.times(x), quantum.times(y)};
  if (bits.get_flag()) outcome.aim = from_wire_angle(bits.get(angle_bits));
  if (bits.get_flag()) {
    outcome.to = {quantum.times(x + bits.get_signed(0)), quantum.times(y + bits.get_signed(0))};
  }
  if (bits.get_flag()) {
    outcome.hazard = read_choice<Hazard>(hazard_names.size() - 1, 0, bits);
    outcome.team = read_choice<Team>(max_teams, 0, bits);
    outcome.verdict = read_choice<Verdict>(verdict_names.size() - 1, 0, bits);
    outcome.zone = ZoneId{read_choice<std::int32_t>(max_map_zones, 0, bits) - 1};
    outcome.banner = BannerId{read_choice<std::int32_t>(pack.banners.size(), 0, bits) - 1};
  }
  return outcome;
}

void ReliableOutcomes::push(RoomTick room_tick, const Outcome& outcome) {
  if (waiting_.size() == capacity) forget_before(first_number_ + capacity / 4);
  waiting_.push_back({room_tick, outcome});
}

void ReliableOutcomes::forget_before(std::uint32_t number) {
  const std::uint32_t count = number - first_number_;
  if (count > waiting_.size()) return;  // forgotten already
  waiting_.erase(waiting_.begin(), waiting_.begin() + count);
  first_number_ = number;
}

}  // namespace fracas
