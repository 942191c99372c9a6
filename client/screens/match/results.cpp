#include "client/screens/match/results.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "client/screens/gui/panels.hpp"
#include "client/screens/match/lobby_panel.hpp"
#include "client/screens/match/scoreboard.hpp"
#include "client/screens/match/watching.hpp"
#include "client/screens/replay/clip_jobs.hpp"
#include "client/screens/replay/replay_files.hpp"
#include "client/view/verdict.hpp"
#include "client/view/wording.hpp"
#include "proto/pack.pb.h"
#include "shared/base/diagnostics.hpp"

namespace fracas::screens {
namespace {

constexpr Ticks last_blow_time{45};
constexpr std::chrono::seconds log_news_time{8};
constexpr std::size_t rows_in_results = 5;
constexpr float tally_width = 380;

// Scores compare only under the pack's own limits, and not where they stand for placings.
bool counts_as_best(const Link& link) {
  return !link.is_taken_over() && link.scene()->match.options == MatchOptions{} &&
         !are_timed(link.standings());
}

std::string rank_for(const Pack& pack, int score) {
  std::string title;
  for (const proto::Rank& rank : pack.message->rules().ranks()) {
    if (score >= rank.score()) title = rank.title();
  }
  return title;
}

void draw_tally(const Link& link) {
  const EveningTally& tally = link.bulletin().tally;
  const auto draw_row = [](Rect row, const std::array<std::string, 3>& texts, Pen pen) {
    write_in(row.strip(0.03F, 0.56F), texts[0], pen);
    pen.align = Align::right;
    write_in(row.strip(0.56F, 0.7F), texts[1], {TextSize::small, pen.colour, pen.align});
    write_in(row.strip(0.7F, 0.97F), texts[2], pen);
  };
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, dp(10, 4));
  draw_row(blank(0, 20),
           {fmt::format("After {} match{}", tally.matches, tally.matches == 1 ? "" : "es"), "Wins",
            "Points"},
           small_print);
  const Standing* own = find_standing(link.standings(), link.player());
  const auto own_line =
      std::ranges::find(tally.lines, own ? own->alias : 0, &EveningTally::Line::alias);
  const std::size_t rows = std::min(tally.lines.size(), rows_in_results);
  for (std::size_t place = 0; place < rows; ++place) {
    // One's own is always among them.
    auto line = tally.lines.begin() + static_cast<std::ptrdiff_t>(place);
    if (place + 1 == rows && own_line != tally.lines.end()) line = std::max(line, own_line);
    const auto first_equal =
        std::ranges::find(tally.lines, line->points, &EveningTally::Line::points);
    const Rect row = blank(0, 28);
    fill(row, line == own_line ? faded(palette::gold, 0.22F) : faded(theme::raised, 0.25F), 7);
    draw_row(row,
             {fmt::format("{}. {}", first_equal - tally.lines.begin() + 1, line->name),
              std::to_string(line->wins),
              line->gained > 0 ? fmt::format("+{}   {}", line->gained, line->points)
                               : std::to_string(line->points)},
             {.colour = line == own_line ? palette::gold : palette::paper});
  }
  ImGui::PopStyleVar();
}

void draw_tables(const Link& link) {
  const Scores scores = scores_of(link);
  if (link.bulletin().tally.lines.empty()) {
    draw_leaders(scores, rows_in_results);
    return;
  }
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::Columns(2, "Tables", /*border=*/false);
  ImGui::SetColumnWidth(0, std::max(width - dp(tally_width), width / 2));
  draw_leaders(scores, rows_in_results);
  ImGui::NextColumn();
  draw_tally(link);
  ImGui::Columns(1);
}

// A server names the file, so it must not replace one that is there.
Result<std::filesystem::path> save_log(const DownloadedLog& log) {
  std::filesystem::path file = unused_name(saved_logs_folder() / log.name);
  return write_file(file, log.bytes).map([&] { return file; });
}

}  // namespace

bool Results::are_due(const Scene& scene) {
  return scene.match.verdict != Verdict::undecided &&
         scene.tick >= scene.match.ended_at.number + static_cast<double>(last_blow_time.count());
}

void Results::update(Link& link, Instant now) {
  if (const EveningTally& tally = link.bulletin().tally;
      std::exchange(tallied_, tally.matches) != tally.matches) {
    for (const EveningTally::Line& line : tally.lines)
      diagnostic(Severity::debug, {}, "after {} matches [{}] has {} points", tally.matches,
                 line.name, line.points);
  }
  if (const auto log = link.take_log()) take_log(*log, now);
  const Scene& scene = *link.scene();
  if (!are_due(scene) || judged_match_ == link.match_number()) return;
  judged_match_ = link.match_number();
  ballot_.forget_vote();
  former_best_.reset();
  for (Saving* saving : {&replay_, &best_moment_}) {
    if (*saving == Saving::done) *saving = Saving::offered;
  }
  if (!scene.own || !counts_as_best(link)) return;
  const std::string course = link.pack()->name + '/' + (*link.pack())[scene.match.map].name;
  client_.profile.change([&](Profile& profile) {
    if (profile.best_scores.contains(course)) former_best_ = profile.best_scores[course];
    note_score(profile, course, scene.own->score);
  });
}

