#include "tests/suites/client/view/studio.hpp"

#include <stdexcept>

#include <SFML/Graphics/Image.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sndfile.h>

#include "server/content/packs.hpp"
#include "shared/sim/queries.hpp"
#include "tests/support/folders.hpp"
#include "tests/support/must.hpp"

namespace fracas::view {
namespace {

constexpr std::string_view studio_toml = R"(
name = "studio"
goal = "Sit still."
view = [320, 160]
sounds = {{ hit = "hit.wav", win = "win.wav", lose = "lose.wav" }}
maps.set.file = "set.tmx"
{}

[rules]
{}

[kinds.player]
role = "player"
hitbox = {{ rectangle = [-6, -6, 12, 12] }}
hp = 10
reach = 20
weapons = ["bolt"]
second_skill = "whirlwind"
{}

[kinds.player.sprite]
image = "tiles.png"
columns = 8
idle = {{ frames = [0, 1], frame_time = 10 }}
run = {{ frames = [2] }}
jump = {{ frames = [3] }}
hurt = {{ frames = [4] }}
hurt_time = 60

[kinds]
giant-snail = {{ role = "monster", hitbox = {{ circle = [6] }} }}
shell = {{ role = "item", hitbox = {{ circle = [4] }} }}
apple = {{ role = "item", hitbox = {{ circle = [4] }}, collected_on_touch = true }}
spark = {{ role = "projectile", hitbox = {{ circle = [2] }} }}

[skills]
whirlwind = {{ cooldown = 60, area = {{ radius = 30 }} }}
bolt = {{ cooldown = 20, shot = {{ projectile = "spark", speed = 8 }} }}
)";

constexpr std::string_view studio_tmx = R"(<?xml version="1.0"?>
<map version="1.8" orientation="orthogonal" width="{}" height="{}" tilewidth="16" tileheight="16"
     backgroundcolor="#008080">
 <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="4" columns="4">
  <image source="tiles.png" width="64" height="16"/>
  <tile id="3"><animation><frame tileid="1" duration="500"/><frame tileid="2" duration="500"/>
  </animation></tile>
 </tileset>
 {}
 <objectgroup><object id="1" type="spawn" x="160" y="80"><point/></object></objectgroup>
</map>
)";

void write_tiles(const std::filesystem::path& path) {
  const std::array quarters{sf::Color::Red, sf::Color::Green, sf::Color::Yellow, sf::Color::Blue};
  sf::Image image;
  image.create(64, 16, sf::Color::Black);
  for (unsigned y = 0; y < 16; ++y) {
    for (unsigned x = 0; x < 16; ++x) {
      image.setPixel(x, y, quarters[y / 8 * 2 + x / 8]);
      image.setPixel(16 + x, y, sf::Color::White);
    }
  }
  if (!image.saveToFile(path)) throw std::runtime_error("can't write " + path.string());
}

void write_tone(const std::filesystem::path& path, int period) {
  std::vector<sf::Int16> samples(4410);
  for (int time = 0; sf::Int16 & sample : samples) {
    sample = static_cast<sf::Int16>(20'000 * swing(time++, period));
  }
  SF_INFO info{.samplerate = 22'050, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
  SNDFILE* file = sf_open(path.c_str(), SFM_WRITE, &info);
  if (!file) throw std::runtime_error("can't write " + path.string());
  sf_write_short(file, samples.data(), std::ssize(samples));
  sf_close(file);
}

SharedPack compile(const StudioPlan& plan) {
  const ScratchFolder folder;
  folder.write("pack.toml",
               fmt::format(studio_toml, plan.script.empty() ? "" : "script = 'rules.lua'",
                           plan.rules, plan.motion) +
                   plan.tables);
  folder.write("rules.lua", plan.script);
  folder.write("set.tmx", fmt::format(studio_tmx, plan.columns, plan.rows, plan.layers));
  write_tiles(folder / "tiles.png");
  write_tone(folder / "hit.wav", 40);
  write_tone(folder / "win.wav", 50);
  write_tone(folder / "lose.wav", 60);
  return must(open_pack({.pack = folder.path()})).pack;
}

}  // namespace

std::string tile_layer(const StudioPlan& plan, const std::string& attributes,
                       std::vector<std::uint32_t> first, std::uint32_t rest) {
  first.resize(static_cast<std::size_t>(plan.columns) * static_cast<std::size_t>(plan.rows), rest);
  return fmt::format(R"(<layer {} width="{}" height="{}"><data encoding="csv">{}</data></layer>)",
                     attributes, plan.columns, plan.rows, fmt::join(first, ","));
}

Studio::Studio(const StudioPlan& plan)
    : pack(compile(plan)),
      art(art_of(*pack)),
      standings{{.player = ann, .name = "Ann"}, {.player = bob, .name = "Bob"}} {
  place("player", {160, 80}).player = ann;
  scene.tick = 600;
  scene.focus = point_of(hero().position);
  scene.own = Player{.id = ann,
                     .character = hero().id,
                     .skills = skill_bit(skill("bolt")) | skill_bit(skill("whirlwind"))};
}

KindId Studio::kind(std::string_view name) const {
  return find_named<KindId>(pack->kinds, name).value();
}

SkillId Studio::skill(std::string_view name) const {
  return find_named<SkillId>(pack->skills, name).value();
}

Party Studio::party(PlayerId player) const {
  return {EntityId{number_of(player)}, pack->player_kind, player,
          standings.at(index_of(player) - 1).name};
}

Party Studio::party(std::string_view kind_name) const { return {EntityId{900}, kind(kind_name)}; }

EntityState& Studio::place(std::string_view kind_name, Point at) {
  const auto id = static_cast<EntityId>(scene.entities.size() + 1);
  return scene.entities.emplace_back(EntityState{.id = id,
                                                 .position = vec_of(at),
                                                 .flags = EntityFlags::grounded,
                                                 .hp = (*pack)[kind(kind_name)].hp,
                                                 .kind = kind(kind_name)});
}

FrameContext Studio::shoot(Outcomes outcomes, double ticks) {
  scene.tick += ticks;
  scene.outcomes = std::move(outcomes);
  viewer.standings = standings;
  animator.update(*pack, scene, scene.tick);
  return {.pack = *pack,
          .art = art,
          .scene = scene,
          .viewer = viewer,
          .animator = animator,
          .viewport = fitted_viewport({}, point_of(pack->view), {320, 160}),
          .now = scene.tick,
          .subject = ann,
          .hero = animator.find(EntityId{1})};
}

}  // namespace fracas::view
