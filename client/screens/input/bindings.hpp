// What a player can do, and which controls do it.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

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

  // Takes the control from whichever action had it.
  void bind(Action action, std::size_t slot, Control control);

  bool operator==(const Layout&) const = default;

 private:
  std::array<Slots, all_actions.size()> slots_{};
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
// For all four directions, such as "WASD".
[[nodiscard]] std::string movement_label(const Layout& layout);

}  // namespace fracas::screens
