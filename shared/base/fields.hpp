// For code that treats all fields of a record alike. Beside each such record stands its table: a
// `for_each_field(record, visit)` that calls `visit(name, field)`, with a name that lasts.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace fracas {

template <typename Given, typename Record>
concept Is = std::same_as<std::remove_const_t<Given>, Record>;

// Any field as a number.
template <typename Field>
constexpr std::int64_t field_value(Field field) {
  if constexpr (std::is_class_v<Field>) {
    const auto [value] = field;
    return value;
  } else {
    return static_cast<std::int64_t>(field);
  }
}

template <typename Field>
constexpr void set_field(Field& field, std::int64_t value) {
  if constexpr (std::is_class_v<Field>) {
    field = Field{static_cast<std::int32_t>(value)};
  } else if constexpr (std::is_enum_v<Field>) {
    field = Field{static_cast<std::underlying_type_t<Field>>(value)};
  } else {
    field = static_cast<Field>(value);
  }
}

}  // namespace fracas
