#include "shared/transport/address.hpp"

#include <algorithm>
#include <cctype>
#include <memory>

#include <netdb.h>

#include "shared/base/numbers.hpp"
#include "shared/base/text.hpp"
#include "shared/transport/native.hpp"

namespace fracas {
namespace {

constexpr auto absent = std::string_view::npos;

Result<std::vector<Address>> look_up(const std::string& host, std::uint16_t port, int flags) {
  const addrinfo hints{.ai_flags = flags, .ai_socktype = SOCK_STREAM};
  addrinfo* first = nullptr;
  if (const int error = getaddrinfo(host.c_str(), nullptr, &hints, &first); error != 0) {
    return fail("can't find the host {}: {}", printable(host), gai_strerror(error));
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner{first, freeaddrinfo};
  std::vector<Address> addresses;
  for (const addrinfo* entry = first; entry; entry = entry->ai_next) {
    addresses.push_back(Address{from_native(*entry->ai_addr).ip, port});
  }
  return addresses;
}

Result<std::uint16_t> parse_port(std::string_view text) {
  const std::uint16_t port = parse_number<std::uint16_t>(text).value_or(0);
  if (port == 0) {
    return fail("the port must be a number from 1 to 65535, not '{}'", printable(text));
  }
  return port;
}

Result<std::string> parse_host(std::string_view text) {
  if (text.empty()) return fail("the host is missing");
  if (text.find(':') != absent || text.find_first_not_of("0123456789.") == absent) {
    return parse_ip_address(text).map([](const IpAddress& ip) { return to_string(ip); });
  }
  std::string name;
  for (const char byte : text) {
    const auto letter = static_cast<unsigned char>(byte);
    if (std::isalnum(letter) == 0 && letter != '-' && letter != '.' && letter != '_') {
      return fail("a host name has only letters from a to z, digits, dots and dashes");
    }
    name += static_cast<char>(std::tolower(letter));
  }
  return name;
}

Result<ServerAddress> parse_host_and_port(std::string_view text) {
  std::string_view host = text;
  std::string_view rest;
  if (text.starts_with('[')) {
    const auto bracket = text.find(']');
    if (bracket == absent) return fail("the closing ] is missing");
    host = text.substr(1, bracket - 1);
    rest = text.substr(bracket + 1);
    if (!rest.empty() && !rest.starts_with(':')) return fail("only :PORT may follow the ]");
  } else if (std::ranges::count(text, ':') == 1) {
    host = text.substr(0, text.find(':'));
    rest = text.substr(host.size());
  }
  const auto name = parse_host(host);
  if (!name) return fail(name.error());
  const auto port = rest.empty() ? default_port : parse_port(rest.substr(1));
  if (!port) return fail(port.error());
  return ServerAddress{*name, *port};
}

}  // namespace

Result<ServerAddress> parse_server_address(std::string_view text) {
  if (text.size() > longest_server_address) {
    return fail("an address has at most {} bytes", longest_server_address);
  }
  // A room's name may have full-width letters of its own.
  constexpr std::string_view wide_slash = "\uff0f";
  const auto slash = std::min(text.find('/'), text.find(wide_slash));
  auto address = parse_host_and_port(as_typed(text.substr(0, slash)));
  if (as_typed(text).find("://") != absent) address = fail("leave out the part up to ://");
  if (!address) {
    return fail("'{}' is not HOST[:PORT][/ROOM]: {}", printable(text), address.error().message);
  }
  if (slash != absent) {
    address->room =
        without_invisibles(text.substr(slash + (text[slash] == '/' ? 1 : wide_slash.size())));
  }
  return address;
}

std::string host_and_port(const ServerAddress& address) {
  if (address.host.find(':') != absent) return fmt::format("[{}]:{}", address.host, address.port);
  return fmt::format("{}:{}", address.host, address.port);
}

std::string to_string(const ServerAddress& address) {
  return host_and_port(address) + (address.room.empty() ? "" : "/" + address.room);
}

Result<IpAddress> parse_ip_address(std::string_view text) {
  const auto found = look_up(std::string{text}, 0, AI_NUMERICHOST);
  // The C library also takes 12, 10.1 and 010.0.0.1, none of which means what it seems to.
  if (!found || text.find('\0') != absent ||
      (text.find(':') == absent && to_string(found->front().ip) != text)) {
    return fail("'{}' is not an IPv4 or IPv6 address", printable(text));
  }
  return found->front().ip;
}

std::string to_string(const IpAddress& address) {
  const SocketAddress native = to_native(Address{address, 0}, family_of(address));
  std::array<char, NI_MAXHOST> text{};
  getnameinfo(&native.any, native.size(), text.data(), text.size(), nullptr, 0, NI_NUMERICHOST);
  return text.data();
}

std::string to_string(const Address& address) {
  return host_and_port({to_string(address.ip), address.port});
}

Result<std::vector<Address>> resolve(const std::string& host, std::uint16_t port) {
  return look_up(host, port, 0);
}

}  // namespace fracas
