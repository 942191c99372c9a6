#include "shared/catalogue/catalogue.hpp"

#include <algorithm>
#include <system_error>

#include "shared/base/folders.hpp"
#include "shared/toml/toml.hpp"

namespace fracas {
namespace {

BuiltInPack entry_of(const std::filesystem::path& folder, const toml::table& table) {
  BuiltInPack pack{.name = folder.filename().string()};
  pack.title = table["title"].value_or(pack.name);
  pack.summary = table["summary"].value_or("");
  if (const auto picture = table["picture"].value<std::string>()) pack.picture = folder / *picture;
  if (const auto* maps = table["maps"].as_table()) {
    for (const auto& [name, map] : *maps) pack.maps.emplace_back(name.str());
  }
  return pack;
}

}  // namespace

std::vector<BuiltInPack> built_in_packs() {
  std::vector<BuiltInPack> packs;
  std::error_code no_folder;
  for (const auto& entry :
       std::filesystem::directory_iterator(built_in_packs_folder(), no_folder)) {
    if (const auto table = read_toml(entry.path() / "pack.toml")) {
      packs.push_back(entry_of(entry.path(), *table));
    }
  }
  std::ranges::sort(packs, {}, &BuiltInPack::name);
  return packs;
}

}  // namespace fracas
