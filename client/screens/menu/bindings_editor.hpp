// The part of the settings that gives actions their controls, on the keyboard or on a gamepad.
#pragma once

#include <optional>
#include <string>

#include "client/screens/client.hpp"

namespace fracas::screens {

class BindingsEditor {
 public:
  BindingsEditor(Client& client, Layout Bindings::* layout) : client_(client), layout_(layout) {}

  // Whether it used the press up, to fill or to clear a slot.
  bool take(Control control);
  // `width` is that of the titles.
  void draw_rows(float width);
  // What to press, what the last change took away, and which actions are left without a control.
  void draw_status() const;
  static constexpr float status_height = 44;
  void restore_defaults();

 private:
  struct Place {
    Action action;
    std::size_t slot;

    bool operator==(const Place&) const = default;
  };

  void bind(Place place, Control control);
  void draw_slot(const Layout& shown, Place place, float width);
  [[nodiscard]] std::string advice() const;
  [[nodiscard]] Layout shown_layout() const;
  [[nodiscard]] Layout defaults() const { return Bindings{}.*layout_; }
  bool is_for_pad() const { return layout_ == &Bindings::pad; }

  Client& client_;
  Layout Bindings::* layout_;
  std::optional<Place> waiting_;  // for its new control
  std::optional<Place> focused_;
  std::string news_;
};

}  // namespace fracas::screens
