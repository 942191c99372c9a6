#include "server/scenario/play.hpp"

#include <algorithm>
#include <set>

#include "server/referee/referee.hpp"
#include "server/scenario/words.hpp"
#include "shared/record/file_recorder.hpp"

namespace fracas {
namespace {

using replay::Field;
using replay::Fields;
using Subject = Expectation::Subject;

// `never` if it has none.
Tick tick_among(const Fields& fields) {
  const auto* tick = std::get_if<std::int64_t>(find_field(fields, "tick"));
  return tick ? Tick{static_cast<std::int32_t>(*tick)} : never;
}

bool is_tick(const Field& field) { return field.name == "tick"; }

bool has_field(const Fields& fields, const Field& field) {
  return std::ranges::find(fields, field) != fields.end();
}

bool fulfils(const Fields& fields, const Expectation& expectation) {
  return std::ranges::all_of(expectation.fields,
                             [&](const Field& field) { return has_field(fields, field); });
}

// It is shown every event, and every other subject at the ticks at which one is expected.
using Witness = std::function<void(Subject, const Fields&)>;

// Each comes with those variables, since one that was never set is 0.
void show_state(const Witness& witness, const World& world, const Pack& pack,
                const std::set<std::string>& variables) {
  const auto show = [&](Subject subject, Holder holder, Fields fields) {
    for (const std::string& name : variables)
      fields.push_back(variable_field(name, variable_of(world, holder, name)));
    witness(subject, fields);
  };
  show(Subject::match, {}, {{"tick", std::int64_t{world.tick.number}}});
  for (std::int32_t team = 1; team <= pack.rules.teams; ++team)
    show(Subject::team, {.team = Team{team}}, replay::fields_of(Team{team}, world));
  for (const Entity& entity : world.entities)
    show(Subject::entity, {entity.id}, replay::fields_of(entity, world, pack));
}

tl::expected<void, Fault> ask(Referee& referee, const World& world, std::vector<Event>& events,
                              const ScriptOutput& printed) {
  auto refereed = referee.decide(world, events);
  for (const std::string& line : referee.take_printed()) {
    if (printed) printed(world.tick, line);
  }
  return refereed;
}

Result<World> play_before(const Witness& witness, const Scenario& scenario,
                          const std::filesystem::path& log,
                          const std::function<void(Tick)>& progress, const ScriptOutput& printed) {
  const Pack& pack = *scenario.pack;
  std::map<Tick, std::set<std::string>> watched;
  for (const Expectation& expectation : scenario.expectations) {
    if (expectation.subject == Subject::event) continue;
    watched[tick_among(expectation.fields)].insert(expectation.variables.begin(),
                                                   expectation.variables.end());
  }
  replay::Roster roster;
  Opening opening = opening_of(scenario);
  FileRecorder file{log, scenario.pack, opening, [&](const logfile::Entry& entry) {
                      for (const replay::StoryEvent& event : roster.follow(entry)) {
                        witness(Subject::event, fields_of(event, pack));
                      }
                    }};
  World& world = opening.world;
  std::optional<Referee> referee;
  if (scenario.runs_script) referee.emplace(scenario.pack);
  tl::expected<void, Fault> refereed;
  while (refereed) {
    if (watched.contains(world.tick)) show_state(witness, world, pack, watched.at(world.tick));
    if (world.tick >= scenario.last_tick || !file.good()) break;
    auto events = next_events(scenario, world);
    if (!events) return fail(events.error());
    if (referee) refereed = ask(*referee, world, *events, printed);
    if (!refereed) events->push_back({.action = Abort{}});
    const Outcomes outcomes = step(world, pack, *events);
    file.recorder().step(*events, world, outcomes);
    if (progress) progress(world.tick);
  }
  const Result<> finished = file.finish(world);
  if (!refereed) return fail("{}", describe_abort(world.tick, refereed.error()));
  return finished.map([&] { return std::move(world); });
}

// An expectation that failed, and what came nearest to it.
class Failure {
 public:
  Failure(const Expectation& expectation, std::int64_t found)
      : expectation_(&expectation), found_(found) {}

  Tick tick() const { return tick_among(expectation_->fields); }

