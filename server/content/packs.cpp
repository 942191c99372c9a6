#include "server/content/packs.hpp"

#include <algorithm>
#include <system_error>

#include <fmt/ranges.h>
#include <google/protobuf/stubs/logging.h>

#include "server/content/foreign_map.hpp"
#include "server/content/goal_check.hpp"
#include "server/content/media_library.hpp"
#include "server/content/pack_toml.hpp"
#include "server/content/tiled/layout.hpp"
#include "server/referee/referee.hpp"
#include "shared/base/letter_case.hpp"
#include "shared/catalogue/catalogue.hpp"
#include "shared/pack/check.hpp"
#include "shared/pack/limits.hpp"
#include "shared/pack/load.hpp"
#include "shared/pack/music.hpp"
#include "shared/pack/schema.hpp"
#include "shared/platform/folders.hpp"
#include "shared/platform/process.hpp"

namespace fracas {
namespace {

namespace fs = std::filesystem;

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

void embed_script(Draft& draft, Sources& sources) {
  proto::Pack& pack = draft.pack;
  if (pack.script().empty()) return;
  const fs::path file = path_from(draft.place_at("script").file, pack.script());
  // It goes to every client, and a file of settings may well pass for Lua.
  const Result<std::string> source = lower_case(file.extension().string()) == ".lua"
                                         ? sources.read(file)
                                         : fail("a script's name must end in .lua");
  pack.set_script(file.filename().string());
  if (!source) {
    draft.give_up("script", source.error().message);
    return;
  }
  pack.set_script_source(*source);
  if (source->size() > max_script_bytes) return;  // which the check of the pack says
  for (Fault& fault : check_script({pack.script(), *source})) {
    fault.place.file = file;
    draft.faults.add(std::move(fault));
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
    } else if (std::error_code unreadable;
               file.has_extension() || (!map.empty() && exists(file, unreadable))) {
      sources.allow_project_of(file);
      chosen.push_back(static_cast<MapId>(draft.pack.maps_size()));
      proto::Map& added = add_map(draft.pack, file.stem().string());
      draft.places[path_to("maps", added.name())] = {file};
      lay_out(file, {}, added, draft, library, sources);
      adapt_to_pack(added, draft);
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

// No fault, since a later game may have that track.
void warn_of_unknown_music(const std::string& name, Draft& draft) {
  if (name.empty() || std::ranges::count(music_tracks, name) > 0) return;
  draft.warnings.add(draft.place_at("music"),
                     R"(the game has no music "{:.64}", and will choose a track itself; try {})",
                     name, fmt::join(music_tracks, ", "));
}

}  // namespace

tl::expected<ChosenPack, Faults> compile_pack(const PackChoice& choice) {
  const auto files = lineage_of(choice.pack, choice.folder);
  if (!files) return tl::unexpected(Faults{files.error()});
  Draft draft;
  Sources sources;
  sources.allow(built_in_packs_folder());
  // Each is read again, so that only one table is in memory at a time.
  for (const fs::path& file : *files) {
    const auto table = read_toml(file);
    if (!table) return tl::unexpected(Faults{table.error()});
    sources.allow_pack(file);
    apply_pack_toml(*table, draft);
  }
  MediaLibrary library(draft.pack, sources);
  complete(draft, library, "", draft.pack);
  embed_script(draft, sources);
  if (draft.pack.title().empty()) draft.pack.set_title(draft.pack.name());
  lay_out_own_maps(draft, library, sources);
  const std::vector<MapId> chosen = choose_maps(choice, draft, library, sources);
  const auto pack = load_draft(draft, files->back());
  // Decoding took many times the memory that a server needs afterwards.
  release_free_memory();
  if (!pack) return tl::unexpected(draft.faults.in_order());
  warn_of_hopeless_goals(*pack, draft);
  warn_of_unknown_music(pack->message->music(), draft);
  return ChosenPack{pack, chosen.empty() ? pack->rotation : chosen, sources.files(),
                    draft.warnings.in_order()};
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
