#include "client/replay/overview.hpp"

#include <algorithm>

#include "shared/record/match_log.hpp"
#include "shared/wire/limits.hpp"

namespace fracas {
namespace {

constexpr std::size_t max_defeat_marks = 1 << 20;
constexpr std::size_t max_kept_chat_bytes = 16 << 20;

void mark_defeats(const logfile::Entry& entry, const Pack& pack, Overview& overview,
                  std::size_t& count) {
  for (const logfile::OutcomeRow& report : entry.reports) {
    if (report.type != OutcomeType::defeat || ++count > max_defeat_marks) continue;
    if (report.target.player != PlayerId::none) {
      overview.defeats.push_back({entry.tick, report.target.player, report.actor.player});
    } else if (report.target.kind != KindId::none &&
               pack[report.target.kind].role != Role::obstacle) {
      overview.monsters[report.actor.player].push_back(entry.tick);
    }
  }
}

void keep_chat(const logfile::Entry& entry, std::vector<Overview::ChatLine>& chat,
               std::size_t& bytes) {
  for (const logfile::ChatRow& line : entry.chat) {
    if (bytes > max_kept_chat_bytes) return;
    chat.push_back({entry.tick, entry.texts[line.name].substr(0, max_name_bytes),
                    entry.texts[line.text].substr(0, max_chat_bytes)});
    bytes += sizeof chat.back() + chat.back().name.size() + chat.back().text.size();
  }
}

}  // namespace

std::span<const Overview::ChatLine> Overview::chat_until(Tick tick) const {
  return {chat.begin(), std::ranges::upper_bound(chat, tick, {}, &ChatLine::tick)};
}

std::vector<Standing> Overview::with_monsters(std::span<const Standing> standings,
                                              Tick tick) const {
  std::vector<Standing> counted{standings.begin(), standings.end()};
  for (Standing& standing : counted) {
    const auto found = monsters.find(standing.player);
    if (found == monsters.end()) continue;
    const std::vector<Tick>& ticks = found->second;
    standing.monsters = static_cast<int>(std::ranges::upper_bound(ticks, tick) - ticks.begin());
  }
  return counted;
}

Overview read_overview(const MatchLog& log, const std::stop_token& stop) {
  Overview overview;
  HighlightFinder finder{*log.pack()};
  std::size_t defeats = 0;
  std::size_t chat_bytes = 0;
  logfile::Cursor cursor = log.cursor();
  while (!stop.stop_requested() && cursor.advance()) {
    mark_defeats(cursor.entry(), *log.pack(), overview, defeats);
    keep_chat(cursor.entry(), overview.chat, chat_bytes);
    finder.take(cursor.entry());
  }
  overview.highlights = std::move(finder).finish();
  for (const logfile::Flaw& flaw : log.flaws(cursor)) overview.flaws.push_back(describe(flaw));
  return overview;
}

OverviewReader::OverviewReader(const MatchLog& log)
    : reading_(std::async(std::launch::async, read_overview, std::cref(log), stop_.get_token())) {}

std::optional<Overview> OverviewReader::take() {
  const bool is_read =
      reading_.valid() && reading_.wait_for(Duration{}) == std::future_status::ready;
  return is_read ? std::optional{reading_.get()} : std::nullopt;
}

}  // namespace fracas
