#include "client/link/bulletin.hpp"

#include <algorithm>
#include <ranges>
#include <sstream>

#include "proto/admin.pb.h"
#include "proto/wire.pb.h"
#include "shared/base/text.hpp"
#include "shared/sim/world.hpp"
#include "shared/wire/limits.hpp"
#include "shared/wire/names.hpp"

namespace fracas {
namespace {

constexpr std::size_t most_motd_lines = 8;

int bounded(std::int64_t number) {
  return static_cast<int>(std::clamp<std::int64_t>(number, 0, largest_count));
}

Leader leader_in(const proto::admin::Leaderboard::Player& line) {
  return {bounded(line.place()), visible_name(line.name()), line.rating(), line.matches(),
          line.wins()};
}

RecordHolder holder_in(const proto::admin::Records::Record& line) {
  return {bounded(line.place()), visible_name(line.name()), Ticks{bounded(line.ticks())},
          visible_line(line.set().substr(0, line.set().find('T')))};
}

}  // namespace

RoomTerms read_terms(const proto::Lobby& message) {
  RoomTerms terms{message.needs_ready(),   bounded(message.min_players()), {},
                  bounded(message.bots()), bounded(message.bot_level()),   !message.no_monsters(),
                  message.paused()};
  std::istringstream lines{message.motd().substr(0, max_motd_bytes)};
  for (std::string line; terms.motd.size() < most_motd_lines && std::getline(lines, line);) {
    if (std::string visible = visible_line(line); !visible.empty())
      terms.motd.push_back(std::move(visible));
  }
  return terms;
}

void update_ballot(const proto::Ballot& message, std::vector<BallotChoice>& ballot) {
  if (message.choices_size() > 0) ballot.clear();
  for (const proto::Ballot::Choice& choice :
       message.choices() | std::views::take(max_ballot_choices)) {
    ballot.push_back({visible_line(choice.pack()), visible_line(choice.pack_title()),
                      visible_line(choice.map_title()), read_sketch(choice.sketch())});
  }
  ballot.resize(std::min(ballot.size(), static_cast<std::size_t>(message.votes_size())));
  for (int place = 0; BallotChoice & choice : ballot)
    choice.votes = bounded(message.votes(place++));
}

EveningTally read_tally(const proto::Tally& message) {
  EveningTally tally{message.matches()};
  for (const proto::Tally::Line& line : message.lines() | std::views::take(max_tally_lines_sent)) {
    tally.lines.push_back(
        {visible_name(line.name()), line.alias(), line.points(), line.wins(), line.gained()});
  }
  return tally;
}

VoteCount read_vote_count(const proto::CalledVote& message) {
  if (!proto::Proposal::Kind_IsValid(message.kind())) return {};
  return {static_cast<Proposal>(message.kind()),
          visible_name(message.caller()),
          visible_name(message.target()),
          bounded(message.yes()),
          bounded(message.no()),
          bounded(message.needed()),
          bounded(message.seconds_left()),
          message.may_answer()};
}

Leaders read_leaders(const proto::admin::Leaderboard& message) {
  Leaders leaders;
  for (const auto& line : message.players() | std::views::take(most_leaders_shown))
    leaders.best.push_back(leader_in(line));
  if (message.has_own()) leaders.own = leader_in(message.own());
  return leaders;
}

MapRecords read_records(const proto::admin::Records& message) {
  MapRecords records;
  for (const auto& line : message.records() | std::views::take(most_leaders_shown))
    records.best.push_back(holder_in(line));
  if (message.has_own()) records.own = holder_in(message.own());
  return records;
}

Invitation read_invitation(const proto::admin::Invitation& message) {
  constexpr std::size_t longest_text = 1024;
  const auto safe = [](const std::string& text) { return printable(text.substr(0, longest_text)); };
  return {safe(message.link()),
          safe(message.router()),
          safe(message.hub()),
          safe(message.reach()),
          message.port_mapping(),
          message.listed(),
          message.addresses().empty() ? "" : safe(message.addresses(0))};
}

}  // namespace fracas
