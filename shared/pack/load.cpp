#include "shared/pack/load.hpp"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/stubs/logging.h>
#include <google/protobuf/wire_format_lite.h>

#include "proto/pack.pb.h"
#include "shared/base/text.hpp"
#include "shared/pack/check.hpp"
#include "shared/pack/limits.hpp"
#include "shared/pack/resolve.hpp"
#include "shared/pack/schema.hpp"

namespace fracas {
namespace {

// Two bytes of a pack can stand for a message of hundreds, so the parser's allocations are counted
// before it runs. False if the bytes are malformed.
bool count_records(google::protobuf::io::CodedInputStream& input, const RecordType& type,
                   std::size_t& records) {
  using google::protobuf::internal::WireFormatLite;
  while (const std::uint32_t tag = input.ReadTag()) {
    const Field* field = type.FindFieldByNumber(WireFormatLite::GetTagFieldNumber(tag));
    const auto wire_type = WireFormatLite::GetTagWireType(tag);
    if (wire_type == WireFormatLite::WIRETYPE_START_GROUP) return false;
    if (wire_type != WireFormatLite::WIRETYPE_LENGTH_DELIMITED) {
      const bool in_place = field && !field->is_repeated() &&
                            wire_type == WireFormatLite::WireTypeForFieldType(
                                             static_cast<WireFormatLite::FieldType>(field->type()));
      records += in_place ? 0 : 1;
      if (!WireFormatLite::SkipField(&input, tag)) return false;
      continue;
    }
    int length = 0;
    if (!input.ReadVarintSizeAsInt(&length) || length > input.BytesUntilLimit()) return false;
    records += field && field->is_packable() ? static_cast<std::size_t>(length) + 1 : 1;
    const auto outer = input.PushLimit(length);
    const RecordType* inner = field ? field->message_type() : nullptr;
    if (inner ? !count_records(input, *inner, records) : !input.Skip(length)) return false;
    input.PopLimit(outer);
  }
  return input.BytesUntilLimit() == 0;
}

Result<> parse_within_limits(const std::string& bytes, proto::Pack& message) {
  if (bytes.size() > max_pack_bytes) {
    return fail("the pack has {} bytes, and the limit is {}", bytes.size(), max_pack_bytes);
  }
  google::protobuf::io::CodedInputStream input(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                               static_cast<int>(bytes.size()));
  std::size_t records = 0;
  const bool well_formed = count_records(input, *proto::Pack::descriptor(), records);
  if (records > max_pack_records) {
    return fail("the pack has {} records, and the limit is {}", records, max_pack_records);
  }
  const google::protobuf::LogSilencer silencer;  // a stranger's bytes must not write to our log
  if (!well_formed || !message.ParseFromString(bytes)) return fail("the pack is damaged");
  return {};
}

}  // namespace

Result<SharedPack> load_pack(std::string bytes) {
  auto message = std::make_shared<proto::Pack>();
  if (const auto parsed = parse_within_limits(bytes, *message); !parsed)
    return fail(parsed.error());
  if (const auto faults = find_faults(*message, 1); !faults.empty()) {
    const auto& [path, cause] = faults.front();
    const std::string fault = path.empty() ? cause : fmt::format("{}: {}", path, cause);
    return fail("the pack is not valid: {}", printable(fault.substr(0, max_pack_text_bytes)));
  }
  auto pack = std::make_shared<Pack>(resolve(*message));
  pack->message = std::move(message);
  pack->digest = sha256(bytes);
  pack->bytes = std::move(bytes);
  return pack;
}

}  // namespace fracas
