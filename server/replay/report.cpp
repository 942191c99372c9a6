// `report`: one page that needs no other file, and runs no script.
#include <fmt/chrono.h>
#include <nlohmann/json.hpp>

#include "server/replay/commands.hpp"
#include "server/replay/plots.hpp"
#include "server/replay/stats.hpp"
#include "server/replay/tables.hpp"
#include "server/story/story.hpp"
#include "shared/base/clock_text.hpp"
#include "shared/base/text.hpp"
#include "shared/platform/files.hpp"

namespace fracas::replay {
namespace {

constexpr std::string_view page_style = R"(
body { margin: 0 auto; max-width: 960px; padding: 24px; background: #1d172e; color: #fff8e8;
  font: 16px/1.5 system-ui, sans-serif }
h1 { margin: 0; color: #ffcf40 } h2 { margin: 36px 0 4px; font-size: 20px }
p { margin: 4px 0 12px; color: #b9b2d0 } .note { color: #ffcf40 }
svg { display: block; width: 100% } .map { max-height: 640px }
text { fill: #b9b2d0; font-size: 13px } .grid { stroke: #3a3154 }
.line { fill: none; stroke: currentColor; stroke-width: 2.5; stroke-linejoin: round }
.p0 { color: #ffcf40 } .p1 { color: #56b4e9 } .p2 { color: #fff8e8 } .p3 { color: #ff7a59 }
.p4 { color: #3fd0a8 } .p5 { color: #d98cf0 } .p6 { color: #8b93ff } .p7 { color: #a89f91 }
.p4, .p5, .p6, .p7 { stroke-dasharray: 7 4 }
.key { margin-right: 18px; white-space: nowrap; display: inline-block }
.key::before { content: ""; display: inline-block; width: 22px; margin: 0 6px 4px 0; border-top: 3px solid }
.key:nth-child(n+5)::before { border-top-style: dashed }
.field { fill: #120e1e } .solid { fill: #443a63 } .platform { fill: #6b5f94 } .spikes { fill: #7d3b52 }
.heat { fill: #ffcf40; shape-rendering: crispEdges }
.fallen { fill: #ff7a59; color: #ff7a59; fill-opacity: .7 }
.monster { fill: #56b4e9; color: #56b4e9; fill-opacity: .6 }
.wide { overflow-x: auto } table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 5px 10px; text-align: right; white-space: nowrap; border-bottom: 1px solid #3a3154 }
th { color: #b9b2d0; font-weight: 500 } small { color: #b9b2d0 }
th:first-child, td:first-child, .name, .chat td { text-align: left }
.chat td { vertical-align: top; white-space: normal } .chat td:last-child { width: 70%; overflow-wrap: anywhere }
)";

// Text from a log, as text.
std::string escaped(std::string_view text) {
  std::string html;
  for (const char letter : printable(text)) {
    if (std::string_view{"&<>\"'"}.find(letter) == std::string_view::npos) {
      html += letter;
    } else {
      html += fmt::format("&#{};", static_cast<int>(letter));
    }
  }
  return html;
}

// A name in a script that runs right to left must not reorder what stands around it.
std::string isolated(std::string_view text) { return fmt::format("<bdi>{}</bdi>", escaped(text)); }

std::string notes_section(const auto& notes) {
  std::string html;
  for (const std::string& note : notes) {
    html += fmt::format("<p class=\"note\">{}</p>\n", escaped(note));
  }
  return html;
}

std::string occasion_of(const MatchLog& log, const Tally& tally) {
  const logfile::Header& header = log.header();
  return fmt::format("<p>{:%F %R} UTC{}{}, {} long, {} {}. {}</p>\n",
                     fmt::gmtime(std::chrono::system_clock::to_time_t(header.started)),
                     header.room.empty() ? "" : " in room ", isolated(header.room),
                     clock_text(log.index().last_tick() - log.index().first_tick()),
                     tally.players.size(), tally.players.size() == 1 ? "player" : "players",
                     tally.end ? isolated(sentence_of(*tally.end, *log.pack())) : "");
}

std::string scores_section(const MatchLog& log, const Tally& tally) {
  std::string keys;
  for (std::size_t rank = 0; rank < std::min(tally.players.size(), plotted_players); ++rank) {
    keys +=
        fmt::format(R"(<span class="key p{}">{}</span>)", rank, isolated(tally.players[rank].name));
  }
  return fmt::format("<h2>Score over time{}</h2>\n<p>{}</p>\n{}\n",
                     tally.players.size() > plotted_players
                         ? fmt::format(" <small>of the best {}</small>", plotted_players)
                         : "",
                     keys,
                     score_plot(tally.players, log.index().first_tick(), log.index().last_tick()));
}

std::string maps_section(const Tally& tally, const Pack& pack) {
  return fmt::format(
      "<h2>Movement</h2>\n<p>The brighter, the more time players spent there{}.</p>\n{}\n"
      "<h2>Defeats</h2>\n<p>Of <b class=\"fallen\">players</b> and of <b class=\"monster\">monsters"
      "</b>. The larger, the more.</p>\n{}\n",
      pack.scroll ? ", within the moving view" : "", movement_plot(tally, pack),
      defeat_plot(tally, pack));
}

std::string standings_section(const Tally& tally) {
  std::string html =
      "<div class=\"wide\"><table>\n<tr><th>Name<th>Score<th>Defeats<th>Falls<th>Time\n";
  for (const PlayerTally& player : tally.players) {
    const logfile::PlayerRow& latest = player.latest;
    html +=
        fmt::format("<tr><td>{} <small>{}{}</small><td>{}<td>{}<td>{}<td>{}\n",
                    isolated(player.name), latest.bot != 0 ? "bot " : "",
                    latest.team == Team::none ? "" : fmt::format("team {}", number_of(latest.team)),
                    latest.score, latest.defeats, latest.falls,
                    clock_text(player.last_seen - player.first_seen));
  }
  return html + "</table></div>\n";
}

std::string tables_section(const Statistics& statistics) {
  std::string html;
  for (const auto& [title, rows, first_figure] : tables_of(statistics)) {
    html += fmt::format("<h2>{}</h2>\n<div class=\"wide\"><table>\n", title);
    for (const TableRow& row : rows) {
      const std::string_view tag = &row == &rows.front() ? "th" : "td";
      html += "<tr>";
      for (std::size_t column = 0; column < row.size(); ++column) {
        html += column < first_figure
                    ? fmt::format(R"(<{} class="name">{})", tag, isolated(row[column]))
                    : fmt::format("<{}>{}", tag, row[column]);
      }
      html += '\n';
    }
    html += "</table></div>\n";
  }
  return html;
}

std::string chat_section(const Tally& tally) {
  if (tally.chat.empty()) return "";
  std::string html = "<h2>Chat</h2>\n<table class=\"chat\">\n";
  for (const auto& [tick, name, text] : tally.chat) {
    html += fmt::format("<tr><td><small>{}</small><td>{}<td>{}\n", clock_text(tick - Tick{}),
                        name.empty() ? "<small>server</small>" : isolated(name), isolated(text));
  }
  return html + "</table>\n";
}

std::string page_of(std::string_view title, std::string_view body) {
  return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Fracas: {0}</title>
<style>{1}</style>
<h1>{0}</h1>
{2}</html>
)",
                     escaped(title), page_style, body);
}

Result<Check> report_on_match(const std::filesystem::path& path, const Arguments& arguments) {
  const auto log = MatchLog::open(path);
  if (!log) return fail(log.error());
  const auto tally = tally_of(*log);
  if (!tally) return fail(tally.error());
  for (const std::string& note : tally->notes) warn(note);
  const std::string page = page_of(fmt::format("{} on {}", log->header().pack, log->header().map),
                                   occasion_of(*log, *tally) + notes_section(tally->notes) +
                                       scores_section(*log, *tally) + standings_section(*tally) +
                                       maps_section(*tally, *log->pack()) +
                                       tables_section(tally->statistics) + chat_section(*tally));
  return write_file(arguments.output, page).map([&] {
    return announce(arguments, log->index().first_tick(), log->index().last_tick());
  });
}

Result<Check> report_on_matches(std::span<const std::filesystem::path> logs,
                                const Arguments& arguments) {
  DamagedLogs damaged;
  const Statistics statistics = count_logs(logs, arguments.jobs, damaged);
  for (const std::string& note : statistics.notes) warn(note);
  if (statistics.maps.empty()) return Check::failed;
  std::vector<std::string> notes{statistics.notes.begin(), statistics.notes.end()};
  for (const std::string& log : damaged.paths()) {
    notes.push_back(fmt::format("{} is damaged, and counts only as far as it can be read.",
                                std::filesystem::path{log}.filename().string()));
  }
  const std::int64_t matches = statistics.total().matches;
  const std::string page =
      page_of("Matches", fmt::format("<p>{}</p>\n", summary_of(statistics)) + notes_section(notes) +
                             tables_section(statistics));
  if (const auto written = write_file(arguments.output, page); !written)
    return fail(written.error());
  if (arguments.json) {
    print_json({{"output", arguments.output.string()},
                {"matches", matches},
                {"damaged", damaged.paths()}});
  } else {
    print_line(fmt::format("Wrote {}. {}", arguments.output.string(), summary_of(statistics)));
  }
  return damaged.paths().empty() ? Check::passed : Check::failed;
}

}  // namespace

Result<Check> write_report(const Arguments& arguments) {
  const auto logs = list_logs(arguments.logs);
  if (!logs) return fail(logs.error());
  return logs->size() == 1 ? report_on_match(logs->front(), arguments)
                           : report_on_matches(*logs, arguments);
}

}  // namespace fracas::replay
