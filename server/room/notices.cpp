#include "server/room/notices.hpp"

#include <algorithm>
#include <ranges>

#include "proto/pack.pb.h"
#include "proto/wire.pb.h"
#include "shared/wire/limits.hpp"
#include "shared/wire/sketch.hpp"

namespace fracas {
namespace {

// Each vote goes to everyone, so the larger the room, the more are told at once.
Ticks votes_interval(std::size_t people) {
  return Ticks{std::clamp(static_cast<int>(people) / 16, 3, 60)};
}

void describe_choice(const MatchPlan& plan, proto::Ballot::Choice& choice) {
  const Pack& pack = *plan.pack;
  choice.set_pack(pack.name);
  choice.set_pack_title(pack.message->title());
  choice.set_map_title(pack.message->maps(number_of(plan.map)).title());
  if (!pack.scroll) write_sketch(pack[plan.map].terrain, *choice.mutable_sketch());
}

}  // namespace

void Notices::greet(Seat& seat) {
  ClientStream& stream = seat.channel()->stream();
  stream.send(lobby_message());
  if (tallied_matches_ > 0) stream.send(tally_message());
  if (!votes_.empty()) stream.send(ballot_message(/*with_choices=*/true));
  if (count_.proposal != Proposal::none) stream.send(called_vote_message(vote_.may_answer(seat)));
}

void Notices::send_changes() {
  if (room_.clock.room_tick() < next_changes_on_) return;
  next_changes_on_ = room_.clock.room_tick() + votes_interval(seats_.size());

  if (std::exchange(paused_, room_.evening->paused) != room_.evening->paused) send_lobby();
  const std::int32_t matches = room_.evening->tally.matches;
  if (std::exchange(tallied_matches_, matches) != matches) seats_.broadcast(tally_message());

  const bool is_new =
      std::exchange(ballots_opened_, playlist_.ballots_opened()) != playlist_.ballots_opened();
  const std::vector<std::size_t> votes = playlist_.votes();
  if (std::exchange(votes_, votes) != votes || is_new) seats_.broadcast(ballot_message(is_new));

  if (const CalledVote::Count count = vote_.count(); std::exchange(count_, count) != count) {
    const SharedBytes question = called_vote_message(true);
    const SharedBytes news = called_vote_message(false);
    for (Seat& seat : seats_.all()) {
      if (seat.channel()) seat.channel()->stream().send(vote_.may_answer(seat) ? question : news);
    }
  }
}

SharedBytes Notices::lobby_message() const {
  proto::ServerMessage message;
  proto::Lobby& lobby = *message.mutable_lobby();
  lobby.set_needs_ready(room_.settings.start == Start::when_ready);
  lobby.set_min_players(static_cast<std::uint32_t>(room_.settings.min_players));
  lobby.set_paused(room_.evening->paused);
  lobby.set_motd(room_.settings.motd);
  lobby.set_bots(static_cast<std::uint32_t>(room_.settings.bots));
  lobby.set_bot_level(static_cast<std::uint32_t>(room_.settings.bot_level));
  lobby.set_no_monsters(
      std::ranges::any_of(room_.settings.playlist, [](const PlaylistEntry& entry) {
        return entry.options.variant == MatchOptions::Variant::no_monsters;
      }));
  return share(message.SerializeAsString());
}

SharedBytes Notices::tally_message() const {
  const Tally& tally = room_.evening->tally;
  proto::ServerMessage message;
  message.mutable_tally()->set_matches(tally.matches);
  for (const Tally::Line& line : tally.lines | std::views::take(max_tally_lines_sent)) {
    proto::Tally::Line& sent = *message.mutable_tally()->add_lines();
    sent.set_name(line.name);
    sent.set_alias(seats_.alias_of(line.identity));
    sent.set_points(line.points);
    sent.set_wins(line.wins);
    sent.set_gained(line.last_match == tally.matches ? line.gained : 0);
  }
  return share(message.SerializeAsString());
}

SharedBytes Notices::ballot_message(bool with_choices) const {
  proto::ServerMessage message;
  proto::Ballot& ballot = *message.mutable_ballot();
  for (const std::size_t votes : votes_) ballot.add_votes(static_cast<std::uint32_t>(votes));
  for (const Playlist::Choice& choice : playlist_.ballot()) {
    if (with_choices) describe_choice(choice.plan, *ballot.add_choices());
  }
  return share(message.SerializeAsString());
}

SharedBytes Notices::called_vote_message(bool may_answer) const {
  proto::ServerMessage message;
  proto::CalledVote& vote = *message.mutable_called_vote();
  vote.set_kind(static_cast<proto::Proposal::Kind>(count_.proposal));
  vote.set_caller(count_.caller);
  vote.set_target(count_.target);
  vote.set_yes(static_cast<std::uint32_t>(count_.yes));
  vote.set_no(static_cast<std::uint32_t>(count_.no));
  vote.set_needed(static_cast<std::uint32_t>(count_.needed));
  vote.set_seconds_left(static_cast<std::uint32_t>(count_.left.count()));
  vote.set_may_answer(may_answer);
  return share(message.SerializeAsString());
}

}  // namespace fracas
