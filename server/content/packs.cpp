#include "server/content/packs.hpp"

#include <algorithm>
#include <system_error>

#include <google/protobuf/stubs/logging.h>
#include <malloc.h>

#include "server/content/media_library.hpp"
#include "server/content/pack_toml.hpp"
#include "server/content/tiled/layout.hpp"
#include "shared/base/folders.hpp"
#include "shared/catalogue/catalogue.hpp"
#include "shared/pack/check.hpp"
#include "shared/pack/load.hpp"
#include "shared/pack/schema.hpp"

namespace fracas {
namespace {

namespace fs = std::filesystem;

bool is_there(const fs::path& path) {
  std::error_code unreadable;
  return fs::exists(path, unreadable);
}

Result<fs::path> find_pack_file(const std::string& pack, const fs::path& folder) {
  constexpr std::string_view file_name = "pack.toml";
  const bool is_name = pack.find('/') == std::string::npos && !pack.starts_with('.');
  fs::path built_in = built_in_packs_folder() / pack / file_name;
  if (is_name && is_there(built_in)) return built_in;
  const fs::path path = (folder / pack).lexically_normal();
  if (!pack.empty() && is_there(path))
    return path.filename() == file_name ? path : path / file_name;
  if (!is_name) return fail("there is no pack folder {}{}", path.string(), hint_for_missing(path));
  std::vector<std::string> names;
  for (const BuiltInPack& known : built_in_packs()) names.push_back(known.name);
  return fail("{}", unknown_word("pack", pack, names));
}

// The file of the pack that this one extends; empty if it extends none.
tl::expected<fs::path, Fault> parent_of(const fs::path& file, int depth) {
  const auto table = read_toml(file);
  if (!table) return tl::unexpected(table.error());
  const toml::node* extends = table->get(extends_key);
  if (!extends) return fs::path{};
  Result<fs::path> parent = fail("it must be the name or the folder of a pack, in quotes");
  if (extends->is_string())
    parent = find_pack_file(extends->as_string()->get(), file.parent_path());
  if (depth == max_extends_depth) {
    parent = fail("packs extend one another in a circle, or more than {} deep", depth);
  }
  if (!parent) return fault_at(place_of(extends->source()), "extends: {}", parent.error().message);
  return *parent;
}

// Applies the pack that a file extends, and then the file. Each is read twice, so that only one
// table is in memory at a time.
tl::expected<void, Fault> apply_with_ancestors(const fs::path& file, int depth, Draft& draft,
                                               Sources& sources) {
  const auto parent = parent_of(file, depth);
  if (!parent) return tl::unexpected(parent.error());
  if (!parent->empty()) {
    if (auto applied = apply_with_ancestors(*parent, depth + 1, draft, sources); !applied) {
      return applied;
    }
  }
  sources.allow_pack(file);
  return read_toml(file).map([&](const toml::table& table) { apply_pack_toml(table, draft); });
}

// Turns the path that was written into the name of the decoded image or sound.
void embed_media(Draft& draft, MediaLibrary& library, const std::string& path, Record& record,
                 const Field& field) {
  const std::string written = record.GetReflection()->GetString(record, &field);
  if (written.empty()) return;
  const fs::path file = path_from(draft.place_at(path).file, written);
  const auto name_of_media = [](const auto* media) { return media->name(); };
  const Result<std::string> name = spec_of(field).names() == proto::IMAGE
                                       ? library.add_image(file).map(name_of_media)
                                       : library.add_sound(file).map(name_of_media);
  if (!name) draft.give_up(path, name.error().message);
  record.GetReflection()->SetString(&record, &field, name.value_or(""));
}

// Does what had to wait until no later file could override a key.
void complete(Draft& draft, MediaLibrary& library, const std::string& parent, Record& record) {
  const auto* reflection = record.GetReflection();
  for (const Field* field : keys_of(*record.GetDescriptor())) {
    if (draft.faults.full()) return;
    const std::string path = path_to(parent, field->name());
    const proto::Spec& spec = spec_of(*field);
    if (spec.required() && !draft.places.contains(path)) {
      draft.give_up(path, "this key is missing");
    } else if (spec.names() == proto::IMAGE || spec.names() == proto::SOUND) {
      embed_media(draft, library, path, record, *field);
    } else if (field->message_type() && field->is_repeated()) {
      for (int i = 0; i < reflection->FieldSize(record, field); ++i) {
        Record& entry = *reflection->MutableRepeatedMessage(&record, field, i);
        complete(draft, library, spec.keyed() ? path_to(path, entry_name(entry)) : path_to(path, i),
                 entry);
      }
    } else if (field->message_type() && reflection->HasField(record, field)) {
      complete(draft, library, path, *reflection->MutableMessage(&record, field));
    }
  }
}

void lay_out_own_maps(Draft& draft, MediaLibrary& library, Sources& sources) {
  for (proto::Map& map : *draft.pack.mutable_maps()) {
    if (draft.faults.full()) return;
    const std::string path = path_to("maps", map.name());
    const std::string key = path_to(path, map_file_key);
    if (map.title().empty()) map.set_title(map.name());
    if (const auto written = draft.map_files.find(key); written != draft.map_files.end()) {
      const Place place = draft.place_at(key);
      lay_out(path_from(place.file, written->second), place, map, draft, library, sources);
    } else {
      draft.give_up(key, "this key is missing");
      draft.given_up.push_back(path_to(path, "layout"));
    }
  }
}

std::vector<std::string> map_names(const proto::Pack& pack) {
  std::vector<std::string> names;
  for (const proto::Map& map : pack.maps()) names.push_back(map.name());
  return names;
}

// It plays like the pack's first map: with that one's waves, before that one's backdrops.
proto::Map& add_map(proto::Pack& pack, const std::string& title) {
  const std::vector<std::string> taken = map_names(pack);
  std::string name = title;
  for (int twin = 2; std::ranges::count(taken, name) > 0; ++twin)
    name = fmt::format("{}-{}", title, twin);
  proto::Map& map = *pack.add_maps();
  for (const proto::Map& model : pack.maps()) {
    if (&model == &map || (!pack.rotation().empty() && model.name() != pack.rotation(0))) continue;
    map.set_level(model.level());
    *map.mutable_backdrops() = model.backdrops();
    break;
  }
  map.set_name(name);
  map.set_title(title);
  return map;
}

std::vector<MapId> choose_maps(const PackChoice& choice, Draft& draft, MediaLibrary& library,
                               Sources& sources) {
  const std::vector<std::string> own = map_names(draft.pack);
  std::vector<MapId> chosen;
  for (const std::string& map : choice.maps) {
    const fs::path file = (choice.folder / map).lexically_normal();
    if (const auto found = std::ranges::find(own, map); found != own.end()) {
      chosen.push_back(static_cast<MapId>(found - own.begin()));
    } else if (file.has_extension() || (!map.empty() && is_there(file))) {
      sources.allow_project_of(file);
      chosen.push_back(static_cast<MapId>(draft.pack.maps_size()));
      proto::Map& added = add_map(draft.pack, file.stem().string());
      draft.places[path_to("maps", added.name())] = {file};
      lay_out(file, {}, added, draft, library, sources);
    } else {
      draft.faults.add({{}, unknown_word("map", map, own)});
    }
  }
  return chosen;
}

// Null if it has faults, all of which are then in the draft's list.
SharedPack load_draft(Draft& draft, const fs::path& file) {
  if (draft.faults.full()) return nullptr;
  const google::protobuf::LogSilencer silencer;  // on text that is not UTF-8, which the check names
  const auto pack = load_pack(draft.pack.SerializeAsString());
  if (pack && draft.faults.empty()) return *pack;
  // Some of these follow from faults that are known already, and go unreported.
  for (const auto& [path, cause] : find_faults(draft.pack, 4 * max_reported_faults)) {
    draft.report(path, cause);
  }
  if (draft.faults.empty()) draft.faults.add({{file}, pack.error().message});
  return nullptr;
}

}  // namespace

tl::expected<ChosenPack, Faults> compile_pack(const PackChoice& choice) {
  const auto file = find_pack_file(choice.pack, choice.folder);
  if (!file) return tl::unexpected(Faults{{{}, file.error().message}});
  Draft draft;
  Sources sources;
  sources.allow(built_in_packs_folder());
  if (const auto applied = apply_with_ancestors(*file, 0, draft, sources); !applied) {
    return tl::unexpected(Faults{applied.error()});
  }

  MediaLibrary library(draft.pack, sources);
  complete(draft, library, "", draft.pack);
  if (draft.pack.title().empty()) draft.pack.set_title(draft.pack.name());
  lay_out_own_maps(draft, library, sources);
  const std::vector<MapId> chosen = choose_maps(choice, draft, library, sources);
  const auto pack = load_draft(draft, *file);
  // Decoding took many times the memory that a server needs afterwards.
  malloc_trim(0);
  if (!pack) return tl::unexpected(draft.faults.in_order());
  return ChosenPack{pack, chosen.empty() ? pack->rotation : chosen, sources.files()};
}

Result<ChosenPack> open_pack(const PackChoice& choice) {
  return compile_pack(choice).map_error(summarise);
}

Error summarise(const Faults& faults) {
  const std::string first = describe(faults.front());
  if (faults.size() == 1) return {first};
  return {
      fmt::format("{} (and {} more, which `fracas-server check` lists)", first, faults.size() - 1)};
}

std::string describe(const Pack& pack) {
  const auto counted = [](std::integral auto count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
  };
  return fmt::format(
      "{}: {}, {}, {}, {}, {}; {} kB, SHA-256 {}", pack.name, counted(pack.kinds.size(), "kind"),
      counted(pack.skills.size(), "skill"), counted(pack.maps.size(), "map"),
      counted(pack.message->images_size(), "image"), counted(pack.message->samples_size(), "sound"),
      (pack.bytes.size() + 999) / 1000, to_hex(pack.digest));
}

}  // namespace fracas
