// What the game remembers for a player: servers and best scores.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "shared/base/result.hpp"

namespace fracas::screens {

inline constexpr std::size_t max_recent_servers = 8;
inline constexpr std::size_t max_favourite_servers = 64;
inline constexpr std::size_t max_best_scores = 1024;

struct Memory {
  std::vector<std::string> favourites;     // addresses
  std::vector<std::string> recent;         // addresses, newest first
  std::map<std::string, int> best_scores;  // by "pack/map"

  bool operator==(const Memory&) const = default;
};

void note_visit(Memory& memory, const std::string& address);
void set_favourite(Memory& memory, const std::string& address, bool favourite);
void note_score(Memory& memory, const std::string& course, int score);

// As for settings.
[[nodiscard]] Result<> read_into(Memory& memory, const std::filesystem::path& file);
[[nodiscard]] Result<> save(const Memory& memory, const std::filesystem::path& file);

}  // namespace fracas::screens
