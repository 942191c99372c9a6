#include "client/screens/input/bindings.hpp"

#include <algorithm>

namespace fracas::screens {

Layout Layout::default_keys() {
  using Key = sf::Keyboard;
  Layout layout;
  const auto set = [&](Action action, Slots slots) { layout.slots_[index_of(action)] = slots; };
  set(Action::left, {key(Key::A), key(Key::Left)});
  set(Action::right, {key(Key::D), key(Key::Right)});
  set(Action::up, {key(Key::W), key(Key::Up)});
  set(Action::down, {key(Key::S), key(Key::Down)});
  set(Action::jump, {key(Key::Space)});
  set(Action::attack, {mouse(sf::Mouse::Left), key(Key::J)});
  set(Action::second_skill, {mouse(sf::Mouse::Right), key(Key::K)});
  set(Action::extra_skill, {key(Key::F), mouse(sf::Mouse::Middle)});
  set(Action::switch_weapon, {key(Key::Q), wheel(-1)});
  for (std::size_t place = 0; place < numbered_weapons; ++place) {
    set(weapon_action(place), {key(static_cast<Key::Key>(Key::Num1 + place))});
  }
  set(Action::pick, {key(Key::E)});
  set(Action::scores, {key(Key::Tab)});
  set(Action::chat, {key(Key::Enter)});
  set(Action::team_chat, {key(Key::T)});
  set(Action::hitboxes, {key(Key::F3)});
  set(Action::net_graph, {key(Key::F4)});
  set(Action::fullscreen, {key(Key::F11)});
  set(Action::ready, {key(Key::R)});
  set(Action::vote_yes, {key(Key::F1)});
  set(Action::vote_no, {key(Key::F2)});
  set(Action::emote, {key(Key::C)});
  return layout;
}

Layout Layout::default_pad() {
  using enum PadAxis;
  Layout layout;
  layout.menu_ = pad_start;
  const auto set = [&](Action action, Slots slots) { layout.slots_[index_of(action)] = slots; };
  set(Action::left, {pad_axis(left_x, -1), pad_axis(dpad_x, -1)});
  set(Action::right, {pad_axis(left_x, 1), pad_axis(dpad_x, 1)});
  set(Action::up, {pad_axis(left_y, -1), pad_axis(dpad_y, -1)});
  set(Action::down, {pad_axis(left_y, 1), pad_axis(dpad_y, 1)});
  set(Action::jump, {pad_a, pad_left_bumper});
  set(Action::attack, {pad_right_trigger, pad_x});
  set(Action::second_skill, {pad_left_trigger});
  set(Action::extra_skill, {pad_right_stick});
  set(Action::emote, {pad_left_stick});
  set(Action::switch_weapon, {pad_right_bumper, pad_y});
  set(Action::pick, {pad_b});
  set(Action::scores, {pad_back});
  return layout;
}

std::optional<Action> Layout::action_of(Control control) const {
  if (control == Control{}) return std::nullopt;
  for (const ActionWords& words : all_actions) {
    if (std::ranges::count((*this)[words.action], control) > 0) return words.action;
  }
  return std::nullopt;
}

void Layout::bind(Action action, std::size_t slot, Control control) {
  for (Slots& slots : slots_) std::ranges::replace(slots, control, Control{});
  slots_[index_of(action)].at(slot) = control;
}

Layout Layout::labelled_for(PadFamily family) const {
  Layout labelled = *this;
  labelled.family_ = family;
  return labelled;
}

std::string label_of(const Layout& layout, Action action) {
  const auto& [first, second] = layout[action];
  return layout.label(first == Control{} ? second : first);
}

std::vector<std::string_view> unbound_titles(const Layout& layout, const Layout& defaults) {
  std::vector<std::string_view> titles;
  for (const ActionWords& words : all_actions) {
    if (defaults.is_bound(words.action) && !layout.is_bound(words.action))
      titles.push_back(words.title);
  }
  return titles;
}

std::string movement_label(const Layout& layout) {
  if (layout[Action::left][0] == pad_axis(PadAxis::left_x, -1)) return "Stick";
  if (layout[Action::left][0] == key(sf::Keyboard::Left)) return "Arrows";
  std::string label;
  for (const Action action : {Action::up, Action::left, Action::down, Action::right}) {
    const std::string part = label_of(layout, action);
    if (part.size() > 1 && !label.empty()) label += ' ';
    label += part;
  }
  return label;
}

}  // namespace fracas::screens
