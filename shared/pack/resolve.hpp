// From a checked pack message to the plain structs that the simulation reads.
#pragma once

#include <string_view>

#include "shared/pack/pack.hpp"

namespace fracas {

namespace proto {
class Hitbox;
class Kind;
class Layout;
class MapObject;
}  // namespace proto

inline constexpr std::string_view player_kind_name = "player";
// The class of a map's objects where players start.
inline constexpr std::string_view spawn_class = "spawn";

[[nodiscard]] Shape shape_of(const proto::Hitbox& hitbox);
[[nodiscard]] Box box_of(const proto::MapObject& zone);
// Of its terrain, along each side.
[[nodiscard]] std::uint32_t cells_per_tile(const proto::Layout& layout);
[[nodiscard]] Terrain terrain_of(const proto::Layout& layout);

// Whether walls would hold a kind fast that starts at a point within the map's reach.
[[nodiscard]] bool starts_in_wall(const Terrain& terrain, const proto::Kind& kind, Vec at);

// Fills all but the message, the bytes and the digest.
[[nodiscard]] Pack resolve(const proto::Pack& message);

}  // namespace fracas
