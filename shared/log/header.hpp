// What a log says of itself.
#pragma once

#include <chrono>
#include <string>

#include "shared/base/result.hpp"

namespace fracas::logfile {

// `proto/log.proto` explains each field.
struct Header {
  std::string room;
  std::string settings;
  std::string pack;
  std::string map;
  std::chrono::sys_time<std::chrono::milliseconds> started;
  std::string release;
};

[[nodiscard]] std::string encode_header(const Header& header);
[[nodiscard]] Result<Header> decode_header(const std::string& bytes);

}  // namespace fracas::logfile
