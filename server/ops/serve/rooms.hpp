// The rooms that a server has open, each with its recorder and what saves its records.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "server/net/host.hpp"
#include "server/ops/config/plan.hpp"
#include "server/ops/serve/room_persistence.hpp"
#include "server/ops/store/evenings.hpp"
#include "server/ops/store/mutes.hpp"

namespace fracas {

// Only the config's rooms follow the config, and only an allocation's close when empty.
enum class Opener { config, admin, allocation };

// An evening ends when everybody has been gone for this long.
inline constexpr std::chrono::hours longest_break{1};

struct RoomRequest {
  RoomPlan plan;
  Opener opener = Opener::config;
  std::optional<RoomOrder> order;  // unless the config opens it
  std::optional<Inheritance> inheritance;
  std::optional<UnfinishedLog> log;  // of a match that resumes
  std::shared_ptr<RoomWatch> watch;  // the same
  RoomMemory memory;
};

// For the thread that runs the server.
class Rooms {
 public:
  // With `resumable`, a later start may carry on with these rooms' matches.
  Rooms(Host& host, const Digest& server_key, Storage storage, AdminDesk& desk, Mutes mutes,
        bool resumable);

  [[nodiscard]] Result<> open(RoomRequest request);
  [[nodiscard]] Result<> close(const std::string& name);
  // Each room closes when its match has ended, or as soon as it is empty. One that an operator
  // opened is back at the next start.
  void drain();
  // It holds for that room's later openings too.
  void mute(const std::string& room, const Digest& identity, bool muted);
  bool is_muted(const std::string& room, const Digest& identity) const {
    return mutes_.contains(room) && mutes_.at(room).contains(identity);
  }

  // The changes last until the next reload, or until the room's evening ends.
  [[nodiscard]] Result<> change(const std::string& name, const RoomChanges& changes,
                                RoomPlanner& planner);

  // Brings the open rooms in line with new settings, and drops nobody. One that the config has lost
  // is drained, and named in what this returns.
  Words reconfigure(RoomPlanner& planner);

  // Call it a few times a second. The planner may be null.
  void tend(Instant now, Duration longest_empty, RoomPlanner* planner);

  bool contains(const std::string& name) const { return open_.contains(name); }
  bool draining() const { return draining_; }
  bool empty() const { return open_.empty(); }
  [[nodiscard]] std::set<std::filesystem::path> logs_in_use() const;
  // That their packs are compiled from.
  [[nodiscard]] std::set<std::filesystem::path> pack_files() const;

 private:
  struct Open {
    Opener opener;
    std::optional<RoomOrder> order;
    std::shared_ptr<Recorder> recorder;
    std::shared_ptr<RoomPersistence> persistence;
    Instant last_occupied;
    RoomChanges changes;
    bool is_in_evening = false;
    std::set<std::string> files;
  };

  Result<> put_in_force(const std::string& name, const RoomChanges& changes, RoomPlanner& planner);
  void forget(const std::string& name);
  bool shut(const std::string& name);
  void remember(const RoomPlan& plan, Open& room);
  void configure(const RoomPlan& plan);

  Host& host_;
  Digest server_key_;
  Storage storage_;
  AdminDesk& desk_;
  Mutes mutes_;
  bool resumable_;
  bool draining_ = false;
  std::map<std::string, Open> open_;
};

}  // namespace fracas
