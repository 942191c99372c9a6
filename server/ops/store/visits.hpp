// Who was in which room lately, so that leaving is no way out of a ban or a mute.
#pragma once

#include <list>
#include <map>
#include <mutex>
#include <tuple>

#include "server/ops/store/store.hpp"
#include "server/room/ports.hpp"
#include "shared/base/clock_text.hpp"

namespace fracas {

// Names and addresses are kept no longer than this, and past the count the oldest go.
inline constexpr std::chrono::hours visit_memory{24};
inline constexpr std::size_t most_visits = 65'536;

struct Visit {
  std::string room;
  Visitor visitor;
  WallTime seen;

  bool operator==(const Visit&) const = default;
};

// Any thread may use it, and it never waits for the disk once it is loaded.
class RecentVisits {
 public:
  explicit RecentVisits(Store& store) : store_(store) {}

  [[nodiscard]] Result<> load();
  void note(const Visit& visit);
  void forget_old(WallTime now);
  // Oldest first: the last of each identity under each name in each room.
  [[nodiscard]] std::vector<Visit> all() const;

 private:
  using Key = std::tuple<std::string, Digest, std::string>;
  static Key key_of(const Visit& visit) {
    return {visit.room, visit.visitor.identity, visit.visitor.name};
  }

  void remember(const Visit& visit);
  void forget_oldest();

  Store& store_;
  mutable std::mutex mutex_;
  std::list<Visit> visits_;
  std::map<Key, std::list<Visit>::iterator> places_;
};

}  // namespace fracas
