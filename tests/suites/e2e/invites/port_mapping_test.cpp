#include <csignal>

#include <gmock/gmock.h>

#include "server/ops/reach/port_mapper.hpp"
#include "tests/suites/e2e/invites/fixture.hpp"
#include "tests/suites/e2e/invites/upnp_router.hpp"

namespace fracas {
namespace {

using PortMapping = InLab;

TEST_F(PortMapping, OpensOnRequestForTheLinksHoldersAndClosesAtTheEnd) {
  const LabNode& router = lab.router(Nat::symmetric);
  const UpnpRouter upnp{router};
  const LabNode& machine = lab.machine_behind(router);
  const ScratchFolder folder;
  RunningServer server = host_on(machine, {"--config", folder.write("server.toml", "")});
  EXPECT_THAT(admin_json(server, {"invite"})["reach"], HasSubstr("your own network"));
  EXPECT_FALSE(upnp.was_searched_for());

  folder.write("server.toml", "port_mapping = true");
  ASSERT_EQ(server.admin({"reload"}).status, 0);
  const Json invitation = admin_json(server, {"invite"});
  EXPECT_THAT(invitation["router"], HasSubstr(fmt::format("has opened port {}", server.port())));
  EXPECT_THAT(invitation["reach"], HasSubstr("from anywhere"));
  EXPECT_EQ(upnp.mappings().at(fmt::format("UDP {}", server.port())).lease_seconds, 300);
  EXPECT_EQ(lab.machine_behind(router).run(
                [&] { return refusal_at(fmt::format("{}:{}", machine.ip, server.port())); }),
            "");

  const LabNode::Visit elsewhere{lab.home(Nat::symmetric)};
  Players players;
  const Connection& guest = players.join(invitation["link"]);
  EXPECT_TRUE(players.until([&] { return is_playing(guest) && !guest.link().stats().on_stream; }));
  EXPECT_THAT(refusal_at(fmt::format("{}:{}", router.ip, server.port())), HasSubstr("newest link"));
  EXPECT_EQ(server.stop(SIGTERM), 0);
  EXPECT_THAT(upnp.mappings(), testing::IsEmpty());
}

TEST_F(PortMapping, TakesAnotherPortIfItsOwnIsTakenAndRenewsItsLease) {
  const LabNode& router = lab.router(Nat::keeps_port);
  UpnpRouter upnp{router};
  upnp.take("UDP 7460");
  {
    const LabNode::Visit at_home{lab.machine_behind(router)};
    const PortMapper mapper{7000, 7460, std::chrono::seconds{3}};
    ASSERT_TRUE(eventually([&] { return mapper.outcome().has_value(); }));
    const std::string key = fmt::format("TCP {}", mapper.outcome()->value().port);
    EXPECT_NE(key, "TCP 7460");
    EXPECT_TRUE(eventually([&] { return upnp.mappings()[key].requests > 1; }));
    EXPECT_EQ(upnp.mappings().size(), 3);
  }
  EXPECT_THAT(upnp.mappings(), testing::ElementsAre(testing::Key("UDP 7460")));
}

TEST_F(PortMapping, SaysWhenThereIsNoRouterOrItIsBehindAnother) {
  const LabNode& inner = lab.router(Nat::keeps_port, &lab.router(Nat::keeps_port));
  const UpnpRouter upnp{inner};
  const std::array servers{host_on(lab.machine_behind(inner), {"--port-mapping=true"}),
                           host_on(lab.home(Nat::keeps_port), {"--port-mapping=true"})};
  EXPECT_THAT(servers[0].admin({"invite"}).errors,
              AllOf(HasSubstr("behind another"), HasSubstr("your own network")));
  EXPECT_THAT(servers[1].admin({"invite"}).errors, HasSubstr("no router answers"));
  EXPECT_THAT(upnp.mappings(), testing::IsEmpty());
}

}  // namespace
}  // namespace fracas
