// What the annotations of `proto/spec.proto` mean, for the check, the compiler and the manual.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "proto/spec.pb.h"

namespace fracas {

using Field = google::protobuf::FieldDescriptor;
using Record = google::protobuf::Message;
using RecordType = google::protobuf::Descriptor;

[[nodiscard]] const proto::Spec& spec_of(const Field& field);

// The fields that are keys of pack.toml, in the order of the proto file.
[[nodiscard]] std::vector<const Field*> keys_of(const RecordType& type);

// How authors write a value of an enum: in lower case.
[[nodiscard]] std::string word_of(const google::protobuf::EnumValueDescriptor& value);

// In the author's units.
struct Measure {
  double min = 0;
  double max = 0;
  double stored_per_unit = 1;
  std::string_view unit;
};

[[nodiscard]] Measure measure_of(const Field& field);

// Why a quantity, in stored units, doesn't suit its field.
[[nodiscard]] std::optional<std::string> out_of_range(const Field& field, double stored);

// The `name` of an entry of a keyed list, an image or a sound.
[[nodiscard]] std::string entry_name(const Record& entry);

// A path leads to a field as the keys of pack.toml do: `levels.night.waves[2].start`.
[[nodiscard]] std::string path_to(std::string_view parent, std::string_view key);
[[nodiscard]] std::string path_to(std::string_view list, int index);
// Whether a path is `ancestor`, or leads through it.
[[nodiscard]] bool leads_through(std::string_view path, std::string_view ancestor);

}  // namespace fracas
