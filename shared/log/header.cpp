#include "shared/log/header.hpp"

#include "proto/log.pb.h"
#include "proto/parse.hpp"

namespace fracas::logfile {

std::string encode_header(const Header& header) {
  proto::logfile::Header message;
  message.set_room(header.room);
  message.set_settings(header.settings);
  message.set_pack(header.pack);
  message.set_map(header.map);
  message.set_started(header.started.time_since_epoch().count());
  message.set_release(header.release);
  return message.SerializeAsString();
}

Result<Header> decode_header(const std::string& bytes) {
  // Later times overflow a clock that counts nanoseconds.
  constexpr std::chrono::milliseconds latest = std::chrono::years{290};
  proto::logfile::Header message;
  if (!parse(bytes, message) || message.started() < 0 || message.started() > latest.count()) {
    return fail("it is malformed");
  }
  return Header{message.room(),
                message.settings(),
                message.pack(),
                message.map(),
                decltype(Header::started){std::chrono::milliseconds{message.started()}},
                message.release()};
}

}  // namespace fracas::logfile
