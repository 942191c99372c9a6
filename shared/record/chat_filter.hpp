// A copy of a log for somebody who heard only some of its chat.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

#include "shared/base/result.hpp"
#include "shared/base/time.hpp"

namespace fracas {

// Stands for a line of chat without holding it.
struct ChatMark {
  Tick said_at;  // the log has it at this tick or a later one
  std::uint64_t fingerprint = 0;

  bool operator==(const ChatMark&) const = default;
};

[[nodiscard]] ChatMark mark_of(Tick said_at, std::string_view name, std::string_view text);

// The bytes of a log that is the same but for its chat, which is at most the lines that are marked.
[[nodiscard]] Result<std::string> copy_with_chat(const std::filesystem::path& log,
                                                 std::span<const ChatMark> marks,
                                                 std::size_t limit);

}  // namespace fracas
