// A server's reply, laid out for people or for scripts.
#pragma once

#include <string>

namespace google::protobuf {
class Message;
}

namespace fracas {

// Its single fields a line each, then its list as a table.
[[nodiscard]] std::string reply_as_table(const google::protobuf::Message& reply);
[[nodiscard]] std::string reply_as_json(const google::protobuf::Message& reply);

}  // namespace fracas
