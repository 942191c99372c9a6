#include "shared/transport/known_servers.hpp"

#include "shared/base/letter_case.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/folders.hpp"

namespace fracas {
namespace {

constexpr std::size_t largest_pin_file = 4096;

}  // namespace

KnownServers::Pin KnownServers::check(const ServerAddress& address, const PublicKey& key,
                                      bool loopback) const {
  if (loopback && !key.lasting) return Pin::known;
  const auto file = file_of(address);
  std::error_code error;
  if (!std::filesystem::exists(file, error) && !error) return Pin::first_met;
  const auto pin = read_file(file, largest_pin_file);
  const bool same = pin && lower_case(*pin).find(to_hex(key.fingerprint)) != std::string::npos;
  return same ? Pin::known : Pin::changed;
}

Result<> KnownServers::remember(const ServerAddress& address, const PublicKey& key) const {
  const auto file = file_of(address);
  if (key.lasting) return write_file(file, to_hex(key.fingerprint) + "\n", Readers::owner);
  std::error_code error;
  std::filesystem::remove(file, error);
  if (error) return fail("can't remove {}: {}", file.string(), error.message());
  return {};
}

std::filesystem::path known_servers_folder() { return data_folder() / "known-servers"; }

Result<> KnownServers::insist_on(const ServerAddress& address, const PublicKey& key,
                                 bool loopback) const {
  const Pin pin = check(address, key, loopback);
  if (pin == Pin::first_met) return remember(address, key);
  if (pin == Pin::known) return {};
  return fail(
      "the server at {} has another key than before, so nothing was sent. If its operator confirms "
      "the key {}, delete {}",
      host_and_port(address), to_hex(key.fingerprint), file_of(address).string());
}

}  // namespace fracas
