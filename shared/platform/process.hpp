// The running process: what it may use, what it has used, and its standard error.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "shared/base/time.hpp"
#include "shared/platform/descriptor.hpp"

namespace fracas {

using Environment = std::map<std::string, std::string>;
[[nodiscard]] Environment whole_environment();

[[nodiscard]] std::size_t usable_cores();
// Each connection takes a descriptor, and the usual soft limit is 1,024. Returns the new limit.
std::size_t raise_open_file_limit();

// The processor time that this thread has used. Unlike a clock, a busy machine doesn't stretch it.
[[nodiscard]] Duration thread_time();
[[nodiscard]] std::size_t resident_bytes();
// Gives the system back what the allocator keeps for later.
void release_free_memory();

// Whether the process that started this one has ended since.
[[nodiscard]] bool is_orphaned();

enum class ErrorReader { terminal, systemd, other };
[[nodiscard]] ErrorReader reader_of_standard_error();
// With no buffer, lock or allocation.
void write_to_standard_error(std::string_view text);

}  // namespace fracas
