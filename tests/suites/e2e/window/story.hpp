// What a match's log says, as fracas-replay tells it, also while the match goes on.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace fracas {

// An event's fields as text, such as {{"type", "hit"}, {"damage", "1"}}.
using Fields = std::map<std::string, std::string>;

// The events of the newest log in and below the folder that have all those fields.
[[nodiscard]] std::vector<Fields> events_like(const std::filesystem::path& folder,
                                              const Fields& wanted);
// Waits for one.
[[nodiscard]] bool comes_to_pass(const std::filesystem::path& folder, const Fields& wanted);
// How many ticks the newest log holds.
[[nodiscard]] int ticks_logged(const std::filesystem::path& folder);
// Where the entity of that name is after the last of them.
[[nodiscard]] double logged_x_of(const std::filesystem::path& folder, const std::string& name);

}  // namespace fracas
