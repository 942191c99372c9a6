#include "server/ops/reach/home_router.hpp"

#include <array>

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>

#include "shared/transport/address.hpp"
#include "shared/transport/key.hpp"

namespace fracas {
namespace {

constexpr int search_milliseconds = 1000;
constexpr unsigned char search_hops = 2;
constexpr int tries_for_an_outer_port = 4;
// The errors of UPnP's WANIPConnection.
constexpr int port_is_taken = 718;
constexpr int leases_are_unknown = 725;

std::uint16_t any_high_port() {
  constexpr std::uint16_t first = 49'152;
  return first | unguessable<std::uint16_t>();
}

}  // namespace

struct HomeRouter::Service {
  // Returns 0 or an error's number.
  int add(const char* protocol, std::uint16_t outer, std::uint16_t inner,
          std::chrono::seconds lease) const {
    return UPNP_AddPortMapping(urls.controlURL, description.first.servicetype,
                               std::to_string(outer).c_str(), std::to_string(inner).c_str(),
                               own_address.data(), "Fracas", protocol, nullptr,
                               std::to_string(lease.count()).c_str());
  }

  void remove(const char* protocol, std::uint16_t outer) const {
    UPNP_DeletePortMapping(urls.controlURL, description.first.servicetype,
                           std::to_string(outer).c_str(), protocol, nullptr);
  }

  Result<IpAddress> public_address() const {
    std::array<char, 64> text{};
    UPNP_GetExternalIPAddress(urls.controlURL, description.first.servicetype, text.data());
    auto ip = parse_ip_address(text.data());
    if (!ip || ip->is_wildcard()) return fail("the router has no public address");
    if (is_private_v4(*ip)) return fail("your router is behind another, such as your provider's");
    return ip;
  }

  UPNPUrls urls{};
  IGDdatas description{};
  std::array<char, 64> own_address{};
};

HomeRouter::HomeRouter() : service_(std::make_unique<Service>()) {}

HomeRouter::~HomeRouter() {
  if (outer_port_) {
    service_->remove("TCP", *outer_port_);
    service_->remove("UDP", *outer_port_);
  }
  FreeUPNPUrls(&service_->urls);
}

std::unique_ptr<HomeRouter> HomeRouter::find() {
  // Later versions answer to the first too. The library's own list would take twice as long.
  std::array<const char*, 3> kinds{"urn:schemas-upnp-org:device:InternetGatewayDevice:1",
                                   "upnp:rootdevice"};
  const std::unique_ptr<UPNPDev, void (*)(UPNPDev*)> devices{
      upnpDiscoverDevices(kinds.data(), search_milliseconds, nullptr, "", UPNP_LOCAL_PORT_ANY, 0,
                          search_hops, nullptr, 0),
      freeUPNPDevlist};
  std::unique_ptr<HomeRouter> router{new HomeRouter};
  auto& [urls, description, own_address] = *router->service_;
  constexpr int room = std::tuple_size_v<decltype(Service::own_address)>;
#if MINIUPNPC_API_VERSION >= 18
  const int found =
      UPNP_GetValidIGD(devices.get(), &urls, &description, own_address.data(), room, nullptr, 0);
#else
  const int found = UPNP_GetValidIGD(devices.get(), &urls, &description, own_address.data(), room);
#endif
  // What else the number means has changed between releases, so the router is asked.
  if (found <= 0 || description.first.servicetype[0] == '\0') return nullptr;
  return router;
}

Result<Address> HomeRouter::forward(std::uint16_t tcp_port, std::uint16_t udp_port,
                                    std::chrono::seconds lease) {
  const Result<IpAddress> ip = service_->public_address();
  if (!ip) return fail(ip.error());
  int error = port_is_taken;
  for (int tries = 0; error == port_is_taken && tries < tries_for_an_outer_port; ++tries) {
    const std::uint16_t outer = tries == 0 ? outer_port_.value_or(udp_port) : any_high_port();
    error = service_->add("TCP", outer, tcp_port, lease);
    if (error != 0) continue;
    error = service_->add("UDP", outer, udp_port, lease);
    if (error == 0) return Address{*ip, outer_port_.emplace(outer)};
    service_->remove("TCP", outer);
  }
  if (error == leases_are_unknown)
    return fail("the router opens ports only for good, which Fracas doesn't ask for");
  return fail("the router refuses to open a port (UPnP error {})", error);
}

}  // namespace fracas
