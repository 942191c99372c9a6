#include "shared/platform/process.hpp"

#include <array>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <thread>

#include <fcntl.h>
#include <fmt/format.h>
#include <malloc.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

namespace fracas {
namespace {

const pid_t first_parent = getppid();

}  // namespace

Environment whole_environment() {
  Environment environment;
  for (char** entry = environ; *entry; ++entry) {
    const std::string_view text = *entry;
    const std::size_t sign = text.find('=');
    environment.emplace(text.substr(0, sign), text.substr(sign + 1));
  }
  return environment;
}

std::size_t usable_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) return std::thread::hardware_concurrency();
  return static_cast<std::size_t>(CPU_COUNT(&cores));
}

std::size_t raise_open_file_limit() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  const rlimit raised{files.rlim_max, files.rlim_max};
  return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : files.rlim_cur;
}

Duration thread_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds{time.tv_sec} + std::chrono::nanoseconds{time.tv_nsec};
}

std::size_t resident_bytes() {
  std::size_t pages = 0;
  std::size_t resident_pages = 0;
  std::ifstream{"/proc/self/statm"} >> pages >> resident_pages;
  return resident_pages * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

void release_free_memory() { malloc_trim(0); }

bool is_orphaned() { return getppid() != first_parent; }

ErrorReader reader_of_standard_error() {
  if (isatty(STDERR_FILENO) == 1) return ErrorReader::terminal;
  // systemd names the stream that it reads.
  const char* stream =
      std::getenv("JOURNAL_STREAM");  // NOLINT(concurrency-mt-unsafe): nothing sets it
  struct stat file{};
  std::array<char, 48> name{};
  if (!stream || fstat(STDERR_FILENO, &file) != 0) return ErrorReader::other;
  fmt::format_to(name.data(), "{}:{}", file.st_dev, file.st_ino);
  return std::string_view{stream} == name.data() ? ErrorReader::systemd : ErrorReader::other;
}

void write_to_standard_error(std::string_view text) {
  [[maybe_unused]] const auto written = write(STDERR_FILENO, text.data(), text.size());
}

}  // namespace fracas
