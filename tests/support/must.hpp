// For results that a test is not about.
#pragma once

#include <stdexcept>
#include <type_traits>
#include <utility>

#include "shared/base/result.hpp"

namespace fracas {

// An error ends the test, with its message.
template <typename Value>
Value must(Result<Value> result) {
  if (!result) throw std::runtime_error{result.error().message};
  if constexpr (!std::is_void_v<Value>) return std::move(*result);
}

}  // namespace fracas
