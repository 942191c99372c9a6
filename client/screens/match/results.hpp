// The end of a match: who won, how the player did, and what comes next.
#pragma once

#include <optional>
#include <string>

#include "client/link/link.hpp"
#include "client/screens/client.hpp"
#include "client/screens/match/ballot_cards.hpp"
#include "client/screens/match/finale_inset.hpp"
#include "client/screens/match/own_result.hpp"

namespace fracas::screens {

class Results {
 public:
  explicit Results(Client& client) : client_(client) {}

  // With each scene. It keeps the player's statistics, and saves a log that has come.
  void update(Link& link, Instant now);
  // The last blow has been seen, and the next match has not begun.
  [[nodiscard]] static bool are_due(const Scene& scene);
  // `log_is_here` if this machine's own server has written it.
  void draw(Link& link, bool takes_input, bool log_is_here, Duration elapsed);
  // For a download that outlasts the results.
  void draw_download(const Link& link, Instant now) const;

 private:
  // Both buttons that save need the match's log from the server.
  enum class Saving { offered, awaits_log, done };

  void take_debrief(Link& link);
  void draw_stage(const Link& link, Duration elapsed);
  void draw_foot(Link& link, bool log_is_here);
  static bool offer_saving(Link& link, std::string_view label, Saving& saving);
  void take_log(const Result<DownloadedLog>& log, Instant now);

  Client& client_;
  // These three are of the match with that number.
  std::uint32_t match_number_ = 0;
  std::optional<OwnResult> own_;
  std::optional<FinaleInset> finale_;
  std::optional<Duration> shown_for_;
  BallotCards ballot_{client_};
  int tallied_ = 0;
  Saving replay_ = Saving::offered;
  Saving best_moment_ = Saving::offered;
  PlayerId player_ = PlayerId::none;  // in the match whose best moment was asked for
  std::string log_news_;
  Instant log_news_at_;
};

}  // namespace fracas::screens
