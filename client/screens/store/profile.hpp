// What the game remembers for a player: servers, best scores and statistics.
#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "shared/base/result.hpp"

namespace fracas::screens {

inline constexpr std::size_t max_recent_servers = 8;
inline constexpr std::size_t max_favourite_servers = 64;
inline constexpr std::size_t max_best_scores = 1024;
inline constexpr std::size_t max_counted_modes = 256;

// Of the matches that the player has played to their end.
struct Totals {
  int matches = 0;
  int wins = 0;
  int seconds = 0;
  int rivals = 0;  // defeated
  int monsters = 0;
  int deaths = 0;
  int attacks = 0;
  int hits = 0;            // the attacks that hit
  int longest_streak = 0;  // the one that is no sum

  // The sums stop short of overflowing.
  Totals& operator+=(const Totals& other);
  bool operator==(const Totals&) const = default;
};

// Each is a table of the file, with a key for each mode.
inline constexpr auto totals_fields = std::to_array<std::pair<std::string_view, int Totals::*>>({
    {"matches", &Totals::matches},
    {"wins", &Totals::wins},
    {"seconds", &Totals::seconds},
    {"rivals", &Totals::rivals},
    {"monsters", &Totals::monsters},
    {"deaths", &Totals::deaths},
    {"attacks", &Totals::attacks},
    {"hits", &Totals::hits},
    {"longest_streak", &Totals::longest_streak},
});

struct Profile {
  std::vector<std::string> favourites;     // addresses
  std::vector<std::string> recent;         // addresses, newest first
  std::map<std::string, int> best_scores;  // by "pack/map"
  // In the order of `totals_fields`, by pack.
  std::array<std::map<std::string, int>, totals_fields.size()> totals;

  bool operator==(const Profile&) const = default;
};

void note_visit(Profile& profile, const std::string& address);
void set_favourite(Profile& profile, const std::string& address, bool favourite);
void note_score(Profile& profile, const std::string& course, int score);
void note_totals(Profile& profile, const std::string& pack, const Totals& more);
// By pack.
[[nodiscard]] std::map<std::string, Totals> totals_in(const Profile& profile);

// As for settings.
[[nodiscard]] Result<> read_into(Profile& profile, const std::filesystem::path& file);
[[nodiscard]] Result<> save(const Profile& profile, const std::filesystem::path& file);

}  // namespace fracas::screens
