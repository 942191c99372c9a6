#include "server/room/running_match.hpp"

#include <utility>

namespace fracas {

RunningMatch::RunningMatch(RoomContext& room, Recorder& recorder, SharedPack pack, Opening opening,
                           Origin origin, replay::Performances so_far)
    : room_(room),
      recorder_(recorder),
      pack_(std::move(pack)),
      world_(std::move(opening.world)),
      opening_(std::move(opening.outcomes)),
      origin_(origin),
      chat_(origin != Origin::resumed),
      scorekeeper_(*pack_, world_, std::move(so_far)) {
  if (origin == Origin::decided) log_ = Log::finished;
  if (origin != Origin::resumed) return;
  log_ = Log::open;
  recorder_.resume(pack_, world_);
}

Phase RunningMatch::phase() const {
  if (!is_real()) return origin_ == Origin::warm_up ? Phase::waiting : Phase::countdown;
  return has_ended() ? Phase::results : Phase::playing;
}

bool RunningMatch::have_results_shown() const {
  return has_ended() && world_.tick - world_.match.ended_at >= pack_->rules.results_time;
}

Team RunningMatch::team_of(PlayerId player) const {
  const Player* found = find_player(world_, player);
  return found ? character_of(world_, *found).team : Team::none;
}

void RunningMatch::queue_bots() {
  if (!bots_) bots_.emplace(pack_, world_.match.map, room_.settings.bot_level, room_.random.next());
  bots_->think(world_, events_);
}

bool RunningMatch::queue_decisions() {
  if (!pack_->script || !is_real()) return true;
  if (!referee_) referee_.emplace(pack_);
  const auto refereed = referee_->decide(world_, events_);
  for (std::string& line : referee_->take_printed()) {
    diagnostic(Severity::debug, room_.about(), "{}: {}", pack_->script->file, line);
    room_.observer.script_said({AuthorNote::Type::print, std::move(line)});
  }
  if (refereed) return true;
  diagnostic(Severity::error, room_.about(), "{} on {}: {}", pack_->name,
             (*pack_)[world_.match.map].name, describe_abort(world_.tick, refereed.error()));
  room_.observer.script_said({AuthorNote::Type::fault, describe(refereed.error())});
  return false;
}

Outcomes RunningMatch::step() {
  if (is_real() && !has_begun()) {
    log_ = Log::open;
    recorder_.begin(pack_, world_, std::exchange(opening_, {}));
    diagnostic(Severity::info, room_.about(), "a match of {} began on {}", pack_->name,
               (*pack_)[world_.match.map].name);
  }
  if (is_recording()) finale_.record(world_, events_);
  Outcomes outcomes = fracas::step(world_, *pack_, events_);
  if (is_recording()) recorder_.record(events_, world_, outcomes);
  if (!has_ended()) scorekeeper_.take(outcomes, world_);
  events_.clear();
  ++room_.counters.steps;
  return outcomes;
}

void RunningMatch::record_chat(std::string_view name, std::string_view text,
                               std::span<const Digest> listeners) {
  recorder_.chat(name, text);
  chat_.add(mark_of(world_.tick, name, text));
  for (const Digest& identity : listeners) chat_.add_listener(identity);
}

RunningMatch::Record RunningMatch::finish_log() {
  log_ = Log::finished;
  recorder_.finish(world_);
  return {recorder_.path(), std::move(chat_), std::move(finale_)};
}

}  // namespace fracas
