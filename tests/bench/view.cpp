// Plays a bot match in memory and draws it, to measure the view or to save a picture or its sound.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>
#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/RenderTexture.hpp>
#include <SFML/OpenGL.hpp>
#include <fmt/core.h>

#include "client/sound/jukebox.hpp"
#include "client/view/match_view.hpp"
#include "server/bots/bots.hpp"
#include "server/content/packs.hpp"
#include "server/referee/referee.hpp"
#include "shared/base/version.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/process.hpp"
#include "shared/sim/capture.hpp"
#include "shared/sim/queries.hpp"
#include "shared/sim/step.hpp"

namespace fracas {
namespace {

struct Settings {
  PackChoice choice{.pack = "arena"};
  std::uint32_t players = 8;
  std::vector<std::string> names;
  std::uint64_t seed = 1;
  int skip = 600;
  int frames = 300;
  std::array<unsigned, 2> size{1280, 720};
  ViewOptions options;
  std::string picture;
  std::string sound;
  Volume volume;
  bool json = false;
};

// A match of bots, seen as its first player would.
class BotMatch {
 public:
  BotMatch(const ChosenPack& chosen, const Settings& settings)
      : pack_(chosen.pack),
        world_(start_match(*pack_, {.map = chosen.rotation.front(), .seed = settings.seed}).world),
        bots_(pack_, chosen.rotation.front(), BotLevel::normal, settings.seed) {
    for (std::uint32_t i = 0; i < settings.players; ++i) {
      const std::string name = i < settings.names.size() ? settings.names[i] : bot_name(i);
      events_.push_back({PlayerId{i + 1}, Join{name, Controller::bot}});
    }
  }

  void advance() {
    bots_.think(world_, events_);
    if (!referee_.decide(world_, events_)) throw std::runtime_error{"the script has failed"};
    outcomes_ = step(world_, *pack_, events_);
    events_.clear();
  }

  Scene scene() const {
    Scene scene{.tick = static_cast<double>(world_.tick.number),
                .match = world_.match,
                .view_top = to_pixels(world_.match.view_top),
                .crumbles = world_.crumbles,
                .outcomes = outcomes_};
    for (const Entity& entity : world_.entities) {
      if (in_play(entity)) scene.entities.push_back(state_of(entity, world_, *pack_));
    }
    if (!world_.players.empty()) {
      scene.own = world_.players.front();
      scene.focus = point_of(character_of(world_, *scene.own).position);
    }
    return scene;
  }

  std::vector<Standing> standings() const {
    std::vector<Standing> standings;
    standings.reserve(world_.players.size());
    for (const Player& player : world_.players) {
      standings.push_back({player.id, std::string(name_of(world_, player.character)),
                           character_of(world_, player).team, player.controller, player.score});
      standings.back().appearance = appearance_of_bot(player.id);
    }
    return standings;
  }

 private:
  SharedPack pack_;
  World world_;
  Bots bots_;
  Referee referee_{pack_};
  std::vector<Event> events_;
  Outcomes outcomes_;
};

struct Measures {
  std::vector<double> own_milliseconds;
  int most_draw_calls = 0;
  int most_quads = 0;
  std::size_t players_in_view = 0;  // over all frames
};

void draw_next(BotMatch& match, MatchView& view, sf::RenderTexture& target, const Pack& pack,
               const ViewOptions& options, Measures& measures) {
  match.advance();
  const Scene scene = match.scene();
  const std::vector<Standing> standings = match.standings();
  const Viewer viewer{.standings = standings,
                      .keys = {"WASD", "Space", "Left click", "Right click", "Q", "E"}};

  const Duration start = thread_time();
  view.draw(target, scene, viewer, options, std::chrono::duration_cast<Duration>(Ticks{1}));
  const Duration own = thread_time() - start - view.cost().in_driver;
  target.display();
  // As a window would; else frames pile up, and the next upload to the atlas waits for them all.
  glFinish();

  measures.own_milliseconds.push_back(std::chrono::duration<double, std::milli>(own).count());
  measures.most_draw_calls = std::max(measures.most_draw_calls, view.cost().draw_calls);
  measures.most_quads = std::max(measures.most_quads, view.cost().quads);
  measures.players_in_view +=
      static_cast<std::size_t>(std::ranges::count_if(scene.entities, [&](const EntityState& state) {
        return state.kind == pack.player_kind &&
               view.stage().contains(view.to_screen(point_of(state.position)));
      }));
}

void report(Measures measures, bool json) {
  std::vector<double>& times = measures.own_milliseconds;
  std::ranges::sort(times);
  const double median = times[times.size() / 2];
  const double slow = times[times.size() * 95 / 100];
  const double slowest = times[times.size() * 99 / 100];
  const double in_view =
      static_cast<double>(measures.players_in_view) / static_cast<double>(times.size());
  if (json) {
    fmt::print(R"({{"frames":{},"players_in_view":{:.1f},"own_ms_median":{:.3f},)"
               R"("own_ms_p95":{:.3f},"own_ms_p99":{:.3f},"draw_calls_max":{},"quads_max":{}}})"
               "\n",
               times.size(), in_view, median, slow, slowest, measures.most_draw_calls,
               measures.most_quads);
  } else {
    fmt::print(
        "{} frames with {:.1f} players in view\n"
        "Own processor time for a frame: median {:.2f} ms, 95th percentile {:.2f} ms, 99th {:.2f} "
        "ms\n"
        "At most {} draw calls and {} quads\n",
        times.size(), in_view, median, slow, slowest, measures.most_draw_calls,
        measures.most_quads);
  }
}

// What the game would give the audio device.
Result<> record_sound(BotMatch& match, const SharedPack& pack, sf::RenderTexture& target,
                      const Settings& settings) {
  Mixer mixer;
  mixer.set_volume(settings.volume);
  mixer.play_music(read_track(track_for(pack.get())));
  MatchView view(pack, &mixer);
  Measures unused;
  std::string bytes;
  for (int left = settings.frames; left > 0; --left) {
    draw_next(match, view, target, *pack, {.hud = false}, unused);
    const std::vector<std::int16_t> samples = mix_for(mixer, Ticks{1});
    bytes.append(reinterpret_cast<const char*>(samples.data()), std::span{samples}.size_bytes());
  }
  return write_file(settings.sound, bytes);
}

Result<> run(const Settings& settings) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): there is one thread.
  if (!std::getenv("DISPLAY")) return fail("there is no display; run this under xvfb-run");
  const auto chosen = open_pack(settings.choice);
  if (!chosen) return fail(chosen.error());
  sf::RenderTexture target;
  sf::RenderTexture thumbnail;
  if (!target.create(settings.size[0], settings.size[1]) || !thumbnail.create(32, 18)) {
    return fail("can't make a target of {} x {}", settings.size[0], settings.size[1]);
  }

