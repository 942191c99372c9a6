#include "shared/record/verify.hpp"

#include <algorithm>

#include "proto/world.pb.h"
#include "shared/record/stored_world.hpp"
#include "shared/record/translate.hpp"
#include "shared/sim/step.hpp"

namespace fracas {
namespace {

using logfile::Flaw;
using logfile::Moment;

// A simulation that follows a log, and notes where it first parts from it.
class Trial {
 public:
  Trial(const Pack& pack, World world) : pack_(pack), world_(std::move(world)) {}

  const World& world() const { return world_; }
  const std::optional<Divergence>& divergence() const { return divergence_; }

  // It has diverged, and the log has shown all that it holds of how.
  bool is_explained() const { return explained_; }

  // `moment` is the next step, or a keyframe of this tick.
  void follow(const Moment& moment) {
    if (!moment.keyframe) {
      to_events(moment, events_);
      compare_outcomes(moment, step(world_, pack_, events_));
    }
    if (!divergence_ && short_hash_of(world_) != moment.hash) part_at(moment.tick);
    if (moment.keyframe && wants_state()) compare_keyframe(moment);
    if (moment.has_view() && wants_state()) compare_view(moment);
    explained_ = divergence_ && (divergence_->state || moment.keyframe);
  }

 private:
  bool wants_state() const { return !divergence_ || !divergence_->state; }

  Divergence& part_at(Tick tick) {
    return divergence_ ? *divergence_ : divergence_.emplace(Divergence{tick});
  }

  void compare_outcomes(const Moment& moment, const Outcomes& outcomes) {
    if (divergence_ && divergence_->outcome) return;
    to_reports(outcomes, found_in(moment.texts), reports_);
    if (reports_ == moment.reports) return;
    part_at(moment.tick).outcome = first_difference(to_outcomes(moment), outcomes);
  }

  void compare_keyframe(const Moment& moment) {
    if (const auto stored = world_of(moment, pack_); stored && *stored == world_) return;
    Divergence& divergence = part_at(moment.tick);
    if (proto::World recorded; parse_world(*moment.keyframe, recorded)) {
      divergence.state = first_difference(recorded, to_keyframe(world_), pack_);
    }
  }

  void compare_view(const Moment& moment) {
    to_view(world_, pack_, found_in(moment.texts), view_);
    if (view_ == moment.view) return;
    logfile::Texts texts;
    to_view(world_, pack_, adding_to(texts), view_);
    part_at(moment.tick).state =
        first_difference(as_tables(moment.view, moment.texts), as_tables(view_, texts), pack_);
  }

  const Pack& pack_;
  World world_;
  std::optional<Divergence> divergence_;
  bool explained_ = false;
  std::vector<Event> events_;
  std::vector<logfile::Report> reports_;
  logfile::View view_;
};

// Runs one trial for each stretch of a log that has no gap and one version of the rules.
class Verifier {
 public:
  explicit Verifier(const MatchLog& log) : log_(log) {}

  void take(const Moment& moment, std::size_t chapter) {
    if (moment.keyframe && !carries_on(moment)) begin_trial(moment, chapter);
    if (!trial_) return;
    trial_->follow(moment);
    if (!trial_->divergence()) {
      result_.agreed += Ticks{moment.keyframe ? 0 : 1};
    } else if (rules_ != rules_version || trial_->is_explained()) {
      end_trial();
    }
  }

  Verification finish(const logfile::Cursor& cursor) {
    end_trial();
    const auto flaws = log_.flaws(cursor);
    result_.flaws.insert(result_.flaws.begin(), flaws.begin(), flaws.end());
    return std::move(result_);
  }

 private:
  bool carries_on(const Moment& moment) const {
    return trial_ && trial_->world().tick == moment.tick && rules_ == moment.rules_version;
  }

  void begin_trial(const Moment& moment, std::size_t chapter) {
    end_trial();
    rules_ = moment.rules_version;
    const bool own_rules = rules_ == rules_version;
    if (own_rules ? result_.divergence.has_value() : result_.other_rules.has_value()) return;
    if (auto world = world_of(moment, *log_.pack())) {
      trial_.emplace(*log_.pack(), std::move(*world));
    } else if (own_rules) {
      result_.flaws.push_back({Flaw::Type::damaged, log_.index().chapters[chapter].offset,
                               moment.tick, moment.tick, world.error().message});
    } else {
      result_.other_rules = {rules_, moment.tick};
    }
  }

  void end_trial() {
    if (trial_ && trial_->divergence() && rules_ == rules_version) {
      result_.divergence = trial_->divergence();
    } else if (trial_ && trial_->divergence()) {
      result_.other_rules = {rules_, trial_->divergence()->tick};
    }
    trial_.reset();
  }

  const MatchLog& log_;
  std::optional<Trial> trial_;
  std::uint32_t rules_ = 0;
  Verification result_;
};

}  // namespace

bool Verification::damaged() const {
  return std::ranges::count(flaws, Flaw::Type::damaged, &Flaw::type) > 0;
}

Verification verify(const MatchLog& log, const std::function<void(Tick)>& progress) {
  Verifier verifier{log};
  logfile::Cursor cursor = log.cursor();
  while (cursor.advance()) {
    verifier.take(cursor.moment(), cursor.chapter());
    if (progress && cursor.moment().keyframe) progress(cursor.moment().tick);
  }
  return verifier.finish(cursor);
}

Result<Alternative> play_under(const MatchLog& log, const Pack& pack) {
  logfile::Cursor cursor = log.cursor();
  if (!cursor.advance()) return fail("the log has no keyframe that can be read");
  auto world = world_of(cursor.moment(), pack);
  if (!world) return fail("the match can't start with that pack: {}", world.error().message);

  Alternative alternative{.reached = world->tick};
  Trial trial{pack, std::move(*world)};
  for (bool more = true; more && !trial.is_explained(); more = cursor.advance()) {
    const Moment& moment = cursor.moment();
    if (moment.keyframe && moment.tick != trial.world().tick) break;
    trial.follow(moment);
    if (!trial.divergence()) alternative.reached = moment.tick;
  }
  alternative.divergence = trial.divergence();
  if (alternative.divergence || alternative.reached != log.index().last_tick()) return alternative;
  for (const Player& player : trial.world().players) {
    alternative.scores.push_back(
        {std::string{name_of(trial.world(), player.character)}, player.score});
  }
  return alternative;
}

}  // namespace fracas
