// Encodes entries that were read from a log into a new one. An entry carries all the texts of its
// chapter so far, and only those that a copied row names may follow it: what was said before an
// excerpt stays out of it.
#pragma once

#include "shared/log/encoder.hpp"

namespace fracas::logfile {

class ExcerptEncoder {
 public:
  // Whether a line of chat is to be copied.
  using ChatFilter = std::function<bool(const Entry&, const ChatRow&)>;

  explicit ExcerptEncoder(Encoder::Sink sink, ChatFilter keeps = {})
      : encoder_(std::move(sink)), keeps_(std::move(keeps)) {}

  // As `Encoder`'s, but a keyframe may also follow a gap.
  void add(const Entry& entry);
  void flush() { encoder_.flush(); }

 private:
  Encoder encoder_;
  ChatFilter keeps_;
  std::optional<Tick> reached_;
  Entry copy_;
};

}  // namespace fracas::logfile
