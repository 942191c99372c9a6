// Keeps docs/packs.md true: runs its files, and compares its reference with the schema.
#include <map>
#include <set>
#include <sstream>

#include "server/referee/referee.hpp"
#include "server/scenario/play.hpp"
#include "shared/base/letter_case.hpp"
#include "shared/pack/schema.hpp"
#include "shared/platform/folders.hpp"
#include "tests/suites/server/content/workshop.hpp"
#include "tests/support/process.hpp"

namespace fracas {
namespace {

using testing::StartsWith;

std::string manual() { return bytes_of(source_folder() / "docs/packs.md"); }

// The fenced blocks that have a name after their language. Those of one name are joined by a blank
// line.
std::map<std::string, std::string> named_blocks() {
  std::map<std::string, std::string> blocks;
  std::istringstream lines(manual());
  std::string name;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) {
      const std::size_t space = line.find(' ');
      name = space == std::string::npos ? "" : line.substr(space + 1);
      if (blocks.contains(name)) blocks[name] += "\n";
    } else if (!name.empty()) {
      blocks[name] += line + "\n";
    }
  }
  return blocks;
}

void follow_the_tutorial(const Workshop& shop) {
  std::map<std::string, std::string> blocks = named_blocks();
  const Finished set_up =
      run_program({"/bin/bash", "-ec", "cd \"$FOLDER\"\n" + blocks.extract("set-up").mapped()},
                  {"FOLDER=" + shop.path().string(), "PACKS=" + built_in_packs_folder().string()});
  EXPECT_EQ(set_up.status, 0) << set_up.errors;
  for (const auto& [name, text] : blocks) shop.write(name, text);
}

TEST(Manual, TutorialsModePlaysToItsEnd) {
  const Workshop shop;
  follow_the_tutorial(shop);
  const SharedPack pack = shop.compiled("crypt");
  World world = start_match(*pack, {}).world;
  step(world, *pack, std::vector<Event>{{PlayerId{1}, Join{"Idle"}}});
  while (world.match.verdict == Verdict::undecided && world.tick < Tick{3600})
    step(world, *pack, {});
  EXPECT_EQ(world.match.verdict, Verdict::lost);
}

TEST(Manual, TutorialsScenarioFaultAndHouseRuleAreAsItSays) {
  const Workshop shop;
  follow_the_tutorial(shop);
  const auto scenario = read_scenario(shop / "crypt/two-flashes.toml");
  ASSERT_TRUE(scenario) << scenario.error().message;
  EXPECT_EQ(scenario->expectations.size(), 2U);
  EXPECT_EQ(play_scenario(*scenario).value().failed, 0U);

  std::string toml = named_blocks().at("crypt/pack.toml");
  shop.write("crypt/pack.toml", toml.replace(toml.find("\"candle\""), 8, "\"candel\""));
  const std::string fault = shop.faults("crypt").at(0);
  EXPECT_TRUE(manual().find(fault) != std::string::npos) << fault;

  const SharedPack moon = shop.compiled("moon");
  EXPECT_EQ(std::get<Walk>((*moon)[moon->player_kind].motion).gravity, pixels(1) / 5);
}

TEST(Manual, CaptureTheFlagIsWonByThreeCaptures) {
  const Workshop shop;
  follow_the_tutorial(shop);
  Scenario scenario = read_scenario(shop / "flags/capture.toml").value();
  EXPECT_EQ(scenario.expectations.size(), 2U);
  EXPECT_EQ(play_scenario(scenario).value().failed, 0U);

  const SharedPack pack = scenario.pack;
  Referee referee{pack};
  World world = opening_of(scenario).world;
  while (world.match.verdict == Verdict::undecided && world.tick < Tick{1500}) {
    const Player& ada = world.players.front();
    const bool is_homeward = ada.objective.zone != ZoneId::none;
    std::vector<Event> events{{ada.id, Move{{is_homeward ? -1 : 1, 0}}}};
    ASSERT_TRUE(referee.decide(world, events));
    step(world, *pack, events);
  }
  EXPECT_EQ(world.match.winning_team, Team{1});
  EXPECT_EQ(world.match.team_scores[0], 3);
}

std::string value_in_words(const Field& field) {
  const proto::Spec& spec = spec_of(field);
  if (const RecordType* type = field.message_type())
    return fmt::format("[{}](#{})", type->name(), lower_case(type->name()));
  if (const auto* type = field.enum_type()) {
    std::string words;
    for (int i = 0; i < type->value_count(); ++i)
      words += fmt::format("{}`{}`", i == 0 ? "" : ", ", word_of(*type->value(i)));
    return words;
  }
  if (field.cpp_type() == Field::CPPTYPE_BOOL) return "true or false";
  if (field.cpp_type() == Field::CPPTYPE_STRING)
    return lower_case(proto::Reference_Name(spec.names()));
  if (spec.unit() == proto::COLOUR) return "colour";
  const Measure measure = measure_of(field);
  return fmt::format("{} to {}{}{}", measure.min, measure.max, measure.unit.empty() ? "" : " ",
                     measure.unit);
}

std::string default_in_words(const Field& field) {
  if (spec_of(field).required()) return "required";
  if (field.is_repeated() || field.has_presence()) return "none";
  if (field.enum_type()) return fmt::format("`{}`", word_of(*field.enum_type()->value(0)));
  if (field.cpp_type() == Field::CPPTYPE_BOOL) return "false";
  return field.cpp_type() == Field::CPPTYPE_INT32 ? fmt::format("{}", spec_of(field).preset())
                                                  : "none";
}

std::vector<std::string> rows_under(const std::string& heading) {
  std::vector<std::string> rows;
  std::istringstream lines(manual());
  bool inside = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with('#')) inside = line == "### " + heading;
    if (inside && line.starts_with("| `")) rows.push_back(line);
  }
  return rows;
}

void expect_reference_of(const RecordType& type, std::set<const RecordType*>& seen) {
  if (!seen.insert(&type).second) return;
  std::vector<testing::Matcher<std::string>> rows;
  for (const Field* field : keys_of(type)) {
    std::string_view many = field->is_repeated() ? "list: " : "";
    if (spec_of(*field).keyed()) many = "named tables: ";
    rows.emplace_back(StartsWith(fmt::format("| `{}` | {}{} | {} |", field->name(), many,
                                             value_in_words(*field), default_in_words(*field))));
    if (field->message_type()) expect_reference_of(*field->message_type(), seen);
  }
  EXPECT_THAT(rows_under(type.name()), testing::ElementsAreArray(rows)) << type.name();
}

TEST(Manual, ReferenceHasEveryKeyWithItsUnitRangeAndDefault) {
  std::set<const RecordType*> seen;
  expect_reference_of(*proto::Pack::descriptor(), seen);
}

}  // namespace
}  // namespace fracas
