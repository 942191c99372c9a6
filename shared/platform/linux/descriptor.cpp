#include "shared/platform/descriptor.hpp"

#include <cerrno>
#include <map>
#include <system_error>

#include <unistd.h>

namespace fracas {

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Error explain(std::error_code error) {
  static const std::map<int, std::string_view> remedies{
      {ENOSPC, "the disk is full, so free some space on it"},
      {EDQUOT, "free some space, or raise the quota"},
      {EFBIG, "raise the limit on a file's size (ulimit -f)"},
      {EROFS, "mount it for writing, or choose another folder"},
      {EACCES, "check its owner and its mode"},
      {EMFILE, "raise the limit on open files (ulimit -n)"},
      {ENOMEM, "free some memory, or raise the limit on it"}};
  const auto remedy = remedies.find(error.value());
  return {remedy == remedies.end() ? error.message()
                                   : fmt::format("{}; {}", error.message(), remedy->second)};
}

std::string last_system_error() { return explain({errno, std::generic_category()}).message; }

}  // namespace fracas
