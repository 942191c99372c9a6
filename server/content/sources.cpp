#include "server/content/sources.hpp"

#include <algorithm>
#include <system_error>

#include "shared/base/files.hpp"
#include "shared/base/text.hpp"

namespace fracas {
namespace {

// A name in another letter case works on Windows and not here, so the hint matters.
std::string hint_for_missing(const std::filesystem::path& file) {
  constexpr std::size_t most_compared = 1000;
  std::vector<std::string> names;
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(file.parent_path(), no_folder)) {
    names.push_back(entry.path().filename().string());
    if (names.size() == most_compared) break;
  }
  if (names.empty()) return "";
  std::ranges::sort(names);
  return fmt::format(R"(; the nearest name there is "{}")",
                     nearest_word(file.filename().string(), names));
}

}  // namespace

std::filesystem::path path_from(const std::filesystem::path& file, std::string written) {
  std::ranges::replace(written, '\\', '/');
  return (file.parent_path() / written).lexically_normal();
}

void Sources::allow(const std::filesystem::path& folder) {
  std::error_code missing;
  auto real = std::filesystem::canonical(folder.empty() ? "." : folder, missing);
  if (!missing) folders_.push_back(std::move(real));
}

Result<std::string> Sources::read(const std::filesystem::path& file) {
  std::error_code error;
  const auto real = std::filesystem::canonical(file, error);
  if (error)
    return fail("can't read {}: {}{}", file.string(), error.message(), hint_for_missing(file));
  const auto holds_it = [&](const std::filesystem::path& folder) {
    return std::ranges::mismatch(folder, real).in1 == folder.end();
  };
  if (std::ranges::none_of(folders_, holds_it)) {
    return fail("{} lies outside the pack's folder; copy it in", real.string());
  }
  if (bytes_read_ > max_total_source_bytes) {
    return fail("the pack's files are past the limit of {} bytes in all", max_total_source_bytes);
  }
  auto bytes = read_file(file, max_source_bytes);
  if (bytes) bytes_read_ += bytes->size();
  return bytes;
}

}  // namespace fracas
