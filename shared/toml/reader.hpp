// The values of a TOML file, each checked, and each fault in the same words.
#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "shared/base/fault_list.hpp"
#include "shared/toml/toml.hpp"

namespace fracas {

// ---- One value. An error follows its name: "must be true or false, not 5" ----

[[nodiscard]] tl::unexpected<Error> must_be(std::string_view wanted, const toml::node& node);

[[nodiscard]] Result<std::string> text_in(const toml::node& node);
[[nodiscard]] Result<bool> flag_in(const toml::node& node);
// A lone text counts as a list of one.
[[nodiscard]] Result<std::vector<std::string>> texts_in(const toml::node& node, std::size_t most);
// Its place among the words, in any letter case.
[[nodiscard]] Result<std::size_t> choice_in(const toml::node& node,
                                            std::span<const std::string_view> words);

template <typename Number>
Result<Number> number_in(const toml::node& node, Number least, Number most) {
  // toml++ would cast a float that no integer holds.
  const bool fits = node.is_number() && std::abs(node.value_exact<double>().value_or(0)) <= 1e18;
  const auto number = fits ? node.value<Number>() : std::nullopt;
  if (number && *number >= least && *number <= most) return *number;
  return must_be(fmt::format("a {}number from {} to {}", std::is_integral_v<Number> ? "whole " : "",
                             least, most),
                 node);
}

template <typename Number>
Result<std::array<Number, 2>> pair_in(const toml::node& node, Number least, Number most) {
  const toml::array* list = node.as_array();
  if (list && list->size() == 2) {
    const auto first = number_in(list->front(), least, most);
    const auto second = number_in(list->back(), least, most);
    if (first && second) return std::array{*first, *second};
  }
  return fail("must be a list of two {}numbers from {} to {}",
              std::is_integral_v<Number> ? "whole " : "", least, most);
}

// ---- One table. A bad value is reported at its line, and read as absent ----

class TomlReader {
 public:
  TomlReader(const toml::table& table, FaultList& faults) : table_(&table), faults_(&faults) {}

  bool has(std::string_view key) const { return table_->contains(key); }
  bool is_empty_list(std::string_view key) const { return (*table_)[key] == toml::array{}; }
  std::vector<std::string> keys() const;
  // Of the key, or else of the table.
  Place place(std::string_view key = {}) const;
  void report(std::string_view key, std::string cause) const {
    faults_->add({place(key), std::move(cause)});
  }
  // Many faults on one line count as one, so the list may never fill.
  bool has_reported_enough() const { return faults_->reports() > max_reported_faults; }

  void require(std::initializer_list<std::string_view> keys) const;
  void allow_only(const std::vector<std::string>& known) const;

  // `value_in` is a function like those above, and `bounds` are its other arguments.
  auto read(std::string_view key, auto value_in, auto... bounds) const {
    using Value = typename decltype(value_in(*table_, bounds...))::value_type;
    if (!has(key)) return std::optional<Value>{};
    Result<Value> value = value_in(*table_->get(key), bounds...);
    if (!value) report(key, fmt::format("{} {}", key, value.error().message));
    return value ? std::optional<Value>{std::move(*value)} : std::nullopt;
  }
  std::optional<std::string> text(std::string_view key) const { return read(key, text_in); }
  std::optional<bool> flag(std::string_view key) const { return read(key, flag_in); }
  template <typename Number>
  std::optional<Number> number(std::string_view key, Number least, Number most) const {
    return read(key, number_in<Number>, least, most);
  }
  std::optional<TomlReader> table(std::string_view key) const;
  std::vector<TomlReader> tables(std::string_view key) const;

 private:
  const toml::table* table_;
  FaultList* faults_;
};

}  // namespace fracas
