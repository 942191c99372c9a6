// The manifest of a pack, with the assets that are then fetched from the first sample pack.
#include "shared/base/compress.hpp"
#include "shared/pack/limits.hpp"
#include "shared/pack/load.hpp"
#include "shared/wire/pack_manifest.hpp"
#include "tests/fuzz/targets/targets.hpp"
#include "tests/fuzz/targets/workbench.hpp"

namespace fracas::fuzz {

Fate feed_manifest(std::string_view input) {
  const std::string_view served = sample_packs().front()->bytes;
  auto assembly =
      PackAssembly::open(compress(input, 1), [](const Digest&, const std::string&) { return ""; });
  if (!assembly) return Fate::refused;
  while (const std::optional<ByteRange> range = assembly->wanted()) {
    demand(range->first < range->end && range->end <= max_pack_bytes, "a range lies within a pack");
    if (range->end > served.size() ||
        !assembly->take(served.substr(range->first, range->end - range->first)))
      return Fate::refused;
  }
  return load_pack(assembly->finish()) ? Fate::accepted : Fate::refused;
}

Seeds manifest_seeds() {
  return {decompress(manifest_of(*sample_packs().front()).bytes, max_pack_bytes).value()};
}

}  // namespace fracas::fuzz
