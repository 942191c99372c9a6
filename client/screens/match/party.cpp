#include "client/screens/match/party.hpp"

#include <algorithm>
#include <random>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/screens/client.hpp"

namespace fracas::screens {

std::vector<BuiltInPack> modes_on_offer() {
  std::vector<BuiltInPack> modes = built_in_packs();
  if (modes.empty()) return modes;
  modes.push_back({.name = std::string{party_name},
                   .title = "Party",
                   .summary = "Every mode in turn, with a tally of the evening.",
                   .picture = art_file("menu.png")});
  return modes;
}

std::string party_playlist() {
  std::vector<std::string> entries;
  for (const BuiltInPack& mode : built_in_packs())
    entries.push_back(fmt::format(R"({{ pack = "{}" }})", mode.name));
  std::ranges::shuffle(entries, std::random_device{});
  return fmt::format("[{}]", fmt::join(entries, ", "));
}

}  // namespace fracas::screens
