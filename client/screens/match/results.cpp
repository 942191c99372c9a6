#include "client/screens/match/results.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "client/screens/gui/panels.hpp"
#include "client/screens/match/scoreboard.hpp"
#include "client/screens/match/watching.hpp"
#include "proto/pack.pb.h"
#include "shared/base/diagnostics.hpp"

namespace fracas::screens {
namespace {

constexpr Ticks last_blow_time{45};
constexpr std::chrono::seconds log_news_time{8};
constexpr std::size_t most_maps_offered = 6;

std::string verdict_words(const Link& link) {
  const Match& match = link.scene()->match;
  if (match.verdict == Verdict::lost) return "Game over";
  if (match.verdict == Verdict::drawn) return "A draw";
  if (match.winning_team != Team::none) {
    return fmt::format("{} team wins!", team_name(match.winning_team));
  }
  if (match.winner == PlayerId::none) return "Victory!";
  if (match.winner == link.player()) return "You win!";
  const Standing* winner = find_standing(link.standings(), match.winner);
  return winner ? winner->name + " wins!" : "Match over";
}

std::string rank_for(const Pack& pack, int score) {
  std::string title;
  for (const proto::Rank& rank : pack.message->rules().ranks()) {
    if (score >= rank.score()) title = rank.title();
  }
  return title;
}

// A server names the file, so it must not replace one that is there.
Result<std::filesystem::path> save_log(const DownloadedLog& log) {
  const std::filesystem::path wanted = saved_logs_folder() / log.name;
  std::filesystem::path file = wanted;
  std::error_code ignored;
  for (int copy = 2; std::filesystem::exists(file, ignored); ++copy) {
    file.replace_filename(
        fmt::format("{}-{}{}", wanted.stem().string(), copy, wanted.extension().string()));
  }
  return write_file(file, log.bytes).map([&] { return file; });
}

}  // namespace

bool Results::are_due(const Scene& scene) {
  return scene.match.verdict != Verdict::undecided &&
         scene.tick >= scene.match.ended_at.number + static_cast<double>(last_blow_time.count());
}

void Results::update(Link& link, Instant now) {
  if (const auto log = link.take_log()) {
    const auto saved = log->and_then(save_log);
    log_news_ = saved ? "Saved among your replays, as " + saved->filename().string()
                      : saved.error().message;
    log_news_at_ = now;
    log_requested_ = saved.has_value();
    diagnostic(Severity::debug, {}, "{}", log_news_);
  }
  report_vote(link);
  const Scene& scene = *link.scene();
  if (!are_due(scene) || judged_match_ == link.match_number()) return;
  judged_match_ = link.match_number();
  vote_.reset();
  former_best_.reset();
  log_requested_ = false;
  if (!scene.own || link.is_taken_over()) return;
  const std::string course = link.pack()->name + '/' + (*link.pack())[scene.match.map].name;
  client_.profile.change([&](Profile& profile) {
    if (profile.best_scores.contains(course)) former_best_ = profile.best_scores[course];
    note_score(profile, course, scene.own->score);
  });
}

void Results::draw(Link& link, bool takes_input, bool log_is_here) {
  const Scene& scene = *link.scene();
  const Pack& pack = *link.pack();
  dim_backdrop(0.45F);
  const Panel panel{"Results", {.width = 780, .takes_input = takes_input}};
  paragraph(verdict_words(link), {TextSize::title, palette::gold, Align::centre, true});
  draw_own_result(link);
  draw_leaders({pack, scene.match, link.standings(), link.player()}, 6);
  ImGui::Spacing();
  draw_ballot(link);

  const double ticks_left = scene.match.ended_at.number +
                            static_cast<double>(pack.rules.results_time.count()) - scene.tick;
  const Rect foot = blank(width_left() - 210, widget_height);
  write_in(
      foot,
      fmt::format("Next match in {:.0f}", std::ceil(std::max(ticks_left, 1.) / ticks_per_second)),
      {.colour = palette::muted});
  at_right(200);
  if (log_is_here) {
    write_in(blank(200, widget_height), "Kept in Replays",
             {TextSize::small, palette::muted, Align::right});
  } else if (button("Save replay",
                    {.width = 200,
                     .emphasis = log_requested_ ? Emphasis::disabled : Emphasis::plain})) {
    link.request_log();
    log_requested_ = true;
  }
}

void Results::draw_download(const Link& link, Instant now) const {
  if (const auto transfer = link.log_transfer()) {
    const std::size_t percent = 100 * transfer->received / std::max<std::size_t>(transfer->size, 1);
    notice("Download", fmt::format("Saving the replay: {}%", percent), 14);
  } else if (!log_news_.empty() && now < log_news_at_ + log_news_time) {
    notice("Download", log_news_, 14);
  }
}

void Results::report_vote(const Link& link) {
  for (const auto& [map, votes] : link.ballot()) {
    if (map != vote_ || votes == 0 || std::exchange(vote_counted_, true)) continue;
    diagnostic(Severity::debug, {}, "the vote for [{}] counts", map_title(*link.pack(), map));
  }
}

void Results::draw_own_result(const Link& link) const {
  const Standing* standing = find_standing(link.standings(), link.player());
  if (!link.scene()->own || !standing) return;
  const int score = link.scene()->own->score;
  const bool record = score > former_best_.value_or(0);
  const std::string rank = rank_for(*link.pack(), score);
  const bool counts = !link.is_taken_over();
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
  tile("Score", fmt::format("{}", score), palette::paper);
  if (!rank.empty()) tile("Rank", rank, palette::paper);
  if (counts) {
    tile(record ? "New personal best!" : "Personal best",
         fmt::format("{}", std::max(score, former_best_.value_or(score))),
         record ? palette::gold : palette::paper);
  }
  ImGui::NewLine();
}

void Results::draw_ballot(Link& link) {
  const std::size_t count = std::min(link.ballot().size(), most_maps_offered);
  if (count < 2) return;
  paragraph("Vote on the next map", small_print);
  const std::size_t columns = std::min<std::size_t>(count, 3);
  const float width = share_of_line(static_cast<int>(columns));
  for (std::size_t place = 0; place < count; ++place) {
    const auto [map, votes] = link.ballot()[place];
    const IdScope scope{place};
    const std::string title = map_title(*link.pack(), map);
    const std::string caption = votes == 0 ? title : fmt::format("{} · {}", title, votes);
    if (place % columns != 0) ImGui::SameLine();
    if (button(title, {.width = width, .emphasis = chosen_if(vote_ == map), .caption = caption})) {
      vote_ = map;
      vote_counted_ = false;
      link.vote(map);
    }
  }
}

}  // namespace fracas::screens
