#include "client/screens/menu/room_words.hpp"

#include <algorithm>

#include "client/view/wording.hpp"
#include "shared/base/plural.hpp"
#include "shared/catalogue/catalogue.hpp"

namespace fracas::screens {

std::string course_of(const ListedRoom& room) {
  static const std::vector<BuiltInPack> built_in = built_in_packs();
  std::string mode = titled(room.pack);
  std::string map = titled(room.map);
  if (const auto pack = std::ranges::find(built_in, room.pack, &BuiltInPack::name);
      pack != built_in.end()) {
    mode = pack->title;
    const auto known = std::ranges::find(pack->maps, room.map, &ListedMap::name);
    if (known != pack->maps.end()) map = known->title;
  }
  return fmt::format("{} · {}", mode, map);
}

std::string attendance_of(const ListedRoom& room) {
  return fmt::format("{}{}{} of {}{}", room.members_only ? "members · " : "",
                     room.has_password ? "password · " : "", room.people,
                     counted(room.max_players, "player"),
                     room.bots > 0 ? ", " + counted(room.bots, "bot") : "");
}

}  // namespace fracas::screens
