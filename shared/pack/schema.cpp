#include "shared/pack/schema.hpp"

#include <cmath>

#include <fmt/core.h>

#include "shared/base/letter_case.hpp"
#include "shared/base/time.hpp"
#include "shared/geometry/fixed.hpp"
#include "shared/pack/limits.hpp"

namespace fracas {
namespace {

Measure measure_of_unit(proto::Unit unit) {
  constexpr double longest = 8192;
  constexpr double fastest = to_pixels(top_speed);
  switch (unit) {
    case proto::LENGTH:
      return {0, longest, units_per_pixel, "px"};
    case proto::OFFSET:
      return {-longest, longest, units_per_pixel, "px"};
    case proto::POSITION:
      return {-max_map_reach, max_map_reach, units_per_pixel, "px"};
    case proto::SPEED:
      return {0, fastest, units_per_pixel, "px/tick"};
    case proto::ACCELERATION:
      return {0, fastest, units_per_pixel, "px/tick²"};
    case proto::DURATION:
      return {0, longest_match.count(), 1, "ticks"};
    case proto::ANGLE:
      return {0, 360, 10, "degrees"};
    case proto::RATIO:
      return {0, 1000, 1000, ""};
    default:
      return {0, 1'000'000, 1, ""};
  }
}

}  // namespace

const proto::Spec& spec_of(const Field& field) { return field.options().GetExtension(proto::spec); }

std::vector<const Field*> keys_of(const RecordType& type) {
  std::vector<const Field*> keys;
  for (int i = 0; i < type.field_count(); ++i) {
    if (!spec_of(*type.field(i)).compiled()) keys.push_back(type.field(i));
  }
  return keys;
}

std::string word_of(const google::protobuf::EnumValueDescriptor& value) {
  return lower_case(value.name());
}

Measure measure_of(const Field& field) {
  const proto::Spec& spec = spec_of(field);
  Measure measure = measure_of_unit(spec.unit());
  if (spec.has_min()) measure.min = spec.min();
  if (spec.has_max()) measure.max = spec.max();
  return measure;
}

std::optional<std::string> out_of_range(const Field& field, double stored) {
  const auto [min, max, scale, unit] = measure_of(field);
  if (stored >= std::round(min * scale) && stored <= std::round(max * scale)) return std::nullopt;
  return fmt::format("{:.10g} is out of range; it must be from {} to {}{}{}", stored / scale, min,
                     max, unit.empty() ? "" : " ", unit);
}

std::string entry_name(const Record& entry) {
  return entry.GetReflection()->GetString(entry, entry.GetDescriptor()->FindFieldByName("name"));
}

std::string path_to(std::string_view parent, std::string_view key) {
  const std::string_view quote = key.find_first_of(".[") == std::string_view::npos ? "" : "\"";
  return fmt::format("{0}{1}{2}{3}{2}", parent, parent.empty() ? "" : ".", quote, key);
}

std::string path_to(std::string_view list, int index) { return fmt::format("{}[{}]", list, index); }

bool leads_through(std::string_view path, std::string_view ancestor) {
  if (!path.starts_with(ancestor)) return false;
  path.remove_prefix(ancestor.size());
  return path.empty() || path.front() == '.' || path.front() == '[';
}

}  // namespace fracas
