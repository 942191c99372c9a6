#include "shared/pack/census.hpp"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/message.h>
#include <google/protobuf/wire_format_lite.h>

#include "proto/parse.hpp"

namespace fracas {
namespace {

// False if the bytes are malformed.
bool count_records(google::protobuf::io::CodedInputStream& input,
                   const google::protobuf::Descriptor& type, Census& census) {
  using google::protobuf::internal::WireFormatLite;
  while (const std::uint32_t tag = input.ReadTag()) {
    const auto* field = type.FindFieldByNumber(WireFormatLite::GetTagFieldNumber(tag));
    const auto wire_type = WireFormatLite::GetTagWireType(tag);
    if (wire_type == WireFormatLite::WIRETYPE_START_GROUP) return false;
    if (wire_type != WireFormatLite::WIRETYPE_LENGTH_DELIMITED) {
      const bool in_place = field && !field->is_repeated() &&
                            wire_type == WireFormatLite::WireTypeForFieldType(
                                             static_cast<WireFormatLite::FieldType>(field->type()));
      census.records += in_place ? 0 : 1;
      if (!WireFormatLite::SkipField(&input, tag)) return false;
      continue;
    }
    int length = 0;
    if (!input.ReadVarintSizeAsInt(&length) || length > input.BytesUntilLimit()) return false;
    ++census.records;
    if (field && field->is_packable()) census.packed_bytes += static_cast<std::size_t>(length);
    const auto outer = input.PushLimit(length);
    const auto* inner = field ? field->message_type() : nullptr;
    if (inner ? !count_records(input, *inner, census) : !input.Skip(length)) return false;
    input.PopLimit(outer);
  }
  return input.BytesUntilLimit() == 0;
}

}  // namespace

Census census_of(std::string_view bytes, const google::protobuf::Descriptor& type) {
  google::protobuf::io::CodedInputStream input(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                               static_cast<int>(bytes.size()));
  Census census;
  census.well_formed = count_records(input, type, census);
  return census;
}

bool parse_within(std::string_view bytes, std::size_t max_records,
                  google::protobuf::Message& message) {
  const Census census = census_of(bytes, *message.GetDescriptor());
  return census.well_formed && census.records <= max_records && parse(bytes, message);
}

}  // namespace fracas
