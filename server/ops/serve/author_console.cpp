#include "server/ops/serve/author_console.hpp"

#include <cstdio>
#include <utility>

#include <fmt/core.h>

#include "shared/base/text.hpp"

namespace fracas {
namespace {

constexpr std::size_t most_waiting_prints = 32;
// A pipe takes so much in one piece, and the diagnostics share it.
constexpr std::size_t longest_author_note = 500;

}  // namespace

void AuthorConsole::add(AuthorNote note) {
  const std::scoped_lock lock{mutex_};
  if (note.type != AuthorNote::Type::print || notes_.size() < most_waiting_prints)
    notes_.push_back(std::move(note));
}

void AuthorConsole::print() {
  std::unique_lock lock{mutex_};
  const std::vector<AuthorNote> notes = std::exchange(notes_, {});
  lock.unlock();
  for (const auto& [type, text] : notes) {
    const std::string line =
        fmt::format("{}{}\n", author_note_marks.at(static_cast<std::size_t>(type)),
                    printable(text.substr(0, longest_author_note)));
    std::fputs(line.c_str(), stdout);
    std::fflush(stdout);
  }
}

}  // namespace fracas
