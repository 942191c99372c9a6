// How people look and what they emote: how often they may, and how the others and the log hear.
#pragma once

#include <map>

#include "server/room/chat.hpp"

namespace fracas {

class Expressions {
 public:
  Expressions(RoomContext& room, Seats& seats, const Chat& chat, Recorder& recorder)
      : room_(room), seats_(seats), chat_(chat), recorder_(recorder) {}

  // A change that comes too soon waits, so the last choice always shows.
  void dress(Seat& seat, Appearance appearance);
  void emote(Seat& seat, Emote emote);

  // On each tick, before its step.
  void advance();

 private:
  bool try_to_dress(Seat& seat, Appearance appearance);
  void record_appearances();
  void send_emotes();

  RoomContext& room_;
  Seats& seats_;
  const Chat& chat_;
  Recorder& recorder_;
  std::map<PlayerId, Appearance> waiting_;
  std::uint64_t recorded_revision_ = 0;
  std::map<PlayerId, Emote> unsent_;
  RoomTick next_emotes_on_;
};

}  // namespace fracas
