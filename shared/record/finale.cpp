#include "shared/record/finale.hpp"

#include "shared/base/compress.hpp"
#include "shared/log/decoder.hpp"
#include "shared/log/encoder.hpp"
#include "shared/record/rerun.hpp"
#include "shared/record/stored_world.hpp"
#include "shared/record/translate.hpp"

namespace fracas {
namespace {

constexpr std::size_t most_seconds = finale_length.count() / ticks_per_second + 1;
constexpr std::size_t most_steps = most_seconds * ticks_per_second;
// Of all blocks together.
constexpr std::size_t most_unpacked_bytes = 16 * max_finale_bytes;

// Takes the first block off `bytes`, and what it unpacks to off `budget`.
Result<logfile::Decoder> take_block(std::string_view& bytes, std::size_t& budget,
                                    const Pack& pack) {
  const auto header = logfile::decode_block_header(bytes);
  if (!header || header->size > bytes.size() - logfile::block_header_size)
    return fail("a block is damaged");
  const auto contents = decompress(bytes.substr(logfile::block_header_size, header->size), budget);
  if (!contents) return fail(contents.error());
  bytes.remove_prefix(logfile::block_header_size + header->size);
  budget -= contents->size();
  return logfile::Decoder::open(*header, *contents, size_of(pack));
}

Result<> add_entry(const logfile::Entry& entry, const Pack& pack, std::optional<Finale>& finale) {
  if (entry.keyframe.has_value() == finale.has_value())
    return fail("it must have one keyframe, at its start");
  if (finale) {
    if (finale->steps.size() == most_steps) return fail("it is over {} ticks long", most_steps);
    to_events(entry, finale->steps.emplace_back());
    return {};
  }
  if (entry.rules_version != rules_version)
    return fail("{}", describe_other_rules(entry.rules_version));
  return world_of(entry, pack).map([&](World&& world) { finale = {std::move(world)}; });
}

}  // namespace

void FinaleRecorder::record(const World& world, std::span<const Event> events) {
  if (world.players.size() > max_finale_players) {
    seconds_.clear();
    return;
  }
  if (seconds_.empty() || std::ssize(seconds_.back().steps) == ticks_per_second) {
    if (seconds_.size() == most_seconds) seconds_.pop_front();
    seconds_.push_back({world});
  }
  seconds_.back().steps.emplace_back(events.begin(), events.end());
}

std::string FinaleRecorder::finish() const {
  if (seconds_.empty()) return {};
  std::string bytes;
  logfile::Encoder encoder{[&](const logfile::Block& block) { bytes += encode_block(block); }};
  const World& first = seconds_.front().world;
  logfile::Entry entry{.tick = first.tick,
                       .keyframe = keyframe_of(first, logfile::Keyframe::Reason::start),
                       .rules_version = rules_version};
  // A keyframe must have a view, which may be of nothing.
  entry.view.status = {.tick = first.tick, .map = first.match.map};
  encoder.add(entry);
  entry.keyframe.reset();
  for (const Finale& second : seconds_) {
    for (const std::vector<Event>& events : second.steps) {
      entry.tick = entry.tick + Ticks{1};
      to_inputs(events, adding_to(entry.texts), entry.inputs);
      encoder.add(entry);
    }
  }
  encoder.flush();
  return bytes.size() <= max_finale_bytes ? bytes : std::string{};
}

Result<Finale> read_finale(std::string_view bytes, const Pack& pack) {
  if (bytes.size() > max_finale_bytes) return fail("it has over {} bytes", max_finale_bytes);
  std::optional<Finale> finale;
  logfile::Entry entry;
  for (std::size_t budget = most_unpacked_bytes; !bytes.empty();) {
    auto decoder = take_block(bytes, budget, pack);
    if (!decoder) return fail(decoder.error());
    while (!decoder->done()) {
      const auto added =
          decoder->advance(entry).and_then([&] { return add_entry(entry, pack, finale); });
      if (!added) return fail(added.error());
    }
  }
  if (!finale) return fail("it is empty");
  return std::move(*finale);
}

}  // namespace fracas
