// Does a room's paperwork away from its ticks: saves owners and results, and fetches logs.
#pragma once

#include <filesystem>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "server/ops/serve/watch.hpp"
#include "server/ops/store/store.hpp"
#include "server/room/room.hpp"
#include "shared/record/log_disk.hpp"

namespace fracas {

class Clerk : public RoomObserver {
 public:
  // The watch may be null.
  Clerk(std::string room, Store& store, LogDisk& disk, std::shared_ptr<RoomWatch> watch);

  void match_ended(const Pack& pack, const World& world, const std::filesystem::path& log) override;
  void seat_given(const Owner& owner) override;
  void seat_freed(const Owner& owner) override;
  void log_wanted() override;
  void turn_began() override;
  void turn_ended() override;

  // The log that the room asked for, once it has been read. One other thread calls this, often.
  [[nodiscard]] std::optional<Result<SavedLog>> fetched_log();

 private:
  std::string room_;
  Store& store_;
  LogDisk& disk_;
  std::shared_ptr<RoomWatch> watch_;
  std::filesystem::path last_log_;
  std::mutex mutex_;
  std::optional<std::filesystem::path> wanted_;
  std::future<Result<SavedLog>> fetching_;
};

}  // namespace fracas
