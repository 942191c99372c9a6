#include "server/ops/config/plan.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "shared/platform/folders.hpp"

namespace fracas {
namespace {

std::string content_of(const PackChoice& choice) {
  std::error_code ignored;
  const bool built_in = choice.pack.find('/') == std::string::npos &&
                        is_directory(built_in_packs_folder() / choice.pack, ignored);
  const std::string pack =
      built_in ? choice.pack : (choice.folder / choice.pack / "").lexically_normal().string();
  return fmt::format("{}\n{}", pack, fmt::join(choice.maps, "\n"));
}

tl::expected<RoomPlan, Faults> plan_with(const RoomConfig& room,
                                         const tl::expected<ChosenPack, Faults>& chosen) {
  if (!chosen) return tl::unexpected(chosen.error());
  RoomPlan plan{room.settings, content_of(room.content), chosen->files};
  plan.settings.pack = chosen->pack;
  plan.settings.rotation = chosen->rotation;
  if (plan.settings.name.empty()) plan.settings.name = chosen->pack->name;
  return plan;
}

}  // namespace

tl::expected<RoomPlanner, Faults> RoomPlanner::make(const Config& config) {
  RoomPlanner planner;
  planner.models_ = config.rooms;
  Faults faults;
  for (const RoomConfig& room : config.rooms) {
    auto plan = plan_with(room, planner.shared_pack(room.content));
    if (!plan) {
      for (Fault& fault : plan.error()) {
        if (fault.place.file.empty()) fault.place = room.place;
        if (std::ranges::count(faults, fault) == 0) faults.push_back(fault);
      }
    } else if (!planner.find_configured(plan->settings.name)) {
      planner.plans_.push_back(std::move(*plan));
    } else {
      faults.push_back(
          {room.place, fmt::format(R"(another room is already named "{}")", plan->settings.name)});
    }
  }
  if (!faults.empty()) return tl::unexpected(std::move(faults));
  return planner;
}

const RoomPlan* RoomPlanner::find_configured(std::string_view name) const {
  const auto found = std::ranges::find_if(
      plans_, [&](const RoomPlan& plan) { return plan.settings.name == name; });
  return found == plans_.end() ? nullptr : &*found;
}

Result<RoomPlan> RoomPlanner::plan(const RoomOrder& order) {
  const auto likeness = [&](const RoomPlan& model) {
    return order.name.starts_with(model.settings.name) ? model.settings.name.size() : 0;
  };
  const auto model = std::ranges::max_element(plans_, {}, likeness);
  RoomConfig room = models_[static_cast<std::size_t>(model - plans_.begin())];
  if (room.settings.password.empty()) room.settings.password = order.last_password;

  const SettingList settings = room_settings(room);
  const Setting& name = *std::ranges::find(settings, "name", &Setting::key);
  const auto set = set_from_words(name, {order.name}).and_then([&] {
    return apply_overrides(settings, order.settings);
  });
  if (!set) return fail(set.error());
  if (order.settings.contains("pack")) room.content.folder = order.folder;
  // An operator who names a pack or a map means its files as they are now.
  const bool own_files = order.settings.contains("pack") || order.settings.contains("map");
  return plan_with(room, own_files ? compile_pack(room.content) : shared_pack(room.content))
      .map([&](RoomPlan plan) {
        plan.model = model->settings.name;
        return plan;
      })
      .map_error(summarise);
}

const tl::expected<ChosenPack, Faults>& RoomPlanner::shared_pack(const PackChoice& choice) {
  const std::string content = content_of(choice);
  if (!packs_.contains(content)) packs_.emplace(content, compile_pack(choice));
  return packs_.at(content);
}

}  // namespace fracas
