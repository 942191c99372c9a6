// Saves a room's owners, visitors and results, and fetches its logs, all away from its ticks.
#pragma once

#include <future>
#include <mutex>

#include "server/ops/serve/watch.hpp"
#include "server/ops/store/visits.hpp"
#include "shared/record/log_disk.hpp"

namespace fracas {

// Where all of a server's rooms keep things.
struct Storage {
  Store& store;
  RecentVisits& visits;
  LogDisk& disk;
};

class RoomPersistence : public RoomObserver {
 public:
  // The watch may be null.
  RoomPersistence(std::string room, Storage storage, std::shared_ptr<RoomWatch> watch);

  void match_ended(const MatchResult& result, const std::filesystem::path& log) override;
  void owner_set(const Owner& owner) override;
  void owner_cleared(PlayerId player) override;
  void visitor_seen(const Visitor& visitor) override;
  void log_wanted(const LogRequest& request) override;
  void turn_began() override;
  void turn_ended() override;

  // The log that the room asked for, once it has been read. One other thread calls this, often.
  [[nodiscard]] std::optional<Result<SavedLog>> fetched_log();

 private:
  std::string room_;
  Storage storage_;
  std::shared_ptr<RoomWatch> watch_;
  std::mutex mutex_;
  std::optional<LogRequest> wanted_;
  std::future<Result<SavedLog>> fetching_;
};

}  // namespace fracas
