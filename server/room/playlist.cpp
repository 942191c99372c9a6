#include "server/room/playlist.hpp"

#include <algorithm>

#include "shared/wire/limits.hpp"

namespace fracas {

MatchPlan Playlist::plan_at(std::uint64_t position) const {
  const auto& [pack, maps, options] = entries()[position % entries().size()];
  return {pack, maps[position / entries().size() % maps.size()], options};
}

MatchPlan Playlist::upcoming() const {
  MatchPlan plan = plan_at(room_.evening->position);
  plan.map = find_named<MapId>(plan.pack->maps, room_.evening->map).value_or(plan.map);
  return plan;
}

void Playlist::go_to(std::uint64_t position, std::string_view map) {
  ballot_.clear();
  room_.evening.change([&](Evening& evening) {
    evening.position = position;
    evening.map = map;
  });
}

bool Playlist::choose(std::string_view pack, std::string_view map, bool has_moved_on) {
  const std::uint64_t next = room_.evening->position;
  const std::uint64_t first = has_moved_on && next > 0 ? next - 1 : next;
  std::vector<std::uint64_t> positions;
  for (std::uint64_t position = first; position < first + entries().size(); ++position) {
    if (find_named<MapId>(plan_at(position).pack->maps, map)) positions.push_back(position);
  }
  if (positions.empty()) return false;
  const auto fitness = [&](std::uint64_t position) {
    const MatchPlan plan = plan_at(position);
    return std::pair{plan.pack->name == pack, (*plan.pack)[plan.map].name == map};
  };
  go_to(*std::ranges::max_element(positions, {}, fitness), map);
  return true;
}

void Playlist::pass_over(const std::function<bool(const MatchPlan&)>& is_avoided) {
  if (!is_avoided(upcoming())) return;
  const std::uint64_t first = room_.evening->position;
  for (std::uint64_t position = first + 1; position <= first + entries().size(); ++position) {
    if (is_avoided(plan_at(position))) continue;
    go_to(position);
    return;
  }
}

void Playlist::open_ballot() {
  ballot_.clear();
  ++ballots_opened_;
  for (Seat& seat : seats_.all()) seat.vote.reset();
  const std::uint64_t first = room_.evening->position;
  const std::uint64_t end = first + entries().size() * max_ballot_choices;
  for (auto position = first; position < end && ballot_.size() < max_ballot_choices; ++position) {
    const MatchPlan plan = plan_at(position);
    const auto looks_the_same = [&](const Choice& choice) {
      return choice.plan.pack == plan.pack && choice.plan.map == plan.map;
    };
    if (std::ranges::none_of(ballot_, looks_the_same)) ballot_.push_back({position, plan});
  }
  if (ballot_.size() < 2) ballot_.clear();
}

void Playlist::vote(Seat& seat, std::size_t choice) const {
  if (choice < ballot_.size()) seat.vote = choice;
}

std::vector<std::size_t> Playlist::votes() const {
  std::vector<std::size_t> votes(ballot_.size());
  if (votes.empty()) return votes;
  for (const Seat& seat : seats_.all()) {
    if (seat.vote) ++votes[*seat.vote];
  }
  return votes;
}

void Playlist::close_ballot() {
  if (ballot_.empty()) return;
  const std::vector<std::size_t> counts = votes();
  go_to(ballot_[static_cast<std::size_t>(std::ranges::max_element(counts) - counts.begin())]
            .position);
}

}  // namespace fracas
