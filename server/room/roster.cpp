#include "server/room/roster.hpp"

#include <algorithm>

#include "proto/wire.pb.h"

namespace fracas {
namespace {

void add_entry(const Roster::Line& line, proto::Roster& roster) {
  proto::RosterEntry& entry = *roster.add_entries();
  entry.set_player(number_of(line.player));
  entry.set_name(line.entry.name);
  entry.set_alias(line.entry.alias);
  entry.set_team(static_cast<std::uint32_t>(line.entry.team));
  entry.set_bot(line.entry.bot);
  entry.set_spectator(line.entry.spectator);
  entry.set_ready(line.entry.ready);
  entry.set_appearance(code_of(line.entry.appearance));
  // Who is a mere member is nobody's business.
  if (line.entry.role >= UserRole::moderator)
    entry.set_role(static_cast<std::uint32_t>(line.entry.role));
}

void add_score(const Roster::Line& line, proto::Roster& roster) {
  proto::Scores& scores = *roster.mutable_scores();
  scores.add_players(number_of(line.player));
  scores.add_scores(line.score.points);
  scores.add_defeats(static_cast<std::uint32_t>(line.score.defeats));
  scores.add_falls(static_cast<std::uint32_t>(line.score.falls));
  scores.add_pings(static_cast<std::uint32_t>(line.score.ping_ms.value_or(-1) + 1));
  const auto add_if_any = [&](auto& column, std::int32_t number) {
    if (number <= 0) return;
    column.Resize(scores.players_size() - 1, 0);
    column.Add(static_cast<std::uint32_t>(number));
  };
  add_if_any(*scores.mutable_best_times(), line.score.best_time.count());
  add_if_any(*scores.mutable_monsters(), line.score.monsters);
}

}  // namespace

SharedBytes Roster::update(std::vector<Line> lines, Depth depth) {
  std::ranges::sort(lines, {}, &Line::player);
  proto::ServerMessage message;
  proto::Roster& changes = *message.mutable_roster();
  auto told = lines_.begin();
  for (Line& line : lines) {
    for (; told != lines_.end() && told->player < line.player; ++told) {
      changes.add_gone(number_of(told->player));
    }
    const Line* before = told != lines_.end() && told->player == line.player ? &*told++ : nullptr;
    if (before && depth == Depth::entries) line.score = before->score;
    if (before && depth == Depth::scores) line.score.ping_ms = before->score.ping_ms;
    if (!before || before->entry != line.entry) add_entry(line, changes);
    if (line.score != (before ? before->score : Score{})) add_score(line, changes);
  }
  for (; told != lines_.end(); ++told) changes.add_gone(number_of(told->player));

  if (changes.ByteSizeLong() == 0) return nullptr;
  lines_ = std::move(lines);
  whole_.reset();
  return share(message.SerializeAsString());
}

SharedBytes Roster::whole() {
  if (!whole_) {
    proto::ServerMessage message;
    proto::Roster& roster = *message.mutable_roster();
    roster.set_whole(true);
    for (const Line& line : lines_) {
      add_entry(line, roster);
      add_score(line, roster);
    }
    whole_ = share(message.SerializeAsString());
  }
  return whole_;
}

}  // namespace fracas
