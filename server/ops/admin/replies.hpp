// Replies of `proto/admin.proto` as bytes, which follow one another with nothing between them.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "server/ops/admin/caller.hpp"

namespace fracas {

inline constexpr std::size_t largest_reply = 256 << 20;

[[nodiscard]] std::string failure_reply(const Error& error);

class ReplyReader {
 public:
  // Calls `take` with each reply that these bytes complete, until it fails.
  [[nodiscard]] Result<> read(std::string_view bytes,
                              const std::function<Result<>(const AdminReply&)>& take);

 private:
  std::string unread_;
};

}  // namespace fracas
