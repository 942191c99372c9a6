// A log whose author took the trouble to get its checksums right, given to all that reads logs.
#include "client/replay/overview.hpp"
#include "client/replay/playback.hpp"
#include "server/replay/commands.hpp"
#include "shared/base/compress.hpp"
#include "shared/record/file_recorder.hpp"
#include "shared/record/verify.hpp"
#include "tests/fuzz/targets/script.hpp"
#include "tests/fuzz/targets/targets.hpp"
#include "tests/fuzz/targets/workbench.hpp"
#include "tests/support/logs/matches.hpp"

namespace fracas::fuzz {
namespace {

// Below these are the types of block. A pack's block holds the sample pack of that number.
enum class Part { first_tick = 8, last_tick, loose_bytes };

std::string assemble(const std::vector<Line<Part>>& lines) {
  using logfile::BlockType;
  std::string file = logfile::encode_signature();
  logfile::BlockHeader block_header;
  std::size_t index_offset = 0;
  for (const auto& [part, number, bytes] : lines) {
    if (part == Part::first_tick) block_header.first = Tick{static_cast<std::int32_t>(number)};
    if (part == Part::last_tick) block_header.last = Tick{static_cast<std::int32_t>(number)};
    if (part == Part::loose_bytes) file += bytes;
    if (part >= Part::first_tick) continue;
    block_header.type = static_cast<BlockType>(part);
    if (block_header.type == BlockType::index) index_offset = file.size();
    if (block_header.type == BlockType::end) {
      file += logfile::encode_end(index_offset + number);
      continue;
    }
    const SharedPack& pack = sample_packs()[number % sample_packs().size()];
    const std::string payload =
        compress(block_header.type == BlockType::pack ? pack->bytes : bytes, 1);
    block_header.size = static_cast<std::uint32_t>(payload.size());
    block_header.checksum = logfile::checksum_of(payload);
    file += logfile::encode_block_header(block_header) + payload;
  }
  return file;
}

std::vector<Line<Part>> take_apart(std::string_view file, std::size_t pack) {
  std::vector<Line<Part>> lines;
  for (const auto& [offset, block_header] : blocks_in(file)) {
    lines.push_back({Part::first_tick, static_cast<std::uint64_t>(block_header.first.number)});
    lines.push_back({Part::last_tick, static_cast<std::uint64_t>(block_header.last.number)});
    Line<Part>& line = lines.emplace_back(Line<Part>{static_cast<Part>(block_header.type)});
    if (block_header.type == logfile::BlockType::pack) {
      line.number = pack;
    } else if (block_header.type != logfile::BlockType::end) {
      line.bytes = must(
          decompress(file.substr(offset + logfile::block_header_size, block_header.size), 1 << 20));
    }
  }
  return lines;
}

void watch(const std::filesystem::path& file) {
  Result<Playback> playback = Playback::open(file);
  if (!playback) return;
  std::ignore = read_overview(playback->log());
  // The same pack as before, so that the view need not be made again.
  const SharedPack& pack =
      *std::ranges::find(sample_packs(), playback->pack()->digest, &Pack::digest);
  for (const double tick : {0.0, 12.5, 1e9, 3.0}) {
    const Scene& scene = playback->seek(tick, PlayerId{1});
    if (tick > 10) draw(pack, scene, playback->standings());
    if (!scene.entities.empty()) std::ignore = playback->fields_of(scene.entities.front().id);
  }
}

}  // namespace

Fate feed_log(std::string_view input) {
  const auto file = put_on_workbench("fuzzed.fracaslog", assemble(read_script<Part>(input)));
  const Result<Verification> verification = verify_log(file);
  if (!verification) return Fate::refused;
  watch(file);
  // Each opens the log anew, so an input gets one of them.
  using namespace replay;
  constexpr std::array commands{show_info, show_events,  show_state, check_log,   compare_logs,
                                cut_log,   write_report, show_stats, export_logs, make_scenario};
  std::filesystem::remove(workbench() / "output");
  const Digest lot = sha256(input);
  std::ignore = commands[lot[0] % commands.size()]({.log = file,
                                                    .other_log = file,
                                                    .logs = {file},
                                                    .output = workbench() / "output",
                                                    .tick = Tick{lot[1] % 100},
                                                    .from = Tick{lot[2] % 4},
                                                    .to = Tick{100 + lot[5]},
                                                    .inputs = lot[3] % 2 == 0,
                                                    .json = lot[4] % 2 == 0});
  return verification->passed() ? Fate::accepted : Fate::refused;
}

Seeds log_seeds() {
  Seeds seeds;
  for (std::size_t pack = 0; pack < sample_packs().size(); ++pack) {
    const auto file = workbench() / "seed.fracaslog";
    RandomMatch match{sample_packs()[pack], 2};
    while (match.world().tick < Tick{90}) match.step();
    record_match(file, 32, sample_packs()[pack]);
    seeds.push_back(write_script(take_apart(bytes_of(file), pack)));
    // And one that opens on a match in full swing, for a keyframe with all its tables filled.
    FileRecorder recorder{file, match.pack(), {match.world(), {}}};
    match.play(recorder.recorder(), 12);
    must(recorder.finish(match.world()));
    seeds.push_back(write_script(take_apart(bytes_of(file), pack)));
  }
  return seeds;
}

}  // namespace fracas::fuzz
