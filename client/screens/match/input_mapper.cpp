#include "client/screens/match/input_mapper.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace fracas::screens {
namespace {

bool player_jumps(const Pack& pack) {
  const auto* walk = std::get_if<Walk>(&pack[pack.player_kind].motion);
  return walk && walk->jumps > 0;
}

std::uint32_t bit_of(SkillId skill) { return skill == SkillId::none ? 0 : 1U << index_of(skill); }

SkillId lowest_of(std::uint32_t skills) {
  return skills == 0 ? SkillId::none : SkillId{std::countr_zero(skills)};
}

std::uint32_t obtainable_skills(const Pack& pack) {
  std::uint32_t skills = 0;
  for (const SkillId weapon : pack[pack.player_kind].weapons) skills |= bit_of(weapon);
  for (const Kind& kind : pack.kinds) skills |= bit_of(kind.grants);
  return skills;
}

bool is_aimed(const Skill& skill) {
  const auto* shot = std::get_if<Shot>(&skill.effect);
  return shot ? !shot->direction
              : std::holds_alternative<Beam>(skill.effect) ||
                    std::holds_alternative<Hook>(skill.effect);
}

void aim_hook(Controls& controls, const Scene& scene, EntityId character) {
  const auto body = std::ranges::find(scene.entities, character, &EntityState::id);
  if (body == scene.entities.end() || body->is(EntityFlags::hooked)) return;
  controls.aim = degrees(body->is(EntityFlags::faces_left) ? 235 : 305);
}

}  // namespace

void InputMapper::press(Control control, const Settings& settings, const Pack& pack) {
  const auto action = settings.bindings.action_of(control);
  if (!action) return;
  if (action == Action::switch_weapon) switch_weapon();
  choose_weapon(*action);
  held_.press(control, action == Action::jump && !player_jumps(pack) ? Action::attack : *action);
  // A stick leans upward too easily for that.
  if (action == Action::up && settings.up_jumps && player_jumps(pack) && !is_on_pad(control)) {
    held_.press(control, Action::jump);
  }
}

void InputMapper::follow(Occasion occasion, std::span<const Control> held,
                         const Bindings& bindings) {
  const std::optional<Occasion> before = std::exchange(occasion_, occasion);
  if (before == occasion) return;
  // What was pressed since the widgets closed is meant for this occasion.
  if (!before || !before->widgets) held_.release_all();
  if (occasion.widgets) return;
  for (const Control control : held) {
    const auto action = bindings.action_of(control);
    if (action && is_state(*action)) held_.press(control, *action);
  }
}

Controls InputMapper::steer(Instant now, const Pack& pack, const Scene& scene) {
  held_.advance(now);
  follow_skills(pack, scene.own ? scene.own->skills : 0);
  if (!scene.own) return {};
  Controls controls{.direction = held_.direction(),
                    .jump = held_[Action::jump],
                    .attack = held_[Action::attack] ? weapon_ : SkillId::none,
                    .pick = held_[Action::pick]};
  const SkillId second = pack[pack.player_kind].second_skill;
  const bool has_hook = pack[pack.player_kind].hook != SkillId::none;
  controls.hook = has_hook && held_[Action::second_skill];
  if (controls.hook) aim_hook(controls, scene, scene.own->character);
  if (held_[has_hook ? Action::extra_skill : Action::second_skill] && second != SkillId::none) {
    const bool ready = scene.own->ready_at.at(index_of(second)).number <= scene.tick + 1;
    if (ready || controls.attack == SkillId::none) controls.attack = second;
  }
  return controls;
}

bool InputMapper::aims(const Pack& pack) const {
  const auto aimed = [&](SkillId skill) {
    return index_of(skill) < pack.skills.size() && is_aimed(pack[skill]);
  };
  const Kind& kind = pack[pack.player_kind];
  return aimed(weapon_) || aimed(kind.second_skill) || aimed(kind.hook);
}

// A weapon that was just picked up is taken in hand.
void InputMapper::follow_skills(const Pack& pack, std::uint32_t skills) {
  const Kind& kind = pack[pack.player_kind];
  const SkillId first = kind.weapons.empty() ? SkillId::none : kind.weapons.front();
  const std::uint32_t for_the_hand =
      ~bit_of(kind.hook) & (~bit_of(kind.second_skill) | bit_of(first));
  const std::uint32_t weapons = skills & for_the_hand;
  numbered_ |= weapons | (obtainable_skills(pack) & for_the_hand);
  const std::uint32_t gained = weapons_ == 0 ? 0 : weapons & ~weapons_;
  weapons_ = weapons;
  if (gained != 0) weapon_ = lowest_of(gained);
  if ((weapons & bit_of(weapon_)) == 0) {
    weapon_ = (weapons & bit_of(first)) != 0 ? first : lowest_of(weapons);
  }
}

void InputMapper::switch_weapon() {
  const std::uint32_t later = weapons_ & ~(bit_of(weapon_) * 2 - 1);
  weapon_ = lowest_of(later != 0 ? later : weapons_);
}

void InputMapper::choose_weapon(Action action) {
  if (action < Action::weapon_1 || action > Action::weapon_9) return;
  const SkillId wanted = weapon_at(index_of(action) - index_of(Action::weapon_1));
  if ((weapons_ & bit_of(wanted)) != 0) weapon_ = wanted;
}

SkillId InputMapper::weapon_at(std::size_t place) const {
  std::uint32_t rest = numbered_;
  for (; place > 0; --place) rest &= ~bit_of(lowest_of(rest));
  return lowest_of(rest);
}

KeyNames InputMapper::key_names(const Layout& layout) const {
  KeyNames names = screens::key_names(layout);
  if (std::popcount(numbered_) < 2) return names;
  for (std::size_t place = 0; place < numbered_weapons && weapon_at(place) != SkillId::none;
       ++place) {
    names.weapons.resize(index_of(weapon_at(place)));
    names.weapons.push_back(label_of(layout, weapon_action(place)));
  }
  return names;
}

KeyNames key_names(const Layout& layout) {
  return {.move = movement_label(layout),
          .jump = label_of(layout, Action::jump),
          .attack = label_of(layout, Action::attack),
          .second_skill = label_of(layout, Action::second_skill),
          .switch_weapon = label_of(layout, Action::switch_weapon),
          .pick = label_of(layout, Action::pick),
          .extra_skill = label_of(layout, Action::extra_skill)};
}

}  // namespace fracas::screens
