#include "shared/toml/toml.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "shared/platform/files.hpp"

namespace fracas {
namespace {

// The offset just past the string that starts at `at`.
std::size_t past_string(std::string_view text, std::size_t at) {
  const char quote = text[at];
  const std::string triple(3, quote);
  const std::string_view closing = text.substr(at, text.substr(at, 3) == triple ? 3 : 1);
  at += closing.size();
  while (at < text.size() && text.substr(at, closing.size()) != closing) {
    at += quote == '"' && text[at] == '\\' ? 2U : 1U;
  }
  return closing.size() == 1 ? at + 1 : text.find_first_not_of(quote, at);
}

// The parser limits how deep brackets nest, but not dotted keys, and would run out of stack.
std::optional<std::size_t> first_key_too_deep(std::string_view text) {
  int dots = 0;
  for (std::size_t at = 0; (at = text.find_first_of("\"'#.,=\n", at)) != std::string_view::npos;) {
    if (text[at] == '"' || text[at] == '\'') {
      at = past_string(text, at);
    } else if (text[at] == '#') {
      at = text.find('\n', at);
    } else {
      dots = text[at++] == '.' ? dots + 1 : 0;
      if (dots == max_toml_depth) return at;
    }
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
  return parse_toml(*text, file);
}

tl::expected<toml::table, Fault> parse_toml(std::string_view text,
                                            const std::filesystem::path& file) {
  if (text.find('\0') != std::string::npos) {
    return fault_at({file}, "this is not UTF-8 text; save it as UTF-8");
  }
  if (const auto at = first_key_too_deep(text)) {
    const auto line = 1 + std::ranges::count(text.substr(0, *at), '\n');
    return fault_at({file, static_cast<int>(line)}, "this nests more than {} deep", max_toml_depth);
  }
  try {
    toml::table table = toml::parse(text, file.string());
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

std::string in_words(const toml::node& node) {
  if (const auto* text = node.as_string()) return fmt::format(R"(the text "{:.80}")", text->get());
  if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
  if (const auto* decimal = node.as_floating_point()) return fmt::format("{:#}", decimal->get());
  if (const auto* flag = node.as_boolean()) return fmt::format("{}", flag->get());
  if (node.is_table()) return "a table";
  return node.is_array() ? "a list" : "a date or time";
}

}  // namespace fracas
