// The limits on what an operator gives: at each the real program obeys, and just past it refuses.
#include <array>

#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "proto/admin.pb.h"
#include "shared/platform/linux/socket_address.hpp"
#include "tests/support/long_text.hpp"
#include "tests/support/operator/operator.hpp"

namespace fracas {
namespace {

constexpr std::size_t config_bytes = 4 << 20;
constexpr std::size_t request_bytes = 64 << 10;

class ConfigLimit : public testing::Test {
 protected:
  Finished run_on(std::string_view config, Arguments words) const {
    words.push_back("--config=" + folder.write("server.toml", config).string());
    return run_program(capped(command_of("fracas-server", words)));
  }

  void expect_accepted(std::string_view config) const {
    const Finished check = run_on(config, {"check"});
    EXPECT_EQ(check.status, 0) << check.errors;
  }

  void expect_refused(std::string_view config, const std::string& cause) const {
    expect_one_line(run_on(config, {"--bind=127.0.0.1", "--port=0"}), 1, cause);
  }

  ScratchFolder folder;
};

TEST_F(ConfigLimit, FileHas4MiB) {
  expect_accepted(std::string(config_bytes, '#'));
  expect_refused(std::string(config_bytes + 1, '#'), "4194304");
}

TEST_F(ConfigLimit, NestingIs16Deep) {
  const auto lists = [](int depth) { return "a = " + repeated("[", depth) + repeated("]", depth); };
  const auto keys = [](int depth) { return repeated("a.", depth - 1) + "a = 1"; };
  // No setting nests that deep, so within the limit the fault is another.
  expect_refused(lists(16), "unknown key");
  expect_refused(keys(16), "unknown key");
  expect_refused(lists(17), "server.toml:1: this nests more than 16 deep");
  expect_refused(keys(17), "server.toml:1: this nests more than 16 deep");
  expect_refused(lists(1'000'000), "nest");
  expect_refused(keys(1'000'000), "nests more than 16 deep");
}

TEST_F(ConfigLimit, RoomsAre1000) {
  expect_accepted(numbered("[[room]]\nname = '{}'\n", 1000));
  expect_refused(numbered("[[room]]\nname = '{}'\n", 1001), "rooms must be 1 to 1000");
}

TEST_F(ConfigLimit, FileFullOfUnknownKeysIsRefusedAfterTheFirst200) {
  expect_refused(numbered("some_other_programs_key_{} = 1\n", 100'000), "and 200 more");
}

TEST_F(ConfigLimit, NamesHave64BytesAndAPassword128) {
  const std::array<std::pair<std::string_view, int>, 3> limits{
      {{"name", 64}, {"[[room]]\nname", 64}, {"[[room]]\npassword", 128}}};
  for (const auto& [key, bytes] : limits) {
    const std::string longest = repeated("é", bytes / 2);
    expect_accepted(fmt::format("{} = '{}'", key, longest));
    expect_refused(fmt::format("{} = '{}x'", key, longest), fmt::format("to {} bytes", bytes));
  }
}

class AdminLimit : public testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(await_port(server)) << server.errors(); }
  void TearDown() override { EXPECT_EQ(admin({"status"}).status, 0); }

  Finished admin(Arguments words) const {
    words.insert(words.begin(), {"admin", "--data", data.path()});
    return run_program(capped(command_of("fracas-server", words)));
  }

  // As a script does that has none of the checks of `fracas-server admin`.
  Descriptor connect_bare() const {
    sockaddr_un address{.sun_family = AF_UNIX};
    (data / "admin.sock").string().copy(address.sun_path, sizeof address.sun_path - 1);
    Descriptor end{socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    EXPECT_EQ(connect(end.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address),
              0);
    return end;
  }

  static bool has_reply(const Descriptor& end) {
    pollfd waited{end.number(), POLLIN, 0};
    return poll(&waited, 1, 0) > 0;
  }

  static proto::admin::Reply reply_on(const Descriptor& end) {
    std::array<char, 4096> bytes{};
    proto::admin::Reply reply;
    if (eventually([&] { return has_reply(end); })) {
      const auto size = recv(end.number(), bytes.data(), bytes.size(), 0);
      EXPECT_TRUE(size > 0 && reply.ParseFromArray(bytes.data(), static_cast<int>(size)));
    }
    return reply;
  }

  proto::admin::Reply status_asked_in(std::size_t size) const {
    proto::admin::Request request;
    request.set_command(proto::admin::Request::SERVER_STATUS);
    request.set_subject(std::string(size, 'x'));
    request.mutable_subject()->resize(2 * size - request.ByteSizeLong());
    const std::string bytes = request.SerializeAsString();
    const Descriptor end = connect_bare();
    EXPECT_EQ(send(end.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL), size);
    shutdown(end.number(), SHUT_WR);
    return reply_on(end);
  }

  // Each core's thread has a stack, which counts as memory.
  static constexpr std::size_t server_megabytes = 4096;

  ScratchFolder data;
  Process server{
      capped(command_of("fracas-server", {"--bind=127.0.0.1", "--port=0", "--data", data.path()}),
             server_megabytes)};
};

TEST_F(AdminLimit, RequestHas64KiB) {
  EXPECT_TRUE(status_asked_in(request_bytes).has_status());
  EXPECT_THAT(status_asked_in(request_bytes + 1).failure().error(), HasSubstr("65536 bytes"));
  expect_one_line(admin({"kick", std::string(request_bytes, 'x')}), 1, "65536 bytes");
}

TEST_F(AdminLimit, RequestHas2SecondsHoweverItTrickles) {
  const Descriptor end = connect_bare();
  ASSERT_TRUE(eventually([&] {
    send(end.number(), "x", 1, MSG_NOSIGNAL | MSG_DONTWAIT);
    return has_reply(end);
  }));
  EXPECT_THAT(reply_on(end).failure().error(), HasSubstr("more than 2 s"));
}

TEST_F(AdminLimit, ReasonHas200Bytes) {
  const std::string longest(200, 'x');
  expect_one_line(admin({"kick", "Ada", "--reason", longest + 'x'}), 1, "at most 200 bytes");
  expect_one_line(admin({"ban", "192.0.2.1", "--reason", longest + 'x'}), 1, "at most 200 bytes");
  EXPECT_EQ(admin({"bans"}).output, "no bans\n");
  EXPECT_EQ(admin({"ban", "192.0.2.1", "--reason", longest}).status, 0);
}

TEST_F(AdminLimit, AnnouncementHas200Characters) {
  EXPECT_EQ(admin({"say", repeated("好", 200)}).status, 0);
  expect_one_line(admin({"say", repeated("x", 201)}), 1, "1 to 200 characters");
}

TEST_F(AdminLimit, RoomsNameHas64Bytes) {
  EXPECT_EQ(admin({"open", std::string(64, 'x')}).status, 0);
  expect_one_line(admin({"open", std::string(65, 'x')}), 1, "1 to 64 bytes");
}

TEST(RoomLimit, ServerOpensNoRoomPast1000) {
  const ScratchFolder folder;
  const RunningServer server{
      {"--config", folder.write("server.toml", numbered("[[room]]\nname = '{}'\n", 1000))}};
  expect_one_line(server.admin({"open", "another"}), 1, "1000 rooms are open");
}

}  // namespace
}  // namespace fracas
