// An open file or socket, and the system's errors.
#pragma once

#include <system_error>
#include <utility>

#include "shared/base/result.hpp"

namespace fracas {

// Closes it when it goes away.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  explicit operator bool() const { return number_ >= 0; }
  int number() const { return number_; }

 private:
  int number_;
};

// The system's words, with the remedy where a user has one.
[[nodiscard]] Error explain(std::error_code error);
// The same for `errno`.
[[nodiscard]] std::string last_system_error();

}  // namespace fracas
