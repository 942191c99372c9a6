// What the parts of a scenario's file share: names from the pack, and values as TOML writes them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/story/fields.hpp"
#include "shared/toml/reader.hpp"

namespace fracas {

template <typename Named>
std::vector<std::string> names_in(const std::vector<Named>& list) {
  std::vector<std::string> names(list.size());
  std::ranges::transform(list, names.begin(), &Named::name);
  return names;
}

// Looks up the name under a key in one of the pack's lists.
template <typename Id, typename Named>
std::optional<Id> look_up(const TomlReader& keys, std::string_view key, std::string_view what,
                          const std::vector<Named>& list) {
  const auto name = keys.text(key);
  if (!name) return std::nullopt;
  if (const auto id = find_named<Id>(list, *name)) return id;
  if (keys.has_reported_enough()) return std::nullopt;  // the nearest name is costly to find
  keys.report(key, unknown_word(what, *name, names_in(list)));
  return std::nullopt;
}

// Of an entity; empty if the key is absent.
[[nodiscard]] std::string read_name(const TomlReader& keys, std::string_view key);
// Of a step, under the key `tick`.
[[nodiscard]] Tick read_tick(const TomlReader& keys);

// In pixels.
[[nodiscard]] Result<Fixed> length_in(const toml::node& node);

// Such as `vars.laps = 3`.
[[nodiscard]] replay::Field variable_field(const std::string& name, std::int32_t value);

[[nodiscard]] std::string toml_of(const replay::FieldValue& value);
// Such as `hp = 3, name = "Ada"`.
[[nodiscard]] std::string toml_of(const replay::Fields& fields);
// `key = [...]`, with an inline table to a line.
[[nodiscard]] std::string toml_list(std::string_view key, const std::vector<std::string>& tables);

}  // namespace fracas
