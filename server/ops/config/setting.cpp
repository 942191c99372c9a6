#include "server/ops/config/setting.hpp"

#include <cctype>
#include <optional>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "shared/base/numbers.hpp"
#include "shared/toml/reader.hpp"

namespace fracas {
namespace {

std::optional<SettingValue> value_like(const SettingValue& model, const Words& words) {
  const std::string& word = words.back();
  if (std::holds_alternative<Words>(model)) return words;
  if (std::holds_alternative<std::string>(model)) return word;
  if (std::holds_alternative<bool>(model)) {
    if (word != "true" && word != "false") return std::nullopt;
    return word == "true";
  }
  return parse_number<std::int64_t>(word);
}

// Of the same type as `model`.
std::optional<SettingValue> value_in(const toml::node& node, const SettingValue& model) {
  return std::visit(
      [&]<typename Type>(const Type& /*model*/) -> std::optional<SettingValue> {
        if constexpr (std::is_same_v<Type, Words>) {
          const auto words = texts_in(node, SIZE_MAX);
          return words ? std::optional{*words} : std::nullopt;
        } else {
          return node.value_exact<Type>();
        }
      },
      model);
}

// A word that is no TOML, as `90 s` is not, stands for that text.
Result<> read_from_word(const Setting& setting, const std::string& word,
                        const std::filesystem::path& folder) {
  auto table = parse_toml(fmt::format("{} = {}", setting.key, word), {});
  if (!table && word.starts_with('[')) return fail("{}: {}", setting.key, table.error().cause);
  if (!table || table->size() != 1) table = toml::table{{setting.key, word}};
  FaultList faults;
  setting.read({*table, faults}, folder);
  return faults.empty() ? Result<>{} : fail({faults.in_order().front().cause});
}

}  // namespace

std::string Setting::flag() const {
  std::string flag = "--" + key;
  std::ranges::replace(flag, '_', '-');
  return flag;
}

std::string Setting::variable() const {
  std::string variable = "FRACAS_";
  for (const char letter : key) variable += static_cast<char>(std::toupper(letter));
  return variable;
}

Words keys_of(const SettingList& settings) {
  Words keys;
  std::ranges::transform(settings, std::back_inserter(keys), &Setting::key);
  return keys;
}

void read_settings(const TomlReader& table, const SettingList& settings,
                   const std::filesystem::path& folder) {
  for (const Setting& setting : settings) {
    if (!table.has(setting.key)) continue;
    if (setting.read) {
      setting.read(table, folder);
      continue;
    }
    table.read(setting.key, [&](const toml::node& node) -> Result<bool> {
      const auto value = value_in(node, setting.get());
      if (value && setting.set(*value, folder)) return true;
      return fail({complaint(setting, in_words(node))});
    });
  }
}

Result<> set_from_words(const Setting& setting, const Words& words,
                        const std::filesystem::path& folder) {
  if (setting.read) return read_from_word(setting, words.back(), folder);
  const auto value = value_like(setting.get(), words);
  if (value && setting.set(*value, folder)) return {};
  return fail("{} {}", setting.key,
              complaint(setting, fmt::format(R"("{}")", fmt::join(words, " "))));
}

std::string complaint(const Setting& setting, std::string_view given) {
  const std::string rule = "must be " + setting.expected;
  return setting.exposure == Exposure::secret ? rule : fmt::format("{}, not {}", rule, given);
}

Setting text_setting(std::string key, std::string& field, std::string expected, TextCheck check,
                     std::string help) {
  return {std::move(key), std::move(help), std::move(expected), [&field] { return field; },
          [&field, check = std::move(check)](const SettingValue& value,
                                             const std::filesystem::path& /*folder*/) {
            if (!check(std::get<std::string>(value))) return false;
            field = std::get<std::string>(value);
            return true;
          }};
}

Setting path_setting(std::string key, std::filesystem::path& field, std::string help) {
  return {std::move(key), std::move(help), "a path", [&field] { return field.string(); },
          [&field](const SettingValue& value, const std::filesystem::path& folder) {
            const auto& path = std::get<std::string>(value);
            if (path.empty()) return false;
            field = absolute(folder / path).lexically_normal();
            return true;
          }};
}

Setting switch_setting(std::string key, bool& field, std::string help) {
  return {std::move(key), std::move(help), "true or false", [&field] { return field; },
          [&field](const SettingValue& value, const std::filesystem::path& /*folder*/) {
            field = std::get<bool>(value);
            return true;
          }};
}

std::string either_of(std::span<const std::string> words) {
  return fmt::format("{} or {}", fmt::join(words.first(words.size() - 1), ", "), words.back());
}

}  // namespace fracas
