#include "shared/catalogue/catalogue.hpp"

#include <algorithm>
#include <system_error>

#include "shared/base/letter_case.hpp"
#include "shared/platform/folders.hpp"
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

std::vector<std::string> built_in_names() {
  std::vector<std::string> names;
  std::error_code no_folder;
  for (const auto& entry :
       std::filesystem::directory_iterator(built_in_packs_folder(), no_folder)) {
    std::string name = entry.path().filename().string();
    if (entry.is_directory(no_folder) && name != tutorial_name) names.push_back(std::move(name));
  }
  std::ranges::sort(names);
  return names;
}

Result<std::filesystem::path> find_pack_file(const std::string& pack,
                                             const std::filesystem::path& folder) {
  constexpr std::string_view file_name = "pack.toml";
  std::error_code unreadable;
  const bool is_name = pack.find('/') == std::string::npos && !pack.starts_with('.');
  std::filesystem::path built_in = built_in_packs_folder() / pack / file_name;
  if (is_name && exists(built_in, unreadable)) return built_in;
  const std::filesystem::path path = (folder / pack).lexically_normal();
  if (!pack.empty() && exists(path, unreadable))
    return path.filename() == file_name ? path : path / file_name;
  if (is_name) return fail("{}", unknown_word("pack", pack, built_in_names()));
  return fail("there is no pack folder {}{}", path.string(), hint_for_missing(path));
}

void describe_by(const std::filesystem::path& file, BuiltInPack& pack) {
  const auto read = read_toml(file);
  if (!read) return;
  const toml::table& table = *read;
  pack.title = table["title"].value_or(pack.title);
  pack.summary = table["summary"].value_or(pack.summary);
  if (const auto picture = table["picture"].value<std::string>())
    pack.picture = file.parent_path() / *picture;
  if (const auto* maps = table["maps"].as_table()) list_maps(*maps, pack);
  if (const auto goal = table["rules"]["goal"].value<std::string>()) {
    pack.cooperative = lower_case(*goal) == "survive";
  }
}

}  // namespace

tl::expected<std::vector<std::filesystem::path>, Fault> lineage_of(
    const std::string& pack, const std::filesystem::path& folder) {
  auto file = find_pack_file(pack, folder);
  if (!file) return fault_at({}, "{}", file.error().message);
  for (std::vector<std::filesystem::path> files;;) {
    files.insert(files.begin(), *file);
    const auto table = read_toml(*file);
    if (!table) return tl::unexpected(table.error());
    const toml::node* extends = table->get(extends_key);
    if (!extends) return files;
    if (files.size() > max_extends_depth) {
      file = fail("packs extend one another in a circle, or more than {} deep", max_extends_depth);
    } else if (extends->is_string()) {
      file = find_pack_file(extends->as_string()->get(), file->parent_path());
    } else {
      file = fail("it must be the name or the folder of a pack, in quotes");
    }
    if (!file) return fault_at(place_of(extends->source()), "extends: {}", file.error().message);
  }
}

std::vector<BuiltInPack> built_in_packs() {
  std::vector<BuiltInPack> packs;
  for (const std::string& name : built_in_names()) {
    const auto files = lineage_of(name, {});
    if (!files) continue;
    BuiltInPack& pack = packs.emplace_back(BuiltInPack{.name = name, .title = name});
    for (const std::filesystem::path& file : *files) describe_by(file, pack);
  }
  return packs;
}

}  // namespace fracas
