#include "shared/pack/load.hpp"

#include <map>
#include <mutex>

#include "proto/pack.pb.h"
#include "proto/parse.hpp"
#include "shared/base/text.hpp"
#include "shared/pack/census.hpp"
#include "shared/pack/check.hpp"
#include "shared/pack/limits.hpp"
#include "shared/pack/resolve.hpp"

namespace fracas {
namespace {

Result<> parse_within_limits(const std::string& bytes, proto::Pack& message) {
  if (bytes.size() > max_pack_bytes) {
    return fail("the pack has {} bytes, and the limit is {}", bytes.size(), max_pack_bytes);
  }
  const Census census = census_of(bytes, *proto::Pack::descriptor());
  const std::size_t records = census.records + census.packed_bytes;
  if (records > max_pack_records) {
    return fail("the pack has {} records, and the limit is {}", records, max_pack_records);
  }
  if (!census.well_formed || !parse(bytes, message)) return fail("the pack is damaged");
  return {};
}

Result<SharedPack> load_new_pack(std::string bytes, const Digest& digest) {
  auto message = std::make_shared<proto::Pack>();
  if (const auto parsed = parse_within_limits(bytes, *message); !parsed)
    return fail(parsed.error());
  if (const auto faults = find_faults(*message, 1); !faults.empty()) {
    const auto& [path, cause] = faults.front();
    const auto shown = [](const std::string& text) {
      return printable(text.substr(0, max_pack_text_bytes));
    };
    return fail("the pack is not valid: {}{}{}", shown(path), path.empty() ? "" : ": ",
                shown(cause));
  }
  auto pack = std::make_shared<Pack>(resolve(*message));
  pack->message = std::move(message);
  pack->digest = digest;
  pack->bytes = std::move(bytes);
  return pack;
}

}  // namespace

Result<SharedPack> load_pack(std::string bytes) {
  static std::mutex mutex;
  static std::map<Digest, std::weak_ptr<const Pack>> loaded;

  const Digest digest = sha256(bytes);
  const std::scoped_lock lock{mutex};
  std::erase_if(loaded, [](const auto& entry) { return entry.second.expired(); });
  if (SharedPack same = loaded[digest].lock()) return same;
  auto pack = load_new_pack(std::move(bytes), digest);
  if (pack) loaded[digest] = *pack;
  return pack;
}

}  // namespace fracas
