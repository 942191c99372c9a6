#include "server/ops/serve/room_persistence.hpp"

#include <utility>

#include "server/ops/store/evenings.hpp"
#include "server/ops/store/rooms.hpp"
#include "shared/platform/files.hpp"

namespace fracas {

RoomPersistence::RoomPersistence(std::string room, Storage storage, AdminDesk& desk,
                                 std::shared_ptr<RoomWatch> watch)
    : room_{std::move(room)}, storage_{storage}, desk_{desk}, watch_{std::move(watch)} {}

Account RoomPersistence::account_of(const Digest& identity) {
  return {storage_.roles.of(identity), storage_.results.leaderboard().rating_of(identity).mean};
}

void RoomPersistence::match_began(const RoomStatus& status) { desk_.feed().match_began(status); }

void RoomPersistence::match_ended(const EndedMatch& match) {
  desk_.feed().match_ended(storage_.results.enter(room_, match), match.log.parent_path());
}

void RoomPersistence::run_timed(const TimedRun& run) { storage_.results.enter(run); }

void RoomPersistence::script_said(const AuthorNote& note) {
  if (storage_.author) storage_.author->add(note);
}

void RoomPersistence::evening_changed(const Evening& evening) {
  storage_.store.later(save_evening, room_, evening);
}

void RoomPersistence::owner_set(const Owner& owner) {
  storage_.store.later(save_owner, room_, owner);
}

void RoomPersistence::owner_cleared(PlayerId player) {
  storage_.store.later(delete_owner, room_, player);
}

void RoomPersistence::visitor_seen(const Visitor& visitor, Passage passage) {
  storage_.visits.note({room_, visitor, wall_time_now()});
  if (passage != Passage::came_back)
    desk_.feed().visitor_passed(room_, visitor, passage == Passage::joined);
}

void RoomPersistence::chat_said(const Visitor* speaker, std::string_view text) {
  desk_.feed().chat_said(room_, speaker, text);
}

void RoomPersistence::command_given(const Visitor& sender, ConnectionId connection,
                                    const std::string& request) {
  desk_.take_from_game(sender, room_, connection, request);
}

void RoomPersistence::voted_out(const Visitor& visitor) { desk_.take_vote(visitor, room_); }

void RoomPersistence::log_wanted(const LogRequest& request) {
  const std::scoped_lock lock{mutex_};
  wanted_ = request;
}

void RoomPersistence::turn_began() {
  if (watch_) watch_->begin_turn();
}

void RoomPersistence::turn_ended() {
  if (watch_) watch_->end_turn();
}

std::optional<Result<SavedLog>> RoomPersistence::fetched_log() {
  if (fetching_.valid()) {
    if (fetching_.wait_for(std::chrono::seconds{0}) != std::future_status::ready) return {};
    return fetching_.get();
  }
  std::unique_lock lock{mutex_};
  auto wanted = std::exchange(wanted_, std::nullopt);
  lock.unlock();
  if (!wanted) return {};
  fetching_ = std::async(std::launch::async, [this, request = std::move(*wanted)] {
    storage_.disk.drain();
    auto bytes = request.chat ? copy_with_chat(request.log, *request.chat, max_log_download_bytes)
                              : read_file(request.log, max_log_download_bytes);
    return std::move(bytes).map(
        [&](std::string whole) { return SavedLog{request.log.filename(), std::move(whole)}; });
  });
  return {};
}

}  // namespace fracas
