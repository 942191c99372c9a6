// The names that are taken in a room. No two may look alike, by Unicode's confusable skeletons
// (UTS 39), or differ only in letter case, width or spacing.
#pragma once

#include <string>
#include <string_view>
#include <unordered_set>

namespace fracas {

class NameRegistry {
 public:
  // The visible name, with a number after it if it would pass for one that is taken.
  [[nodiscard]] std::string claim(std::string_view wanted);
  void release(std::string_view name);

 private:
  std::unordered_set<std::string> keys_;
};

}  // namespace fracas
