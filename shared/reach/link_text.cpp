#include "shared/reach/link_text.hpp"

#include "shared/base/digest.hpp"
#include "shared/base/text.hpp"
#include "shared/reach/fields.hpp"

namespace fracas {
namespace {

// The payload is in the path, as programs that hand links on limit the length of a host.
constexpr std::string_view scheme = "fracas:";
constexpr std::string_view link_prefix = "fracas://join/";
// Base32 has no sign that a chat takes for markup or for the link's end.
constexpr std::string_view base32_digits = "abcdefghijklmnopqrstuvwxyz234567";
constexpr std::size_t checksum_bytes = 4;

// Turns numbers of `from` bits into numbers of `to` bits. Spare bits at the end make one more only
// if `pads`.
std::string regroup(std::string_view numbers, int from, int to, bool pads) {
  std::string regrouped;
  const unsigned mask = (1U << to) - 1;
  unsigned held = 0;
  int count = 0;
  for (const char number : numbers) {
    held = held << from | static_cast<unsigned char>(number);
    for (count += from; count >= to; count -= to)
      regrouped += static_cast<char>(held >> (count - to) & mask);
  }
  if (pads && count > 0) regrouped += static_cast<char>(held << (to - count) & mask);
  return regrouped;
}

std::string to_base32(std::string_view bytes) {
  std::string text = regroup(bytes, 8, 5, true);
  for (char& digit : text) digit = base32_digits[static_cast<std::size_t>(digit)];
  return text;
}

std::string from_base32(std::string text) {
  for (char& digit : text) digit = static_cast<char>(base32_digits.find(digit));
  return regroup(text, 5, 8, false);
}

std::string with_checksum(const std::string& payload) {
  return payload + bytes_of(sha256(payload)).substr(0, checksum_bytes);
}

std::string folded(std::string_view text) {
  return normalised(text.substr(0, longest_pasted_link), NormalForm::folded);
}

}  // namespace

std::string link_around(const std::string& payload) {
  return std::string{link_prefix} + to_base32(with_checksum(payload));
}

// A host may be called fracas, and have a port.
bool has_link(std::string_view text) {
  return folded(text).find(std::string{scheme} + '/') != std::string::npos;
}

Result<std::string> payload_of_link(std::string_view text) {
  const Error damaged{
      "this link is cut short or altered; copy all of it again, or ask for another"};
  const std::string plain = folded(text);
  const std::size_t start = plain.find(link_prefix);
  if (start == std::string::npos) return fail(damaged);
  std::string digits = plain.substr(start + link_prefix.size());
  digits.resize(std::min(digits.size(), digits.find_first_not_of(base32_digits)));
  const std::string bytes = from_base32(digits);
  std::string payload = bytes.substr(0, std::max(bytes.size(), checksum_bytes) - checksum_bytes);
  if (to_base32(with_checksum(payload)) != digits) return fail(damaged);
  return payload;
}

}  // namespace fracas
