#include "server/replay/changed_pack.hpp"

#include <algorithm>

#include "proto/pack.pb.h"
#include "server/content/packs.hpp"
#include "shared/pack/load.hpp"

namespace fracas::replay {
namespace {

// What the list lacks is taken from the original, such as a map that came from a file.
template <typename List>
void align(List& list, const List& original) {
  for (int place = 0; place < original.size(); ++place) {
    int found = place;
    while (found < list.size() && list[found].name() != original[place].name()) ++found;
    if (found == list.size()) *list.Add() = original[place];
    list.SwapElements(place, found);
  }
}

template <typename List>
void add_missing(List& list, const List& original) {
  for (const auto& entry : original) {
    if (std::ranges::count(list, entry.name(), &List::value_type::name) == 0) *list.Add() = entry;
  }
}

}  // namespace

Result<SharedPack> open_in_place_of(const Pack& original, const std::string& choice) {
  const auto chosen = open_pack({.pack = choice});
  if (!chosen) return fail(chosen.error());
  proto::Pack message = *chosen->pack->message;
  align(*message.mutable_kinds(), original.message->kinds());
  align(*message.mutable_skills(), original.message->skills());
  align(*message.mutable_formations(), original.message->formations());
  align(*message.mutable_zones(), original.message->zones());
  align(*message.mutable_banners(), original.message->banners());
  align(*message.mutable_maps(), original.message->maps());
  // What was taken from the original may name these.
  add_missing(*message.mutable_levels(), original.message->levels());
  add_missing(*message.mutable_images(), original.message->images());
  add_missing(*message.mutable_samples(), original.message->samples());
  auto pack = load_pack(message.SerializeAsString());
  if (!pack) return fail("{} can't stand in for the log's pack: {}", choice, pack.error().message);
  return pack;
}

}  // namespace fracas::replay
