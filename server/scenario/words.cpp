#include "server/scenario/words.hpp"

#include <cctype>
#include <sstream>

#include "shared/base/overloaded.hpp"
#include "shared/base/text.hpp"

namespace fracas {

std::string read_name(const TomlReader& keys, std::string_view key) {
  std::string name = keys.text(key).value_or("");
  if (name.size() > logfile::max_name_size || printable(name) != name) {
    keys.report(key, fmt::format("a name is one line of at most {} bytes", logfile::max_name_size));
  }
  return name;
}

Tick read_tick(const TomlReader& keys) {
  keys.require({"tick"});
  return {keys.number<std::int32_t>("tick", 1, longest_match.count()).value_or(1)};
}

Result<Fixed> length_in(const toml::node& node) {
  constexpr double reach = 2 * to_pixels(farthest);
  return number_in(node, -reach, reach).map(from_pixels);
}

replay::Field variable_field(const std::string& name, std::int32_t value) {
  const bool is_bare = std::ranges::all_of(
      name, [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; });
  return {"vars." + (is_bare ? name : toml_of(name)), std::int64_t{value}};
}

std::string toml_of(const replay::FieldValue& value) {
  const Overloaded write{
      [](const std::string& text) {
        std::ostringstream quoted;
        quoted << toml::toml_formatter{toml::value{text},
                                       toml::format_flags::allow_unicode_strings};
        return quoted.str();
      },
      [](const replay::Pair& pair) { return fmt::format("[{}, {}]", pair[0], pair[1]); },
      [](auto other) { return fmt::format("{}", other); }};
  return std::visit(write, value);
}

std::string toml_of(const replay::Fields& fields) {
  std::string text;
  for (const auto& [name, value] : fields) {
    text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", name, toml_of(value));
  }
  return text;
}

std::string toml_list(std::string_view key, const std::vector<std::string>& tables) {
  if (tables.empty()) return "";
  std::string text = fmt::format("\n{} = [\n", key);
  for (const std::string& table : tables) text += fmt::format("  {{ {} }},\n", table);
  return text + "]\n";
}

}  // namespace fracas
