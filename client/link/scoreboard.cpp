#include "client/link/scoreboard.hpp"

#include <algorithm>
#include <tuple>

#include "proto/wire.pb.h"
#include "shared/wire/names.hpp"

namespace fracas {
namespace {

constexpr std::size_t max_members = 2 * max_players;

int count_of(std::int64_t number) {
  return static_cast<int>(std::clamp<std::int64_t>(number, 0, largest_count));
}

}  // namespace

void Scoreboard::apply(const proto::Roster& roster) {
  if (roster.whole()) members_.clear();
  for (const std::uint32_t player : roster.gone()) members_.erase(PlayerId{player});
  for (const proto::RosterEntry& entry : roster.entries()) {
    const PlayerId player{entry.player()};
    if (members_.size() >= max_members && !members_.contains(player)) continue;
    Member& member = members_[player];
    member.standing.player = player;
    member.standing.name = visible_name(entry.name());
    member.standing.team = entry.team() <= max_teams ? static_cast<Team>(entry.team()) : Team::none;
    member.standing.controller = entry.bot() ? Controller::bot : Controller::person;
    member.standing.alias = entry.alias();
    member.standing.ready = entry.ready();
    member.standing.moderates = entry.role() != 0;
    member.standing.appearance = appearance_from(entry.appearance());
    member.spectator = entry.spectator();
  }
  const proto::Scores& scores = roster.scores();
  const int rows = std::min({scores.players_size(), scores.scores_size(), scores.defeats_size(),
                             scores.falls_size(), scores.pings_size()});
  for (int row = 0; row < rows; ++row) {
    const auto member = members_.find(PlayerId{scores.players(row)});
    if (member == members_.end()) continue;
    Standing& standing = member->second.standing;
    standing.score = count_of(scores.scores(row));
    standing.defeats = count_of(scores.defeats(row));
    standing.falls = count_of(scores.falls(row));
    standing.best_time = row < scores.best_times_size() ? count_of(scores.best_times(row)) : 0;
    standing.monsters = row < scores.monsters_size() ? count_of(scores.monsters(row)) : 0;
    standing.ping_ms.reset();
    if (scores.pings(row) != 0) standing.ping_ms = count_of(scores.pings(row) - 1);
  }
  publish();
}

void Scoreboard::correct(const Player& own) {
  const auto member = members_.find(own.id);
  if (member == members_.end()) return;
  Standing& standing = member->second.standing;
  auto known = std::tie(standing.score, standing.falls, standing.best_time);
  const std::tuple exact{count_of(own.score), count_of(own.falls), count_of(own.best_time)};
  if (known == exact) return;
  known = exact;
  publish();
}

const Standing* Scoreboard::find(PlayerId player) const {
  const auto member = members_.find(player);
  return member == members_.end() ? nullptr : &member->second.standing;
}

std::string Scoreboard::name_of(PlayerId player) const {
  const Standing* standing = find(player);
  return standing ? standing->name : std::string();
}

void Scoreboard::publish() {
  standings_.clear();
  spectators_.clear();
  for (const auto& [player, member] : members_) {
    if (member.spectator) {
      spectators_.push_back(member.standing);
    } else {
      standings_.push_back(member.standing);
    }
  }
  rank(standings_);
}

}  // namespace fracas
