#include <algorithm>

#include "shared/pack/inspection.hpp"
#include "shared/pack/limits.hpp"
#include "shared/pack/resolve.hpp"

namespace fracas {
namespace {

bool is_in_reach(const proto::MapObject& zone) {
  const auto within = [](std::int32_t length, std::int32_t least) {
    return least <= length && length <= pixels(max_map_reach).units;
  };
  constexpr std::int32_t far_left = -pixels(max_map_reach).units;
  constexpr std::int32_t thinnest = pixels(1).units;
  return within(zone.x(), far_left) && within(zone.y(), far_left) &&
         within(zone.width(), thinnest) && within(zone.height(), thinnest);
}

// The first zone of a class that has the name of `zone`. Null if the class is unknown, too.
const proto::MapObject* partner_of(Inspection& inspection, const std::string& path,
                                   const proto::Layout& layout, const proto::MapObject& zone,
                                   const std::string& partner_class) {
  if (!inspection.zone_class(partner_class)) return nullptr;
  const auto found = std::ranges::find_if(layout.zones(), [&](const proto::MapObject& other) {
    return other.kind() == partner_class && other.name() == zone.name();
  });
  if (found != layout.zones().end()) return &*found;
  inspection.report(path, R"(this {} needs a zone of class "{}" with the same name, "{}")",
                    zone.kind(), partner_class, zone.name());
  return nullptr;
}

void check_zone(Inspection& inspection, const std::string& path, const proto::Layout& layout,
                const Terrain& terrain, const proto::MapObject& zone) {
  inspection.require_text(path, zone.name(), max_pack_name_bytes);
  inspection.require_team(path, zone.team());
  inspection.require_known(path, proto::ZONE, zone.kind());
  const proto::ZoneClass* zone_class = inspection.zone_class(zone.kind());
  if (!zone_class) return;
  if (!is_in_reach(zone)) {
    inspection.report(path,
                      "a zone must be a rectangle of at least 1 x 1 px, within {} px of the origin",
                      max_map_reach);
  }
  partner_of(inspection, path, layout, zone, zone_class->opens());
  const proto::MapObject* exit = partner_of(inspection, path, layout, zone, zone_class->leads_to());
  const proto::Kind* player = inspection.kind(player_kind_name);
  if (!exit || !is_in_reach(*exit) || !player || !inspection.clean("kinds.player.hitbox")) return;
  if (!terrain.has_room_for(shape_of(player->hitbox()).bounds() + box_of(*exit).centre()))
    inspection.report(path, "a player has no room in the middle of the {} that this leads to",
                      exit->kind());
}

}  // namespace

void check_zone_classes(Inspection& inspection) {
  for (const proto::ZoneClass& zone : inspection.pack().zones()) {
    const std::string path = path_to("zones", zone.name());
    if (zone.name() == spawn_class || inspection.kind(zone.name()))
      inspection.report(path, "maps use this name for spawn points, or for a kind");
    if (const auto* exit = inspection.zone_class(zone.leads_to());
        exit && !exit->leads_to().empty())
      inspection.report(path + ".leads_to", R"("{}" would send the player on at once)",
                        exit->name());
    if (const auto* door = inspection.zone_class(zone.opens()); door && !door->door())
      inspection.report(path + ".opens", R"("{}" is no door)", door->name());
  }
}

void check_zones(Inspection& inspection, const std::string& path, const proto::Layout& layout) {
  const auto doors = std::ranges::count_if(layout.zones(), [&](const proto::MapObject& zone) {
    const proto::ZoneClass* zone_class = inspection.zone_class(zone.kind());
    return zone_class && zone_class->door();
  });
  if (layout.zones_size() > max_map_zones || doors > max_map_doors) {
    inspection.report(path, "the map has {} zones and {} doors, and the limits are {} and {}",
                      layout.zones_size(), doors, max_map_zones, max_map_doors);
  } else if (!layout.zones().empty()) {
    const Terrain terrain = terrain_of(layout);
    for (int i = 0; i < layout.zones_size() && !inspection.full(); ++i)
      check_zone(inspection, path_to(path, i), layout, terrain, layout.zones(i));
  }
}

}  // namespace fracas
