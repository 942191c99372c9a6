#include "server/content/foreign_map.hpp"

#include <map>

#include "shared/pack/check.hpp"
#include "shared/pack/limits.hpp"
#include "shared/pack/resolve.hpp"
#include "shared/pack/schema.hpp"

namespace fracas {
namespace {

constexpr std::size_t spawn_points_added = 16;
// Bounds the search on a vast map, which is then sampled.
constexpr std::int64_t most_places_tried = 1 << 16;

bool has_room(const Terrain& terrain, const proto::Kind& kind, Vec at) {
  const Box body = shape_of(kind.hitbox()).bounds();
  const std::int64_t cells = std::int64_t{floor_divide(body.width(), terrain.cell_size().x)} *
                             floor_divide(body.height(), terrain.cell_size().y);
  if (!contains(terrain.bounds(), at) || cells > max_cells_under_object) return false;
  const bool must_fit = kind.role() == proto::Kind::PLAYER && !kind.has_step();
  return !starts_in_wall(terrain, kind, at) && (!must_fit || contains(terrain.bounds(), body + at));
}

// Empty if the pack can place it.
std::string objection_to(const proto::MapObject& object, const Terrain& terrain,
                         const Draft& draft) {
  const bool is_spawn = object.kind() == spawn_class;
  const proto::Kind* kind = draft.kind(is_spawn ? player_kind_name : object.kind());
  if (!kind) return "the pack has no such kind";
  if (!is_spawn && (kind->role() == proto::Kind::PLAYER || kind->role() == proto::Kind::PROJECTILE))
    return "a map can't place that kind";
  return has_room(terrain, *kind, {{object.x()}, {object.y()}})
             ? ""
             : "there is no room for them where they are";
}

void leave_out_strangers(proto::Layout& layout, const std::string& path, const Terrain& terrain,
                         Draft& draft) {
  struct LeftOut {
    Place first;
    int count = 0;
  };
  std::map<std::pair<std::string, std::string>, LeftOut> left_out;
  const auto objects = std::exchange(*layout.mutable_objects(), {});
  for (int i = 0; i < objects.size(); ++i) {
    const Place place = draft.place_at(path_to(path, i));
    if (const std::string why = objection_to(objects[i], terrain, draft); !why.empty()) {
      ++left_out.try_emplace({objects[i].kind(), why}, LeftOut{place}).first->second.count;
    } else {
      draft.places[path_to(path, layout.objects_size())] = place;
      *layout.add_objects() = objects[i];
    }
  }
  for (const auto& [cause, gone] : left_out) {
    draft.warnings.add(gone.first, R"({} of class "{:.64}" left out: {})",
                       gone.count == 1 ? "1 object" : fmt::format("{} objects", gone.count),
                       cause.first, cause.second);
  }
}

// On the ground if there is any, and else wherever the player has room.
std::vector<Vec> places_to_start(const Terrain& terrain, const proto::Kind& player) {
  const auto [first, last] = terrain.cells();
  const Box body = shape_of(player.hitbox()).bounds();
  const std::int64_t rows = last.row - first.row + 1;
  const auto stride =
      static_cast<std::int32_t>(1 + (last.column - first.column + 1) * rows / most_places_tried);
  std::vector<Vec> standing;
  std::vector<Vec> others;
  for (std::int32_t column = first.column; column <= last.column; column += stride) {
    for (std::int32_t row = first.row; row <= last.row; ++row) {
      const Box cell = terrain.box_of({column, row});
      const Vec at =
          player.has_walk() ? Vec{cell.centre().x, cell.bottom - body.bottom} : cell.centre();
      if (!has_room(terrain, player, at) || terrain.touches(body + at, Ground::spikes)) continue;
      const Ground below = terrain.at({column, row + 1});
      (player.has_walk() && (below == Ground::solid || below == Ground::platform) ? standing
                                                                                  : others)
          .push_back(at);
    }
  }
  return standing.empty() ? others : standing;
}

void add_spawn_points(proto::Layout& layout, const std::string& path, const Terrain& terrain,
                      Draft& draft) {
  const std::vector<Vec> places = places_to_start(terrain, *draft.kind(player_kind_name));
  const std::size_t count = std::min(places.size(), spawn_points_added);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec at = places[(2 * i + 1) * places.size() / (2 * count)];
    proto::MapObject& added = *layout.add_objects();
    added.set_kind(std::string{spawn_class});
    added.set_x(at.x.units);
    added.set_y(at.y.units);
  }
  if (count > 0)
    draft.warnings.add(draft.place_at(path),
                       R"(the map has no object of class "spawn", so {} spawn points are added)",
                       count);
}

bool is_sound_but_for_its_objects(proto::Pack& pack, proto::Layout& layout,
                                  const std::string& path) {
  auto objects = std::exchange(*layout.mutable_objects(), {});
  // That it has no spawn point is the one fault to expect.
  const auto faults = find_faults(pack, 2);
  *layout.mutable_objects() = std::move(objects);
  return faults.size() == 1 && faults.front().path == path + ".objects";
}

}  // namespace

void adapt_to_pack(proto::Map& map, Draft& draft) {
  proto::Layout& layout = *map.mutable_layout();
  const std::string path = path_to(path_to("maps", map.name()), "layout");
  // The check of the pack says what else is wrong, and the rest relies on all that being right.
  if (!draft.faults.empty() || !is_sound_but_for_its_objects(draft.pack, layout, path)) return;
  const Terrain terrain = terrain_of(layout);
  leave_out_strangers(layout, path + ".objects", terrain, draft);
  if (std::ranges::count(layout.objects(), spawn_class, &proto::MapObject::kind) == 0)
    add_spawn_points(layout, path, terrain, draft);
}

}  // namespace fracas
