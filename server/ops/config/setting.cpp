#include "server/ops/config/setting.hpp"

#include <cctype>
#include <optional>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "shared/base/numbers.hpp"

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

Result<> set_from_words(const Setting& setting, const Words& words) {
  const auto value = value_like(setting.get(), words);
  if (value && setting.set(*value, {})) return {};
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
