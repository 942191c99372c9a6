// An input of many steps, as the fields of a protobuf message: a field's number says what happens,
// and its value with what. So the mutator can drop, repeat and change steps like any other fields.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <google/protobuf/unknown_field_set.h>

namespace fracas::fuzz {

template <typename Act>
struct Line {
  Act act;
  std::uint64_t number = 0;
  std::string bytes;
};

// Empty if it isn't a script. A long one is cut, so that no input is slow by mere repetition.
template <typename Act>
std::vector<Line<Act>> read_script(std::string_view input) {
  using google::protobuf::UnknownField;
  constexpr int most_lines = 200;
  google::protobuf::UnknownFieldSet fields;
  std::vector<Line<Act>> lines;
  if (!fields.ParseFromArray(input.data(), static_cast<int>(input.size()))) return lines;
  for (int index = 0; index < std::min(fields.field_count(), most_lines); ++index) {
    const UnknownField& field = fields.field(index);
    Line<Act>& line = lines.emplace_back(Line<Act>{static_cast<Act>(field.number())});
    if (field.type() == UnknownField::TYPE_VARINT) line.number = field.varint();
    if (field.type() == UnknownField::TYPE_LENGTH_DELIMITED) line.bytes = field.length_delimited();
  }
  return lines;
}

template <typename Act>
std::string write_script(const std::vector<Line<Act>>& lines) {
  google::protobuf::UnknownFieldSet fields;
  for (const auto& [act, number, bytes] : lines) {
    if (bytes.empty()) {
      fields.AddVarint(static_cast<int>(act), number);
    } else {
      fields.AddLengthDelimited(static_cast<int>(act), bytes);
    }
  }
  std::string script;
  fields.SerializeToString(&script);
  return script;
}

}  // namespace fracas::fuzz
