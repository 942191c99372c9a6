#include "shared/record/verify.hpp"

#include <algorithm>

#include "proto/world.pb.h"
#include "shared/record/personas.hpp"
#include "shared/record/stored_world.hpp"
#include "shared/record/translate.hpp"
#include "shared/sim/step.hpp"

namespace fracas {
namespace {

using logfile::Entry;
using logfile::Flaw;

// A simulation that follows a log, and notes where it first parts from it.
class Trial {
 public:
  Trial(const Pack& pack, World world) : pack_(pack), world_(std::move(world)) {}

  const World& world() const { return world_; }
  const std::optional<Divergence>& divergence() const { return divergence_; }

  // It has diverged, and the log has shown all that it holds of how.
  bool is_explained() const { return explained_; }

  // `entry` is the next step, or a keyframe of this tick.
  void follow(const Entry& entry) {
    if (!entry.keyframe) {
      to_events(entry, events_);
      compare_outcomes(entry, step(world_, pack_, events_));
    }
    if (!divergence_ && short_hash_of(world_) != entry.hash) part_at(entry.tick);
    if (entry.keyframe && wants_state()) compare_keyframe(entry);
    if (entry.has_view() && wants_state()) compare_view(entry);
    explained_ = divergence_ && (divergence_->state || entry.keyframe);
  }

 private:
  bool wants_state() const { return !divergence_ || !divergence_->state; }

  Divergence& part_at(Tick tick) {
    return divergence_ ? *divergence_ : divergence_.emplace(Divergence{tick});
  }

  void compare_outcomes(const Entry& entry, const Outcomes& outcomes) {
    if (divergence_ && divergence_->outcome) return;
    to_reports(outcomes, found_in(entry.texts), reports_);
    if (reports_ == entry.reports) return;
    part_at(entry.tick).outcome = first_difference(to_outcomes(entry), outcomes);
  }

  void compare_keyframe(const Entry& entry) {
    if (const auto stored = world_of(entry, pack_); stored && *stored == world_) return;
    Divergence& divergence = part_at(entry.tick);
    if (proto::World recorded; parse_world(*entry.keyframe, recorded)) {
      divergence.state = first_difference(recorded, to_keyframe(world_), pack_);
    }
  }

  void compare_view(const Entry& entry) {
    to_view(world_, pack_, found_in(entry.texts), view_);
    restrict_to(entry.layout, view_);
    copy_personas(entry.view, view_);
    if (view_ == entry.view) return;
    logfile::Texts texts;
    to_view(world_, pack_, adding_to(texts), view_);
    restrict_to(entry.layout, view_);
    part_at(entry.tick).state =
        first_difference(as_tables(entry.view, entry.texts), as_tables(view_, texts), pack_);
  }

  const Pack& pack_;
  World world_;
  std::optional<Divergence> divergence_;
  bool explained_ = false;
  std::vector<Event> events_;
  std::vector<logfile::OutcomeRow> reports_;
  logfile::View view_;
};

// Runs one trial for each stretch of a log that has no gap and one version of the rules.
class Verifier {
 public:
  explicit Verifier(const MatchLog& log) : log_(log) {}

  void take(const Entry& entry, std::size_t chapter) {
    if (entry.keyframe && !carries_on(entry)) begin_trial(entry, chapter);
    if (!trial_) return;
    trial_->follow(entry);
    if (!trial_->divergence()) {
      result_.agreed += Ticks{entry.keyframe ? 0 : 1};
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
  bool carries_on(const Entry& entry) const {
    return trial_ && trial_->world().tick == entry.tick && rules_ == entry.rules_version;
  }

  void begin_trial(const Entry& entry, std::size_t chapter) {
    end_trial();
    rules_ = entry.rules_version;
    const bool own_rules = rules_ == rules_version;
    if (own_rules ? result_.divergence.has_value() : result_.other_rules.has_value()) return;
    if (auto world = world_of(entry, *log_.pack())) {
      trial_.emplace(*log_.pack(), std::move(*world));
    } else if (own_rules) {
      result_.flaws.push_back({Flaw::Type::damaged, log_.index().chapters[chapter].offset,
                               entry.tick, entry.tick, world.error().message});
    } else {
      result_.other_rules = {rules_, entry.tick};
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
    verifier.take(cursor.entry(), cursor.chapter());
    if (progress && cursor.entry().keyframe) progress(cursor.entry().tick);
  }
  return verifier.finish(cursor);
}

Result<Alternative> play_under(const MatchLog& log, const Pack& pack) {
  logfile::Cursor cursor = log.cursor();
  if (!cursor.advance()) return fail("the log has no keyframe that can be read");
  auto world = world_of(cursor.entry(), pack);
  if (!world) return fail("the match can't start with that pack: {}", world.error().message);

  Alternative alternative{.reached = world->tick};
  Trial trial{pack, std::move(*world)};
  for (bool more = true; more && !trial.is_explained(); more = cursor.advance()) {
    const Entry& entry = cursor.entry();
    if (entry.keyframe && entry.tick != trial.world().tick) break;
    trial.follow(entry);
    if (!trial.divergence()) alternative.reached = entry.tick;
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
