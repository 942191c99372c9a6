#include "shared/pack/inspection.hpp"
#include "shared/pack/limits.hpp"

namespace fracas {
namespace {

void check_record(Inspection& inspection, const std::string& path, const Record& record);

// Names go into file names, room names and addresses.
void check_name(Inspection& inspection, const std::string& path, const std::string& name) {
  inspection.require_text(path, name, max_pack_name_bytes);
  if (name.starts_with('.') || name.find_first_of("/\\") != std::string::npos) {
    inspection.report(path, "a name can't start with a dot or hold a slash");
  }
}

void check_string(Inspection& inspection, const std::string& path, const Field& field,
                  const std::string& text) {
  const proto::Spec& spec = spec_of(field);
  if (text.empty() && !field.is_repeated()) {
    if (spec.required()) inspection.report(path, "it can't be empty");
  } else if (spec.names() == proto::TEXT || spec.names() == proto::SCRIPT) {
    inspection.require_text(path, text, max_pack_text_bytes);
  } else {
    inspection.require_known(path, spec.names(), text);
  }
}

void check_quantity(Inspection& inspection, const std::string& path, const Field& field,
                    int stored) {
  if (const auto cause = out_of_range(field, stored)) inspection.report(path, "{}", *cause);
}

void check_list(Inspection& inspection, const std::string& path, const Record& record,
                const Field& field) {
  const auto* reflection = record.GetReflection();
  const int size = reflection->FieldSize(record, &field);
  if (size == 0 && spec_of(field).required()) inspection.report(path, "it can't be empty");
  inspection.require_at_most(path, size, max_list_length);
  for (int i = 0; i < size && !inspection.full(); ++i) {
    if (field.cpp_type() == Field::CPPTYPE_STRING) {
      check_string(inspection, path_to(path, i), field,
                   reflection->GetRepeatedString(record, &field, i));
    } else if (field.cpp_type() == Field::CPPTYPE_INT32) {
      check_quantity(inspection, path_to(path, i), field,
                     reflection->GetRepeatedInt32(record, &field, i));
    } else if (spec_of(field).keyed()) {
      const Record& entry = reflection->GetRepeatedMessage(record, &field, i);
      const std::string name = entry_name(entry);
      check_name(inspection, path_to(path, name), name);
      if (name.size() <= max_pack_name_bytes) check_record(inspection, path_to(path, name), entry);
    } else {
      check_record(inspection, path_to(path, i), reflection->GetRepeatedMessage(record, &field, i));
    }
  }
}

void check_single(Inspection& inspection, const std::string& path, const Record& record,
                  const Field& field) {
  const auto* reflection = record.GetReflection();
  if (field.has_presence() && !reflection->HasField(record, &field)) {
    if (spec_of(field).required()) inspection.report(path, "it is missing");
  } else if (field.cpp_type() == Field::CPPTYPE_MESSAGE) {
    check_record(inspection, path, reflection->GetMessage(record, &field));
  } else if (field.cpp_type() == Field::CPPTYPE_STRING) {
    check_string(inspection, path, field, reflection->GetString(record, &field));
  } else if (field.cpp_type() == Field::CPPTYPE_INT32) {
    check_quantity(inspection, path, field, reflection->GetInt32(record, &field));
  } else if (field.cpp_type() == Field::CPPTYPE_ENUM) {
    const int value = reflection->GetEnumValue(record, &field);
    if (!field.enum_type()->FindValueByNumber(value)) {
      inspection.report(path, "this release doesn't know the choice {}", value);
    }
  }
}

void check_record(Inspection& inspection, const std::string& path, const Record& record) {
  for (const Field* field : keys_of(*record.GetDescriptor())) {
    const auto check = field->is_repeated() ? check_list : check_single;
    check(inspection, path_to(path, field->name()), record, *field);
  }
}

}  // namespace

void check_fields(Inspection& inspection) {
  check_record(inspection, "", inspection.pack());
  if (inspection.clean("name")) check_name(inspection, "name", inspection.pack().name());
}

}  // namespace fracas
