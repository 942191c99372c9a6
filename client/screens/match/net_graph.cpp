#include "client/screens/match/net_graph.hpp"

#include <algorithm>

#include "client/screens/gui/panels.hpp"

namespace fracas::screens {
namespace {

constexpr std::chrono::milliseconds sample_interval{250};
constexpr std::size_t samples_kept = 60;

}  // namespace

void NetGraph::update(Instant now, const NetStats& stats) {
  if (sampled_at_ && now - *sampled_at_ < sample_interval) return;
  if (sampled_at_) {
    const float seconds = std::chrono::duration<float>(now - *sampled_at_).count();
    const auto rate = [&](std::uint64_t NetStats::* total) {
      return static_cast<float>(stats.*total - last_.*total) / seconds;
    };
    samples_.push_back({static_cast<float>(stats.ping_ms),
                        static_cast<float>(100 * std::max(stats.loss_down, stats.loss_up)),
                        rate(&NetStats::corrections), rate(&NetStats::bytes_down) / 1000,
                        rate(&NetStats::bytes_up) / 1000});
    if (samples_.size() > samples_kept) samples_.pop_front();
  }
  sampled_at_ = now;
  last_ = stats;
}

void NetGraph::draw() const {
  if (samples_.empty()) return;
  const Panel panel{"Net graph",
                    {.width = 290,
                     .anchor = {0, 0},
                     .offset = {14, 150},
                     .padding = {14, 12},
                     .opacity = 0.85F,
                     .takes_input = false}};
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, dp(0, 3));
  const Sample& latest = samples_.back();
  paragraph(last_.on_stream ? "Over TCP: UDP isn't arriving" : "Over UDP",
            {TextSize::small, last_.on_stream ? palette::harm : palette::gold});
  plot(fmt::format("Ping {:.0f} ms, jitter {:.0f} ms", last_.ping_ms, last_.jitter_ms),
       &Sample::ping_ms, 100, palette::heal);
  plot(fmt::format("Loss {:.0f}% down, {:.0f}% up", 100 * last_.loss_down, 100 * last_.loss_up),
       &Sample::loss_percent, 10, palette::harm);
  plot(fmt::format("Corrections {}", last_.corrections), &Sample::corrections, 10, palette::gold);
  plot(fmt::format("{:.1f} kB/s down, {:.1f} up", latest.kilobytes_down, latest.kilobytes_up),
       &Sample::kilobytes_down, 10, palette::muted);
  paragraph(fmt::format("Lead {:.0f} ms, delay {:.0f} ms", last_.lead_ms, last_.interpolation_ms),
            small_print);
  ImGui::PopStyleVar();
}

void NetGraph::plot(const std::string& words, float Sample::* field, float least_top,
                    const sf::Color& colour) const {
  paragraph(words, {TextSize::small});
  const Rect area = blank(0, 24);
  fill(area, theme::well, 3);
  const float top = std::max(least_top, std::ranges::max(samples_, {}, field).*field);
  const float each = 1.F / samples_kept;
  float left = 1 - each * static_cast<float>(samples_.size());
  for (const Sample& sample : samples_) {
    fill(area.strip(left, left + each * 0.8F).band(1 - sample.*field / top, 1), colour, 0);
    left += each;
  }
}

}  // namespace fracas::screens
