#include "shared/toml/reader.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "shared/base/letter_case.hpp"

namespace fracas {

tl::unexpected<Error> must_be(std::string_view wanted, const toml::node& node) {
  return fail("must be {}, not {}", wanted, in_words(node));
}

Result<std::string> text_in(const toml::node& node) {
  if (!node.is_string()) return must_be("text in quotes", node);
  return node.as_string()->get();
}

Result<bool> flag_in(const toml::node& node) {
  if (!node.is_boolean()) return must_be("true or false", node);
  return node.as_boolean()->get();
}

Result<std::vector<std::string>> texts_in(const toml::node& node, std::size_t most) {
  if (node.is_string()) return std::vector{node.as_string()->get()};
  if (!node.is_array() || node.as_array()->size() > most)
    return fail("must be a list of at most {}", most);
  std::vector<std::string> texts;
  for (const toml::node& item : *node.as_array()) {
    const Result<std::string> text = text_in(item);
    if (!text) return fail(text.error());
    texts.push_back(*text);
  }
  return texts;
}

Result<std::size_t> choice_in(const toml::node& node, std::span<const std::string_view> words) {
  const auto found = std::ranges::find(words, lower_case(node.value_or(std::string{})));
  if (found == words.end())
    return must_be(fmt::format(R"(one of "{}")", fmt::join(words, R"(" ")")), node);
  return static_cast<std::size_t>(found - words.begin());
}

std::vector<std::string> TomlReader::keys() const {
  std::vector<std::string> all;
  for (const auto& [key, node] : in_written_order(*table_)) all.push_back(key);
  return all;
}

Place TomlReader::place(std::string_view key) const {
  return place_of(has(key) ? table_->get(key)->source() : table_->source());
}

void TomlReader::require(std::initializer_list<std::string_view> keys) const {
  for (const std::string_view key : keys) {
    if (!has(key)) report(key, fmt::format("the key {} is missing", key));
  }
}

void TomlReader::allow_only(const std::vector<std::string>& known) const {
  for (const auto& [key, node] : *table_) {
    // The nearest known key is costly to find.
    if (has_reported_enough() || std::ranges::count(known, key.str()) > 0) continue;
    report(key, unknown_word("key", key, known));
  }
}

std::optional<TomlReader> TomlReader::table(std::string_view key) const {
  return read(key, [&](const toml::node& node) -> Result<TomlReader> {
    if (!node.is_table()) return must_be("a table", node);
    return TomlReader{*node.as_table(), *faults_};
  });
}

std::vector<TomlReader> TomlReader::tables(std::string_view key) const {
  std::vector<TomlReader> entries;
  const toml::array* list = (*table_)[key].as_array();
  if (list && (list->empty() || list->is_array_of_tables())) {
    for (const toml::node& entry : *list) entries.emplace_back(*entry.as_table(), *faults_);
  } else if (has(key)) {
    report(key, fmt::format("{0} must be a list of tables, each headed [[{0}]]", key));
  }
  return entries;
}

}  // namespace fracas
