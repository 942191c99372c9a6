#include "server/story/match_outline.hpp"

#include "shared/record/translate.hpp"

namespace fracas::replay {

void MatchOutline::follow(const logfile::Entry& entry) {
  using Type = logfile::EventRow::Type;
  for (const logfile::EventRow& input : entry.inputs) {
    if (input.type == Type::abort && !end) ending = ending_by(Abort{input.flag != 0});
    if (input.type == Type::end_match && entry.layout.fields == logfile::first_layout.fields) {
      was_cut_off_with_a_verdict = true;
    }
  }
  for (const logfile::OutcomeRow& report : entry.reports) {
    if (report.type != OutcomeType::end) continue;
    end = to_outcomes({&report, 1}, entry.texts, entry.tick).front();
    ending = MatchEnding::decided;
  }
}

bool MatchOutline::is_winner(const logfile::PlayerRow& player) const {
  return end && end->verdict == Verdict::won &&
         (end->team == Team::none || player.team == end->team) &&
         (end->actor.player == PlayerId::none || player.id == end->actor.player);
}

}  // namespace fracas::replay