  void consider(Subject subject, const Fields& fields) {
    const auto is_shared = [&](const Field& field) { return has_field(fields, field); };
    const auto is_other = [&](const Field& field) {
      return identifies(field) && !is_shared(field);
    };
    if (subject != expectation_->subject || std::ranges::any_of(expectation_->fields, is_other)) {
      return;
    }
    const std::pair likeness{std::ranges::count_if(expectation_->fields, is_shared),
                             tick() == never ? Ticks{} : -abs(tick() - tick_among(fields))};
    if (!nearest_.empty() && likeness <= likeness_) return;
    likeness_ = likeness;
    nearest_ = fields;
  }

  Fault fault() const { return {expectation_->place, when() + what()}; }

 private:
  // What has another value here is no near miss, but something else.
  bool identifies(const Field& field) const {
    if (expectation_->subject == Subject::event) return field.name == "type";
    if (expectation_->subject == Subject::team) return is_tick(field) || field.name == "team";
    return field.name == "tick" || field.name == "name" || field.name == "id";
  }

  std::string when() const {
    return tick() == never ? "" : fmt::format("at tick {}, ", tick().number);
  }

  std::string what() const {
    Fields expected = expectation_->fields;
    std::erase_if(expected, is_tick);
    const std::string wanted = toml_of(expected);
    if (expectation_->count && (found_ > 0 || nearest_.empty())) {
      return fmt::format("expected {} with {} but found {}", *expectation_->count, wanted, found_);
    }
    if (nearest_.empty()) {
      std::erase_if(expected, [&](const Field& field) { return !identifies(field); });
      return fmt::format("expected {} but found nothing with {}", wanted, toml_of(expected));
    }
    Fields agreed;
    Fields missed;
    for (const Field& field : expectation_->fields) {
      (has_field(nearest_, field) ? agreed : missed).push_back(field);
    }
    std::erase_if(agreed, is_tick);
    std::string actual;
    for (const Field& field : missed) {
      const replay::FieldValue* value = find_field(nearest_, field.name);
      actual += actual.empty() ? "" : ", ";
      actual += value ? toml_of(Fields{{field.name, *value}}) : fmt::format("no {}", field.name);
    }
    if (tick() == never) actual += fmt::format(" at tick {}", tick_among(nearest_).number);
    return fmt::format("expected {} but found {}, for {}", toml_of(missed), actual,
                       toml_of(agreed));
  }

  const Expectation* expectation_;
  std::int64_t found_;
  Fields nearest_;
  std::pair<std::ptrdiff_t, Ticks> likeness_;
};

// How often each expectation has been fulfilled.
class Fulfilments {
 public:
  explicit Fulfilments(const std::vector<Expectation>& expectations) {
    for (const Expectation& each : expectations)
      counts_[tick_among(each.fields)].push_back({&each});
  }

  void consider(Subject subject, const Fields& fields) {
    for (const Tick tick : {tick_among(fields), never}) {
      const auto due = counts_.find(tick);
      if (due == counts_.end()) continue;
      for (auto& [expectation, found] : due->second) {
        if (expectation->subject == subject && fulfils(fields, *expectation)) ++found;
      }
    }
  }

  // In order of tick.
  std::vector<Failure> failures() const {
    std::vector<Failure> failures;
    for (const auto& [tick, due] : counts_) {
      for (const auto& [expectation, found] : due) {
        const bool holds = expectation->count ? found == *expectation->count : found > 0;
        if (!holds) failures.emplace_back(*expectation, found);
      }
    }
    return failures;
  }

 private:
  struct Count {
    const Expectation* expectation;
    std::int64_t found = 0;
  };

  std::map<Tick, std::vector<Count>> counts_;
};

}  // namespace

Result<ScenarioResult> play_scenario(const Scenario& scenario, const std::filesystem::path& log,
                                     const std::function<void(Tick)>& progress,
                                     const ScriptOutput& printed) {
  Fulfilments fulfilments{scenario.expectations};
  auto world = play_before(std::bind_front(&Fulfilments::consider, &fulfilments), scenario, log,
                           progress, printed);
  if (!world) return fail(world.error());

  std::vector<Failure> failures = fulfilments.failures();
  ScenarioResult result{.world = std::move(*world), .failed = failures.size()};
  if (failures.empty()) return result;
  while (failures.size() > max_explained_failures) failures.pop_back();
  // Playing it again costs less than keeping all that happened.
  const auto explain = [&](Subject subject, const Fields& fields) {
    for (Failure& failure : failures) failure.consider(subject, fields);
  };
  return play_before(explain, scenario, {}, progress, {}).map([&](const World& /*the_same*/) {
    for (const Failure& failure : failures) result.failures.push_back(failure.fault());
    return std::move(result);
  });
}

}  // namespace fracas
