#include "shared/wire/notice.hpp"

#include <algorithm>

#include "shared/wire/limits.hpp"
#include "shared/wire/names.hpp"

namespace fracas {
namespace {

// The commonest come first, and take the fewest bits.
constexpr std::array wire_types{OutcomeType::use,    OutcomeType::impact, OutcomeType::hit,
                                OutcomeType::defeat, OutcomeType::spawn,  OutcomeType::collect,
                                OutcomeType::drop,   OutcomeType::join,   OutcomeType::leave,
                                OutcomeType::wave,   OutcomeType::end};

constexpr unsigned place_order = 10;

bool names_players(OutcomeType type) {
  return type == OutcomeType::join || type == OutcomeType::leave || type == OutcomeType::end;
}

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
    if (names_players(type)) write_name(party.name, bits);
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
    if (names_players(type)) party.name = read_name(bits);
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

void write_place(Vec place, const Lens& lens, BitWriter& bits) {
  bits.put_signed(lens.rounded(place.x), place_order + 1);
  bits.put_signed(lens.rounded(place.y), place_order);
}

Vec read_place(const Lens& lens, BitReader& bits) {
  const Fixed x = lens.length_of(bits.get_signed(place_order + 1));
  return {x, lens.length_of(bits.get_signed(place_order))};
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

void write_outcome(const Outcome& outcome, const Lens& lens, BitWriter& bits) {
  const auto type = std::ranges::find(wire_types, outcome.type) - wire_types.begin();
  bits.put_number(static_cast<std::uint32_t>(type), 1);
  write_party(outcome.actor, outcome.type, bits);
  write_party(outcome.target, outcome.type, bits);
  bits.put_number(static_cast<std::uint32_t>(number_of(outcome.skill) + 1), 1);
  bits.put_signed(outcome.amount, 0);
  write_place(outcome.at, lens, bits);
  bits.put_flag(outcome.aim != Angle{});
  if (outcome.aim != Angle{}) bits.put(static_cast<std::uint32_t>(to_wire_angle(outcome.aim)), 8);

  if (outcome.type == OutcomeType::use) {
    bits.put_signed(lens.rounded(outcome.to.x) - lens.rounded(outcome.at.x), 0);
    bits.put_signed(lens.rounded(outcome.to.y) - lens.rounded(outcome.at.y), 0);
  }

  const bool has_more = outcome.hazard != Hazard::none || outcome.team != Team::none ||
                        outcome.verdict != Verdict::undecided;
  bits.put_flag(has_more);
  if (!has_more) return;
  bits.put_number(static_cast<std::uint32_t>(outcome.hazard), 0);
  bits.put_number(static_cast<std::uint32_t>(outcome.team), 0);
  bits.put_number(static_cast<std::uint32_t>(outcome.verdict), 0);
}

Outcome read_outcome(const Lens& lens, BitReader& bits) {
  const Pack& pack = lens.pack();
  Outcome outcome{.type = wire_types[read_choice<std::size_t>(wire_types.size() - 1, 1, bits)]};
  outcome.actor = read_party(outcome.type, pack, bits);
  outcome.target = read_party(outcome.type, pack, bits);
  outcome.skill = SkillId{read_choice<std::int32_t>(pack.skills.size(), 1, bits) - 1};
  outcome.amount = bits.get_signed(0);
  outcome.at = read_place(lens, bits);
  if (bits.get_flag()) outcome.aim = from_wire_angle(static_cast<std::int32_t>(bits.get(8)));
  if (outcome.type == OutcomeType::use) {
    outcome.to.x = lens.length_of(wrapping_sum(lens.rounded(outcome.at.x), bits.get_signed(0)));
    outcome.to.y = lens.length_of(wrapping_sum(lens.rounded(outcome.at.y), bits.get_signed(0)));
  }
  if (bits.get_flag()) {
    outcome.hazard = read_choice<Hazard>(index_of(Hazard::abyss), 0, bits);
    outcome.team = read_choice<Team>(max_teams, 0, bits);
    outcome.verdict = read_choice<Verdict>(index_of(Verdict::lost), 0, bits);
  }
  if (outcome.type == OutcomeType::use && outcome.skill == SkillId::none) bits.fail();
  return outcome;
}

void NoticeQueue::push(Beat beat, const Outcome& outcome) {
  if (waiting_.size() == capacity) forget_before(first_number_ + capacity / 4);
  waiting_.push_back({beat, outcome});
}

void NoticeQueue::forget_before(std::uint32_t number) {
  const std::uint32_t count = number - first_number_;
  if (count > waiting_.size()) return;  // forgotten already
  waiting_.erase(waiting_.begin(), waiting_.begin() + count);
  first_number_ = number;
}

}  // namespace fracas
