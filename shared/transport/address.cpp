#include "shared/transport/address.hpp"

#include <algorithm>
#include <cctype>

#include <asio/io_context.hpp>

#include "shared/base/numbers.hpp"
#include "shared/base/text.hpp"
#include "shared/transport/asio_types.hpp"

namespace fracas {
namespace {

constexpr auto absent = std::string_view::npos;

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

Result<ServerAddress> parse_host_and_port(std::string_view text, std::uint16_t usual_port) {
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
  const auto port = rest.empty() ? usual_port : parse_port(rest.substr(1));
  if (!port) return fail(port.error());
  return ServerAddress{*name, *port};
}

}  // namespace

Result<ServerAddress> parse_server_address(std::string_view text, std::uint16_t usual_port) {
  if (text.size() > longest_server_address) {
    return fail("an address has at most {} bytes", longest_server_address);
  }
  // A room's name may have full-width letters of its own.
  constexpr std::string_view wide_slash = "\uff0f";
  const auto slash = std::min(text.find('/'), text.find(wide_slash));
  auto address = parse_host_and_port(as_typed(text.substr(0, slash)), usual_port);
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
  asio::error_code error;
  const IpAddress ip = from_asio(asio::ip::make_address(std::string{text}, error));
  const bool has_unknown_scope = text.find('%') != absent && ip.scope == 0;
  if (error || has_unknown_scope || text.find('\0') != absent) {
    return fail("'{}' is not an IPv4 or IPv6 address", printable(text));
  }
  return ip;
}

std::string to_string(const IpAddress& address) { return to_asio(address).to_string(); }

std::string to_string(const Address& address) {
  return host_and_port({to_string(address.ip), address.port});
}

Result<std::vector<Address>> resolve(const std::string& host, std::uint16_t port) {
  asio::io_context context;
  asio::ip::tcp::resolver resolver{context};
  asio::error_code error;
  std::vector<Address> addresses;
  for (const auto& found : resolver.resolve(host, "", asio::ip::resolver_base::flags{}, error)) {
    addresses.push_back({from_asio(found.endpoint().address()), port});
  }
  if (error) return fail("can't find the host {}: {}", printable(host), error.message());
  return addresses;
}

}  // namespace fracas
