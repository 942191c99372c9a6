#include "client/screens/match/chat.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "client/screens/gui/panels.hpp"
#include "client/view/wording.hpp"
#include "shared/base/diagnostics.hpp"
#include "shared/wire/limits.hpp"

namespace fracas::screens {
namespace {

constexpr float chat_width = 440;
constexpr std::chrono::seconds remark_life{10};

void draw_remark(const ShownChatLine& remark, float opacity) {
  const std::string speaker = remark.speaker.empty() ? "" : isolated(remark.speaker) + ": ";
  const std::string line = speaker.empty() ? remark.text : speaker + isolated(remark.text);
  const float wrap = ImGui::GetContentRegionAvail().x - dp(16);
  const ImVec2 size = measure(line, TextSize::small, wrap);
  ImGui::Dummy({size.x + dp(16), size.y + dp(8)});
  const Rect plate{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
  fill(plate, faded(palette::ink, 0.72F * opacity), 7);
  const ImVec2 corner{plate.min.x + dp(8), plate.min.y + dp(4)};
  const Rect area{corner, {corner.x + wrap, corner.y + size.y}};
  const sf::Color colour = speaker.empty() ? palette::muted : palette::paper;
  write_wrapped_in(area, line, {TextSize::small, faded(colour, opacity)});
  write_wrapped_in(area, speaker, {TextSize::small, faded(remark.colour, opacity)});
}

}  // namespace

void draw_chat_lines(std::span<const ShownChatLine> lines, float from_bottom) {
  if (lines.empty() || lines.back().age >= remark_life) return;
  const Panel panel{"Remarks",
                    {.width = chat_width,
                     .anchor = {0, 1},
                     .offset = {14, -from_bottom},
                     .padding = {0, 0},
                     .opacity = 0,
                     .takes_input = false}};
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, dp(0, 3));
  for (const ShownChatLine& remark : lines) {
    const float seconds_left = std::chrono::duration<float>(remark_life - remark.age).count();
    if (seconds_left > 0) draw_remark(remark, std::min(seconds_left, 1.F));
  }
  ImGui::PopStyleVar();
}

void ChatBox::open(bool team_only) {
  team_only_ = team_only;
  draft_.clear();
}

void ChatBox::toggle_mute(std::uint64_t alias) {
  if (muted_.erase(alias) == 0) muted_.insert(alias);
}

bool ChatBox::draw(Link& link, bool is_open, Instant now) {
  draw_chat_lines(remarks_in(link, is_open, now), is_open ? 62 : 14);
  if (!is_open) return false;
  const Panel panel{"Chat",
                    {.width = chat_width + 4,
                     .anchor = {0, 1},
                     .offset = {12, -12},
                     .padding = {2, 2},
                     .opacity = 0}};
  ImGui::SetWindowFocus();
  const bool sent = text_field("Message", draft_,
                               {.hint = team_only_ ? "Say to your team" : "Say to everyone",
                                .max_bytes = max_chat_bytes,
                                .takes_focus = !ImGui::IsAnyItemActive()});
  if (sent && !draft_.empty()) link.chat(draft_, team_only_);
  return !sent;
}

std::vector<ShownChatLine> ChatBox::remarks_in(const Link& link, bool is_open, Instant now) {
  const std::size_t most = is_open ? 2 * chat_lines_shown : chat_lines_shown;
  const std::uint64_t shown_before = last_line_shown_;
  std::vector<ShownChatLine> lines;
  for (const ChatLine& line : std::views::reverse(link.chat_lines())) {
    if (lines.size() == most) break;
    if (is_muted(line.alias) && line.player != link.player()) continue;
    if (line.number > shown_before) {
      diagnostic(Severity::debug, {}, "chat from [{}]: [{}]", line.name, line.text);
    }
    last_line_shown_ = std::max(last_line_shown_, line.number);
    ShownChatLine remark{.speaker = line.team_only ? isolated(line.name) + " (team)" : line.name,
                         .text = line.text,
                         .age = is_open ? Duration{} : now - line.at};
    if (line.player != PlayerId::none) {
      remark.colour = mixed(player_colour(line.player, line.team, line.dye), palette::paper, 0.3F);
    }
    lines.insert(lines.begin(), std::move(remark));
  }
  return lines;
}

}  // namespace fracas::screens
