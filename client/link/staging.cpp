#include "client/link/staging.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "client/link/figures.hpp"
#include "shared/sim/queries.hpp"

namespace fracas {
namespace {

constexpr std::chrono::duration<double> error_half_life{0.05};
// In pixels. A larger error shows at once, as sliding so far would look worse.
constexpr double largest_faded_error = 200;
// Outcomes that wait for a frame.
constexpr std::size_t max_waiting_outcomes = 4096;
constexpr std::size_t max_foretold = 64;
constexpr Ticks rumour_expiry{30};

std::vector<Figure> figures_in_play(const World& world, const Pack& pack) {
  std::vector<Figure> figures;
  for (const Entity& entity : world.entities) {
    if (in_play(entity)) figures.push_back(figure_of(entity, world, pack));
  }
  return figures;
}

Figure* find_character(std::vector<Figure>& figures, PlayerId player, const Pack& pack) {
  const auto found = std::ranges::find_if(figures, [&](const Figure& figure) {
    return figure.player == player && figure.kind == pack.player_kind;
  });
  return found == figures.end() ? nullptr : &*found;
}

}  // namespace

void Staging::take(const Snapshot& snapshot, const Lens& lens) {
  if (std::exchange(match_number_, snapshot.facts.match_number) != match_number_) interrupt();
  hindview_.add(snapshot, lens);
  has_news_ = true;
  for (const Notice& notice : snapshot.notices) {
    if (!was_foretold(notice, snapshot.facts) && notices_.size() < max_waiting_outcomes) {
      notices_.push_back(notice.outcome);
    }
  }
  for (const Notice& rumour : snapshot.rumours) {
    if (rumours_.size() < max_waiting_outcomes) rumours_.push_back(rumour);
  }
}

void Staging::interrupt() {
  hindview_ = {};
  foresight_.reset();
  error_ = {};
  rumours_.clear();
}

void Staging::next_frame() {
  if (scene_) scene_->outcomes.clear();
}

bool Staging::was_foretold(const Notice& notice, const Facts& facts) {
  const Outcome& outcome = notice.outcome;
  if (outcome.type != OutcomeType::use || !facts.own ||
      outcome.actor.player != facts.own->player.id) {
    return false;
  }
  const auto has_its_skill = [&](const Foretold& use) { return use.skill == outcome.skill; };
  auto meant = std::ranges::find_if(foretold_, [&](const Foretold& use) {
    return has_its_skill(use) && use.beat == notice.beat;
  });
  // Or else the server has applied the oldest late.
  if (meant == foretold_.end()) meant = std::ranges::find_if(foretold_, has_its_skill);
  if (meant == foretold_.end()) return false;
  // Those before it were refused. Their order tells, not their beats, for the clock can go back.
  const auto later = std::next(meant);
  foretold_.erase(std::remove_if(foretold_.begin(), later, has_its_skill), later);
  return true;
}

bool Staging::foresee(const Snapshot& snapshot, const Lens& lens, const Pilot& pilot) {
  const Facts& facts = snapshot.facts;
  const Beat target = facts.hold == Hold::none ? pilot.closed() : snapshot.beat;
  if (!has_news_) {
    if (foresight_) foresight_->run_to(target, pilot.queue());
    return false;
  }
  has_news_ = false;
  std::optional<Foresight> earlier = std::exchange(foresight_, std::nullopt);
  if (!is_watching(facts.own)) foresight_ = Foresight::from(snapshot, lens);
  if (!foresight_) return false;

  // The two are compared where the earlier one stood, which is what the player has seen.
  bool corrected = false;
  if (earlier && earlier->beat() <= target && facts.hold == Hold::none) {
    foresight_->run_to(earlier->beat(), pilot.queue());
    const Entity& was = earlier->character();
    const Entity& is = foresight_->character();
    const bool same_life = in_play(was) && in_play(is) && was.born_at == is.born_at;
    corrected = same_life && foresight_->beat() == earlier->beat() && was.position != is.position;
    if (corrected) {
      const Point jump = point_of(was.position - is.position);
      error_ = {error_.x + jump.x, error_.y + jump.y};
    }
    if (!same_life || std::hypot(error_.x, error_.y) > largest_faded_error) error_ = {};
  }
  foresight_->run_to(target, pilot.queue());
  return corrected;
}

void Staging::compose(const Snapshot& snapshot, const Lens& lens, const Pilot& pilot,
                      Moment moment) {
  const Facts& facts = snapshot.facts;
  Scene& scene = scene_ ? *scene_ : scene_.emplace();
  others_at_ = hindview_.covered(moment.behind);
  scene.figures.clear();
  scene.view_top = hindview_.draw(others_at_, scene.figures);
  const double age =
      facts.hold == Hold::none ? static_cast<double>(snapshot.beat.number) - others_at_ : 0;
  scene.tick = std::max(0.0, facts.tick.number - age);
  scene.match = facts.match;
  scene.crumbles = facts.crumbles;
  scene.own = facts.own ? std::optional{facts.own->player} : std::nullopt;
  if (foresight_) draw_foreseen(lens, pilot, moment);

  if (const Figure* subject = find_character(scene.figures, facts.followed, lens.pack())) {
    scene.focus = subject->position;
  } else if (!is_watching(facts.own)) {
    scene.focus = point_of(facts.own->character.position);
  }
  release_outcomes();
}

// Draws between the closed beat and a guess at the next, so that a press shows in its own frame.
void Staging::draw_foreseen(const Lens& lens, const Pilot& pilot, Moment moment) {
  Scene& scene = *scene_;
  const Pack& pack = lens.pack();
  const World& world = foresight_->world();
  const PlayerId own = foresight_->player().id;
  const bool is_current = foresight_->beat() == pilot.closed() && !foresight_->is_exhausted();
  const Foresight::Guess guess =
      is_current ? foresight_->guess(pilot.draft()) : Foresight::Guess{world, {}};
  const double part =
      is_current ? std::clamp(moment.ahead - static_cast<double>(pilot.closed().number), 0.0, 1.0)
                 : 0;

  std::erase_if(scene.figures, [&](const Figure& figure) {
    return lens.is_foreseen(figure.kind) || figure.id == foresight_->character().id;
  });
  std::vector<Figure> next = figures_in_play(guess.world, pack);
  blend(figures_in_play(world, pack), next, part, scene.figures);
  for (Figure figure : next) {
    if (figure.id < world.match.next_entity) continue;
    // Fired in this tick: it is still on its way from the muzzle.
    figure.position.x -= figure.velocity.x * (1 - part);
    figure.position.y -= figure.velocity.y * (1 - part);
    scene.figures.push_back(figure);
  }

  const double kept = std::exp2(-moment.elapsed / error_half_life);
  error_ = {error_.x * kept, error_.y * kept};
  if (Figure* character = find_character(scene.figures, own, pack)) {
    const Point position{character->position.x + error_.x, character->position.y + error_.y};
    if (const Figure* coming = find_character(next, own, pack)) *character = *coming;
    character->position = position;
  }
  scene.tick = world.tick.number + part;
  scene.view_top =
      std::lerp(to_pixels(world.match.view_top), to_pixels(guess.world.match.view_top), part);
  scene.crumbles = world.crumbles;
  scene.own = guess.world.players.front();

  for (const Outcome& outcome : guess.outcomes) {
    if (outcome.type != OutcomeType::use ||
        (!foretold_.empty() && foretold_.back().beat == pilot.draft().beat)) {
      continue;
    }
    if (foretold_.size() == max_foretold) foretold_.erase(foretold_.begin());
    foretold_.push_back({pilot.draft().beat, outcome.skill});
    scene.outcomes.push_back(outcome);
  }
}

// What involves the player shows at once; the rest when the figures have caught up with it.
void Staging::release_outcomes() {
  Outcomes& outcomes = scene_->outcomes;
  std::ranges::move(notices_, std::back_inserter(outcomes));
  notices_.clear();
  for (; !rumours_.empty(); rumours_.pop_front()) {
    const double age = others_at_ - static_cast<double>(rumours_.front().beat.number);
    if (age < 0) break;
    if (age <= rumour_expiry.count()) outcomes.push_back(std::move(rumours_.front().outcome));
  }
}

void Staging::name_outcomes(const Scoreboard& scoreboard) {
  for (Outcome& outcome : scene_->outcomes) {
    for (Party* party : {&outcome.actor, &outcome.target}) {
      if (party->player != PlayerId::none && party->name.empty()) {
        party->name = scoreboard.name_of(party->player);
      }
    }
  }
}

void Staging::show_aim(Angle aim) {
  if (!scene_->own) return;
  const auto character = std::ranges::find(scene_->figures, scene_->own->character, &Figure::id);
  if (character != scene_->figures.end()) character->aim = aim;
}

}  // namespace fracas
