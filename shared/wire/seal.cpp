#include "shared/wire/seal.hpp"

#include <cassert>
#include <new>
#include <span>

#include <openssl/evp.h>

namespace fracas {
namespace {

constexpr std::size_t id_bytes = 8;
constexpr std::size_t number_bytes = header_bytes - id_bytes;
constexpr std::size_t key_bytes = 16;
constexpr PacketNumber last_packet_number = (PacketNumber{1} << (8 * number_bytes)) - 1;

std::uint64_t read_little_endian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    value |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
  }
  return value;
}

void write_little_endian(std::uint64_t value, std::span<unsigned char> bytes) {
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = static_cast<unsigned char>(value >> (8 * i));
  }
}

EVP_CIPHER_CTX* new_cipher(const Secret& secret, Side sender, bool sealing) {
  EVP_CIPHER_CTX* cipher = EVP_CIPHER_CTX_new();
  const std::uint8_t* key = &secret[sender == Side::client ? 0 : key_bytes];
  if (EVP_CipherInit_ex(cipher, EVP_aes_128_gcm(), nullptr, key, nullptr, sealing ? 1 : 0) != 1) {
    EVP_CIPHER_CTX_free(cipher);
    throw std::bad_alloc();
  }
  return cipher;
}

// Runs `text` through the cipher, under the packet's nonce and with its header authenticated.
bool transform(EVP_CIPHER_CTX* cipher, PacketNumber number, std::string_view datagram,
               std::string_view text, char* result) {
  std::array<unsigned char, 12> nonce{};
  write_little_endian(number, std::span(nonce).first(number_bytes));
  int length = 0;
  return EVP_CipherInit_ex(cipher, nullptr, nullptr, nullptr, nonce.data(), -1) == 1 &&
         EVP_CipherUpdate(cipher, nullptr, &length,
                          reinterpret_cast<const unsigned char*>(datagram.data()),
                          header_bytes) == 1 &&
         (text.empty() ||
          EVP_CipherUpdate(cipher, reinterpret_cast<unsigned char*>(result), &length,
                           reinterpret_cast<const unsigned char*>(text.data()),
                           static_cast<int>(text.size())) == 1);
}

bool finish(EVP_CIPHER_CTX* cipher) {
  std::array<unsigned char, EVP_MAX_BLOCK_LENGTH> rest{};
  int length = 0;
  return EVP_CipherFinal_ex(cipher, rest.data(), &length) == 1;
}

}  // namespace

ConnectionId connection_of(std::string_view datagram) {
  if (datagram.size() < header_bytes + tag_bytes || datagram.size() > max_datagram_bytes) {
    return ConnectionId::none;
  }
  return ConnectionId{read_little_endian(datagram.substr(0, id_bytes))};
}

bool ReplayWindow::is_fresh(PacketNumber number) const {
  return number > highest_ || (number != 0 && highest_ - number < width && !seen_[number % width]);
}

void ReplayWindow::record(PacketNumber number) {
  if (number > highest_) {
    if (number - highest_ >= width) {
      seen_.reset();
    } else {
      while (++highest_ < number) seen_.reset(highest_ % width);
    }
    highest_ = number;
  }
  seen_.set(number % width);
}

Seal::Seal(Side side, ConnectionId connection, const Secret& secret, PacketNumber first)
    : connection_(connection),
      sealing_(new_cipher(secret, side, true), EVP_CIPHER_CTX_free),
      opening_(new_cipher(secret, side == Side::client ? Side::server : Side::client, false),
               EVP_CIPHER_CTX_free),
      next_(first) {}

void Seal::seal(std::string_view payload, std::string& datagram) {
  assert(payload.size() <= max_payload_bytes);
  assert(next_ <= last_packet_number);  // after 100,000 years
  datagram.resize(header_bytes + payload.size() + tag_bytes);
  const std::span bytes(reinterpret_cast<unsigned char*>(datagram.data()), datagram.size());
  write_little_endian(static_cast<std::uint64_t>(connection_), bytes.first(id_bytes));
  write_little_endian(next_, bytes.subspan(id_bytes, number_bytes));
  [[maybe_unused]] const bool sealed =
      transform(sealing_.get(), next_, datagram, payload, &datagram[header_bytes]) &&
      finish(sealing_.get()) &&
      EVP_CIPHER_CTX_ctrl(sealing_.get(), EVP_CTRL_GCM_GET_TAG, tag_bytes,
                          bytes.last(tag_bytes).data()) == 1;
  assert(sealed);
  ++next_;
}

std::optional<PacketNumber> Seal::open(std::string_view datagram, std::string& payload) {
  const ConnectionId claimed = connection_of(datagram);
  if (claimed == ConnectionId::none || claimed != connection_) return std::nullopt;
  const PacketNumber number = read_little_endian(datagram.substr(id_bytes, number_bytes));
  if (!window_.is_fresh(number)) return std::nullopt;

  payload.resize(datagram.size() - header_bytes - tag_bytes);
  std::array<char, tag_bytes> tag{};
  datagram.copy(tag.data(), tag_bytes, datagram.size() - tag_bytes);
  if (!transform(opening_.get(), number, datagram, datagram.substr(header_bytes, payload.size()),
                 payload.data()) ||
      EVP_CIPHER_CTX_ctrl(opening_.get(), EVP_CTRL_GCM_SET_TAG, tag_bytes, tag.data()) != 1 ||
      !finish(opening_.get())) {
    return std::nullopt;
  }
  window_.record(number);
  return number;
}

}  // namespace fracas
