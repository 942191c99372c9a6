// Parsing that writes nothing to our diagnostics, as protobuf would for text that is not UTF-8.
#pragma once

#include <string_view>

#include <google/protobuf/message_lite.h>
#include <google/protobuf/stubs/logging.h>

namespace fracas {

[[nodiscard]] inline bool parse(std::string_view bytes, google::protobuf::MessageLite& message) {
  const google::protobuf::LogSilencer silencer;
  return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

}  // namespace fracas
