#include "client/view/wording.hpp"

#include <array>
#include <cmath>

#include <fmt/core.h>

#include "proto/pack.pb.h"

namespace fracas {

std::string isolated(std::string_view words) {
  const bool is_ascii = std::ranges::none_of(words, [](char byte) { return (byte & 0x80) != 0; });
  return is_ascii ? std::string{words} : fmt::format("\u2068{}\u2069", words);
}

std::string spoken(std::string_view name) {
  std::string words(name);
  std::ranges::replace_if(words, [](char letter) { return letter == '-' || letter == '_'; }, ' ');
  return words;
}

std::string titled(std::string_view name) {
  std::string words = spoken(name);
  for (char before = ' '; char& letter : words) {
    if (before == ' ' && letter >= 'a' && letter <= 'z') letter -= 'a' - 'A';
    before = letter;
  }
  return words;
}

bool is_named_by(const Pack& pack, Team team) {
  return number_of(team) > 0 && number_of(team) <= pack.message->rules().team_names_size();
}

std::string_view team_name(const Pack& pack, Team team) {
  constexpr std::array<std::string_view, max_teams> colours{"Blue", "Orange", "White", "Purple"};
  if (team == Team::none) return {};
  if (is_named_by(pack, team)) return pack.message->rules().team_names(number_of(team) - 1);
  return colours[(index_of(team) - 1) % max_teams];
}

std::string best_time_text(const Standing& standing) {
  return standing.best_time > 0 ? stopwatch_text(standing.best_time) : "–";
}

bool are_timed(std::span<const Standing> standings) {
  return std::ranges::any_of(standings, [](const Standing& line) { return line.best_time > 0; });
}

}  // namespace fracas
