#include "client/screens/match/author_panel.hpp"

#include <algorithm>

#include "client/screens/gui/panels.hpp"

namespace fracas::screens {
namespace {

constexpr std::size_t most_lines_of_a_sort = 6;
constexpr std::chrono::seconds note_life{8};

sf::Color colour_of(AuthorNote::Type type) {
  if (type == AuthorNote::Type::fault) return mixed(palette::harm, palette::paper, 0.3F);
  return type == AuthorNote::Type::print ? palette::paper : palette::gold;
}

}  // namespace

void AuthorPanel::add(const AuthorNote& note, Instant now) {
  if (note.type == AuthorNote::Type::saved) *this = {};
  const bool is_fault = note.type == AuthorNote::Type::fault;
  // A script that fails at each try does so with the same words.
  if (is_fault && std::ranges::count(faults_, note, &Line::note) > 0) return;
  std::deque<Line>& lines = is_fault ? faults_ : others_;
  lines.push_back({note, now});
  if (lines.size() > most_lines_of_a_sort) lines.pop_front();
}

void AuthorPanel::draw(Instant now) const {
  // What was printed before a fault may explain it.
  const auto is_shown = [&](const Line& line) {
    return !faults_.empty() || now - line.at < note_life;
  };
  if (faults_.empty() && std::ranges::none_of(others_, is_shown)) return;
  const Panel panel{"Author's notes",
                    {.width = 440,
                     .anchor = {1, 1},
                     .offset = {-14, -190},
                     .padding = {12, 8},
                     .opacity = 0.9F,
                     .takes_input = false}};
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, dp(0, 3));
  for (const std::deque<Line>* lines : {&others_, &faults_}) {
    for (const Line& line : *lines) {
      if (is_shown(line)) paragraph(line.note.text, {TextSize::small, colour_of(line.note.type)});
    }
  }
  ImGui::PopStyleVar();
}

}  // namespace fracas::screens
