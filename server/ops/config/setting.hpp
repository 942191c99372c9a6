// One setting, bound to the field that holds it. The file, the variables, the flags and `check` all
// go through this, so they can't disagree on a name or a range.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "shared/base/result.hpp"

namespace fracas {

using Words = std::vector<std::string>;
using SettingValue = std::variant<std::string, std::int64_t, bool, Words>;

class TomlReader;

// Other users of a machine can read a command line, so a secret has no flag.
enum class Exposure { everywhere, secret, file_only };

struct Setting {
  std::string key;  // as in the file; `max_players` is `--max-players` and FRACAS_MAX_PLAYERS
  std::string help;
  std::string expected;  // such as "a whole number from 0 to 65535"
  std::function<SettingValue()> get;
  // Takes a value of the type that `get` gives. Relative paths start from the folder.
  std::function<bool(const SettingValue&, const std::filesystem::path& folder)> set;
  Exposure exposure = Exposure::everywhere;
  // In place of `set`, for a value with a unit or with parts: reads the key from a table, and
  // reports each fault at its own line. A flag or a variable spells such a value as the file does.
  std::function<void(const TomlReader&, const std::filesystem::path& folder)> read;
  // Null if it always has a value. One that has none leaves the choice to the pack.
  std::function<bool()> is_given;

  std::string flag() const;
  std::string variable() const;
};

using SettingList = std::vector<Setting>;

// From a flag or a variable. Only a list takes more than the last word.
[[nodiscard]] Result<> set_from_words(const Setting& setting, const Words& words,
                                      const std::filesystem::path& folder = {});
// From those keys of a table that it has.
void read_settings(const TomlReader& table, const SettingList& settings,
                   const std::filesystem::path& folder);
[[nodiscard]] Words keys_of(const SettingList& settings);

// Such as `must be a whole number from 0 to 65535, not "x"`. It never repeats a secret.
[[nodiscard]] std::string complaint(const Setting& setting, std::string_view given);

using TextCheck = std::function<bool(const std::string&)>;

[[nodiscard]] Setting text_setting(std::string key, std::string& field, std::string expected,
                                   TextCheck check, std::string help);
[[nodiscard]] Setting path_setting(std::string key, std::filesystem::path& field, std::string help);
[[nodiscard]] Setting switch_setting(std::string key, bool& field, std::string help);

template <typename Number>
Setting number_setting(std::string key, Number& field, std::int64_t least, std::int64_t most,
                       std::string help) {
  return {
      std::move(key), std::move(help), fmt::format("a whole number from {} to {}", least, most),
      [&field] { return static_cast<std::int64_t>(field); },
      [&field, least, most](const SettingValue& value, const std::filesystem::path& /*folder*/) {
        const auto number = std::get<std::int64_t>(value);
        if (number < least || number > most) return false;
        field = static_cast<Number>(number);
        return true;
      }};
}

// `make` gives the setting for a plain field.
template <typename Value>
Setting optional_setting(std::optional<Value>& field, auto make) {
  const auto value = std::make_shared<Value>(field.value_or(Value{}));
  Setting setting = make(*value);
  setting.set = [&field, value, set = setting.set](const SettingValue& given,
                                                   const std::filesystem::path& folder) {
    const bool is_good = set(given, folder);
    if (is_good) field = *value;
    return is_good;
  };
  setting.is_given = [&field] { return field.has_value(); };
  return setting;
}

// "a, b or c".
[[nodiscard]] std::string either_of(std::span<const std::string> words);

// `names` are in the order of the enumeration.
template <typename Enum>
Setting choice_setting(std::string key, Enum& field, const Words& names, std::string_view help) {
  return {std::move(key), fmt::format("{}: {}", help, either_of(names)), either_of(names),
          [&field, names] { return names[static_cast<std::size_t>(field)]; },
          [&field, names](const SettingValue& value, const std::filesystem::path& /*folder*/) {
            const auto found = std::ranges::find(names, std::get<std::string>(value));
            if (found != names.end()) field = static_cast<Enum>(found - names.begin());
            return found != names.end();
          }};
}

}  // namespace fracas
