#include "client/screens/menu/bindings_editor.hpp"

#include <utility>

#include <fmt/format.h>

#include "client/screens/gui/panels.hpp"
#include "shared/base/diagnostics.hpp"

namespace fracas::screens {
namespace {

std::string_view action_title(Action action) { return all_actions.at(index_of(action)).title; }

}  // namespace

bool BindingsEditor::take(Control control) {
  const bool is_delete = control == key(sf::Keyboard::Delete);
  if (const std::optional<Place> place = std::exchange(waiting_, std::nullopt)) {
    if (is_delete) {
      bind(*place, {});
    } else if (is_on_pad(control) == is_for_pad() && !opens_menu(control)) {
      bind(*place, control);
    }
    return true;
  }
  if (!focused_ || (!is_delete && control != pad_x)) return false;
  bind(*focused_, {});
  return true;
}

void BindingsEditor::bind(Place place, Control control) {
  const std::optional<Action> loser = shown_layout().action_of(control);
  client_.settings.change([&](Settings& settings) {
    (settings.bindings.*layout_).bind(place.action, place.slot, control);
  });
  news_.clear();
  if (!loser || loser == place.action) return;
  const Layout layout = shown_layout();
  const std::string kept = label_of(layout, *loser);
  news_ = fmt::format("{} was taken from “{}”, which {}.", layout.label(control),
                      action_title(*loser), kept.empty() ? "now has nothing" : "still has " + kept);
  diagnostic(Severity::debug, {}, "{}", news_);
}

void BindingsEditor::restore_defaults() {
  client_.settings.change([&](Settings& settings) { settings.bindings.*layout_ = defaults(); });
  news_.clear();
}

void BindingsEditor::draw_rows(float width) {
  focused_.reset();
  const Layout shown = shown_layout();
  const Layout usual = defaults();
  for (const ActionWords& words : all_actions) {
    const bool is_lost = usual.is_bound(words.action) && !shown.is_bound(words.action);
    write_in(blank(width, widget_height), words.title,
             {.colour = is_lost ? palette::harm : palette::paper});
    ImGui::SameLine();
    const float slot_width = share_of_line(2);
    draw_slot(shown, {words.action, 0}, slot_width);
    ImGui::SameLine();
    draw_slot(shown, {words.action, 1}, slot_width);
  }
}

void BindingsEditor::draw_slot(const Layout& shown, Place place, float width) {
  const Control control = shown[place.action].at(place.slot);
  std::string caption = control == Control{} ? "·" : shown.label(control);
  if (waiting_ == place) caption = "Press it now";
  if (button(fmt::format("{} {}", action_title(place.action), place.slot + 1),
             {.width = width, .emphasis = chosen_if(waiting_ == place), .caption = caption})) {
    waiting_ = place;
    diagnostic(Severity::debug, {}, "waiting for a control");
  }
  if (ImGui::IsItemFocused()) focused_ = place;
}

void BindingsEditor::draw_status() const {
  const Rect area = blank(0, status_height);
  const bool stands_out = waiting_ || !news_.empty();
  write_in(area.band(0, 0.5F), waiting_ || news_.empty() ? advice() : news_,
           {TextSize::small, stands_out ? palette::gold : palette::muted});
  const auto lost = unbound_titles(shown_layout(), defaults());
  if (lost.empty()) return;
  // Their rows are red too, which is all that more of them would have room for.
  const std::string words = lost.size() > 3 ? fmt::format("the {} actions in red", lost.size())
                                            : fmt::format("“{}”", fmt::join(lost, "”, “"));
  write_in(area.band(0.5F, 1), fmt::format("Nothing is bound to {}.", words),
           {TextSize::small, palette::harm});
}

std::string BindingsEditor::advice() const {
  const Layout in_use = client_.layout_in_use();
  if (waiting_) {
    return fmt::format("Press {} for “{}”. {} cancels.",
                       is_for_pad() ? "a button or push a stick" : "a key or a mouse button",
                       action_title(waiting_->action), in_use.menu_label());
  }
  return fmt::format(
      "Choose a slot to change it. {} clears it.",
      in_use.label(client_.devices.pad_was_last() ? pad_x : key(sf::Keyboard::Delete)));
}

Layout BindingsEditor::shown_layout() const {
  return (client_.settings->bindings.*layout_).labelled_for(client_.devices.pad_family());
}

}  // namespace fracas::screens
