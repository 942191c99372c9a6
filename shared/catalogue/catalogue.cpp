#include "shared/catalogue/catalogue.hpp"

#include <algorithm>
#include <optional>
#include <system_error>

#include "shared/base/folders.hpp"
#include "shared/base/letter_case.hpp"
#include "shared/toml/toml.hpp"

namespace fracas {
namespace {

void list_maps(const toml::table& maps, BuiltInPack& pack) {
  for (const auto& [name, map] : in_written_order(maps)) {
    auto listed = std::ranges::find(pack.maps, name, &ListedMap::name);
    if (listed == pack.maps.end()) listed = pack.maps.insert(listed, {name, name});
    listed->title = map->at_path("title").value_or(listed->title);
    if (!map->is_table()) pack.maps.erase(listed);
  }
}

std::optional<BuiltInPack> read_entry(const std::string& name, int depth) {
  const std::filesystem::path folder = built_in_packs_folder() / name;
  const auto table = read_toml(folder / "pack.toml");
  if (!table || depth > max_extends_depth) return std::nullopt;
  BuiltInPack pack{.title = name};
  if (const auto parent = (*table)["extends"].value<std::string>()) {
    pack = read_entry(*parent, depth + 1).value_or(pack);
  }
  pack.name = name;
  pack.title = (*table)["title"].value_or(pack.title);
  pack.summary = (*table)["summary"].value_or(pack.summary);
  if (const auto picture = (*table)["picture"].value<std::string>())
    pack.picture = folder / *picture;
  if (const auto* maps = (*table)["maps"].as_table()) list_maps(*maps, pack);
  if (const auto goal = (*table)["rules"]["goal"].value<std::string>()) {
    pack.cooperative = lower_case(*goal) == "survive";
  }
  return pack;
}

}  // namespace

std::vector<BuiltInPack> built_in_packs() {
  std::vector<BuiltInPack> packs;
  std::error_code no_folder;
  for (const auto& entry :
       std::filesystem::directory_iterator(built_in_packs_folder(), no_folder)) {
    if (auto pack = read_entry(entry.path().filename(), 0)) packs.push_back(*std::move(pack));
  }
  std::ranges::sort(packs, {}, &BuiltInPack::name);
  return packs;
}

}  // namespace fracas
