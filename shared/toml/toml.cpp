#include "shared/toml/toml.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "shared/base/files.hpp"

namespace fracas {
namespace {

std::optional<int> first_long_line(std::string_view text) {
  for (int line = 1; !text.empty(); ++line) {
    const std::size_t length = std::min(text.find('\n'), text.size());
    if (length > max_toml_line_bytes) return line;
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return std::nullopt;
}

const toml::node* first_too_deep(const toml::node& node, int depth) {
  if (depth > max_toml_depth) return &node;
  if (const auto* table = node.as_table()) {
    for (const auto& [key, child] : *table) {
      if (const auto* found = first_too_deep(child, depth + 1)) return found;
    }
  } else if (const auto* list = node.as_array()) {
    for (const toml::node& child : *list) {
      if (const auto* found = first_too_deep(child, depth + 1)) return found;
    }
  }
  return nullptr;
}

}  // namespace

tl::expected<toml::table, Fault> read_toml(const std::filesystem::path& file) {
  const auto text = read_file(file, max_toml_bytes);
  if (!text) return fault_at({}, "{}", text.error().message);
  if (text->find('\0') != std::string::npos) {
    return fault_at({file}, "this is not UTF-8 text; save it as UTF-8");
  }
  if (const auto line = first_long_line(*text)) {
    return fault_at({file, *line}, "the line is longer than {} bytes", max_toml_line_bytes);
  }
  try {
    toml::table table = toml::parse(*text, file.string());
    if (const auto* deep = first_too_deep(table, 0)) {
      return fault_at(place_of(deep->source()), "this nests more than {} deep", max_toml_depth);
    }
    return table;
  } catch (const toml::parse_error& error) {
    return fault_at({file, static_cast<int>(error.source().begin.line)}, "{}", error.description());
  }
}

Place place_of(const toml::source_region& source) {
  return {source.path ? *source.path : "", static_cast<int>(source.begin.line)};
}

std::vector<std::pair<std::string, const toml::node*>> in_written_order(const toml::table& table) {
  std::vector<std::pair<std::string, const toml::node*>> entries;
  for (const auto& [key, node] : table) entries.emplace_back(key.str(), &node);
  std::ranges::stable_sort(entries, [](const auto& a, const auto& b) {
    return a.second->source().begin < b.second->source().begin;
  });
  return entries;
}

std::string_view type_in_words(const toml::node& node) {
  if (node.is_table()) return "a table";
  if (node.is_array()) return "a list";
  if (node.is_string()) return "text";
  if (node.is_integer()) return "a whole number";
  if (node.is_floating_point()) return "a decimal number";
  return node.is_boolean() ? "true or false" : "a date or time";
}

}  // namespace fracas
