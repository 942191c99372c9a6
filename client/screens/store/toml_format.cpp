// Settings and the profile as TOML. Each `visit_fields` serves both reading and writing.
#include <algorithm>
#include <climits>
#include <span>
#include <sstream>
#include <utility>

#include "client/screens/store/profile.hpp"
#include "client/screens/store/settings.hpp"
#include "client/screens/store/toml_text.hpp"
#include "shared/platform/files.hpp"
#include "shared/reach/hub_protocol.hpp"
#include "shared/toml/reader.hpp"

namespace fracas::screens {
namespace {

using Words = std::span<const std::string_view>;
using Addresses = std::vector<std::string>;
using BestScores = std::map<std::string, int>;

template <typename Visitor>
void visit_fields(Settings& settings, Visitor& visit) {
  visit("name", settings.name);
  visit("character", settings.appearance.species, Words{species_names});
  visit("colour", settings.appearance.dye, Words{dye_names});
  visit("hat", settings.appearance.hat, Words{hat_names});
  visit("volume", settings.volume, volume_range);
  visit("music_volume", settings.music_volume, volume_range);
  visit("interface_scale", settings.interface_scale, interface_scale_range);
  visit("frame_limit", settings.frame_limit, frame_limit_range);
  visit("window_width", settings.window_width, window_width_range);
  visit("window_height", settings.window_height, window_height_range);
  visit("fullscreen", settings.fullscreen);
  visit("screen_shake", settings.screen_shake);
  visit("rumble", settings.rumble);
  visit("up_jumps", settings.up_jumps);
  visit("net_graph", settings.net_graph);
  visit("aim_stick", settings.aim_stick, Words{aim_stick_names});
  visit("mode", settings.mode);
  visit("map", settings.map);
  visit("bot_level", settings.bot_level, Words{bot_levels});
  visit("rivals", settings.rivals, bots_range);
  visit("allies", settings.allies, bots_range);
  visit("hubs", settings.hubs);
  visit("keys", settings.bindings.keys);
  visit("gamepad", settings.bindings.pad);
}

template <typename Visitor>
void visit_fields(Profile& profile, Visitor& visit) {
  visit("favourites", profile.favourites, max_favourite_servers);
  visit("recent", profile.recent, max_recent_servers);
  visit("best_scores", profile.best_scores);
  for (std::size_t place = 0; place < totals_fields.size(); ++place)
    visit(totals_fields.at(place).first, profile.totals.at(place));
}

std::optional<Control> read_control(const TomlReader& table, std::string_view key,
                                    const std::string& name, bool for_pad) {
  const auto control = name.empty() ? Control{} : control_named(name);
  if (!control) {
    table.report(key, unknown_word("control", name, control_names()));
  } else if (opens_menu(*control)) {
    table.report(key, fmt::format(R"({} must be another: "{}" opens the menu)", key, name));
  } else if (!name.empty() && is_on_pad(*control) != for_pad) {
    table.report(key, fmt::format("{} must be on the {}", key,
                                  for_pad ? "gamepad" : "keyboard or the mouse"));
  }
  return control;
}

void read_layout(const TomlReader& table, Layout& layout, bool for_pad) {
  std::vector<std::string> known;
  for (const ActionWords& words : all_actions) {
    const std::string& key = known.emplace_back(words.name);
    auto names = table.read(key, texts_in, Slots{}.size());
    if (!names) continue;
    names->resize(Slots{}.size());
    for (std::size_t slot = 0; const std::string& name : *names) {
      const Control control = read_control(table, key, name, for_pad).value_or(Control{});
      // An earlier action that has it by default gives it up; one that the file gave it to can't.
      const auto other = layout.action_of(control);
      if (other && *other < words.action && table.has(all_actions[index_of(*other)].name)) {
        table.report(key,
                     fmt::format(R"({} must be something else: "{}" is bound twice)", key, name));
      }
      layout.bind(words.action, slot++, control);
    }
  }
  table.allow_only(known);
}

// Leaves a field as it is unless the table has a good value for it.
struct FieldReader {
  TomlReader table;
  std::vector<std::string> known;

  void operator()(std::string_view name, auto& field, auto... bounds) {
    read(known.emplace_back(name), field, bounds...);
  }

  void read(std::string_view key, std::string& text) const {
    text = table.text(key).value_or(text);
  }
  void read(std::string_view key, bool& flag) const { flag = table.flag(key).value_or(flag); }
  void read(std::string_view key, int& number, Range range) const {
    number = table.number(key, range.least, range.most).value_or(number);
  }
  template <typename Choice>
  void read(std::string_view key, Choice& choice, Words words) const {
    if (const auto place = table.read(key, choice_in, words)) choice = static_cast<Choice>(*place);
  }
  void read(std::string_view key, Addresses& list, std::size_t most) const {
    list = table.read(key, texts_in, most).value_or(list);
  }
  void read(std::string_view key, std::vector<ServerAddress>& hubs) const {
    for (const std::string& text : table.read(key, texts_in, most_hubs).value_or(Addresses{})) {
      if (const auto hub = parse_hub_address(text)) {
        hubs.push_back(*hub);
      } else {
        table.report(key, hub.error().message);
      }
    }
  }
  void read(std::string_view key, BestScores& scores) const {
    const auto courses = table.table(key);
    if (!courses) return;
    for (const std::string& course : courses->keys()) {
      scores[course] = courses->number(course, INT_MIN, INT_MAX).value_or(0);
    }
  }
  void read(std::string_view key, Layout& layout) const {
    if (const auto actions = table.table(key)) read_layout(*actions, layout, key == "gamepad");
  }
};

// Lists the entries in the order of their visits, which `toml::table` would lose.
class FieldWriter {
 public:
  template <typename Value, typename... Bounds>
  void operator()(std::string_view name, const Value& value, Bounds... /*bounds*/) {
    add(name, toml::value{value});
  }

