#include "client/screens/match/tutorial.hpp"

#include <span>

#include "client/screens/client.hpp"
#include "client/screens/gui/panels.hpp"
#include "client/screens/gui/portrait.hpp"
#include "client/screens/match/match_screen.hpp"
#include "client/screens/menu/character_page.hpp"
#include "client/screens/menu/menu_screen.hpp"
#include "proto/pack.pb.h"
#include "shared/catalogue/catalogue.hpp"

namespace fracas::screens {
namespace {

constexpr float word_gap = 7;
constexpr float key_padding = 10;

std::string control_for(std::string_view name, const Layout& layout, bool on_pad) {
  if (name == "aim") return on_pad ? "Right stick" : "Mouse";
  if (name == "move") return movement_label(layout);
  const auto* const action = std::ranges::find(all_actions, name, &ActionWords::name);
  return action == all_actions.end() ? "" : label_of(layout, action->action);
}

float width_of(const HintWord& word) {
  return measure(word.text, TextSize::body).x + dp(word.is_control ? 2 * key_padding : 0);
}

// Takes as many words as fit, and draws them in the middle of a line.
void draw_line(std::span<const HintWord>& words) {
  const Rect line = blank(0, 32);
  std::size_t count = 1;
  float width = width_of(words.front());
  for (; count < words.size() && width + dp(word_gap) + width_of(words[count]) <= line.width();
       ++count)
    width += dp(word_gap) + width_of(words[count]);
  float left = line.centre().x - width / 2;
  for (const HintWord& word : words.first(count)) {
    const Rect area{{left, line.min.y}, {left + width_of(word), line.max.y}};
    if (word.is_control) {
      fill(area.lowered(dp(3)), mixed(palette::gold, palette::ink, 0.5F), 7);
      fill(area, palette::gold, 7);
    }
    write_in(area.grown(dp(2)), word.text,
             {.colour = word.is_control ? palette::ink : palette::paper, .align = Align::centre});
    left = area.max.x + dp(word_gap);
  }
  words = words.subspan(count);
}

}  // namespace

bool is_tutorial(const Pack& pack) { return pack.name == tutorial_name; }

void open_tutorial(Client& client) {
  open_match(client, {LocalMatch{.pack = std::string{tutorial_name}}});
}

std::string_view hint_in(const Pack& pack, const Scene& scene) {
  if (!is_tutorial(pack) || scene.readings.empty()) return {};
  const auto& banners = pack.message->banners();
  const auto found = std::ranges::find(
      banners, fmt::format("lesson_{}", scene.readings.front().value), &proto::Banner::name);
  return found == banners.end() ? std::string_view{} : found->text();
}

std::vector<HintWord> words_of_hint(std::string_view hint, const Layout& layout, bool on_pad) {
  std::vector<HintWord> words;
  while (!hint.empty()) {
    const std::string_view word = hint.substr(0, hint.find(' '));
    hint.remove_prefix(std::min(word.size() + 1, hint.size()));
    if (!word.starts_with('{') || !word.ends_with('}')) {
      words.push_back({std::string{word}});
      continue;
    }
    const std::string control = control_for(word.substr(1, word.size() - 2), layout, on_pad);
    words.push_back({control.empty() ? "Not set: see Settings" : control, true});
  }
  return words;
}

void draw_lesson(Client& client, const Pack& pack, const Scene& scene) {
  const std::vector<HintWord> words =
      words_of_hint(hint_in(pack, scene), client.layout_in_use(), client.devices.pad_was_last());
  if (words.empty() || scene.match.verdict != Verdict::undecided) return;
  // A panel for each lesson, so that the debug log tells of it.
  const std::string name = fmt::format("Lesson {}", scene.readings.front().value);
  const Panel panel{name.c_str(),
                    {.width = 720,
                     .anchor = {0.5F, 1},
                     .offset = {0, -20},
                     .padding = {20, 16},
                     .takes_input = false}};
  for (std::span<const HintWord> left{words}; !left.empty();) draw_line(left);
}

void draw_tutorial_end(Client& client) {
  dim_backdrop();
  const Panel panel{"Tutorial done", {.width = 660}};
  const Appearance& appearance = client.settings->appearance;
  draw_portrait(client, blank(0, 170), appearance,
                player_colour(first_player, Team::none, appearance.dye), Pose::cheer);
  paragraph("You're ready!", {TextSize::heading, palette::gold, Align::centre, true});
  const Layout& layout = client.layout_in_use();
  const std::vector<HintWord> tips =
      words_of_hint("Up close, {extra_skill} whirls rivals away. Hold {emote} for emotes", layout,
                    client.devices.pad_was_last());
  for (std::span<const HintWord> left{tips}; !left.empty();) draw_line(left);
  if (button("Play a match", {.height = 56, .emphasis = Emphasis::primary}))
    open_match(client, {LocalMatch{.pack = "arena"}});
  const ButtonLook half{.width = share_of_line(2)};
  if (button("Your character", half)) open_menu(client, MenuPage::character);
  ImGui::SameLine();
  if (button("Title screen", half)) open_menu(client);
}

}  // namespace fracas::screens
