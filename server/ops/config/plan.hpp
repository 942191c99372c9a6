// From a room's settings to a room that can open: its pack compiled and its name settled.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "server/ops/config/config.hpp"
#include "shared/base/fault_list.hpp"

namespace fracas {

struct RoomPlan {
  RoomSettings settings;
  // Stands for which pack and maps were asked for, and not for what their files hold, so that a
  // match still resumes after an upgrade.
  std::string content;
  std::set<std::string> files;  // of its packs
  FaultList warnings;           // of those
  std::string model;            // the configured room that an ordered one copies
};

// A room that an operator or an allocation asks for while the server runs.
struct RoomOrder {
  std::string name;
  Overrides settings;
  std::filesystem::path folder;  // that a relative pack is in
  // Stays in force if its model has none any more, so that no edit of the config lays it open.
  std::string last_password;
};

// What `admin set` has put in place of a room's own settings.
struct RoomChanges {
  Overrides settings;
  std::filesystem::path folder;  // that a relative pack or map is in

  // A key without words is as the room has it again.
  void add(const RoomChanges& later);
};

// Compiles each pack once, however many rooms play it.
class RoomPlanner {
 public:
  [[nodiscard]] static tl::expected<RoomPlanner, Faults> make(const Config& config);

  const std::vector<RoomPlan>& configured() const { return plans_; }
  // Null if the config has no such room.
  const RoomPlan* find_configured(std::string_view name) const;
  // A copy of the configured room that the name begins with, or else of the first.
  [[nodiscard]] Result<RoomPlan> plan(const RoomOrder& order, const RoomChanges& changes = {});

 private:
  tl::expected<RoomPlan, Faults> plan_room(const RoomConfig& room, bool reads_afresh);
  tl::expected<ChosenPack, Faults> shared_pack(const PackChoice& choice, bool reads_afresh);

  std::vector<RoomConfig> models_;
  std::vector<RoomPlan> plans_;  // of the models
  std::map<std::string, tl::expected<ChosenPack, Faults>> packs_;
};

}  // namespace fracas
