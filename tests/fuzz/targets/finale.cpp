// The last seconds of a match, as a server sends them for the results.
#include "shared/record/finale.hpp"

#include "client/replay/finale_playback.hpp"
#include "shared/base/compress.hpp"
#include "shared/log/block.hpp"
#include "tests/fuzz/targets/targets.hpp"
#include "tests/fuzz/targets/workbench.hpp"
#include "tests/support/logs/matches.hpp"

namespace fracas::fuzz {
namespace {

constexpr int steps_in_seed = 12;
constexpr std::string_view between_blocks = "-next block-";

}  // namespace

// The input is two blocks before their compression, so that the fuzzer gets behind it.
Fate feed_finale(std::string_view input) {
  const SharedPack& pack = sample_packs().front();
  static_cast<void>(read_finale(input, *pack));
  const std::size_t cut = input.find(between_blocks);
  if (cut == std::string_view::npos) return Fate::refused;
  const std::string bytes =
      logfile::encode_block(
          {logfile::BlockType::segment, {}, {}, std::string{input.substr(0, cut)}}) +
      logfile::encode_block({logfile::BlockType::steps, Tick{1}, Tick{steps_in_seed},
                             std::string{input.substr(cut + between_blocks.size())}});
  auto finale = read_finale(bytes, *pack);
  if (!finale) return Fate::refused;
  FinalePlayback playback{pack, std::move(*finale)};
  while (!playback.advance(std::chrono::milliseconds{100})) {
  }
  draw(pack, playback.scene(), {});
  return Fate::accepted;
}

Seeds finale_seeds() {
  RandomMatch match{sample_packs().front(), 3};
  FinaleRecorder recorder;
  for (int tick = 0; tick < steps_in_seed; ++tick) {
    const World before = match.world();
    match.step();
    recorder.record(before, match.events());
  }
  const std::string bytes = recorder.finish();
  const std::size_t second = bytes.rfind(logfile::sync_marker);
  const auto contents = [](std::string_view block) {
    return decompress(block.substr(logfile::block_header_size), max_finale_bytes).value();
  };
  return {contents(bytes.substr(0, second)) + std::string{between_blocks} +
          contents(bytes.substr(second))};
}

}  // namespace fracas::fuzz
