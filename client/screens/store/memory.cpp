#include "client/screens/store/memory.hpp"

#include <algorithm>

namespace fracas::screens {

void note_visit(Memory& memory, const std::string& address) {
  std::erase(memory.recent, address);
  memory.recent.insert(memory.recent.begin(), address);
  memory.recent.resize(std::min(memory.recent.size(), max_recent_servers));
}

void set_favourite(Memory& memory, const std::string& address, bool favourite) {
  std::erase(memory.favourites, address);
  if (favourite && memory.favourites.size() < max_favourite_servers) {
    memory.favourites.push_back(address);
  }
}

void note_score(Memory& memory, const std::string& course, int score) {
  if (memory.best_scores.size() >= max_best_scores && !memory.best_scores.contains(course)) return;
  int& best = memory.best_scores.try_emplace(course, score).first->second;
  best = std::max(best, score);
}

}  // namespace fracas::screens
