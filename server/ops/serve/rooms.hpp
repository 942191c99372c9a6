// The rooms that a server has open, each with its recorder and its clerk.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "server/net/host.hpp"
#include "server/ops/config/plan.hpp"
#include "server/ops/serve/clerk.hpp"
#include "server/ops/store/mutes.hpp"

namespace fracas {

// Only the config's rooms follow the config, and only an allocation's close when empty.
enum class Opener { config, admin, allocation };

struct RoomRequest {
  RoomPlan plan;
  Opener opener = Opener::config;
  std::optional<RoomOrder> order;  // unless the config opens it
  std::optional<Inheritance> inheritance;
  std::optional<UnfinishedLog> log;  // of a match that resumes
  std::shared_ptr<RoomWatch> watch;  // the same
};

// For the thread that runs the server.
class Rooms {
 public:
  // With `resumable`, a later start may carry on with these rooms' matches.
  Rooms(Host& host, Store& store, LogDisk& disk, Mutes mutes, bool resumable);

  [[nodiscard]] Result<> open(RoomRequest request);
  [[nodiscard]] Result<> close(const std::string& name);
  // Each room closes when its match has ended, or as soon as it is empty. One that an operator
  // opened is back at the next start.
  void drain();
  // For that room's later openings, after a restart too. It doesn't tell the room.
  void remember_mute(const std::string& room, const Digest& identity, bool muted);

  // Brings the open rooms in line with new settings, and drops nobody. One that the config has lost
  // is drained.
  void reconfigure(RoomPlanner& planner);

  // Call it a few times a second.
  void tend(Instant now, Duration longest_empty);

  bool contains(const std::string& name) const { return open_.contains(name); }
  bool draining() const { return draining_; }
  bool empty() const { return open_.empty(); }
  [[nodiscard]] std::set<std::filesystem::path> logs_in_use() const;

 private:
  struct Open {
    Opener opener;
    std::optional<RoomOrder> order;
    std::shared_ptr<Recorder> recorder;
    std::shared_ptr<Clerk> clerk;
    Instant last_occupied;
  };

  bool shut(const std::string& name);
  void remember(const RoomPlan& plan, Open& room);
  void configure(const RoomPlan& plan);

  Host& host_;
  Store& store_;
  LogDisk& disk_;
  Mutes mutes_;
  bool resumable_;
  bool draining_ = false;
  std::map<std::string, Open> open_;
};

}  // namespace fracas
