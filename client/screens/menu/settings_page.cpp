#include "client/screens/menu/settings_page.hpp"

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>

#include "client/screens/gui/panels.hpp"
#include "shared/reach/hub_protocol.hpp"
#include "shared/wire/limits.hpp"

namespace fracas::screens {
namespace {

constexpr float label_width = 270;

Result<std::vector<ServerAddress>> hubs_in(std::string text) {
  std::ranges::replace(text, ',', ' ');
  std::istringstream words{text};
  std::vector<ServerAddress> hubs;
  for (std::string word; words >> word;) {
    const auto hub = parse_hub_address(word);
    if (!hub) return fail(hub.error());
    hubs.push_back(*hub);
  }
  if (hubs.size() > most_hubs) return fail("there may be at most {} hubs", most_hubs);
  return hubs;
}

}  // namespace

bool SettingsPage::take(Control control) { return editor_ && editor_->take(control); }

bool SettingsPage::draw() {
  const Dialog dialog{"Settings", 820, 696};
  draw_trouble();
  draw_tabs();
  {
    const IdScope scope{index_of(tab_)};
    const ScrollBox box{"Options",
                        footer_height + (editor_ ? BindingsEditor::status_height + 10 : 0)};
    if (tab_ == Tab::general) draw_general();
    if (tab_ == Tab::gamepad) draw_gamepad();
    if (editor_) editor_->draw_rows(label_width);
  }
  if (editor_) editor_->draw_status();
  const bool stays = !button("Back", {.width = 140});
  if (editor_) {
    at_right(240);
    if (button("Restore defaults", {.width = 240})) editor_->restore_defaults();
  }
  return stays;
}

void SettingsPage::draw_tabs() {
  const float width = share_of_line(3);
  for (const auto& [tab, title] : {std::pair{Tab::general, "General"},
                                   {Tab::keys, "Keys and mouse"},
                                   {Tab::gamepad, "Gamepad"}}) {
    if (tab != Tab::general) ImGui::SameLine();
    if (!button(title, {.width = width, .emphasis = chosen_if(tab == tab_)})) continue;
    tab_ = tab;
    editor_.reset();
    if (tab != Tab::general)
      editor_.emplace(client_, tab == Tab::keys ? &Bindings::keys : &Bindings::pad);
  }
}

void SettingsPage::draw_trouble() {
  if (!client_.settings.trouble()) return;
  paragraph("Changes aren't being saved. " + client_.settings.trouble()->message,
            {TextSize::small, palette::harm});
  if (client_.settings.damaged() && button("Set that file aside and start a new one")) {
    client_.settings.set_damaged_file_aside();
  }
}

void SettingsPage::draw_general() {
  line_label("Name", label_width);
  if (ImGui::IsWindowAppearing()) name_ = client_.player_name();
  text_field("Name", name_, {.max_bytes = max_name_bytes});
  if (ImGui::IsItemEdited() && !name_.empty()) {
    client_.given_name.clear();
    client_.settings.change([&](Settings& settings) { settings.name = name_; });
  }
  draw_percent(client_.speaker.has_device() ? "Volume" : "Volume (no device)", &Settings::volume,
               volume_range);
  draw_percent("Music", &Settings::music_volume, volume_range);
  draw_percent("Interface scale", &Settings::interface_scale, interface_scale_range);
  draw_frame_limit();
  draw_switch("Fullscreen", &Settings::fullscreen, label_width);
  draw_second_switch("Screen shake", &Settings::screen_shake);
  draw_switch("Up jumps too", &Settings::up_jumps, label_width);
  draw_second_switch("Net graph", &Settings::net_graph);
  draw_hubs();
}

void SettingsPage::draw_hubs() {
  line_label("Hubs", label_width);
  if (!edits_hubs_ && hubs_complaint_.empty()) {
    hubs_.clear();
    for (const ServerAddress& hub : client_.hubs())
      hubs_ += (hubs_.empty() ? "" : ", ") + host_and_port(hub);
  }
  text_field("Hubs", hubs_, {.hint = "hub.example.org", .max_bytes = longest_server_address});
  edits_hubs_ = ImGui::IsItemActive();
  if (ImGui::IsItemEdited()) {
    const auto hubs = hubs_in(hubs_);
    hubs_complaint_ = hubs ? "" : hubs.error().message;
    if (hubs) {
      client_.given_hubs.clear();
      client_.settings.change([&](Settings& settings) { settings.hubs = *hubs; });
    }
  }
  if (hubs_complaint_.empty()) {
    paragraph(
        "A hub lists games, and lets friends join yours from anywhere. You host through the first.",
        small_print);
  } else {
    paragraph(hubs_complaint_, {TextSize::small, palette::harm});
  }
}

void SettingsPage::draw_percent(std::string_view label, int Settings::* field, Range range) {
  line_label(label, label_width);
  const int percent = (*client_.settings).*field;
  if (const int step = stepper(label, fmt::format("{}%", percent))) {
    client_.settings.change(
        [&](Settings& settings) { settings.*field = range.clamp(percent + 10 * step); });
  }
}

void SettingsPage::draw_switch(std::string_view label, bool Settings::* flag, float width) {
  line_label(label, width);
  const bool on = (*client_.settings).*flag;
  if (toggle(label, on)) client_.settings.change([&](Settings& settings) { settings.*flag = !on; });
}

void SettingsPage::draw_second_switch(std::string_view label, bool Settings::* flag) {
  at_right(252);
  draw_switch(label, flag, 170);
}

void SettingsPage::draw_frame_limit() {
  static constexpr std::array limits{30, 60, 120, 144, 240, frame_limit_range.most};
  line_label("Frames a second", label_width);
  const int limit = client_.settings->frame_limit;
  if (const int step = stepper("Frames", fmt::format("At most {}", limit))) {
    const auto place =
        static_cast<std::size_t>(std::ranges::lower_bound(limits, limit) - limits.begin());
    client_.settings.change([&](Settings& settings) {
      settings.frame_limit = limits.at(stepped(place, step, limits.size()));
    });
  }
}

void SettingsPage::draw_gamepad() {
  const PadInfo* pad = client_.devices.pad_in_hand();
  paragraph(pad ? pad->name : "No gamepad is connected. Plug one in at any time.", small_print);
  line_label("Aim", label_width);
  const bool aims = client_.settings->aim_stick != AimStick::none;
  if (stepper("Aim", aims ? "Right stick" : "Where you face") != 0) {
    client_.settings.change(
        [&](Settings& settings) { settings.aim_stick = aims ? AimStick::none : AimStick::u_v; });
  }
  const bool rumbled = client_.settings->rumble;
  draw_switch("Rumble", &Settings::rumble, label_width);
  if (client_.settings->rumble && !rumbled)
    client_.devices.rumble(0.6F, std::chrono::milliseconds{200});
}

}  // namespace fracas::screens
