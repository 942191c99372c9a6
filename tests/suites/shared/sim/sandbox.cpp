#include "tests/suites/shared/sim/sandbox.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace fracas::sandbox {

Map drawn_map(const std::vector<std::string_view>& rows) {
  Map map{.name = "drawn", .respawn_delay = Ticks{30}};
  std::vector<Ground> ground;
  for (std::int32_t y = 16; const std::string_view row : rows) {
    for (std::int32_t x = 16; const char cell : row) {
      const std::size_t found = std::string_view{" #-^~="}.find(cell);
      ground.push_back(found == std::string_view::npos ? Ground::open : static_cast<Ground>(found));
      if (cell == 'S') map.spawn_points.push_back(pixels(x, y));
      x += 32;
    }
    y += 32;
  }
  map.terrain = {pixels(32, 32), {}, static_cast<std::int32_t>(rows[0].size()), std::move(ground)};
  return map;
}

Pack make_pack() {
  const Shape square = rectangle(box_around({}, pixels(10, 10)));
  const Walk run{.speed = pixels(4),
                 .gravity = pixels(1) / 2,
                 .max_fall = pixels(14),
                 .jumps = 2,
                 .jump_speed = pixels(10),
                 .jump_cut = pixels(3),
                 .coyote_time = Ticks{5},
                 .jump_buffer = Ticks{5},
                 .drops_through = true};
  const Walk fall{.gravity = pixels(1) / 2, .max_fall = pixels(14)};
  std::vector<std::string_view> field(9, "                              ");
  field.emplace_back(" S                          S ");

  Pack pack{.name = "sandbox", .view = pixels(640, 320), .player_kind = hero};
  pack.rules = {.players_fight = true,
                .entry_time = Ticks{10},
                .spike_damage = 1,
                .crumble_after = Ticks{10},
                .crumble_regrow = Ticks{40}};
  pack.kinds = {
      {.name = "player",
       .role = Role::player,
       .hitbox = square,
       .hp = 10,
       .damage = 2,
       .score = 5,
       .motion = run,
       .weapons = {bolt, bomb},
       .second_skill = whirlwind,
       .reach = pixels(30),
       .hook = hook},
      {.name = "spark", .role = Role::projectile, .hitbox = circle({}, pixels(2))},
      {.name = "bat", .hitbox = square, .hp = 2, .damage = 1, .score = 1, .drops = {{apple}}},
      {.name = "apple",
       .role = Role::item,
       .hitbox = square,
       .motion = fall,
       .heals = 3,
       .collected_on_touch = true},
      {.name = "laser-gun",
       .role = Role::item,
       .hitbox = square,
       .grants = beam,
       .returns_after = Ticks{20}},
      {.name = "hound",
       .hitbox = square,
       .hp = 3,
       .damage = 1,
       .motion = run,
       .mind = Mind::chase,
       .sight = pixels(300),
       .knockback = pixels(6),
       .drops = {{apple, 500}}},
      {.name = "ledge",
       .role = Role::platform,
       .hitbox = rectangle(box_around({}, pixels(50, 5))),
       .gives_way_after = Ticks{15}},
      {.name = "flag", .role = Role::prop, .hitbox = square, .motion = fall, .marked = true},
      {.name = "lift",
       .role = Role::platform,
       .hitbox = rectangle(box_around({}, pixels(40, 5))),
       .motion = Shuttle{pixels(1, -2), Ticks{50}, Ticks{10}}},
  };
  pack.skills = {
      {.name = "bolt",
       .cooldown = Ticks{30},
       .effect = Shot{.projectile = spark, .speed = pixels(20)}},
      {.name = "whirlwind", .cooldown = Ticks{30}, .damage = 10, .effect = Area{pixels(40)}},
      {.name = "beam", .cooldown = Ticks{30}, .effect = Beam{pixels(500), pixels(2)}},
      {.name = "bomb",
       .cooldown = Ticks{30},
       .damage = 4,
       .knockback = pixels(12),
       .effect = Shot{.projectile = spark,
                      .speed = pixels(8),
                      .gravity = pixels(1) / 4,
                      .blast = pixels(60)}},
      {.name = "hook",
       .cooldown = Ticks{6},
       .effect = Hook{pixels(400), pixels(1), pixels(8), pixels(17)}},
  };
  pack.maps = {drawn_map(field)};
  pack.rotation = {MapId{}};
  return pack;
}

ZoneId add_zone(Pack& pack, Box box, ZoneClass zone_class, Zone zone) {
  zone.zone_class = static_cast<ZoneClassId>(pack.zone_classes.size());
  zone.box = box;
  pack.zone_classes.push_back(std::move(zone_class));
  pack.maps[0].zones.push_back(std::move(zone));
  return static_cast<ZoneId>(pack.maps[0].zones.size() - 1);
}

