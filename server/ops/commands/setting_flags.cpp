#include "server/ops/commands/setting_flags.hpp"

#include <CLI/CLI.hpp>

namespace fracas {

void add_flags(CLI::App& command, const SettingList& settings, const std::string& group,
               Overrides& flags) {
  for (const Setting& setting : settings) {
    if (setting.exposure != Exposure::everywhere) continue;
    const auto take = [setting, &flags](const CLI::results_t& words) {
      if (const auto set = set_from_words(setting, words); !set) {
        throw CLI::ValidationError(setting.flag(), set.error().message);
      }
      flags[setting.key] = words;
      return true;
    };
    command.add_option(setting.flag(), take, setting.help)
        ->type_name(std::holds_alternative<std::int64_t>(setting.get()) ? "N" : "VALUE")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
        ->group(group);
  }
}

}  // namespace fracas
