// How the player did in a match: it goes into their statistics, and shows as a row of tiles.
#pragma once

#include <optional>

#include "client/link/link.hpp"
#include "client/screens/client.hpp"
#include "client/screens/match/own_match.hpp"

namespace fracas::screens {

class OwnResult {
 public:
  OwnResult(Client& client, SharedPack pack)
      : client_(client), pack_(std::move(pack)), match_(*pack_) {}

  // With each scene of the match, and of its results.
  void follow(const Link& link);
  // The server tells it once, at the verdict.
  void take(const Link& link, const Marksmanship& marksmanship);
  // Once, when the scores are final.
  void record(const Link& link);
  // Nothing for a spectator.
  void draw(const Link& link) const;

 private:
  void add_to_statistics(const Link& link, const Totals& totals);

  Client& client_;
  SharedPack pack_;
  OwnMatch match_;
  std::optional<OwnMatch::Summary> summary_;
  std::optional<Marksmanship> marksmanship_;
  std::optional<int> former_best_;
};

}  // namespace fracas::screens
