#include "client/screens/store/profile.hpp"

#include <algorithm>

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

}  // namespace fracas::screens
