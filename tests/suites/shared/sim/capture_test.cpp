#include "shared/sim/capture.hpp"

#include <map>
#include <set>

#include <gmock/gmock.h>

#include "tests/suites/shared/sim/sandbox.hpp"

namespace fracas {
namespace {

// One of each kind, in a formation, and with no field at its default.
World filled_world(const Pack& pack) {
  World world{.marches = {{FormationId{}, EntityId{1}}}};
  for (std::size_t kind = 0; kind < pack.kinds.size(); ++kind) {
    Entity& entity = world.entities.emplace_back();
    std::int32_t value = 1;
    for_each_field(entity, [&](const char* /*name*/, auto& field) { set_field(field, ++value); });
    entity.kind = static_cast<KindId>(kind);
    entity.facing = -1;
    entity.swing = Swing::hooked;
    entity.speed.ratio = entity.damage.ratio = kind % 2 == 0 ? 500 : 1500;
  }
  return world;
}

class Capture : public testing::Test {
 protected:
  const Pack pack = sandbox::make_busy_pack();
  const World world = filled_world(pack);
};

TEST_F(Capture, FillsEveryFieldAndFlagOfAnEntityState) {
  std::map<std::string, std::set<std::int64_t>> values;
  const auto note = [&](const EntityState& state) {
    for_each_field(state, [&](const char* name, auto field, auto /*coding*/) {
      values[name].insert(field_value(field));
    });
  };
  note({});
  note({.name = TextId{1}});  // which the log fills
  std::uint32_t flags = 0;
  for (const Entity& entity : world.entities) {
    note(state_of(entity, world, pack));
    flags |= number_of(state_of(entity, world, pack).flags);
  }
  for (const auto& [name, seen] : values)
    EXPECT_GT(seen.size(), 1) << "state_of never sets " << name;
  EXPECT_EQ(flags, (1U << entity_flag_names.size()) - 1)
      << "each flag needs a name, and state_of must set it";
}

TEST_F(Capture, PredictionGetsBackAllThatIsSeen) {
  for (const Entity& entity : world.entities) {
    const EntityState state = state_of(entity, world, pack);
    EXPECT_EQ(state_of(entity_of(state), world, pack), state) << "entity_of leaves out a field";
  }
}

TEST(EntityFields, AreListedInTheOrderOfTheirMembers) {
  const EntityState state;
  const char* next = reinterpret_cast<const char*>(&state);
  for_each_field(state, [&](const char* name, const auto& field, auto /*coding*/) {
    EXPECT_EQ(static_cast<const void*>(&field), next) << name;
    next += sizeof field;
  });
}

}  // namespace
}  // namespace fracas
