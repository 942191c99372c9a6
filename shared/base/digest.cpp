#include "shared/base/digest.hpp"

#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/crypto.h>
#include <openssl/sha.h>

namespace fracas {

Digest sha256(std::string_view bytes) {
  Digest digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  return digest;
}

std::string to_hex(const Digest& digest) { return fmt::format("{:02x}", fmt::join(digest, "")); }

std::optional<Digest> digest_from_hex(std::string_view text) {
  Digest digest{};
  const bool whole = text.size() == 2 * digest.size() &&
                     text.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos &&
                     OPENSSL_hexstr2buf_ex(digest.data(), digest.size(), nullptr,
                                           std::string{text}.c_str(), '\0') == 1;
  return whole ? std::optional{digest} : std::nullopt;
}

std::uint64_t leading_number(const Digest& digest) {
  std::uint64_t number = 0;
  for (const std::uint8_t byte : std::span(digest).first(8)) number = number << 8 | byte;
  return number;
}

}  // namespace fracas
