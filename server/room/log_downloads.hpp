// Hands out the last match's log: to each person a copy with only the chat that they heard.
#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "server/room/chat_history.hpp"
#include "server/room/seats.hpp"

namespace fracas {

class LogDownloads {
 public:
  LogDownloads(RoomContext& room, Seats& seats) : room_(room), seats_(seats) {}

  void replace(std::filesystem::path log, ChatHistory chat);
  void request(Seat& seat);
  void supply(Result<SavedLog> log);

 private:
  void serve_waiting();
  void refuse_waiting(const ChatHistory::Heard& heard, const std::string& why);
  std::size_t bytes_held();

  RoomContext& room_;
  Seats& seats_;
  std::optional<std::filesystem::path> log_;
  ChatHistory chat_;
  std::string name_;
  // Each for as long as somebody downloads it.
  std::map<ChatHistory::Heard, std::weak_ptr<const std::string>> copies_;
  std::optional<ChatHistory::Heard> ordered_;
  bool order_is_stale_ = false;  // another match has ended since
};

}  // namespace fracas
