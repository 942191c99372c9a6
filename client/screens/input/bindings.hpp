// What a player can do, and which controls do it.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "client/screens/input/control.hpp"
#include "shared/base/ids.hpp"

namespace fracas::screens {

enum class Action {
  left,
  right,
  up,
  down,
  jump,
  attack,
  second_skill,  // the hook, in a pack that has one
  extra_skill,   // the second skill of such a pack
  switch_weapon,
  weapon_1,
  weapon_2,
  weapon_3,
  weapon_4,
  weapon_5,
  weapon_6,
  weapon_7,
  weapon_8,
  weapon_9,
  pick,
  scores,
  chat,
  team_chat,
  hitboxes,
  net_graph,
  fullscreen,
  ready,
  vote_yes,
  vote_no,
  emote,
};

constexpr bool is_direction(Action action) { return action <= Action::down; }
// Only its being held counts. The others are deeds, of which each press is one.
constexpr bool is_state(Action action) { return is_direction(action) || action == Action::scores; }

inline constexpr std::size_t numbered_weapons = 9;
// What takes a weapon in hand. Places count from 0.
constexpr Action weapon_action(std::size_t place) {
  return static_cast<Action>(index_of(Action::weapon_1) + place);
}

struct ActionWords {
  Action action;
  std::string_view name;  // in the settings file
  std::string_view title;
};

inline constexpr auto all_actions = std::to_array<ActionWords>({
    {Action::left, "left", "Left"},
    {Action::right, "right", "Right"},
    {Action::up, "up", "Up"},
    {Action::down, "down", "Down, drop through"},
    {Action::jump, "jump", "Jump"},
    {Action::attack, "attack", "Attack"},
    {Action::second_skill, "second_skill", "Hook, or second skill"},
    {Action::extra_skill, "extra_skill", "Skill beside a hook"},
    {Action::switch_weapon, "switch_weapon", "Switch weapon"},
    {Action::weapon_1, "weapon_1", "Weapon 1"},
    {Action::weapon_2, "weapon_2", "Weapon 2"},
    {Action::weapon_3, "weapon_3", "Weapon 3"},
    {Action::weapon_4, "weapon_4", "Weapon 4"},
    {Action::weapon_5, "weapon_5", "Weapon 5"},
    {Action::weapon_6, "weapon_6", "Weapon 6"},
    {Action::weapon_7, "weapon_7", "Weapon 7"},
    {Action::weapon_8, "weapon_8", "Weapon 8"},
    {Action::weapon_9, "weapon_9", "Weapon 9"},
    {Action::pick, "pick", "Pick up"},
    {Action::scores, "scores", "Scores"},
    {Action::chat, "chat", "Chat"},
    {Action::team_chat, "team_chat", "Team chat"},
    {Action::hitboxes, "hitboxes", "Hitboxes"},
    {Action::net_graph, "net_graph", "Net graph"},
    {Action::fullscreen, "fullscreen", "Fullscreen"},
    {Action::ready, "ready", "Ready, restart alone"},
    {Action::vote_yes, "vote_yes", "Vote yes"},
    {Action::vote_no, "vote_no", "Vote no"},
    {Action::emote, "emote", "Emotes, while held"},
});

// The controls of one action. An empty slot holds `Control{}`.
using Slots = std::array<Control, 2>;

// For keyboard and mouse, or for a gamepad. No control does two things.
class Layout {
 public:
  [[nodiscard]] static Layout default_keys();
  [[nodiscard]] static Layout default_pad();

  const Slots& operator[](Action action) const { return slots_[index_of(action)]; }
  [[nodiscard]] std::optional<Action> action_of(Control control) const;

  [[nodiscard]] bool is_bound(Action action) const { return (*this)[action] != Slots{}; }

  // Takes the control from whichever action had it.
  void bind(Action action, std::size_t slot, Control control);

  // The same bindings, whose labels are those of such a gamepad.
  [[nodiscard]] Layout labelled_for(PadFamily family) const;
  [[nodiscard]] std::string label(Control control) const { return label_of(control, family_); }
  // Of Esc or Start.
  [[nodiscard]] std::string menu_label() const { return label(menu_); }

  bool operator==(const Layout&) const = default;

 private:
  std::array<Slots, all_actions.size()> slots_{};
  Control menu_ = key(sf::Keyboard::Escape);
  PadFamily family_ = PadFamily::xbox_360;
};

struct Bindings {
  Layout keys = Layout::default_keys();
  Layout pad = Layout::default_pad();

  [[nodiscard]] std::optional<Action> action_of(Control control) const {
    return (is_on_pad(control) ? pad : keys).action_of(control);
  }

  bool operator==(const Bindings&) const = default;
};

// What to tell the player to press for an action; empty if nothing is bound.
[[nodiscard]] std::string label_of(const Layout& layout, Action action);
// The titles of the actions that have lost every control that they have by default.
[[nodiscard]] std::vector<std::string_view> unbound_titles(const Layout& layout,
                                                           const Layout& defaults);
// For all four directions, such as "WASD".
[[nodiscard]] std::string movement_label(const Layout& layout);

}  // namespace fracas::screens
