#include "server/ops/config/plan.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "shared/platform/folders.hpp"
#include "shared/sim/queries.hpp"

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

MatchConfig completed(MatchConfig entry, const MatchConfig& room) {
  if (entry.content.pack.empty())
    entry.content = {room.content.pack, entry.content.maps, room.content.folder};
  if (!entry.score_limit) entry.score_limit = room.score_limit;
  if (!entry.time_limit) entry.time_limit = room.time_limit;
  if (!entry.monsters) entry.monsters = room.monsters;
  if (entry.place.file.empty()) entry.place = room.place;
  return entry;
}

MatchOptions options_of(const MatchConfig& match, const Pack& pack) {
  MatchOptions options;
  if (match.score_limit)
    options.score_limit = match.score_limit == 0 ? largest_count : *match.score_limit;
  if (match.time_limit)
    options.time_limit = Tick{} + (match.time_limit == Ticks{} ? longest_match : *match.time_limit);
  if (match.monsters == false && can_do_without_monsters(pack))
    options.variant = MatchOptions::Variant::no_monsters;
  return options;
}

Faults contradictions_in(const RoomConfig& room) {
  const RoomSettings& settings = room.settings;
  Faults faults;
  for (const auto& [key, count] : {std::pair{"min_players", settings.min_players},
                                   {"reserved_slots", settings.reserved_slots}}) {
    if (count <= settings.max_players) continue;
    faults.push_back({room.match.place, fmt::format("{} is {}, and max_players only {}", key, count,
                                                    settings.max_players)});
  }
  if (!room.playlist.empty() && !room.match.content.maps.empty())
    faults.push_back(
        {room.match.place, "this room has a playlist, so a map needs its pack named too"});
  return faults;
}

}  // namespace

void RoomChanges::add(const RoomChanges& later) {
  const auto names = [&](const char* key) { return later.settings.contains(key); };
  if (names("pack") || names("playlist")) {
    for (const char* key : {"pack", "map", "playlist"}) settings.erase(key);
    folder = later.folder;
  } else if (names("map") && !settings.contains("pack")) {
    folder = later.folder;
  }
  for (const auto& [key, words] : later.settings) {
    settings[key] = words;
    if (words.empty()) settings.erase(key);
  }
}

tl::expected<RoomPlan, Faults> RoomPlanner::plan_room(const RoomConfig& room, bool reads_afresh) {
  RoomPlan plan{room.settings};
  std::vector<PlaylistEntry>& playlist = plan.settings.playlist;
  Faults faults = contradictions_in(room);
  Words contents;
  for (const MatchConfig& given : room.playlist.empty() ? std::vector{room.match} : room.playlist) {
    const MatchConfig match = completed(given, room.match);
    contents.push_back(content_of(match.content));
    const auto chosen = shared_pack(match.content, reads_afresh);
    if (!chosen) {
      for (const Fault& fault : chosen.error())
        faults.push_back({fault.place.file.empty() ? match.place : fault.place, fault.cause});
      continue;
    }
    plan.files.insert(chosen->files.begin(), chosen->files.end());
    for (const Fault& warning : chosen->warnings) plan.warnings.add(warning);
    const MatchOptions options = options_of(match, *chosen->pack);
    if (room.playlist.empty()) {
      playlist = playlist_of(chosen->pack, chosen->rotation, options);
    } else {
      playlist.push_back({chosen->pack, chosen->rotation, options});
    }
  }
  if (!faults.empty()) return tl::unexpected(std::move(faults));
  plan.content = fmt::format("{}", fmt::join(contents, "\n\n"));
  if (plan.settings.name.empty()) plan.settings.name = playlist.front().pack->name;
  return plan;
}

tl::expected<RoomPlanner, Faults> RoomPlanner::make(const Config& config) {
  RoomPlanner planner;
  planner.models_ = config.rooms;
  Faults faults;
  for (const RoomConfig& room : config.rooms) {
    auto plan = planner.plan_room(room, /*reads_afresh=*/false);
    if (!plan) {
      for (const Fault& fault : plan.error()) {
        if (std::ranges::count(faults, fault) == 0) faults.push_back(fault);
      }
    } else if (!planner.find_configured(plan->settings.name)) {
      planner.plans_.push_back(std::move(*plan));
    } else {
      faults.push_back({room.match.place,
                        fmt::format(R"(another room is already named "{}")", plan->settings.name)});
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

Result<RoomPlan> RoomPlanner::plan(const RoomOrder& order, const RoomChanges& changes) {
  const auto likeness = [&](const RoomPlan& model) {
    return order.name.starts_with(model.settings.name) ? model.settings.name.size() : 0;
  };
  const auto model = std::ranges::max_element(plans_, {}, likeness);
  RoomConfig room = models_[static_cast<std::size_t>(model - plans_.begin())];
  if (room.settings.password.empty()) room.settings.password = order.last_password;

  const SettingList settings = room_settings(room);
  const Setting& name = *std::ranges::find(settings, "name", &Setting::key);
  const auto set =
      set_from_words(name, {order.name})
          .and_then([&] { return apply_overrides(settings, order.settings, order.folder); })
          .and_then([&] { return apply_overrides(settings, changes.settings, changes.folder); });
  if (!set) return fail(set.error());
  room.match.place = {};  // a fault lies in what was asked for, and not in the config
  // An operator who names a pack or a map means its files as they are now.
  const bool own_files = order.settings.contains("pack") || order.settings.contains("map") ||
                         order.settings.contains("playlist");
  return plan_room(room, own_files)
      .map([&](RoomPlan plan) {
        plan.model = model->settings.name;
        return plan;
      })
      .map_error(summarise);
}

tl::expected<ChosenPack, Faults> RoomPlanner::shared_pack(const PackChoice& choice,
                                                          bool reads_afresh) {
  const std::string content = content_of(choice);
  if (packs_.contains(content) && !reads_afresh) return packs_.at(content);
  auto chosen = compile_pack(choice);
  // Once the config is planned, a fault may be mended, and anybody may ask for another.
  if (!reads_afresh && (chosen || plans_.size() < models_.size())) packs_.emplace(content, chosen);
  return chosen;
}

}  // namespace fracas
