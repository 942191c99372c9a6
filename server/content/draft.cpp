#include "server/content/draft.hpp"

#include "shared/base/letter_case.hpp"
#include "shared/pack/schema.hpp"

namespace fracas {

const proto::Kind* Draft::kind(std::string_view name) const {
  const auto found = std::ranges::find(pack.kinds(), name, &proto::Kind::name);
  return found == pack.kinds().end() ? nullptr : &*found;
}

// In any letter case, as a map's classes are.
bool Draft::has_removed_class(const std::string& name) const {
  const auto was_removed = [&](std::string_view list) {
    return std::ranges::count(removed, lower_case(path_to(list, name)),
                              [](const std::string& gone) { return lower_case(gone); }) > 0;
  };
  const bool is_zone = std::ranges::count(pack.zones(), name, &proto::ZoneClass::name) > 0;
  return !kind(name) && !is_zone && (was_removed("kinds") || was_removed("zones"));
}

Place Draft::place_at(std::string_view path) const {
  while (!path.empty() && !places.contains(path)) {
    const std::size_t last_step = path.find_last_of(".[");
    path = path.substr(0, last_step == std::string_view::npos ? 0 : last_step);
  }
  const auto found = places.find(path);
  return found == places.end() ? Place{} : found->second;
}

void Draft::forget_below(const std::string& path) {
  for (const char step : {'.', '['}) {
    const std::string first = path + step;
    const std::string past = path + static_cast<char>(step + 1);
    places.erase(places.lower_bound(first), places.lower_bound(past));
    map_files.erase(map_files.lower_bound(first), map_files.lower_bound(past));
  }
}

void Draft::report(const std::string& path, std::string_view cause) {
  const auto covers = [&](const std::string& known) { return leads_through(path, known); };
  if (std::ranges::any_of(given_up, covers)) return;
  const Place place = place_at(path);
  // In a Tiled file, the keys of pack.toml would only confuse.
  const bool names_key = !path.empty() && place.file.extension() == ".toml";
  faults.add({place, names_key ? fmt::format("{}: {}", path, cause) : std::string(cause)});
}

void Draft::give_up(const std::string& path, std::string_view cause) {
  if (faults.full()) return;
  report(path, cause);
  given_up.push_back(path);
}

}  // namespace fracas
