#include "server/ops/admin/replies.hpp"

#include <google/protobuf/io/coded_stream.h>

#include "proto/admin.pb.h"
#include "proto/parse.hpp"
#include "shared/base/text.hpp"

namespace fracas {

std::string failure_reply(const Error& error) {
  AdminReply reply;
  reply.mutable_failure()->set_error(printable(error.message));
  return reply.SerializeAsString();
}

Result<> ReplyReader::read(std::string_view bytes,
                           const std::function<Result<>(const AdminReply&)>& take) {
  constexpr std::size_t longest_head = 10;  // a tag and a length
  unread_ += bytes;
  std::string_view rest = unread_;
  while (!rest.empty()) {
    google::protobuf::io::CodedInputStream head{
        reinterpret_cast<const std::uint8_t*>(rest.data()),
        static_cast<int>(std::min(rest.size(), longest_head))};
    std::uint32_t length = 0;
    const bool has_head = head.ReadTag() != 0 && head.ReadVarint32(&length);
    if (!has_head && rest.size() < longest_head) break;
    if (!has_head || length > largest_reply) return fail("the server's answer makes no sense");
    const std::size_t size = static_cast<std::size_t>(head.CurrentPosition()) + length;
    if (rest.size() < size) break;
    AdminReply reply;
    if (!parse(rest.substr(0, size), reply) || reply.reply_case() == AdminReply::REPLY_NOT_SET)
      return fail("the server's answer makes no sense");
    rest.remove_prefix(size);
    if (auto taken = take(reply); !taken) return taken;
  }
  unread_.erase(0, unread_.size() - rest.size());
  return {};
}

}  // namespace fracas
