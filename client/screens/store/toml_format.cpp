// Settings and memory as TOML. Each `visit_fields` serves both reading and writing.
#include <algorithm>
#include <limits>
#include <span>
#include <sstream>
#include <utility>

#include "client/screens/store/memory.hpp"
#include "client/screens/store/settings.hpp"
#include "client/screens/store/toml_text.hpp"
#include "shared/base/files.hpp"
#include "shared/base/letter_case.hpp"
#include "shared/toml/toml.hpp"

namespace fracas::screens {
namespace {

using Words = std::span<const std::string_view>;
using Addresses = std::vector<std::string>;
using BestScores = std::map<std::string, int>;

template <typename Visitor>
void visit_fields(Settings& settings, Visitor& visit) {
  visit("name", settings.name);
  visit("volume", settings.volume, volume_range);
  visit("interface_scale", settings.interface_scale, interface_scale_range);
  visit("frame_limit", settings.frame_limit, frame_limit_range);
  visit("window_width", settings.window_width, window_width_range);
  visit("window_height", settings.window_height, window_height_range);
  visit("fullscreen", settings.fullscreen);
  visit("screen_shake", settings.screen_shake);
  visit("up_jumps", settings.up_jumps);
  visit("net_graph", settings.net_graph);
  visit("aim_stick", settings.aim_stick, Words{aim_stick_names});
  visit("mode", settings.mode);
  visit("map", settings.map);
  visit("bot_level", settings.bot_level, Words{bot_levels});
  visit("rivals", settings.rivals, bots_range);
  visit("allies", settings.allies, bots_range);
  visit("keys", settings.bindings.keys);
  visit("gamepad", settings.bindings.pad);
}

template <typename Visitor>
void visit_fields(Memory& memory, Visitor& visit) {
  visit("favourites", memory.favourites, max_favourite_servers);
  visit("recent", memory.recent, max_recent_servers);
  visit("best_scores", memory.best_scores);
}

class FieldReader {
 public:
  FieldReader(const toml::table& table, Faults& faults) : table_(table), faults_(faults) {}

  template <typename Value, typename... Bounds>
  void operator()(std::string_view name, Value& value, Bounds... bounds) {
    known_.emplace_back(name);
    if (const toml::node* node = table_.get(name)) read(*node, value, bounds...);
  }

  void refuse_other_keys() {
    for (const auto& [name, node] : table_) {
      if (std::ranges::count(known_, name.str()) > 0) continue;
      faults_.push_back({place_of(name.source()), unknown_word("key", name.str(), known_)});
    }
  }

 private:
  bool expect(bool holds, const toml::node& node, std::string_view wanted) {
    if (!holds) {
      faults_.push_back(
          {place_of(node.source()), fmt::format("{} must be {}", known_.back(), wanted)});
    }
    return holds;
  }

  void read(const toml::node& node, std::string& text) {
    if (expect(node.is_string(), node, "text in quotes")) text = node.as_string()->get();
  }

  void read(const toml::node& node, bool& flag) {
    if (expect(node.is_boolean(), node, "true or false")) flag = node.as_boolean()->get();
  }

  void read(const toml::node& node, int& number, Range range) {
    const auto value = node.value_exact<std::int64_t>();
    if (expect(value && *value >= range.least && *value <= range.most, node,
               fmt::format("a whole number from {} to {}", range.least, range.most))) {
      number = static_cast<int>(*value);
    }
  }

  template <typename Choice>
  void read(const toml::node& node, Choice& choice, Words words) {
    std::string listed;
    for (const std::string_view word : words) listed += fmt::format(R"( "{}")", word);
    const auto found = std::ranges::find(words, lower_case(node.value_or(std::string{})));
    if (expect(found != words.end(), node, "one of" + listed)) {
      choice = static_cast<Choice>(found - words.begin());
    }
  }

  void read(const toml::node& node, Addresses& list, std::size_t most) {
    if (!expect(node.is_array() && node.as_array()->size() <= most, node,
                fmt::format("a list of at most {}", most))) {
      return;
    }
    list.clear();
    for (const toml::node& item : *node.as_array()) read(item, list.emplace_back());
  }

  void read(const toml::node& node, BestScores& scores) {
    if (!expect(node.is_table(), node, "a table")) return;
    using Limits = std::numeric_limits<int>;
    for (const auto& [course, score] : *node.as_table()) {
      read(score, scores[std::string{course.str()}], Range{Limits::min(), Limits::max()});
    }
  }

  void read(const toml::node& node, Layout& layout) {
    if (!expect(node.is_table(), node, "a table")) return;
    FieldReader actions{*node.as_table(), faults_};
    for (const ActionWords& words : all_actions) {
      actions(words.name, layout, words.action, known_.back() == "gamepad");
    }
    actions.refuse_other_keys();
  }

  void read(const toml::node& node, Layout& layout, Action action, bool for_pad) {
    std::vector<std::string> names;
    if (node.is_string()) {
      read(node, names.emplace_back());
    } else {
      read(node, names, Slots{}.size());
    }
    names.resize(Slots{}.size());
    for (std::size_t slot = 0; slot < names.size(); ++slot) {
      const Control control = read_control(node, names[slot], for_pad);
      const auto other = layout.action_of(control);
      // An earlier action that has it by default gives it up; one that the file gave it to can't.
      expect(!other || *other >= action || !table_.contains(all_actions[index_of(*other)].name),
             node, fmt::format(R"(something else: "{}" is bound twice)", names[slot]));
      layout.bind(action, slot, control);
    }
  }

  Control read_control(const toml::node& node, const std::string& name, bool for_pad) {
    if (name.empty()) return {};
    const auto control = control_named(name);
    if (!control) {
      faults_.push_back({place_of(node.source()), unknown_word("control", name, control_names())});
      return {};
    }
    expect(!opens_menu(*control), node, fmt::format(R"(another: "{}" opens the menu)", name));
    expect(is_on_pad(*control) == for_pad, node,
           for_pad ? "on the gamepad" : "on the keyboard or the mouse");
    return *control;
  }

  const toml::table& table_;
  Faults& faults_;
  std::vector<std::string> known_;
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
  Faults faults;
  FieldReader reader{table, faults};
  visit_fields(record, reader);
  reader.refuse_other_keys();
  if (faults.empty()) return record;
  const auto line_of = [](const Fault& fault) { return fault.place.line; };
  return fail("{}", describe(*std::ranges::min_element(faults, {}, line_of)));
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

Result<> read_into(Memory& memory, const std::filesystem::path& file) {
  return read_record(memory, file);
}

Result<> save(const Settings& settings, const std::filesystem::path& file) {
  return save_record(settings, file);
}

Result<> save(const Memory& memory, const std::filesystem::path& file) {
  return save_record(memory, file);
}

}  // namespace fracas::screens
