#include "tests/fuzz/targets/workbench.hpp"

#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include <SFML/Graphics/RenderTexture.hpp>

#include "client/view/match_view.hpp"
#include "proto/world.pb.h"
#include "server/content/packs.hpp"
#include "shared/sim/keyframe.hpp"
#include "tests/fuzz/targets/targets.hpp"
#include "tests/support/display.hpp"
#include "tests/support/logs/matches.hpp"

namespace fracas::fuzz {
namespace {

std::filesystem::path fuzz_folder() { return source_folder() / "tests/fuzz"; }

class Screen {
 public:
  Screen() {
    setenv("DISPLAY", display_.name().c_str(), 1);  // NOLINT(concurrency-mt-unsafe): no thread yet
    demand(target_.emplace().create(160, 90), "there is a texture to draw on");
  }

  void draw(const SharedPack& pack, const Scene& scene, std::span<const Standing> standings) {
    if (std::exchange(pack_, pack) != pack) view_.emplace(pack, nullptr);
    const Viewer viewer{.followed = PlayerId{1},
                        .pointer = sf::Vector2i{80, 45},
                        .standings = standings,
                        .keys = {"A", "W", "Click", "F", "Q", "E"}};
    view_->draw(*target_, scene, viewer, {.hitboxes = true}, std::chrono::milliseconds{16});
    std::ignore = view_->entity_at(scene, *viewer.pointer);
  }

 private:
  VirtualDisplay display_{160, 90};
  std::optional<sf::RenderTexture> target_;
  SharedPack pack_;
  std::optional<MatchView> view_;
};

}  // namespace

void demand(bool holds, std::string_view what) {
  if (!holds) throw std::logic_error{fmt::format("it should hold that {}", what)};
}

std::map<std::string, std::string> findings_of(const Target& target) {
  std::map<std::string, std::string> findings;
  std::error_code none_yet;
  for (const auto& file :
       std::filesystem::directory_iterator{fuzz_folder() / "findings" / target.name, none_yet}) {
    findings[file.path().filename()] = bytes_of(file);
  }
  return findings;
}

std::string sample(std::string_view name) { return bytes_of(fuzz_folder() / "samples" / name); }

const std::filesystem::path& workbench() {
  static const ScratchFolder scratch;
  // A map may read all below the parent of its folder, so that parent is ours too.
  static const std::filesystem::path folder = [] {
    std::filesystem::path copy = scratch / "bench";
    std::filesystem::copy(fuzz_folder() / "samples", copy);
    std::filesystem::copy(copy / "yard.toml", copy / "pack.toml");
    return copy;
  }();
  return folder;
}

std::filesystem::path put_on_workbench(const std::filesystem::path& name, std::string_view bytes) {
  std::filesystem::path file = workbench() / name;
  std::ofstream{file, std::ios::binary} << bytes;
  return file;
}

const std::vector<SharedPack>& sample_packs() {
  static const std::vector<SharedPack> packs = [] {
    std::vector<SharedPack> compiled;
    compiled.reserve(sample_pack_names.size());
    for (const char* name : sample_pack_names) {
      compiled.push_back(must(open_pack({put_on_workbench("pack.toml", sample(name))})).pack);
    }
    put_on_workbench("pack.toml", sample(sample_pack_names.front()));
    return compiled;
  }();
  return packs;
}

void demand_resumable(const World& world, const Pack& pack) {
  demand(must(from_keyframe(to_keyframe(world), pack)) == world, "a keyframe gives its world back");
}

void simulate(const SharedPack& pack, MapId map) {
  // A pack may fill the world, and a full world is merely slow.
  constexpr std::size_t crowd = 400;
  RandomMatch match{pack, 2, {.map = map}};
  while (match.world().tick < Tick{120} && match.world().entities.size() < crowd) match.step();
  demand_resumable(match.world(), *pack);
}

void draw(const SharedPack& pack, const Scene& scene, std::span<const Standing> standings) {
  // Never destroyed, since SFML's own globals would outlive the display that they use.
  static Screen& screen = *new Screen;
  screen.draw(pack, scene, standings);
}

}  // namespace fracas::fuzz
