#include "server/scenario/from_log.hpp"

#include <algorithm>

#include "server/scenario/inputs.hpp"
#include "server/scenario/play.hpp"
#include "server/scenario/words.hpp"
#include "server/scenario/world_toml.hpp"
#include "shared/catalogue/catalogue.hpp"
#include "shared/platform/files.hpp"
#include "shared/record/rerun.hpp"
#include "shared/record/stored_world.hpp"
#include "shared/record/translate.hpp"

namespace fracas {
namespace {

// Steps through a log with a world of its own. Unlike a `Rerun` it carries on under other rules,
// for as long as the outcomes are those of the log.
class Reenactment {
 public:
  Reenactment(const MatchLog& log, Tick start)
      : log_(log), cursor_(log.cursor(log.index().chapter_at(start))) {}

  const World& world() const { return *world_; }
  const std::vector<Event>& events() const { return events_; }
  const std::vector<replay::StoryEvent>& story() const { return story_; }

  Result<> reach(Tick tick) {
    while (!world_ || world_->tick < tick) {
      if (!cursor_.advance()) return fail("the log can't be read as far as tick {}", tick.number);
      story_ = roster_.follow(cursor_.entry());
      if (auto followed = follow(cursor_.entry()); !followed) return followed;
    }
    return {};
  }

 private:
  Result<> follow(const logfile::Entry& entry) {
    if (entry.keyframe && world_ && world_->tick != entry.tick) {
      return fail("the log lacks ticks {} to {}; choose a part before or after them",
                  world_->tick.number + 1, entry.tick.number);
    }
    if (!world_) {
      return world_of(entry, *log_.pack()).map([&](World world) { world_ = std::move(world); });
    }
    if (entry.keyframe) return {};
    to_events(entry, events_);
    const bool same_outcomes = step(*world_, *log_.pack(), events_) == to_outcomes(entry);
    const bool own_rules = entry.rules_version == rules_version;
    if (same_outcomes && (!own_rules || short_hash_of(*world_) == entry.hash)) return {};
    return fail("tick {} can't be repeated, because {}", entry.tick.number,
                own_rules ? "the simulation diverges from the log; `verify` says how"
                          : describe_other_rules(entry.rules_version));
  }

  const MatchLog& log_;
  logfile::Cursor cursor_;
  std::optional<World> world_;
  replay::Roster roster_;
  std::vector<Event> events_;
  std::vector<replay::StoryEvent> story_;
};

// All of the scenario but its opening lines, in as many files as it takes.
class Transcript {
 public:
  Transcript(const World& start, const Pack& pack)
      : pack_(pack), codec_(pack), world_(write_world(start, pack)), size_(world_.size()) {
    codec_.add_players_of(start);
  }

  void add_step(const Reenactment& match) {
    // It leaves room for this step, the lines at the top, and each player's state at the end.
    if (size_ + 1024 * match.world().players.size() > max_toml_bytes * 7 / 8) close_file();
    for (const Event& event : match.events()) {
      add(inputs_, codec_.write(event, match.world().tick));
    }
    for (const replay::StoryEvent& event : match.story()) {
      if (!is_expected(event.type)) continue;
      ++counts_[index_of(event.type)];
      add(expectations_, brief(fields_of(event, pack_)));
    }
  }

  bool is_full() const { return files_.size() >= max_scenario_files; }

  std::vector<std::string> finish(const World& end) {
    // The totals make an event too many a failure as well.
    for (std::uint32_t type = 0; type < outcome_type_count; ++type) {
      if (!is_expected(OutcomeType{type})) continue;
      add(expectations_, fmt::format(R"(type = "{}", count = {})", info_of(OutcomeType{type}).name,
                                     counts_[type]));
    }
    for (const Player& player : end.players) {
      add(expectations_, brief(replay::fields_of(character_of(end, player), end, pack_)));
    }
    for (std::int32_t team = 1; team <= pack_.rules.teams; ++team)
      add(expectations_, toml_of(replay::fields_of(Team{team}, end)));
    close_file();
    return std::move(files_);
  }

 private:
  void close_file() {
    files_.push_back(toml_list("expect", std::exchange(expectations_, {})) +
                     toml_list("input", std::exchange(inputs_, {})) + std::exchange(world_, {}));
    size_ = 0;
  }

  static bool is_expected(OutcomeType type) {
    return info_of(type).in_story || type == OutcomeType::use;
  }

