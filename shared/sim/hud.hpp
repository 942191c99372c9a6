// What the HUD shows of a script's match, wherever the viewer looks: the variables that the pack
// declares, and the marked entities.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "shared/sim/world.hpp"

namespace fracas {

inline constexpr std::size_t max_markers = 8;

struct Reading {
  ReadoutId readout = ReadoutId::none;
  Team team = Team::none;
  std::int32_t value = 0;

  bool operator==(const Reading&) const = default;
};

void for_each_field(Is<Reading> auto& reading, auto&& visit) {
  visit("readout", reading.readout);
  visit("team", reading.team);
  visit("value", reading.value);
}

struct Marker {
  EntityId entity = EntityId::none;
  KindId kind = KindId::none;
  Team team = Team::none;
  Vec position;
  EntityId carrier = EntityId::none;

  bool operator==(const Marker&) const = default;
};

void for_each_field(Is<Marker> auto& marker, auto&& visit) {
  visit("entity", marker.entity);
  visit("kind", marker.kind);
  visit("team", marker.team);
  visit("position.x", marker.position.x);
  visit("position.y", marker.position.y);
  visit("carrier", marker.carrier);
}

using VariableLookup = std::function<std::int32_t(Holder, std::string_view name)>;

// Replaces `readings`. Without a character, those of a player are left out.
void take_readings(const Pack& pack, EntityId character, const VariableLookup& lookup,
                   std::vector<Reading>& readings);

// Replaces `markers` with the oldest of the marked, among entities or their states.
void find_markers(const Pack& pack, const auto& entities, std::vector<Marker>& markers) {
  markers.clear();
  if (std::ranges::none_of(pack.kinds, &Kind::marked)) return;
  for (const auto& entity : entities) {
    if (pack[entity.kind].marked && entity.hp > 0 && markers.size() < max_markers)
      markers.push_back({entity.id, entity.kind, entity.team, entity.position, entity.carrier});
  }
}

}  // namespace fracas