  BotMatch match(*chosen, settings);
  for (int tick = 0; tick < settings.skip; ++tick) match.advance();
  if (!settings.sound.empty()) return record_sound(match, chosen->pack, thumbnail, settings);
  MatchView view(chosen->pack, nullptr);
  Measures measures;
  for (int left = settings.frames; left > 0; --left) {
    // The frames before a picture only set effects going, which is quicker done small.
    const bool counts = settings.picture.empty() || left == 1;
    draw_next(match, view, counts ? target : thumbnail, *chosen->pack, settings.options, measures);
  }

  if (settings.picture.empty()) {
    report(std::move(measures), settings.json);
  } else if (!target.getTexture().copyToImage().saveToFile(settings.picture)) {
    return fail("can't write {}", settings.picture);
  }
  return {};
}

void describe_flags(CLI::App& app, Settings& settings) {
  app.set_version_flag("--version", std::string(release_version()));
  app.add_option("--pack", settings.choice.pack, "A built-in pack or a folder");
  app.add_option("--map", settings.choice.maps, "One of its maps, or a Tiled file")->expected(1);
  app.add_option("--players", settings.players, "Bots")->check(CLI::Range(0, 1000));
  app.add_option("--name", settings.names, "Names for the first bots");
  app.add_option("--seed", settings.seed, "The same seed plays the same match");
  app.add_option("--skip", settings.skip, "Ticks played first")->check(CLI::Range(0, 1'000'000));
  app.add_option("--frames", settings.frames, "One a tick")->check(CLI::Range(1, 100'000));
  app.add_option("--size", settings.size, "Width and height")->check(CLI::Range(1, 8192));
  app.add_flag("--hitboxes", settings.options.hitboxes, "Draw the hitboxes");
  app.add_flag("!--no-hud", settings.options.hud, "Draw the world alone");
  app.add_option("--picture", settings.picture, "Save the last frame there, and measure nothing");
  app.add_option("--sound", settings.sound, "Save the sound there, as stereo s16le at 48 kHz");
  app.add_option("--volume", settings.volume.all, "In percent")->check(CLI::Range(0, 100));
  app.add_option("--music", settings.volume.music, "In percent of that")->check(CLI::Range(0, 100));
  app.add_flag("--json", settings.json, "Print the figures as JSON");
  app.footer(
      "Examples:\n"
      "  xvfb-run -a fracas-view-bench --map pit --players 64\n"
      "  xvfb-run -a fracas-view-bench --pack witch --size 1920 1080 --picture witch.png");
}

}  // namespace
}  // namespace fracas

int main(int count, char** arguments) try {
  CLI::App app("Plays a bot match in memory and draws it, to measure the view or save a picture.");
  fracas::Settings settings;
  fracas::describe_flags(app, settings);
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  const fracas::Result<> result = fracas::run(settings);
  if (!result) fmt::print(stderr, "fracas-view-bench: {}\n", result.error().message);
  return result ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "fracas-view-bench: %s\n", error.what());
  return 1;
}
