#include "server/ops/serve/room_persistence.hpp"

#include <utility>

#include "server/ops/store/results.hpp"
#include "server/ops/store/rooms.hpp"
#include "shared/platform/files.hpp"

namespace fracas {

RoomPersistence::RoomPersistence(std::string room, Storage storage,
                                 std::shared_ptr<RoomWatch> watch)
    : room_{std::move(room)}, storage_{storage}, watch_{std::move(watch)} {}

void RoomPersistence::match_ended(const MatchResult& result, const std::filesystem::path& log) {
  storage_.store.later(save_result, SavedResult{0, wall_time_now(), room_, log.filename(), result});
}

void RoomPersistence::owner_set(const Owner& owner) {
  storage_.store.later(save_owner, room_, owner);
}

void RoomPersistence::owner_cleared(PlayerId player) {
  storage_.store.later(delete_owner, room_, player);
}

void RoomPersistence::visitor_seen(const Visitor& visitor) {
  storage_.visits.note({room_, visitor, wall_time_now()});
}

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
