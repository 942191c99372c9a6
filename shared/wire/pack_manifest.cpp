#include "shared/wire/pack_manifest.hpp"

#include <algorithm>
#include <map>

#include "proto/pack.pb.h"
#include "proto/wire.pb.h"
#include "shared/base/compress.hpp"
#include "shared/pack/census.hpp"
#include "shared/pack/limits.hpp"

namespace fracas {
namespace {

constexpr int manifest_compression = 6;
// A pack may have a file under a few names. Further ones are fetched, which bounds the decoding.
constexpr int most_uses_of_a_file = 3;

std::optional<Digest> digest_in(const std::string& bytes) {
  Digest digest{};
  if (bytes.size() != digest.size()) return std::nullopt;
  std::ranges::transform(bytes, digest.begin(),
                         [](char byte) { return static_cast<std::uint8_t>(byte); });
  return digest;
}

}  // namespace

Manifest manifest_of(const Pack& pack) {
  proto::PackManifest manifest;
  std::size_t done = 0;
  // A message is its fields end to end, so each can be cut out, and another put in its place.
  const auto cut_out = [&](const auto& asset, const proto::Pack& alone) {
    const std::string field = alone.SerializeAsString();
    const std::size_t offset = pack.bytes.find(field, done);
    if (offset == std::string::npos) return false;
    manifest.mutable_rest()->append(pack.bytes, done, offset - done);
    done = offset + field.size();
    const Digest digest = sha256(field);
    proto::PackManifest::Asset& entry = *manifest.add_assets();
    entry.set_offset(static_cast<std::uint32_t>(offset));
    entry.set_size(static_cast<std::uint32_t>(field.size()));
    entry.set_digest(digest.data(), digest.size());
    entry.set_source(asset.source());
    entry.set_name(asset.name());
    return true;
  };
  // One that isn't found was written in another way than ours, and stays in, as the later ones do.
  for (const proto::Image& image : pack.message->images()) {
    proto::Pack alone;
    *alone.add_images() = image;
    if (!cut_out(image, alone)) break;
  }
  for (const proto::Sound& sound : pack.message->samples()) {
    proto::Pack alone;
    *alone.add_samples() = sound;
    if (!cut_out(sound, alone)) break;
  }
  manifest.mutable_rest()->append(pack.bytes, done);
  std::string bytes = compress(manifest.SerializeAsString(), manifest_compression);
  const Digest digest = sha256(bytes);
  return {std::move(bytes), digest};
}

Result<PackAssembly> PackAssembly::open(std::string_view manifest, const FindAsset& find) {
  const auto unpacked = decompress(manifest, max_pack_bytes);
  proto::PackManifest message;
  if (!unpacked || !parse_within(*unpacked, max_pack_records, message))
    return fail("its manifest is damaged");

  PackAssembly assembly;
  std::string_view rest = message.rest();
  std::size_t done = 0;
  std::map<Digest, int> uses;
  for (const proto::PackManifest::Asset& asset : message.assets()) {
    const ByteRange range{asset.offset(), std::size_t{asset.offset()} + asset.size()};
    const auto digest = digest_in(asset.digest());
    if (!digest || range.first < done || range.first - done > rest.size() || asset.size() == 0 ||
        range.end > max_pack_bytes) {
      return fail("its manifest has an image or a sound out of place");
    }
    assembly.pieces_.emplace_back(rest.substr(0, range.first - done));
    rest.remove_prefix(range.first - std::exchange(done, range.end));
    const auto source = digest_in(asset.source());
    const bool may_be_here = source && ++uses[*source] <= most_uses_of_a_file;
    assembly.pieces_.push_back(may_be_here ? find(*source, asset.name()) : "");
    if (assembly.pieces_.back().empty())
      assembly.gaps_.push_back({assembly.pieces_.size() - 1, range, *digest});
  }
  assembly.pieces_.emplace_back(rest);
  return assembly;
}

std::optional<ByteRange> PackAssembly::wanted() const {
  if (gaps_.empty()) return std::nullopt;
  const auto last = std::ranges::adjacent_find(
      gaps_, [](const Gap& gap, const Gap& next) { return gap.range.end != next.range.first; });
  return ByteRange{gaps_.front().range.first,
                   (last == gaps_.end() ? gaps_.back() : *last).range.end};
}

std::size_t PackAssembly::bytes_lacking() const {
  std::size_t sum = 0;
  for (const Gap& gap : gaps_) sum += gap.range.end - gap.range.first;
  return sum;
}

Result<> PackAssembly::take(std::string_view bytes) {
  for (; !bytes.empty() && !gaps_.empty(); gaps_.pop_front()) {
    const Gap& gap = gaps_.front();
    const std::string& piece = pieces_[gap.piece] =
        bytes.substr(0, gap.range.end - gap.range.first);
    if (sha256(piece) != gap.digest) return fail("it is not the one that was offered");
    bytes.remove_prefix(piece.size());
  }
  return {};
}

std::string PackAssembly::finish() const {
  std::string bytes;
  for (const std::string& piece : pieces_) bytes += piece;
  return bytes;
}

}  // namespace fracas