ZoneId add_door(Pack& pack, Box box) {
  pack.maps[0].doors.push_back(box);
  return add_zone(pack, box, {}, {.door = DoorSet{1} << (pack.maps[0].doors.size() - 1)});
}

Pack make_busy_pack() {
  Pack pack = make_pack();
  pack.rules.teams = 2;
  pack.rules.invincibility = Ticks{20};
  pack.rules.spike_bounce = pixels(9);
  pack.formations = {{.name = "flock",
                      .rows = {bat, bat},
                      .columns = 3,
                      .spacing = pixels(24),
                      .at = pixels(60, 40),
                      .stride = pixels(2),
                      .drop = pixels(4),
                      .sweeps = 9,
                      .member_name = "bat",
                      .skill = bolt,
                      .fire_interval = Ticks{25}}};
  const Wave wave{
      .length = Ticks{200}, .spawns = {{hound, Ticks{40}}}, .formation = FormationId{0}};
  pack.levels = {{.name = "endless", .waves = {wave}, .repeats = true, .max_monsters = 16}};
  pack.maps = {
      drawn_map({"                ", "  S     #    S  ", " ~~~~   #  ---- ", "      # #       ",
                 " S   #    # S   ", "###^^#~~~~####^^", "        S       "})};
  pack.maps[0].level = LevelId{0};
  pack.maps[0].placements = {{laser_gun, "", pixels(60, 40)},
                             {ledge, "", pixels(380, 200)},
                             {flag, "", pixels(80, 50), Team{1}},
                             {lift, "", pixels(120, 150)}};
  pack.maps[0].team_spawn_points.fill(pack.maps[0].spawn_points);
  const auto cell = [&](Cell at) { return pack.maps[0].terrain.box_of(at); };
  add_zone(pack, cell({1, 4}),
           {.launch = pixels(3, -12), .effect = TimedEffect{Ticks{50}, 1500, 2000}});
  add_zone(pack, cell({13, 4}), {}, {.leads_to = pixels(80, 48)});
  add_zone(pack, cell({13, 1}), {}, {.opens = 1});
  add_zone(pack, cell({15, 6}), {.lethal = true});
  add_door(pack, cell({11, 1}));
  pack.banners = {{"news"}};
  pack.script = Script{};
  return pack;
}

std::vector<Event> random_events(Random& random) {
  std::vector<Event> events;
  const auto any = [&] { return static_cast<std::int32_t>(random.next()); };
  for (int count = random.below(4); count > 0; --count) {
    Event& event = events.emplace_back(Event{PlayerId{random.below(7U)}});
    const int roll = random.below(200);
    if (roll < 90) {
      event.action =
          Move{{random.below(5) - 2, any() % 2}, random.below(2) == 0, random.below(4) != 0};
    } else if (roll < 160) {
      event.action = Attack{SkillId{random.below(8) - 2}, Angle{any()}, Ticks{any() % 40}};
    } else if (roll < 175) {
      event.action = Pick{};
    } else if (roll < 180) {
      event.action = Look{{any()}};
    } else if (roll < 195) {
      event.action = Join{"名", Controller::person, Team{random.below(6) - 1}};
    } else {
      event.action = std::vector<decltype(Event::action)>{
          Leave{}, TakeOver{"new", Controller::bot}, ChangeTeam{Team{random.below(4)}},
          Remove{EntityId{random.below(60U)}}, Pick{}}[static_cast<std::size_t>(roll - 195)];
    }
  }
  // No verdict, or the rest of the match would test little.
  decide::Arguments arguments{};
  for (std::int32_t& argument : arguments)
    argument = random.below(8) == 0 ? any() : random.below(20) - 1;
  const auto verb = decide::verb_from(random.below(4 * decide::verb_names.size()), arguments);
  if (verb && !std::holds_alternative<decide::Finish>(*verb))
    events.push_back({.action = Decision{*verb, "laps"}});
  return events;
}

Game::Game(Pack rules, std::vector<Placement> placements, Switch spawning, std::uint64_t seed)
    : pack(std::move(rules)) {
  Opening opening =
      start_match(pack, {.seed = seed, .spawning = spawning, .placements = std::move(placements)});
  world = std::move(opening.world);
  outcomes = std::move(opening.outcomes);
}

void Game::play(std::initializer_list<Event> events) {
  std::ranges::move(step(world, pack, events), std::back_inserter(outcomes));
}

void Game::wait(int ticks) {
  for (int tick = 0; tick < ticks; ++tick) play({});
}

Player& Game::player(PlayerId id) { return *find_player(world, id); }
Entity& Game::body(PlayerId id) { return character_of(world, player(id)); }

Outcomes Game::all(OutcomeType type) const {
  Outcomes matching = outcomes;
  std::erase_if(matching, [&](const Outcome& outcome) { return outcome.type != type; });
  return matching;
}

}  // namespace fracas::sandbox
