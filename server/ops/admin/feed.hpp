// What `admin watch` prints. No room waits for a reader: one that falls too far behind is dropped.
#pragma once

#include <atomic>
#include <functional>
#include <vector>

#include "server/net/host.hpp"
#include "server/ops/admin/caller.hpp"
#include "server/ops/store/results.hpp"
#include "shared/transport/loop.hpp"

namespace fracas {

inline constexpr std::size_t most_watchers = 64;
// So often a watcher gets an empty line, by which each end notices that the other has gone.
inline constexpr std::chrono::seconds watch_heartbeat{5};

class ActivityFeed {
 public:
  explicit ActivityFeed(Loop& loop) : loop_(loop) {}

  // Any thread may call these four. They cost nothing while nobody watches.
  void visitor_passed(const std::string& room, const Visitor& visitor, bool has_joined);
  void chat_said(const std::string& room, const Visitor* speaker, std::string_view text);
  void match_began(const RoomStatus& status);
  void match_ended(const SavedResult& result, const std::filesystem::path& logs);

  // The rest are for the loop. An empty room stands for all, and `check` says whether they still
  // may.
  [[nodiscard]] Result<> add_watcher(std::string room, std::function<Result<>()> check,
                                     Responder respond);
  void review_watchers();
  void tend(Instant now);

 private:
  struct Watcher {
    std::string room;
    std::function<Result<>()> check;
    Responder respond;
  };

  void publish(std::string_view type, const std::string& room, const auto& describe);
  void drop_watchers_if(const std::function<bool(const Watcher&)>& is_gone);

  Loop& loop_;
  std::atomic<bool> is_watched_ = false;
  std::atomic<std::size_t> waiting_bytes_ = 0;
  std::atomic<bool> has_lost_some_ = false;
  std::vector<Watcher> watchers_;
  Instant next_heartbeat_;
};

}  // namespace fracas
