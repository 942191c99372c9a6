// What a game's own server tells the author of its pack. Notes go a line each over that server's
// standard output, and never over the network.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace fracas {

struct AuthorNote {
  enum class Type {
    saved,  // the files have changed, so all earlier notes are outdated
    fault,
    warning,
    print,
  };

  Type type = Type::print;
  std::string text;

  bool operator==(const AuthorNote&) const = default;
};

// In the order of `AuthorNote::Type`.
inline constexpr std::array<std::string_view, 4> author_note_marks{
    "pack saved: ", "pack fault: ", "pack warning: ", "pack prints: "};

// Nothing for any other line.
[[nodiscard]] inline std::optional<AuthorNote> author_note_in(std::string_view line) {
  for (int type = 0; const std::string_view mark : author_note_marks) {
    if (line.starts_with(mark))
      return AuthorNote{AuthorNote::Type{type}, std::string{line.substr(mark.size())}};
    ++type;
  }
  return std::nullopt;
}

}  // namespace fracas