void Results::take_log(const Result<DownloadedLog>& log, Instant now) {
  log_news_ = log ? "" : log.error().message;
  log_news_at_ = now;
  if (best_moment_ == Saving::awaits_log) {
    if (log) client_.exports.add("the best moment", best_moment_job(log->bytes, player_));
    best_moment_ = log ? Saving::done : Saving::offered;
  }
  if (replay_ == Saving::awaits_log) {
    const auto saved = log.and_then(save_log);
    log_news_ = saved ? "Saved among your replays, as " + saved->filename().string()
                      : saved.error().message;
    replay_ = saved ? Saving::done : Saving::offered;
  }
  if (!log_news_.empty()) diagnostic(Severity::debug, {}, "{}", log_news_);
}

void Results::draw(Link& link, bool takes_input, bool log_is_here) {
  dim_backdrop(0.45F);
  const Panel panel{"Results", {.width = 1120, .takes_input = takes_input}};
  paragraph(verdict_words(*link.pack(), link.scene()->match, link.standings(), link.player()),
            {TextSize::title, palette::gold, Align::centre, true});
  draw_own_result(link);
  draw_tables(link);
  ballot_.draw(link);
  draw_foot(link, log_is_here);
}

void Results::draw_foot(Link& link, bool log_is_here) {
  const Scene& scene = *link.scene();
  const Pack& pack = *link.pack();
  const double ticks_left = scene.match.ended_at.number +
                            static_cast<double>(pack.rules.results_time.count()) - scene.tick;
  const Rect foot = blank(std::max(width_left() - 640, 1.F), widget_height);
  write_in(foot,
           fmt::format("{} in {:.0f}", link.bulletin().terms.needs_ready ? "Lobby" : "Next match",
                       std::ceil(std::max(ticks_left, 1.) / ticks_per_second)),
           {.colour = palette::muted});
  const bool offers_more = link.is_alone() || may_get_ready(link);
  at_right(offers_more ? 410 : 200);
  const float first_button = ImGui::GetCursorPosX();
  if (log_is_here) {
    write_in(blank(200, widget_height), "Kept in Replays",
             {TextSize::small, palette::muted, Align::centre});
  } else {
    offer_saving(link, "Save replay", replay_);
  }
  if (offers_more) {
    ImGui::SameLine();
    if (!may_get_ready(link)) {
      if (button("Play again", {.width = 200})) link.call_vote(Proposal::restart);
    } else if (button("Ready", {.width = 200, .emphasis = chosen_if(link.is_ready())})) {
      link.set_ready(!link.is_ready());
    }
  }
  // It stands first and comes last, so that the keyboard's focus begins on the others.
  ImGui::SameLine(first_button - dp(210));
  if (offer_saving(link, "Save best moment", best_moment_)) player_ = link.player();
}

bool Results::offer_saving(Link& link, std::string_view label, Saving& saving) {
  const Emphasis emphasis = saving == Saving::offered ? Emphasis::plain : Emphasis::disabled;
  if (!button(label, {.width = 200, .emphasis = emphasis})) return false;
  link.request_log();
  saving = Saving::awaits_log;
  return true;
}

void Results::draw_download(const Link& link, Instant now) const {
  if (const auto transfer = link.log_transfer()) {
    const std::size_t percent = 100 * transfer->received / std::max<std::size_t>(transfer->size, 1);
    notice("Download", fmt::format("Fetching the replay: {}%", percent), 14);
  } else if (!log_news_.empty() && now < log_news_at_ + log_news_time) {
    notice("Download", log_news_, 14);
  }
}

void Results::draw_own_result(const Link& link) const {
  const Standing* standing = find_standing(link.standings(), link.player());
  if (!link.scene()->own || !standing) return;
  const int score = link.scene()->own->score;
  const bool record = score > former_best_.value_or(0);
  const std::string rank = rank_for(*link.pack(), score);
  const bool counts = counts_as_best(link);
  const float width = share_of_line(2 + (rank.empty() ? 0 : 1) + (counts ? 1 : 0));
  const auto tile = [&](std::string_view label, std::string_view value, sf::Color colour) {
    const Rect area = blank(width, 62);
    fill(area, theme::well);
    write_in(area.band(0.1F, 0.42F), label, {TextSize::small, palette::muted, Align::centre});
    write_in(area.band(0.42F, 0.92F), value, {TextSize::body, colour, Align::centre});
    ImGui::SameLine();
  };
  tile("Place",
       fmt::format("{} of {}", placing(link.standings(), *standing), link.standings().size()),
       palette::paper);
  if (are_timed(link.standings())) {
    tile("Best time", best_time_text(*standing), palette::paper);
  } else {
    tile("Score", fmt::format("{}", score), palette::paper);
  }
  if (!rank.empty()) tile("Rank", rank, palette::paper);
  if (counts) {
    tile(record ? "New personal best!" : "Personal best",
         fmt::format("{}", std::max(score, former_best_.value_or(score))),
         record ? palette::gold : palette::paper);
  }
  ImGui::NewLine();
}

}  // namespace fracas::screens
