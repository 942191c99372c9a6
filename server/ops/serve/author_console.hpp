// Takes notes for a pack's author from any thread, and prints them for the game that started this
// server.
#pragma once

#include <mutex>
#include <vector>

#include "shared/wire/author_note.hpp"

namespace fracas {

class AuthorConsole {
 public:
  // Never waits for the reader, so a tick may call it.
  void add(AuthorNote note);
  void print();

 private:
  std::mutex mutex_;
  std::vector<AuthorNote> notes_;
};

}  // namespace fracas
