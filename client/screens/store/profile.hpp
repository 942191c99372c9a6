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

struct Profile {
  std::vector<std::string> favourites;     // addresses
  std::vector<std::string> recent;         // addresses, newest first
  std::map<std::string, int> best_scores;  // by "pack/map"

  bool operator==(const Profile&) const = default;
};

void note_visit(Profile& profile, const std::string& address);
void set_favourite(Profile& profile, const std::string& address, bool favourite);
void note_score(Profile& profile, const std::string& course, int score);

// As for settings.
[[nodiscard]] Result<> read_into(Profile& profile, const std::filesystem::path& file);
[[nodiscard]] Result<> save(const Profile& profile, const std::filesystem::path& file);

}  // namespace fracas::screens
