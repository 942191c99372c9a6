// From a pack's name or folder to a pack that can be played.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "shared/base/fault.hpp"
#include "shared/pack/pack.hpp"

namespace fracas {

struct PackChoice {
  // A built-in name, else a pack's folder or its pack.toml. `./arena` is always a folder.
  std::string pack;
  // Each is the name of one of the pack's maps, else a Tiled file, which is added to the pack.
  std::vector<std::string> maps;
  // What relative paths start from; by default the working folder.
  std::filesystem::path folder;
};

struct ChosenPack {
  SharedPack pack;
  std::vector<MapId> rotation;  // the chosen maps, else the pack's own; never empty
  std::set<std::string> files;  // that it was compiled from, but for built-in ones
  Faults warnings;              // what plays, but most likely not as its author meant
};

// Finds every fault at once, in order of file and line. The same files give the same bytes,
// wherever they lie.
[[nodiscard]] tl::expected<ChosenPack, Faults> compile_pack(const PackChoice& choice);

// The same, with its faults summarised.
[[nodiscard]] Result<ChosenPack> open_pack(const PackChoice& choice);

// One line: the first fault, and how many more there are.
[[nodiscard]] Error summarise(const Faults& faults);

// One line on what a pack holds, its size and its digest.
[[nodiscard]] std::string describe(const Pack& pack);

}  // namespace fracas
