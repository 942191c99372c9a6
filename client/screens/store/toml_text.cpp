#include "client/screens/store/toml_text.hpp"

#include <algorithm>
#include <sstream>
#include <string_view>

#include "shared/base/text.hpp"
#include "shared/toml/toml.hpp"

namespace fracas::screens {
namespace {

std::size_t start_of_line(std::string_view text, toml::source_index line) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  std::size_t at = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  for (; line > 1; --line) at = std::min(text.find('\n', at), text.size() - 1) + 1;
  return at;
}

// Columns count characters.
std::size_t offset_of(std::string_view text, toml::source_position position) {
  std::size_t at = start_of_line(text, position.line);
  for (; position.column > 1 && at < text.size(); --position.column) {
    for (++at; at < text.size() && !begins_character(text[at]);) ++at;
  }
  return at;
}

// A line for each comment that stands between the items of a list.
std::string comments_within(std::string text, const toml::array& list) {
  const std::string written = text;
  const auto offset = [&](toml::source_position position) { return offset_of(written, position); };
  for (const toml::node& item : list) {
    const std::size_t size = offset(item.source().end) - offset(item.source().begin);
    text.replace(offset(item.source().begin), size, size, ' ');
  }
  text.resize(offset(list.source().end));
  std::string comments;
  std::size_t at = offset(list.source().begin);
  while ((at = text.find('#', at)) != std::string::npos) {
    const std::size_t end = text.find_first_of("\r\n", at);
    comments += ' ' + text.substr(at, end - at) + '\n';
    at = end;
  }
  return comments;
}

// Puts `words` in place of what lies between two offsets, with the line ends that the text has.
void splice(std::string& text, std::size_t from, std::size_t to, std::string_view words) {
  const bool has_crlf = text.find("\r\n") != std::string::npos;
  std::string spliced;
  for (const char byte : words) {
    if (byte == '\n' && has_crlf) spliced += '\r';
    spliced += byte;
  }
  text.replace(from, to - from, spliced);
}

void add_lines(std::string& text, std::size_t at, const std::string& lines) {
  const bool line_is_open = at > start_of_line(text, 1) && text[at - 1] != '\n';
  splice(text, at, at, (line_is_open ? "\n" : "") + lines + '\n');
}

void replace_value(std::string& text, const toml::node& old, std::string value) {
  if (old.is_array() && value.starts_with('[')) {
    value.insert(1, comments_within(text, *old.as_array()));
  }
  splice(text, offset_of(text, old.source().begin), offset_of(text, old.source().end), value);
}

// Below the table's last value, and so above any table that follows.
void add_below(std::string& text, const toml::table& table, toml::source_index heading_line,
               const std::string& assignment) {
  toml::source_index last = heading_line;
  for (const auto& [key, node] : table) {
    if (!node.is_table()) last = std::max(last, node.source().end.line);
  }
  add_lines(text, start_of_line(text, last + 1), assignment);
}

void add_to_table(std::string& text, const toml::table& table, const TomlEntry& entry) {
  const toml::source_position begin = table.source().begin;
  const std::size_t opening = offset_of(text, begin);
  const std::string assignment = assignment_of(entry);
  if (table.is_inline()) {
    splice(text, opening + 1, opening + 1, ' ' + assignment + (table.empty() ? ' ' : ','));
  } else {
    const bool has_heading = text[opening] == '[';
    add_below(text, table, begin.line, has_heading ? assignment : entry.table + '.' + assignment);
  }
}

}  // namespace

std::string assignment_of(const TomlEntry& entry) {
  const bool is_bare = !entry.key.empty() && std::ranges::all_of(entry.key, [](char letter) {
    return (letter >= 'a' && letter <= 'z') || letter == '_';
  });
  if (is_bare) return entry.key + " = " + entry.value;
  std::ostringstream line;
  line << toml::toml_formatter{toml::value{entry.key}, toml::format_flags::allow_unicode_strings}
       << " = " << entry.value;
  return line.str();
}

Result<std::string> with_entry(std::string text, const TomlEntry& entry) try {
  const toml::table top = toml::parse(text);
  const toml::table* table = entry.table.empty() ? &top : top[entry.table].as_table();
  if (!table) {
    add_lines(text, text.size(), fmt::format("\n[{}]\n{}", entry.table, assignment_of(entry)));
  } else if (const toml::node* old = table->get(entry.key)) {
    replace_value(text, *old, entry.value);
  } else if (table == &top) {
    add_below(text, top, 0, assignment_of(entry));
  } else {
    add_to_table(text, *table, entry);
  }
  return text;
} catch (const toml::parse_error& error) {
  return fail("{}", error.description());
}

}  // namespace fracas::screens
