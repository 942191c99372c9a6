#include "shared/record/rerun.hpp"

#include "shared/record/personas.hpp"
#include "shared/record/stored_world.hpp"
#include "shared/record/translate.hpp"
#include "shared/sim/step.hpp"

namespace fracas {

bool Rerun::advance() {
  if (!cursor_.advance()) return false;
  if (entry().keyframe) {
    load_keyframe();
  } else if (world_) {
    to_events(entry(), events_);
    step(*world_, *pack_, events_);
  }
  if (world_ && short_hash_of(*world_) != entry().hash) {
    give_up(fmt::format("the simulation diverges from the log at tick {}", entry().tick.number));
  }
  return true;
}

logfile::View Rerun::view() const {
  if (!world_) return entry().view;
  logfile::View view;
  to_view(*world_, *pack_, found_in(entry().texts), view);
  copy_personas(entry().view, view);
  return view;
}

void Rerun::load_keyframe() {
  if (entry().rules_version != rules_version) {
    give_up(describe_other_rules(entry().rules_version));
  } else if (auto world = world_of(entry(), *pack_)) {
    world_ = std::move(*world);
    obstacle_.clear();
  } else {
    give_up(world.error().message);
  }
}

void Rerun::give_up(std::string obstacle) {
  world_.reset();
  obstacle_ = std::move(obstacle);
}

Result<Rerun> rerun_to(const MatchLog& log, Tick tick) {
  if (const auto covered = log.check_covers(tick); !covered) return fail(covered.error());
  Rerun rerun{log.pack(), log.cursor(log.index().chapter_at(tick))};
  while (rerun.advance()) {
    if (rerun.entry().tick >= tick) return rerun;
  }
  return fail("nothing from tick {} on can be read. {}", tick.number,
              describe(rerun.cursor().flaws().front()));
}

std::string describe_other_rules(std::uint32_t version) {
  return fmt::format("it was recorded under rules version {}, and this release has version {}",
                     version, rules_version);
}

}  // namespace fracas
