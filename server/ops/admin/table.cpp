#include "server/ops/admin/table.hpp"

#include <algorithm>
#include <cassert>
#include <cctype>
#include <vector>

#include <fmt/core.h>
#include <google/protobuf/message.h>
#include <google/protobuf/reflection.h>
#include <google/protobuf/text_format.h>
#include <google/protobuf/util/json_util.h>

#include "server/ops/admin/targets.hpp"
#include "shared/base/text.hpp"
#include "shared/base/text_table.hpp"

namespace fracas {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

std::vector<const FieldDescriptor*> fields_of(const google::protobuf::Descriptor& type,
                                              bool lists) {
  std::vector<const FieldDescriptor*> fields;
  for (int i = 0; i < type.field_count(); ++i) {
    if (type.field(i)->is_repeated() == lists) fields.push_back(type.field(i));
  }
  return fields;
}

std::string table_cell(const Message& message, const FieldDescriptor* field) {
  const auto& reflection = *message.GetReflection();
  std::string cell;
  if (field->type() == FieldDescriptor::TYPE_STRING) {
    cell = reflection.GetString(message, field);
  } else if (field->type() == FieldDescriptor::TYPE_BOOL) {
    cell = reflection.GetBool(message, field) ? "yes" : "no";
  } else if (!field->has_presence() || reflection.HasField(message, field)) {
    google::protobuf::TextFormat::PrintFieldValueToString(message, field, -1, &cell);
  }
  if (field->name() == "identity") cell = cell.substr(0, short_identity_length);
  // A remote server may be anybody's.
  return cell.empty() ? "-" : printable(cell);
}

std::string list_as_table(const Message& reply, const FieldDescriptor* list) {
  if (list->type() == FieldDescriptor::TYPE_STRING) {
    std::string lines;
    for (const std::string& line :
         reply.GetReflection()->GetRepeatedFieldRef<std::string>(reply, list))
      lines += printable(line) + '\n';
    return lines;
  }
  const auto entries = reply.GetReflection()->GetRepeatedFieldRef<Message>(reply, list);
  if (entries.empty()) return fmt::format("no {}\n", list->name());
  const auto columns = fields_of(*list->message_type(), /*lists=*/false);
  std::vector<TableRow> rows(1);
  for (const FieldDescriptor* column : columns) {
    for (char& letter : rows.back().emplace_back(column->name())) {
      letter = static_cast<char>(std::toupper(letter));
    }
  }
  for (const Message& entry : entries) {
    TableRow& row = rows.emplace_back();
    for (const FieldDescriptor* column : columns) row.push_back(table_cell(entry, column));
  }
  return aligned(rows);
}

}  // namespace

std::string reply_as_table(const Message& reply) {
  std::vector<TableRow> rows;
  for (const FieldDescriptor* field : fields_of(*reply.GetDescriptor(), /*lists=*/false)) {
    if (!field->message_type()) rows.push_back({field->name(), table_cell(reply, field)});
  }
  std::string text = aligned(rows);
  for (const FieldDescriptor* list : fields_of(*reply.GetDescriptor(), /*lists=*/true)) {
    text += (text.empty() ? "" : "\n") + list_as_table(reply, list);
  }
  return text;
}

std::string reply_as_json(const Message& reply) {
  google::protobuf::util::JsonPrintOptions options;
  options.always_print_primitive_fields = true;
  options.preserve_proto_field_names = true;
  std::string json;
  [[maybe_unused]] const auto status =
      google::protobuf::util::MessageToJsonString(reply, &json, options);
  assert(status.ok());
  return printable(json) + '\n';
}

}  // namespace fracas
