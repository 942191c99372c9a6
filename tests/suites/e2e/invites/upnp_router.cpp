#include "tests/suites/e2e/invites/upnp_router.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>

namespace fracas {
namespace {

constexpr auto upnp_service = "urn:schemas-upnp-org:service:WANIPConnection:1";

std::string element_in(const std::string& xml, const std::string& name) {
  const std::size_t start = xml.find('<' + name + '>') + name.size() + 2;
  return xml.substr(start, xml.find('<', start) - start);
}

void reply_with(httplib::Response& response, const std::string& body) {
  response.set_content("<Envelope><Body>" + body + "</Body></Envelope>", "text/xml");
}

}  // namespace

UpnpRouter::UpnpRouter(const LabNode& router) : router_(router) {
  const LabNode::Visit visit{router};
  searches_ = UdpSocket::bind({IpAddress::v4({}), 1900}).value();
  const ip_mreq group{{inet_addr("239.255.255.250")}, {inet_addr("192.168.1.1")}};
  setsockopt(searches_.native(), IPPROTO_IP, IP_ADD_MEMBERSHIP, &group, sizeof group);
  http_.Get("/root.xml", [](const httplib::Request& /*request*/, httplib::Response& response) {
    response.set_content(
        fmt::format("<root><device><serviceList><service><serviceType>urn:schemas-upnp-org:service:"
                    "WANCommonInterfaceConfig:1</serviceType></service><service><serviceType>{}</"
                    "serviceType>"
                    "<controlURL>/control</controlURL></service></serviceList></device></root>",
                    upnp_service),
        "text/xml");
  });
  http_.Post("/control", std::bind_front(&UpnpRouter::obey, this));
  http_.bind_to_port("192.168.1.1", 5000);
  http_thread_ = std::jthread{[this] { http_.listen_after_bind(); }};
  while (!http_.is_running()) std::this_thread::yield();
  search_thread_ = std::jthread{std::bind_front(&UpnpRouter::answer_searches, this)};
}

UpnpRouter::Mappings UpnpRouter::mappings() const {
  const std::scoped_lock lock{mutex_};
  return mappings_;
}

void UpnpRouter::take(const std::string& protocol_and_port) {
  const std::scoped_lock lock{mutex_};
  mappings_[protocol_and_port] = {"192.168.1.99:1"};
}

void UpnpRouter::answer_searches(const std::stop_token& stop) {
  UdpReader reader;
  UdpWriter writer;
  while (!stop.stop_requested()) {
    searches_.await_datagram(std::chrono::milliseconds{50});
    reader.drain(searches_, 16, [&](const AddressPair& asker, std::string_view /*search*/) {
      was_searched_for_ = true;
      writer.send(searches_, {asker.remote},
                  "HTTP/1.1 200 OK\r\nST: urn:schemas-upnp-org:device:InternetGatewayDevice:1\r\n"
                  "USN: uuid:1\r\nLOCATION: http://192.168.1.1:5000/root.xml\r\n\r\n");
    });
    writer.flush();
  }
}

void UpnpRouter::obey(const httplib::Request& request, httplib::Response& response) {
  const auto asks = [&](const char* action) {
    return request.get_header_value("SOAPAction").find(action) != std::string::npos;
  };
  const auto field = [&](const char* name) { return element_in(request.body, name); };
  reply_with(response,
             "<NewConnectionStatus>Connected</NewConnectionStatus><NewExternalIPAddress>" +
                 router_.ip + "</NewExternalIPAddress>");
  if (!asks("PortMapping")) return;
  const std::scoped_lock lock{mutex_};
  const std::string key = field("NewProtocol") + ' ' + field("NewExternalPort");
  if (asks("#Delete")) {
    mappings_.erase(key);
  } else {
    const std::string target = field("NewInternalClient") + ':' + field("NewInternalPort");
    Mapping& mapping = mappings_.try_emplace(key, Mapping{target}).first->second;
    if (mapping.target != target) {
      response.status = 500;
      reply_with(response, "<errorCode>718</errorCode>");
      return;
    }
    mapping = {target, std::stoi(field("NewLeaseDuration")), mapping.requests + 1};
  }
  install_rules();
}

void UpnpRouter::install_rules() const {
  std::string script = "nft flush chain ip nat inward";
  for (const auto& [key, mapping] : mappings_) {
    script += fmt::format("; nft add rule ip nat inward iifname eth0 {} dport {} dnat to {}",
                          key.starts_with("TCP") ? "tcp" : "udp", key.substr(4), mapping.target);
  }
  router_.shell(script);
}

}  // namespace fracas
