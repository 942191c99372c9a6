#include "server/content/pruning.hpp"

#include "shared/base/letter_case.hpp"
#include "shared/pack/schema.hpp"

namespace fracas {
namespace {

class Pruner {
 public:
  Pruner(Draft& draft, const std::filesystem::path& file) : draft_(draft), file_(file) {}

  // Returns whether the record has lost something that it can't do without.
  bool prune(const std::string& parent, Record& record) {
    bool is_void = false;
    for (const Field* field : keys_of(*record.GetDescriptor())) {
      const std::string path = path_to(parent, field->name());
      const bool is_lost = field->is_repeated() ? prune_list(path, record, *field)
                                                : prune_single(path, record, *field);
      is_void |= is_lost && (spec_of(*field).required() || field->real_containing_oneof());
    }
    return is_void;
  }

 private:
  bool dangles(const std::string& path, const Field& field, const std::string& name) const {
    const proto::Spec& spec = spec_of(field);
    const std::string list = lower_case(proto::Reference_Name(spec.names())) + 's';
    return draft_.removed.contains(path_to(list, name)) && draft_.place_at(path).file != file_;
  }

  bool prune_single(const std::string& path, Record& record, const Field& field) {
    const auto& fields = *record.GetReflection();
    if (!fields.HasField(record, &field)) return false;
    const bool is_lost = field.message_type()
                             ? prune(path, *fields.MutableMessage(&record, &field))
                             : field.cpp_type() == Field::CPPTYPE_STRING &&
                                   dangles(path, field, fields.GetString(record, &field));
    if (is_lost) fields.ClearField(&record, &field);
    return is_lost;
  }

  // Returns whether it has lost its last entry.
  bool prune_list(const std::string& path, Record& record, const Field& field) {
    const auto& fields = *record.GetReflection();
    const int size = fields.FieldSize(record, &field);
    int kept = 0;
    for (int i = 0; i < size; ++i) {
      if (!is_entry_lost(path, record, field, i)) fields.SwapElements(&record, &field, kept++, i);
    }
    for (int i = kept; i < size; ++i) fields.RemoveLast(&record, &field);
    return size > 0 && kept == 0;
  }

  bool is_entry_lost(const std::string& list, Record& record, const Field& field, int index) {
    const auto& fields = *record.GetReflection();
    if (field.cpp_type() == Field::CPPTYPE_STRING)
      return dangles(path_to(list, index), field, fields.GetRepeatedString(record, &field, index));
    if (!field.message_type()) return false;
    Record& entry = *fields.MutableRepeatedMessage(&record, &field, index);
    if (!spec_of(field).keyed()) return prune(path_to(list, index), entry);
    const std::string path = path_to(list, entry_name(entry));
    const bool is_lost = prune(path, entry);
    if (is_lost) draft_.removed.insert(path);
    return is_lost;
  }

  Draft& draft_;
  const std::filesystem::path& file_;
};

}  // namespace

// A projectile takes its skill along, and that the weapons which name it.
void prune_after_removals(Draft& draft, const std::filesystem::path& file) {
  for (std::size_t known = 0; std::exchange(known, draft.removed.size()) != draft.removed.size();)
    Pruner{draft, file}.prune("", draft.pack);
}

}  // namespace fracas
