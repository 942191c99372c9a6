#include "server/bots/bots.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string_view>
#include <utility>

#include "server/bots/bot.hpp"
#include "shared/geometry/spatial_grid.hpp"

namespace fracas {
namespace {

// By the searches that one thought did not finish, all together.
constexpr std::int32_t places_searched_per_tick = 1000;

}  // namespace

struct Bots::State {
  SharedPack pack;
  BotLevel level;
  Random random;
  bots::Navigation navigation;
  std::map<PlayerId, BotLevel> levels;
  std::map<PlayerId, bots::Bot> minds;
  SpatialGrid grid{18};
  Tick indexed_at = never;
  std::int32_t search_budget = 0;

  std::vector<const Entity*> seen_by(const World& world, const Entity& self) {
    if (std::exchange(indexed_at, world.tick) != world.tick) {
      std::vector<SpatialGrid::Item> items;
      for (std::uint32_t index = 0; index < world.entities.size(); ++index) {
        const Entity& entity = world.entities[index];
        if (in_play(entity)) items.push_back({hitbox_of(*pack, entity).bounds(), index});
      }
      grid.rebuild(items);
    }
    std::vector<const Entity*> seen;
    grid.query(view_around(*pack, world.match, self.position), [&](std::size_t index) {
      if (world.entities[index].id != self.id) seen.push_back(&world.entities[index]);
    });
    return seen;
  }

  void play(const World& world, const Player& player, std::vector<Event>& events) {
    const auto own_level = levels.find(player.id);
    const bots::LevelTuning tuning =
        bots::tuning_of(own_level == levels.end() ? level : own_level->second);
    const Entity& self = character_of(world, player);
    bots::Bot& bot = minds[player.id];
    if (in_play(self)) bot.follow_route(self, world.tick, navigation, search_budget);
    // They take turns, so that the work is spread over the ticks.
    const auto turn = static_cast<std::uint32_t>(world.tick.number) + number_of(player.id);
    if (in_play(self) && turn % static_cast<std::uint32_t>(tuning.think_every.count()) == 0) {
      bot.think({world, *pack, player, self, tuning, random, seen_by(world, self)}, navigation,
                events);
    }
    bot.press_keys((*pack)[self.kind], self, world.tick, events);
  }
};

Bots::Bots(SharedPack pack, MapId map, BotLevel level, std::uint64_t seed) {
  bots::Navigation navigation{*pack, map};
  state_ = std::make_unique<State>(State{std::move(pack), level, {seed}, std::move(navigation)});
}

Bots::Bots(Bots&&) noexcept = default;
Bots& Bots::operator=(Bots&&) noexcept = default;
Bots::~Bots() = default;

void Bots::set_level(PlayerId player, BotLevel level) { state_->levels[player] = level; }

void Bots::think(const World& world, std::vector<Event>& events) {
  std::erase_if(state_->minds, [&](const auto& mind) { return !find_player(world, mind.first); });
  state_->navigation.begin_tick();
  state_->search_budget = places_searched_per_tick;
  for (const Player& player : world.players) {
    if (player.controller == Controller::bot) state_->play(world, player, events);
  }
}

std::string bot_name(std::uint32_t number) {
  constexpr std::array<std::string_view, 16> names{
      "Sprocket", "Widget", "Gizmo",   "Rivet",  "Cog",  "Dynamo", "Piston", "Ratchet",
      "Gasket",   "Toggle", "Spindle", "Washer", "Fuse", "Bobbin", "Crank",  "Tinker"};
  std::string name{names[number % names.size()]};
  return number < names.size() ? name : name + " " + std::to_string(number / names.size() + 1);
}

}  // namespace fracas
