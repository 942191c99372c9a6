#include "server/ops/serve/pack_reloader.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace fracas {
namespace {

constexpr std::size_t most_told = 5;

bool has_same_packs(const RoomPlan& one, const RoomPlan& other) {
  const auto digest_of = [](const PlaylistEntry& entry) { return entry.pack->digest; };
  return std::ranges::equal(one.settings.playlist, other.settings.playlist, {}, digest_of,
                            digest_of);
}

// A window has no room for whole paths.
std::string briefly(Fault fault) {
  fault.place.file = fault.place.file.filename();
  return describe(fault);
}

}  // namespace

PackReloader::PackReloader(Config config, RoomPlanner& planner, Rooms& rooms, Host& host,
                           AuthorConsole& console)
    : config_{std::move(config)}, planner_{planner}, rooms_{rooms}, host_{host}, console_{console} {
  // The room keeps its name, whatever the pack comes to be called.
  config_.rooms.front().settings.name = plan().settings.name;
  watch_.add(rooms_.pack_files());
  if (!plan().files.empty()) report_warnings();
}

void PackReloader::tend() {
  if (!watch_.has_settled_after_change()) return;
  auto planner = RoomPlanner::make(config_);
  if (!planner) {
    report_faults(planner.error());
    return;
  }
  const bool had_faults = !std::exchange(faults_, {}).empty();
  if (!has_same_packs(plan(), planner->configured().front())) {
    restart_with(std::move(*planner));
  } else if (had_faults) {
    console_.add({AuthorNote::Type::saved, "The files are those of this match again."});
  }
}

void PackReloader::restart_with(RoomPlanner planner) {
  planner_ = std::move(planner);
  const std::string& name = plan().settings.name;
  if (const auto changed = rooms_.change(name, {}, planner_); !changed) {
    report_faults({{{}, changed.error().message}});
    return;
  }
  watch_.add(rooms_.pack_files());
  host_.with_room(name, [&](Room& room) {
    // Here, so that it comes between the notes of the old script and those of the new.
    console_.add({AuthorNote::Type::saved, "Reloaded."});
    room.restart();
  });
  report_warnings();
}

void PackReloader::report_faults(const Faults& faults) {
  if (std::exchange(faults_, faults) == faults) return;
  console_.add({AuthorNote::Type::saved, "Not reloaded: the old pack plays on."});
  for (const Fault& fault : faults | std::views::take(most_told))
    console_.add({AuthorNote::Type::fault, briefly(fault)});
  if (faults.size() > most_told)
    console_.add({AuthorNote::Type::fault, fmt::format("and {} more", faults.size() - most_told)});
  // It may be new to the pack.
  for (const Fault& fault : faults) watch_.add({fault.place.file});
}

void PackReloader::report_warnings() {
  const Faults warnings = plan().warnings.in_order();
  for (const Fault& warning : warnings | std::views::take(most_told))
    console_.add({AuthorNote::Type::warning, briefly(warning)});
}

}  // namespace fracas
