// Two bytes of a message can stand for a record of hundreds, so what a parser would allocate for a
// stranger's bytes is counted before it runs.
#pragma once

#include <cstddef>
#include <string_view>

namespace google::protobuf {
class Descriptor;
class Message;
}  // namespace google::protobuf

namespace fracas {

struct Census {
  bool well_formed = false;
  std::size_t records = 0;       // messages, strings, lists and loose entries of lists
  std::size_t packed_bytes = 0;  // of lists of numbers; no fewer than the numbers in them
};

[[nodiscard]] Census census_of(std::string_view bytes, const google::protobuf::Descriptor& type);

// False if the bytes are malformed or hold more records. It writes nothing to the program's log.
[[nodiscard]] bool parse_within(std::string_view bytes, std::size_t max_records,
                                google::protobuf::Message& message);

}  // namespace fracas
