#include "shared/base/descriptor.hpp"

#include <cerrno>
#include <system_error>

#include <unistd.h>

namespace fracas {

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Result<> Descriptor::write_all(std::string_view& bytes) const {
  while (!bytes.empty()) {
    const auto written = write(number_, bytes.data(), bytes.size());
    if (written < 0) return fail({last_system_error()});
    bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return {};
}

std::string last_system_error() { return std::generic_category().message(errno); }

}  // namespace fracas
