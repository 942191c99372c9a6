// `events`: the story of a match, a line at a time.
#include <algorithm>
#include <array>
#include <thread>

#include <nlohmann/json.hpp>

#include "server/replay/commands.hpp"
#include "server/replay/terminal.hpp"
#include "server/story/fields.hpp"
#include "server/story/story.hpp"
#include "shared/base/clock_text.hpp"
#include "shared/base/overloaded.hpp"
#include "shared/record/match_log.hpp"
#include "shared/record/translate.hpp"

namespace fracas::replay {
namespace {

constexpr std::array input_types{"move", "attack", "pick"};

// A server writes a block every 200 ms.
constexpr std::chrono::milliseconds follow_interval{100};

std::vector<std::string> story_types() {
  std::vector<std::string> types;
  for (std::uint32_t type = 0; type < outcome_type_count; ++type) {
    const OutcomeInfo info = info_of(OutcomeType{type});
    if (info.in_story) types.emplace_back(info.name);
  }
  types.emplace_back("chat");
  return types;
}

void print_fields(const Fields& fields) {
  // An event's only pair is a direction.
  const Overloaded convert{
      [](const Pair& pair) { return Json{std::lround(pair[0]), std::lround(pair[1])}; },
      [](const auto& other) { return Json(other); }};
  Json line;
  for (const auto& [name, value] : fields) line[name] = std::visit(convert, value);
  print_json(line);
}

class Narrator {
 public:
  Narrator(const Arguments& arguments, const Pack& pack)
      : arguments_(arguments), pack_(pack), types_(arguments.types) {
    if (!types_.empty()) return;
    types_ = story_types();
    if (arguments.inputs) types_.insert(types_.end(), input_types.begin(), input_types.end());
  }

  void take(const logfile::Entry& entry) {
    if (entry.rules_version != rules_version && !std::exchange(has_noticed_rules_, true)) {
      warn(other_rules_notice(entry.rules_version));
    }
    const std::vector<StoryEvent> story = roster_.follow(entry);
    if (entry.tick < arguments_.from) return;
    for (const logfile::ChatRow& line : entry.chat) tell(line, entry);
    to_events(entry, events_);
    for (const Event& event : events_) tell(event, entry.tick);
    for (const StoryEvent& event : story) tell(event);
  }

 private:
  bool wants(std::string_view type) const {
    return std::ranges::find(types_, type) != types_.end();
  }
  bool follows(std::string_view name) const {
    return arguments_.player.empty() || name == arguments_.player;
  }

  static void say(Tick tick, std::string_view sentence) {
    print_line(fmt::format("{:>7} {:>6}  {}", tick.number, clock_text(tick - Tick{}), sentence));
  }

  void tell(const StoryEvent& event) const {
    if (!wants(info_of(event.type).name) ||
        !(follows(name_of(event.actor, pack_)) || follows(name_of(event.target, pack_)))) {
      return;
    }
    if (arguments_.json) {
      print_fields(fields_of(event, pack_));
    } else {
      say(event.tick, sentence_of(event, pack_, event.map));
    }
  }

  void tell(const Event& event, Tick tick) const {
    const Roster::Member* actor = roster_.find(event.player);
    if (!wants(input_type_of(event)) || !actor) return;
    const std::string name = name_of(actor->party, pack_);
    if (!follows(name)) return;
    if (arguments_.json) {
      print_fields(fields_of(event, tick, *actor, pack_));
    } else {
      say(tick, sentence_of(event, name, pack_));
    }
  }

  void tell(const logfile::ChatRow& line, const logfile::Entry& entry) const {
    const std::string& name = entry.texts[line.name];
    if (!wants("chat") || !follows(name)) return;
    if (arguments_.json) {
      print_fields(fields_of(line, entry));
    } else {
      say(entry.tick,
          fmt::format("{} said: {}", name.empty() ? "The server" : name, entry.texts[line.text]));
    }
  }

  const Arguments& arguments_;
  const Pack& pack_;
  std::vector<std::string> types_;
  Roster roster_;
  std::vector<Event> events_;
  bool has_noticed_rules_ = false;
};

// Reads each entry of a log once, however often the log has grown in between.
class LogTail {
 public:
  LogTail(const MatchLog& log, const Arguments& arguments) : log_(log), arguments_(arguments) {}

  // False once no more is wanted.
  bool read_on(Narrator& narrator) {
    const std::vector<logfile::Chapter>& chapters = log_.index().chapters;
    auto cursor = log_.cursor(first_chapter());
    while (output_is_wanted() && cursor.advance() && cursor.entry().tick <= arguments_.to) {
      // A resume may play ticks again, but it always does so further on in the file.
      const std::pair place{chapters[cursor.chapter()].offset, cursor.entry().tick};
      if (place <= read_) continue;
      read_ = place;
      narrator.take(cursor.entry());
    }
    if (!output_is_wanted()) return false;
    const bool is_done = !arguments_.follow || log_.index().ending != logfile::LogEnding::open ||
                         log_.index().last_tick() >= arguments_.to;
    const std::uint64_t told_up_to = std::exchange(flaws_told_, chapters.back().offset + 1);
    for (const logfile::Flaw& flaw : log_.flaws(cursor)) {
      // One in the last chapter may be a block that is just being written.
      if (flaw.offset >= told_up_to && (is_done || flaw.offset < flaws_told_)) warn(describe(flaw));
    }
    return !is_done;
  }

 private:
  std::size_t first_chapter() const {
    const logfile::Index& index = log_.index();
    // The step of a keyframe's tick is in the chapter before it.
    if (read_.first == 0) return index.chapter_at(arguments_.from - Ticks{1});
    return static_cast<std::size_t>(
        std::ranges::lower_bound(index.chapters, read_.first, {}, &logfile::Chapter::offset) -
        index.chapters.begin());
  }

  const MatchLog& log_;
  const Arguments& arguments_;
  std::pair<std::uint64_t, Tick> read_;  // a chapter's offset, and a tick in it
  std::uint64_t flaws_told_ = 0;         // those before this offset
};

}  // namespace

std::vector<std::string> event_types() {
  std::vector<std::string> types = outcome_types();
  types.emplace_back("chat");
  types.insert(types.end(), input_types.begin(), input_types.end());
  return types;
}

Result<Check> show_events(const Arguments& arguments) {
  auto log = MatchLog::open(arguments.log);
  if (!log) return fail(log.error());
  Narrator narrator{arguments, *log->pack()};
  LogTail tail{*log, arguments};
  bool had_writer = true;
  while (tail.read_on(narrator) && flush_output()) {
    const bool has_writer = log->has_writer();
    std::this_thread::sleep_for(follow_interval);
    if (const auto caught = log->catch_up(arguments.log); !caught) return fail(caught.error());
    if (log->index().ending != logfile::LogEnding::open) continue;
    if (std::exchange(had_writer, has_writer) && !has_writer) {
      warn("The log isn't closed, and no server is writing it. Waiting for one to carry on.");
    }
  }
  return Check::passed;
}

}  // namespace fracas::replay
