#include "shared/wire/seal.hpp"

#include <cassert>
#include <memory>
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

// One for all of a thread's connections: setting a key anew costs less than fetching a context of
// the connection's own, which has left the cache since its last packet.
EVP_CIPHER_CTX* thread_cipher() {
  thread_local const auto cipher = [] {
    std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX*)> made{EVP_CIPHER_CTX_new(),
                                                                    EVP_CIPHER_CTX_free};
    if (EVP_CipherInit_ex(made.get(), EVP_aes_128_gcm(), nullptr, nullptr, nullptr, 1) != 1) {
      throw std::bad_alloc();
    }
    return made;
  }();
  return cipher.get();
}

// Under the sender's key and the packet's nonce.
bool begin_packet(EVP_CIPHER_CTX* cipher, const Secret& secret, bool from_client,
                  PacketNumber number, bool sealing) {
  std::array<unsigned char, 12> nonce{};
  write_little_endian(number, std::span(nonce).first(number_bytes));
  return EVP_CipherInit_ex(cipher, nullptr, nullptr, &secret[from_client ? 0 : key_bytes],
                           nonce.data(), sealing ? 1 : 0) == 1;
}

// Runs `text` through the cipher, with the datagram's header authenticated.
bool transform(EVP_CIPHER_CTX* cipher, std::string_view datagram, std::string_view text,
               char* result) {
  int length = 0;
  return EVP_CipherUpdate(cipher, nullptr, &length,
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
    : connection_(connection), side_(side), secret_(secret), next_(first) {}

void Seal::seal(std::string_view payload, std::string& datagram) {
  assert(payload.size() <= max_payload_bytes);
  assert(next_ <= last_packet_number);  // after 100,000 years
  datagram.resize(header_bytes + payload.size() + tag_bytes);
  const std::span bytes(reinterpret_cast<unsigned char*>(datagram.data()), datagram.size());
  write_little_endian(static_cast<std::uint64_t>(connection_), bytes.first(id_bytes));
  write_little_endian(next_, bytes.subspan(id_bytes, number_bytes));
  EVP_CIPHER_CTX* cipher = thread_cipher();
  [[maybe_unused]] const bool sealed =
      begin_packet(cipher, secret_, side_ == Side::client, next_, true) &&
      transform(cipher, datagram, payload, &datagram[header_bytes]) && finish(cipher) &&
      EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_GET_TAG, tag_bytes, bytes.last(tag_bytes).data()) ==
          1;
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
  EVP_CIPHER_CTX* cipher = thread_cipher();
  if (!begin_packet(cipher, secret_, side_ == Side::server, number, false) ||
      !transform(cipher, datagram, datagram.substr(header_bytes, payload.size()), payload.data()) ||
      EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_SET_TAG, tag_bytes, tag.data()) != 1 ||
      !finish(cipher)) {
    return std::nullopt;
  }
  window_.record(number);
  return number;
}

}  // namespace fracas
