// Bytes that are held once, however many queues they are in.
#pragma once

#include <memory>
#include <string>

namespace fracas {

using SharedBytes = std::shared_ptr<const std::string>;

[[nodiscard]] inline SharedBytes share(std::string bytes) {
  return std::make_shared<const std::string>(std::move(bytes));
}

}  // namespace fracas
