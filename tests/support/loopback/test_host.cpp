#include "tests/support/loopback/test_host.hpp"

#include <gtest/gtest.h>

#include "server/content/packs.hpp"

namespace fracas {

RoomSettings test_room(std::string name) {
  static const SharedPack pack = open_pack({"invaders"}).value().pack;
  return {.name = std::move(name), .playlist = playlist_of(pack)};
}

TestHost::TestHost() : TestHost(Options{}) {}

TestHost::TestHost(const Options& options)
    : host_(Host::listen(parse_ip_address(options.ip).value(), options.port, options.key).value()) {
  host_->set_policy(options.policy);
  for (const RoomSettings& settings : options.rooms) EXPECT_TRUE(open(settings));
  host_->start();
}

Result<> TestHost::open(RoomSettings settings) const {
  return host_->open_room(std::move(settings), {.seed = 1}, std::make_shared<NoRecorder>(),
                          nullptr);
}

std::vector<Occupant> TestHost::occupants(std::string_view room) const {
  std::vector<Occupant> found;
  host_->with_room(room, [&](const Room& visited) { found = visited.occupants(); });
  return found;
}

}  // namespace fracas
