#include "server/content/pack_toml.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include <fmt/ranges.h>

#include "server/content/pruning.hpp"
#include "server/content/quantities.hpp"
#include "shared/base/letter_case.hpp"
#include "shared/catalogue/catalogue.hpp"
#include "shared/pack/limits.hpp"
#include "shared/pack/schema.hpp"
#include "shared/toml/reader.hpp"

namespace fracas {
namespace {

// A field of a message, and the path that leads to it.
struct FieldRef {
  Record& record;
  const Field& field;
  std::string path;

  const google::protobuf::Reflection* operator->() const { return record.GetReflection(); }
};

void write_field(Draft& draft, const FieldRef& target, const toml::node& node);

bool is_false(const toml::node& node) { return node.value_exact<bool>() == false; }

void expected(Draft& draft, const std::string& path, std::string_view what,
              const toml::node& node) {
  draft.give_up(path, "it " + must_be(what, node).value().message);
}

template <typename Value>
Value or_given_up(Draft& draft, const std::string& path, const Result<Value>& value) {
  if (!value) draft.give_up(path, "it " + value.error().message);
  return value.value_or(Value{});
}

void note_place(Draft& draft, const std::string& path, const toml::node& node) {
  draft.places[path] = place_of(node.source());
  if (draft.places.size() <= max_pack_values) return;
  draft.faults.add_last(
      {place_of(node.source()),
       fmt::format("the pack has more than the limit of {} values", max_pack_values)});
}

void give_default(Record& record, const Field& field) {
  record.GetReflection()->ClearField(&record, &field);
  if (!spec_of(field).has_preset()) return;
  const double stored = spec_of(field).preset() * measure_of(field).stored_per_unit;
  record.GetReflection()->SetInt32(&record, &field, static_cast<std::int32_t>(std::lround(stored)));
}

void start_afresh(Draft& draft, const std::string& path, Record& record) {
  draft.forget_below(path);
  record.Clear();
  for (const Field* field : keys_of(*record.GetDescriptor())) give_default(record, *field);
}

void report_unknown_key(Draft& draft, const std::string& path, const std::string& key,
                        const toml::node& node, const RecordType& type) {
  std::vector<std::string> known;
  for (const Field* field : keys_of(type)) known.push_back(field->name());
  if (&type == proto::Pack::descriptor()) known.emplace_back(extends_key);
  if (&type == proto::Map::descriptor()) known.emplace_back(map_file_key);
  draft.faults.add(place_of(node.source()), "{}{}{}", path, path.empty() ? "" : ": ",
                   unknown_word("key", key, known));
}

void write_map_file(Draft& draft, const std::string& path, const toml::node& node) {
  note_place(draft, path, node);
  if (node.is_string()) {
    draft.map_files[path] = node.as_string()->get();
  } else {
    expected(draft, path, "text", node);
  }
}

void write_table(Draft& draft, const std::string& path, Record& record, const toml::table& table) {
  const RecordType& type = *record.GetDescriptor();
  std::map<const google::protobuf::OneofDescriptor*, std::string> chosen;
  for (const auto& [key, node] : in_written_order(table)) {
    if (draft.faults.full()) return;
    const Field* field = type.FindFieldByName(key);
    if (&type == proto::Pack::descriptor() && key == extends_key) continue;
    if (&type == proto::Map::descriptor() && key == map_file_key) {
      write_map_file(draft, path_to(path, key), *node);
    } else if (!field || spec_of(*field).compiled()) {
      report_unknown_key(draft, path, key, *node, type);
    } else if (const auto* choice = field->real_containing_oneof();
               choice && !is_false(*node) && !chosen.emplace(choice, key).second) {
      draft.faults.add(place_of(node->source()), "{}: it can have {} or {}, but not both", path,
                       chosen[choice], key);
    } else {
      write_field(draft, {record, *field, path_to(path, key)}, *node);
    }
  }
}

// Those of a position, a size or a shape can be told apart by their order alone.
bool is_list_of_quantities(const RecordType& type) {
  return &type == proto::Offset::descriptor() || &type == proto::Position::descriptor() ||
         &type == proto::Size::descriptor() || &type == proto::Cells::descriptor() ||
         type.containing_type() == proto::Hitbox::descriptor();
}

void write_quantities(Draft& draft, const std::string& path, Record& record,
                      const toml::array& list) {
  const std::vector<const Field*> keys = keys_of(*record.GetDescriptor());
  const bool radius_alone =
      list.size() == 1 && record.GetDescriptor() == proto::Hitbox::Circle::descriptor();
  if (list.size() != keys.size() && !radius_alone) {
    std::vector<std::string> names(keys.size());
    std::ranges::transform(keys, names.begin(), [](const Field* key) { return key->name(); });
    draft.give_up(path, fmt::format("the list must be [{}]", fmt::join(names, ", ")));
    return;
  }
  for (std::size_t i = 0; i < list.size(); ++i) {
    write_field(draft, {record, *keys[i], path_to(path, keys[i]->name())}, list[i]);
  }
}

void write_record(Draft& draft, const std::string& path, Record& record, const toml::node& node) {
  const RecordType& type = *record.GetDescriptor();
  if (node.is_table()) {
    write_table(draft, path, record, *node.as_table());
  } else if (node.is_array() && is_list_of_quantities(type)) {
    write_quantities(draft, path, record, *node.as_array());
  } else if ((node.is_array() && &type == proto::Animation::descriptor()) ||
             (node.is_number() && &type == proto::Hitbox::Circle::descriptor())) {
    // Just the frames, or just the radius.
    write_field(draft, {record, *type.field(0), path_to(path, type.field(0)->name())}, node);
  } else {
    expected(draft, path, is_list_of_quantities(type) ? "a list or a table" : "a table", node);
  }
}

void write_enum(Draft& draft, const FieldRef& target, const std::string& written) {
  std::string word = lower_case(written);
  std::ranges::replace(word, '-', '_');
  std::vector<std::string> words;
  const auto& type = *target.field.enum_type();
  for (int i = 0; i < type.value_count(); ++i) {
    words.push_back(word_of(*type.value(i)));
    if (words.back() != word) continue;
    target->SetEnum(&target.record, &target.field, type.value(i));
    return;
  }
  draft.give_up(target.path, unknown_word(target.field.name(), written, words));
}

void write_text(Draft& draft, const FieldRef& target, const std::string& text) {
  if (target.field.cpp_type() == Field::CPPTYPE_ENUM) {
    write_enum(draft, target, text);
  } else if (spec_of(target.field).unit() == proto::COLOUR) {
    const auto colour = read_colour(text);
    if (!colour) draft.give_up(target.path, colour.error().message);
    target->SetUInt32(&target.record, &target.field, colour.value_or(0));
  } else if (target.field.is_repeated()) {
    target->AddString(&target.record, &target.field, text);
  } else {
    target->SetString(&target.record, &target.field, text);
  }
}

// A list's faulty entry is added all the same, so that those after it keep their paths.
void write_quantity(Draft& draft, const FieldRef& target, const toml::node& node) {
  const auto quantity = read_quantity(node, target.field);
  if (!quantity) draft.give_up(target.path, quantity.error().message);
  if (target.field.is_repeated()) {
    target->AddInt32(&target.record, &target.field, quantity.value_or(0));
  } else if (quantity) {
    target->SetInt32(&target.record, &target.field, *quantity);
  }
}

// Sets a single field, or adds to a list.
void write_value(Draft& draft, const FieldRef& target, const toml::node& node) {
  if (target.field.cpp_type() == Field::CPPTYPE_MESSAGE) {
    const bool is_new =
        target.field.is_repeated() || !target->HasField(target.record, &target.field);
    Record& inner = target.field.is_repeated()
                        ? *target->AddMessage(&target.record, &target.field)
                        : *target->MutableMessage(&target.record, &target.field);
    if (is_new) start_afresh(draft, target.path, inner);
    write_record(draft, target.path, inner, node);
  } else if (target.field.cpp_type() == Field::CPPTYPE_INT32) {
    write_quantity(draft, target, node);
  } else if (target.field.cpp_type() == Field::CPPTYPE_BOOL) {
    target->SetBool(&target.record, &target.field, or_given_up(draft, target.path, flag_in(node)));
  } else {
    write_text(draft, target, or_given_up(draft, target.path, text_in(node)));
  }
}

void write_list(Draft& draft, const FieldRef& target, const toml::array& list) {
  draft.forget_below(target.path);
  target->ClearField(&target.record, &target.field);
  int index = 0;
  for (const toml::node& node : list) {
    if (draft.faults.full()) return;
    const std::string path = path_to(target.path, index++);
    note_place(draft, path, node);
    write_value(draft, {target.record, target.field, path}, node);
  }
}

int index_of_entry(const FieldRef& target, const std::string& name) {
  for (int i = 0; i < target->FieldSize(target.record, &target.field); ++i) {
    if (entry_name(target->GetRepeatedMessage(target.record, &target.field, i)) == name) return i;
  }
  return -1;
}

void remove_entry(const FieldRef& target, int index) {
  for (int i = index + 1; i < target->FieldSize(target.record, &target.field); ++i) {
    target->SwapElements(&target.record, &target.field, i - 1, i);
  }
  target->RemoveLast(&target.record, &target.field);
}

void write_keyed(Draft& draft, const FieldRef& target, const toml::table& table) {
  for (const auto& [name, node] : in_written_order(table)) {
    // The name goes into the path of each value below it.
    if (name.size() > max_pack_name_bytes) {
      draft.faults.add_last(
          {place_of(node->source()), fmt::format("{}: a name has {} bytes, and the limit is {}",
                                                 target.path, name.size(), max_pack_name_bytes)});
    }
    if (draft.faults.full()) return;
    const std::string path = path_to(target.path, name);
    note_place(draft, path, *node);
    const int index = index_of_entry(target, name);
    if (index >= 0 && is_false(*node)) {
      remove_entry(target, index);
      draft.removed.insert(path);
    } else if (!node->is_table()) {
      expected(draft, path, "a table", *node);
    } else if (index >= 0) {
      write_record(draft, path,
                   *target->MutableRepeatedMessage(&target.record, &target.field, index), *node);
    } else {
      Record& entry = *target->AddMessage(&target.record, &target.field);
      draft.removed.erase(path);
      start_afresh(draft, path, entry);
      entry.GetReflection()->SetString(&entry, entry.GetDescriptor()->FindFieldByName("name"),
                                       name);
      write_record(draft, path, entry, *node);
    }
  }
}

void write_field(Draft& draft, const FieldRef& target, const toml::node& node) {
  note_place(draft, target.path, node);
  const bool keyed = spec_of(target.field).keyed();
  if (target.field.has_presence() && is_false(node)) {
    target->ClearField(&target.record, &target.field);
  } else if (is_false(node) && target.field.cpp_type() != Field::CPPTYPE_BOOL &&
             !spec_of(target.field).required() && !keyed) {
    give_default(target.record, target.field);
  } else if (!target.field.is_repeated()) {
    write_value(draft, target, node);
  } else if (keyed ? !node.is_table() : !node.is_array()) {
    expected(draft, target.path, keyed ? "a table of named tables" : "a list", node);
  } else if (std::cmp_greater(keyed ? node.as_table()->size() : node.as_array()->size(),
                              max_list_length)) {
    draft.give_up(target.path,
                  fmt::format("it has more than the limit of {} entries", max_list_length));
  } else if (keyed) {
    write_keyed(draft, target, *node.as_table());
  } else {
    write_list(draft, target, *node.as_array());
  }
}

// A map may have its own value for some rules. What a pack's own rules say beats what its maps
// inherited.
void drop_inherited_exceptions(const toml::table& rules, proto::Pack& pack) {
  for (const auto& [key, node] : rules) {
    const std::string name{key.str()};
    const Field* exception = proto::Map::descriptor()->FindFieldByName(name);
    if (!exception || !proto::Rules::descriptor()->FindFieldByName(name)) continue;
    for (proto::Map& map : *pack.mutable_maps()) {
      proto::Map::GetReflection()->ClearField(&map, exception);
    }
  }
}

// Maps know kinds and zones alike by their class, and a pack's own kind beats an inherited zone.
void drop_inherited_namesakes(const toml::table& kinds, Draft& draft) {
  auto& zones = *draft.pack.mutable_zones();
  for (auto zone = zones.begin(); zone != zones.end();) {
    const bool has_namesake = kinds[zone->name()].is_table();
    if (has_namesake) draft.removed.insert(path_to("zones", zone->name()));
    zone = has_namesake ? zones.erase(zone) : zone + 1;
  }
}

}  // namespace

void apply_pack_toml(const toml::table& table, Draft& draft) {
  draft.places[""] = {place_of(table.source()).file, 1};
  if (!draft.pack.has_rules()) start_afresh(draft, "rules", *draft.pack.mutable_rules());
  if (const auto* rules = table["rules"].as_table()) drop_inherited_exceptions(*rules, draft.pack);
  if (const auto* kinds = table["kinds"].as_table()) drop_inherited_namesakes(*kinds, draft);
  write_table(draft, "", draft.pack, table);
  prune_after_removals(draft, place_of(table.source()).file);
}

}  // namespace fracas