  template <typename Choice>
  void operator()(std::string_view name, const Choice& choice, Words words) {
    (*this)(name, std::string{words[static_cast<std::size_t>(choice)]});
  }

  void operator()(std::string_view name, const std::vector<ServerAddress>& hubs) {
    Addresses texts(hubs.size());
    std::ranges::transform(hubs, texts.begin(), host_and_port);
    (*this)(name, texts, most_hubs);
  }

  void operator()(std::string_view name, const Addresses& list, std::size_t /*most*/) {
    toml::array items;
    for (const std::string& item : list) items.push_back(item);
    add(name, items);
  }

  void operator()(std::string_view name, const BestScores& scores) {
    table_ = name;
    for (const auto& [course, score] : scores) (*this)(course, score);
  }

  void operator()(std::string_view name, const Layout& layout) {
    table_ = name;
    for (const ActionWords& words : all_actions) {
      const auto& [first, second] = layout[words.action];
      std::vector<std::string> names{name_of(first), name_of(second)};
      while (!names.empty() && names.back().empty()) names.pop_back();
      (*this)(words.name, names, names.size());
    }
  }

  std::vector<TomlEntry> entries;

 private:
  static constexpr auto plain =
      toml::format_flags::allow_unicode_strings | toml::format_flags::indentation;

  void add(std::string_view name, const toml::node& node) {
    std::ostringstream value;
    value << toml::toml_formatter{node, plain};
    entries.push_back({table_, std::string{name}, value.str()});
  }

  std::string table_;  // tables are visited last
};

template <typename Record>
std::vector<TomlEntry> entries_of(Record record) {
  FieldWriter writer;
  visit_fields(record, writer);
  return writer.entries;
}

template <typename Record>
Result<Record> record_in(const toml::table& table) {
  Record record;
  FaultList faults;
  FieldReader reader{{table, faults}};
  visit_fields(record, reader);
  reader.table.allow_only(reader.known);
  if (faults.empty()) return record;
  return fail("{}", describe(faults.in_order().front()));
}

template <typename Record>
Result<> read_record(Record& record, const std::filesystem::path& file) {
  const auto table = read_toml(file);
  if (!table) return fail("{}", describe(table.error()));
  return record_in<Record>(*table).map([&](Record&& read) { record = std::move(read); });
}

std::string whole_text(const std::vector<TomlEntry>& entries) {
  std::string text;
  for (std::string_view table; const TomlEntry& entry : entries) {
    if (std::exchange(table, entry.table) != entry.table) text += fmt::format("\n[{}]\n", table);
    text += assignment_of(entry) + '\n';
  }
  return text;
}

// The entries of the record that the text doesn't yet give, by its words or by default.
template <typename Record>
Result<std::vector<TomlEntry>> entries_lacking(const std::string& text, const Record& record) try {
  return record_in<Record>(toml::parse(text)).map([&](const Record& written) {
    const std::vector<TomlEntry> given = entries_of(written);
    std::vector<TomlEntry> lacking = entries_of(record);
    std::erase_if(lacking, [&](const auto& entry) { return std::ranges::count(given, entry) > 0; });
    return lacking;
  });
} catch (const toml::parse_error& error) {
  return fail("{}", error.description());
}

// An edit can free a control for the action that has it by default, which a second round mends. The
// last round only proves that the text reads back.
template <typename Record>
Result<std::string> edited_to_give(std::string text, const Record& record) {
  for (int round = 0; round < 3; ++round) {
    const auto lacking = entries_lacking(text, record);
    if (!lacking) return fail(lacking.error());
    if (lacking->empty()) return text;
    for (const TomlEntry& entry : *lacking) {
      auto edited = with_entry(std::move(text), entry);
      if (!edited) return edited;
      text = std::move(*edited);
    }
  }
  return fail("it would not read back");
}

template <typename Record>
Result<> save_record(const Record& record, const std::filesystem::path& file) {
  std::error_code ignored;
  if (!exists(file, ignored)) return write_file(file, whole_text(entries_of(record)));

  Record written;
  if (auto sound = read_record(written, file); !sound) return sound;
  const auto text = read_file(file, max_toml_bytes);
  if (!text) return fail(text.error());
  const auto edited = edited_to_give(*text, record);
  if (!edited) return fail("can't change {}: {}", file.string(), edited.error().message);
  return *edited == *text ? Result<>{} : write_file(file, *edited);
}

}  // namespace

Result<> read_into(Settings& settings, const std::filesystem::path& file) {
  return read_record(settings, file);
}

Result<> read_into(Profile& profile, const std::filesystem::path& file) {
  return read_record(profile, file);
}

Result<> save(const Settings& settings, const std::filesystem::path& file) {
  return save_record(settings, file);
}

Result<> save(const Profile& profile, const std::filesystem::path& file) {
  return save_record(profile, file);
}

}  // namespace fracas::screens
