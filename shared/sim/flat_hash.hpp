// Hashing of records as the bytes that they are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace fracas {

class FlatHash {
 public:
  // Padding would put undefined bytes into the hash: a record with any doesn't compile.
  template <typename Record>
    requires std::has_unique_object_representations_v<Record>
  FlatHash& add_all(std::span<const Record> records) {
    return add_bytes(std::as_bytes(records));
  }

  template <typename Record>
  FlatHash& add(const Record& record) {
    return add_all(std::span<const Record>{&record, 1});
  }

  std::uint64_t value() const { return value_; }

 private:
  FlatHash& add_bytes(std::span<const std::byte> bytes);

  std::uint64_t value_ = 0;
};

}  // namespace fracas
