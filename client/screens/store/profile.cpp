#include "client/screens/store/profile.hpp"

#include <algorithm>
#include <climits>
#include <cstdint>

namespace fracas::screens {

void note_visit(Profile& profile, const std::string& address) {
  std::erase(profile.recent, address);
  profile.recent.insert(profile.recent.begin(), address);
  profile.recent.resize(std::min(profile.recent.size(), max_recent_servers));
}

void set_favourite(Profile& profile, const std::string& address, bool favourite) {
  std::erase(profile.favourites, address);
  if (favourite && profile.favourites.size() < max_favourite_servers) {
    profile.favourites.push_back(address);
  }
}

void note_score(Profile& profile, const std::string& course, int score) {
  if (profile.best_scores.size() >= max_best_scores && !profile.best_scores.contains(course))
    return;
  int& best = profile.best_scores.try_emplace(course, score).first->second;
  best = std::max(best, score);
}

Totals& Totals::operator+=(const Totals& other) {
  for (const auto& [name, field] : totals_fields) {
    const std::int64_t result = field == &Totals::longest_streak
                                    ? std::max(this->*field, other.*field)
                                    : std::int64_t{this->*field} + other.*field;
    this->*field = static_cast<int>(std::clamp<std::int64_t>(result, 0, INT_MAX));
  }
  return *this;
}

void note_totals(Profile& profile, const std::string& pack, const Totals& more) {
  std::map<std::string, Totals> modes = totals_in(profile);
  if (modes.size() >= max_counted_modes && !modes.contains(pack)) return;
  const Totals& sum = modes[pack] += more;
  for (std::size_t place = 0; const auto& [name, field] : totals_fields) {
    std::map<std::string, int>& table = profile.totals.at(place++);
    if (sum.*field > 0) table[pack] = sum.*field;
  }
}

std::map<std::string, Totals> totals_in(const Profile& profile) {
  std::map<std::string, Totals> modes;
  for (std::size_t place = 0; const auto& [name, field] : totals_fields) {
    for (const auto& [pack, number] : profile.totals.at(place++))
      modes[pack].*field = std::max(number, 0);
  }
  return modes;
}

}  // namespace fracas::screens
