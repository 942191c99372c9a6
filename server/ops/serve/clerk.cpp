#include "server/ops/serve/clerk.hpp"

#include <chrono>
#include <utility>

#include "server/ops/store/results.hpp"
#include "server/ops/store/rooms.hpp"
#include "shared/base/files.hpp"

namespace fracas {

Clerk::Clerk(std::string room, Store& store, LogDisk& disk, std::shared_ptr<RoomWatch> watch)
    : room_{std::move(room)}, store_{store}, disk_{disk}, watch_{std::move(watch)} {}

void Clerk::match_ended(const Pack& pack, const World& world, const std::filesystem::path& log) {
  last_log_ = log;
  store_.later(save_result, result_of(room_, pack, world, log, wall_time_now()));
}

void Clerk::seat_given(const Owner& owner) { store_.later(save_owner, room_, owner); }
void Clerk::seat_freed(const Owner& owner) { store_.later(delete_owner, room_, owner); }

void Clerk::log_wanted() {
  const std::scoped_lock lock{mutex_};
  wanted_ = last_log_;
}

void Clerk::turn_began() {
  if (watch_) watch_->begin_turn();
}

void Clerk::turn_ended() {
  if (watch_) watch_->end_turn();
}

std::optional<Result<SavedLog>> Clerk::fetched_log() {
  if (fetching_.valid()) {
    if (fetching_.wait_for(std::chrono::seconds{0}) != std::future_status::ready) return {};
    return fetching_.get();
  }
  std::unique_lock lock{mutex_};
  const auto log = std::exchange(wanted_, std::nullopt);
  lock.unlock();
  if (!log) return {};
  fetching_ = std::async(std::launch::async, [this, log]() -> Result<SavedLog> {
    disk_.drain();
    return read_file(*log, max_log_download_bytes).map([&](std::string bytes) {
      return SavedLog{log->filename(), std::move(bytes)};
    });
  });
  return {};
}

}  // namespace fracas
