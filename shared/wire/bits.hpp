// Strings of bits, lowest bit first, and numbers that take few of them when they are small.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/wrapping.hpp"

namespace fracas {

static_assert(std::endian::native == std::endian::little, "words are copied as they lie");

// 0, -1, 1, -2 and so on are the numbers 0, 1, 2, 3.
constexpr std::uint32_t zigzag(std::int32_t value) {
  return (static_cast<std::uint32_t>(value) << 1) ^ static_cast<std::uint32_t>(value >> 31);
}
constexpr std::int32_t unzigzag(std::uint32_t number) {
  return static_cast<std::int32_t>((number >> 1) ^ (0U - (number & 1U)));
}

// A part of a `BitWriter`, made once and copied into many snapshots.
struct Code {
  std::uint32_t first_word = 0;
  std::uint32_t bits = 0;
};

class BitWriter {
 public:
  std::size_t size() const { return size_; }

  // Keeps the first `bits`.
  void truncate(std::size_t bits) {
    size_ = bits;
    words_[bits / 64] &= (std::uint64_t{1} << (bits % 64)) - 1;
  }

  // `value` has no bit set beyond `count`, which is at most 64.
  void put(std::uint64_t value, unsigned count) {
    const std::size_t word = size_ / 64;
    const auto used = static_cast<unsigned>(size_ % 64);
    if (word + 2 > words_.size()) words_.resize(words_.size() * 2);
    words_[word] |= value << used;
    words_[word + 1] = (value >> 1) >> (63 - used);
    size_ += count;
  }

  void put_flag(bool flag) { put(flag ? 1 : 0, 1); }

  // Exponential Golomb: values under 2^order take order + 1 bits, and each doubling two more.
  void put_number(std::uint32_t value, unsigned order) {
    const std::uint64_t raised = std::uint64_t{value} + (std::uint64_t{1} << order);
    const auto width = static_cast<unsigned>(63 - std::countl_zero(raised));
    const unsigned zeros = width - order;
    const std::uint64_t rest = raised ^ (std::uint64_t{1} << width);
    if (width == 32) put(0, zeros);  // the one case that may not fit in a word
    const unsigned lead = width == 32 ? 0 : zeros;
    put((rest << 1 | 1) << lead, lead + 1 + width);
  }

  void put_signed(std::int32_t value, unsigned order) { put_number(zigzag(value), order); }

  // Keeps what `write` puts as a code.
  template <typename Write>
  Code record(Write write) {
    put(0, static_cast<unsigned>(-size_ % 64));
    const std::size_t start = size_;
    write();
    const Code code{static_cast<std::uint32_t>(start / 64),
                    static_cast<std::uint32_t>(size_ - start)};
    return code;
  }

  void copy(const BitWriter& from, Code code) {
    const std::uint64_t* word = &from.words_[code.first_word];
    for (; code.bits > 64; code.bits -= 64) put(*word++, 64);
    put(*word, code.bits);
  }

  // Replaces `bytes`. The last is filled with zeros.
  void to_bytes(std::string& bytes) const {
    bytes.assign(reinterpret_cast<const char*>(words_.data()), (size_ + 7) / 8);
  }

 private:
  std::vector<std::uint64_t> words_ = std::vector<std::uint64_t>(4);
  std::size_t size_ = 0;
};

// Past the end, or after a number that can't be, it gives zeros and has `failed`.
class BitReader {
 public:
  explicit BitReader(std::string_view bytes) : bytes_(bytes) {}

  bool failed() const { return position_ > bytes_.size() * 8; }
  void fail() { position_ = bytes_.size() * 8 + 1; }

  // At most 32 bits.
  std::uint32_t get(unsigned count) {
    const std::uint64_t value = peek() & ((std::uint64_t{1} << count) - 1);
    position_ += count;
    return static_cast<std::uint32_t>(value);
  }

  bool get_flag() { return get(1) != 0; }

  std::uint32_t get_number(unsigned order) {
    const auto zeros = static_cast<unsigned>(std::countr_zero(peek()));
    const unsigned width = zeros + order;
    if (width > 32) {
      fail();
      return 0;
    }
    position_ += zeros + 1;
    return static_cast<std::uint32_t>((std::uint64_t{1} << width) + get(width) -
                                      (std::uint64_t{1} << order));
  }

  std::int32_t get_signed(unsigned order) { return unzigzag(get_number(order)); }

 private:
  // At least the next 57 bits.
  std::uint64_t peek() const {
    const std::size_t first = position_ / 8;
    std::uint64_t word = 0;
    if (first + 8 <= bytes_.size()) {
      std::memcpy(&word, &bytes_[first], 8);
    } else if (first < bytes_.size()) {
      std::memcpy(&word, &bytes_[first], bytes_.size() - first);
    }
    return word >> (position_ % 8);
  }

  std::string_view bytes_;
  std::size_t position_ = 0;
};

}  // namespace fracas
