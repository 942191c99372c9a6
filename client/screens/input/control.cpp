#include "client/screens/input/control.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include <SFML/Config.hpp>
#include <fmt/core.h>

#include "shared/base/ids.hpp"
#include "shared/base/letter_case.hpp"

namespace fracas::screens {
namespace {

using Keyboard = sf::Keyboard;
using NamedControl = std::pair<Control, std::string>;

// Each list is in the order of its codes.
constexpr auto keys_from_escape = std::to_array<std::string_view>(
    {"Esc",         "Left Ctrl", "Left Shift",  "Left Alt", "Left Super", "Right Ctrl",
     "Right Shift", "Right Alt", "Right Super", "Menu",     "[",          "]",
     ";",           ",",         ".",           "'",        "/",          "\\",
     "`",           "=",         "-",           "Space",    "Enter",      "Backspace",
     "Tab",         "Page Up",   "Page Down",   "End",      "Home",       "Insert",
     "Delete",      "Keypad +",  "Keypad -",    "Keypad *", "Keypad /",   "Left",
     "Right",       "Up",        "Down"});
static_assert(keys_from_escape.size() == Keyboard::Numpad0 - Keyboard::Escape);
constexpr auto mouse_buttons = std::to_array<std::string_view>(
    {"Mouse left", "Mouse right", "Mouse middle", "Mouse back", "Mouse forward"});
constexpr auto wheel_notches = std::to_array<std::string_view>({"Wheel up", "Wheel down"});
constexpr auto first_pad_buttons =
    std::to_array<std::string_view>({"Pad A", "Pad B", "Pad X", "Pad Y", "Pad LB", "Pad RB",
                                     "Pad Back", "Pad Start", "Pad Guide", "Pad LS", "Pad RS"});
static_assert(first_pad_buttons.size() == first_numbered_button);
constexpr auto extra_pad_buttons = std::to_array<std::string_view>(
    {"Pad Capture", "Pad P1", "Pad P2", "Pad P3", "Pad P4", "Pad Touchpad"});
constexpr auto pad_directions = std::to_array<std::string_view>(
    {"Stick left", "Stick right", "Stick up", "Stick down", "Pad LT out", "Pad LT", "Pad RT out",
     "Pad RT", "Stick 2 left", "Stick 2 right", "Stick 2 up", "Stick 2 down", "D-pad left",
     "D-pad right", "D-pad up", "D-pad down"});

std::vector<NamedControl> list_controls() {
  std::vector<NamedControl> all;
  const auto add = [&](Control first, std::span<const std::string_view> names) {
    for (const std::string_view name : names)
      all.emplace_back(Control{first.device, first.code++}, name);
  };
  const auto add_series = [&](Control first, std::string_view prefix, int from, int to) {
    for (int number = from; number <= to; ++number) {
      all.emplace_back(Control{first.device, first.code++}, fmt::format("{}{}", prefix, number));
    }
  };
  for (char letter = 'A'; letter <= 'Z'; ++letter) {
    all.emplace_back(Control{Device::keyboard, Keyboard::A + letter - 'A'}, std::string{letter});
  }
  add_series(key(Keyboard::Num0), "", 0, 9);
  add(key(Keyboard::Escape), keys_from_escape);
  add_series(key(Keyboard::Numpad0), "Keypad ", 0, 9);
  add_series(key(Keyboard::F1), "F", 1, 15);
  all.emplace_back(key(Keyboard::Pause), "Pause");
  add(mouse(sf::Mouse::Left), mouse_buttons);
  add(wheel(1), wheel_notches);
  add(pad_a, first_pad_buttons);
  add_series(pad_button(first_numbered_button), "Pad ", first_numbered_button,
             first_extra_button - 1);
  add(pad_button(first_extra_button), extra_pad_buttons);
  add(pad_axis(PadAxis::left_x, -1), pad_directions);
  // Release 0.1.0 wrote these three by an Xbox pad's numbers. The first name is the one written.
  add_series(pad_guide, "Pad ", pad_guide.code, pad_right_stick.code);
  return all;
}

const std::vector<NamedControl>& named_controls() {
  static const std::vector<NamedControl> all = list_controls();
  return all;
}

struct PadLabels {
  Control control;
  std::array<std::string_view, 4> by_family;
};

constexpr auto pad_labels = std::to_array<PadLabels>({
    {pad_a, {"A", "A", "Cross", "A"}},
    {pad_b, {"B", "B", "Circle", "B"}},
    {pad_x, {"X", "X", "Square", "X"}},
    {pad_y, {"Y", "Y", "Triangle", "Y"}},
    {pad_left_bumper, {"LB", "LB", "L1", "L"}},
    {pad_right_bumper, {"RB", "RB", "R1", "R"}},
    {pad_left_trigger, {"LT", "LT", "L2", "ZL"}},
    {pad_right_trigger, {"RT", "RT", "R2", "ZR"}},
    {pad_back, {"Back", "View", "Share", "Minus"}},
    {pad_start, {"Start", "Menu", "Options", "Plus"}},
    {pad_guide, {"Guide", "Xbox", "PS", "Home"}},
    {pad_left_stick, {"LS", "LS", "L3", "L stick"}},
    {pad_right_stick, {"RS", "RS", "R3", "R stick"}},
    {pad_button(first_extra_button), {"Capture", "Share", "Mute", "Capture"}},
});

std::string pad_label(Control control, PadFamily family) {
  const auto* known = std::ranges::find(pad_labels, control, &PadLabels::control);
  if (known != pad_labels.end()) return std::string{known->by_family.at(index_of(family))};
  std::string name = name_of(control);
  if (name.starts_with("Stick 2")) return name.replace(0, 7, "Right stick");
  if (name.starts_with("Pad "))
    return name.replace(0, 4, control.code < first_extra_button ? "Button " : "");
  return name;
}

int pad_step(Control control, PadAxis stick, PadAxis dpad) {
  for (const int step : {-1, 1}) {
    if (control == pad_axis(stick, step) || control == pad_axis(dpad, step)) return step;
  }
  return 0;
}

#if SFML_VERSION_MINOR >= 6
using KeyPlace = std::pair<Keyboard::Scancode, Keyboard::Key>;

// The keys that layouts move around.
std::vector<KeyPlace> list_places() {
  using Scan = Keyboard::Scan;
  std::vector<KeyPlace> places{
      {Scan::Num0, Keyboard::Num0},           {Scan::LBracket, Keyboard::LBracket},
      {Scan::RBracket, Keyboard::RBracket},   {Scan::Semicolon, Keyboard::Semicolon},
      {Scan::Comma, Keyboard::Comma},         {Scan::Period, Keyboard::Period},
      {Scan::Slash, Keyboard::Slash},         {Scan::Apostrophe, Keyboard::Apostrophe},
      {Scan::Backslash, Keyboard::Backslash}, {Scan::Grave, Keyboard::Grave},
      {Scan::Equal, Keyboard::Equal},         {Scan::Hyphen, Keyboard::Hyphen}};
  const auto add_series = [&](int scancode, int code, int count) {
    for (int step = 0; step < count; ++step) {
      places.emplace_back(static_cast<Keyboard::Scancode>(scancode + step),
                          static_cast<Keyboard::Key>(code + step));
    }
  };
  add_series(Scan::A, Keyboard::A, 26);
  add_series(Scan::Num1, Keyboard::Num1, 9);
  return places;
}

const std::vector<KeyPlace>& key_places() {
  static const std::vector<KeyPlace> places = list_places();
  return places;
}
#endif

}  // namespace

int pad_step_x(Control control) { return pad_step(control, PadAxis::left_x, PadAxis::dpad_x); }
int pad_step_y(Control control) { return pad_step(control, PadAxis::left_y, PadAxis::dpad_y); }

Control key_of(const sf::Event::KeyEvent& event) {
#if SFML_VERSION_MINOR >= 6
  const auto place = std::ranges::find(key_places(), event.scancode, &KeyPlace::first);
  if (place != key_places().end()) return key(place->second);
#endif
  return event.code == Keyboard::Unknown ? Control{} : key(event.code);
}

std::string name_of(Control control) {
  const auto found = std::ranges::find(named_controls(), control, &NamedControl::first);
  return found == named_controls().end() ? "" : found->second;
}

std::string label_of(Control control, PadFamily family) {
  if (is_on_pad(control)) return pad_label(control, family);
#if SFML_VERSION_MINOR >= 6
  for (const auto& [scancode, code] : key_places()) {
    if (control != key(code)) continue;
    const std::string printed = name_of(key(Keyboard::localize(scancode)));
    if (!printed.empty()) return printed;
  }
#endif
  return name_of(control);
}

std::optional<Control> control_named(std::string_view name) {
  for (const auto& [control, known] : named_controls()) {
    if (lower_case(known) == lower_case(std::string{name})) return control;
  }
  return std::nullopt;
}

std::vector<std::string> control_names() {
  std::vector<std::string> names;
  for (const auto& [control, name] : named_controls()) names.push_back(name);
  return names;
}

}  // namespace fracas::screens