  // Without what follows from the rest, or would change with any new entity.
  static std::string brief(replay::Fields fields) {
    std::erase_if(fields, [](const replay::Field& field) {
      return field.name.ends_with("id") || field.name.ends_with("kind") ||
             field.name.ends_with("bot") || field.name == "item" || field.name == "cell" ||
             field.name == "text";
    });
    return toml_of(fields);
  }

  void add(std::vector<std::string>& list, std::string table) {
    if (table.empty()) return;
    size_ += table.size() + std::string_view{"  {  },\n"}.size();
    list.push_back(std::move(table));
  }

  const Pack& pack_;
  InputCodec codec_;
  std::string world_;
  std::size_t size_;  // of the file that is being written, about
  std::vector<std::string> files_;
  std::vector<std::string> inputs_;
  std::vector<std::string> expectations_;
  std::array<std::int64_t, outcome_type_count> counts_{};
};

Result<> check_repeats(std::string_view text, const std::filesystem::path& file, const World& end) {
  const auto result = parse_scenario(text, file).and_then([](const Scenario& scenario) {
    return play_scenario(scenario);
  });
  if (!result) return fail(result.error());
  if (result->failed > 0) return fail("{}", describe(result->failures.front()));
  return result->world == end ? Result<>{} : fail("it ends in another state");
}

bool is_built_in(const std::string& name) {
  return std::ranges::count(built_in_packs(), name, &BuiltInPack::name) > 0;
}

}  // namespace

Result<WrittenScenario> write_scenario(const MatchLog& log, Tick from, Tick to,
                                       const std::filesystem::path& file) {
  from = std::max(from, log.index().first_tick());
  to = std::min(to, log.index().last_tick());
  for (const Tick tick : {from, to}) {
    if (const auto covered = log.check_covers(tick); !covered) return fail(covered.error());
  }
  // Step `from` is part of it, so it starts from the state before, if the log has that.
  const logfile::Index& index = log.index();
  const Tick before = from - Ticks{1};
  const logfile::Chapter& chapter = index.chapters[index.chapter_at(before)];
  const Tick start = chapter.first <= before && before < chapter.last ? before : from;
  Reenactment match{log, start};
  if (const auto reached = match.reach(start); !reached) return fail(reached.error());
  if (match.world().tick > start) return fail("the log is damaged before tick {}", start.number);

  const Pack& pack = *log.pack();
  Transcript transcript{match.world(), pack};
  while (match.world().tick < to && !transcript.is_full()) {
    if (const auto reached = match.reach(match.world().tick + Ticks{1}); !reached) {
      return fail(reached.error());
    }
    transcript.add_step(match);
  }
  if (transcript.is_full()) {
    return fail(
        "a scenario has at most {} files, which this one passes at tick {}; choose a shorter part",
        max_scenario_files, match.world().tick.number);
  }

  std::vector<std::string> files = transcript.finish(match.world());
  for (std::size_t number = 2; number <= files.size(); ++number) {
    const auto saved =
        write_file(continuation_of(file, number), std::exchange(files[number - 1], {}));
    if (!saved) return fail(saved.error());
  }
  const std::string body =
      (files.size() > 1 ? fmt::format("files = {}\n", files.size()) : "") + files.front();
  const auto text_with = [&](const std::string& pack_name) {
    return fmt::format(
        "# Ticks {} to {} of a match. To try them under a changed pack, name its folder here.\n"
        "pack = {}\nmap = {}\nticks = {}\n{}{}",
        from.number, to.number, toml_of(pack_name), toml_of(pack[match.world().match.map].name),
        to.number, pack.script ? "script = false  # its decisions are among the inputs\n" : "",
        body);
  };
  WrittenScenario written{from, to, files.size()};
  std::string text = text_with(pack.name);
  if (!is_built_in(pack.name) || !check_repeats(text, file, match.world())) {
    written.pack = std::filesystem::path{file}.replace_extension(compiled_pack_extension);
    text = text_with(written.pack.filename().string());
    if (const auto saved = write_file(written.pack, pack.bytes); !saved) return fail(saved.error());
    if (const auto repeats = check_repeats(text, file, match.world()); !repeats) {
      return fail("that part can't be written as a scenario:\n{}", repeats.error().message);
    }
  }
  return write_file(file, text).map([&] { return written; });
}

}  // namespace fracas
