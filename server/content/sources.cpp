#include "server/content/sources.hpp"

#include <algorithm>
#include <cstdlib>
#include <system_error>

#include "shared/base/files.hpp"
#include "shared/base/folders.hpp"
#include "shared/base/text.hpp"

namespace fracas {
namespace {

// Empty if it isn't there.
std::filesystem::path real_folder(const std::filesystem::path& folder) {
  std::error_code missing;
  return std::filesystem::canonical(folder.empty() ? "." : folder, missing);
}

bool holds(const std::filesystem::path& folder, const std::filesystem::path& path) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace

std::string hint_for_missing(const std::filesystem::path& path) {
  constexpr std::size_t most_compared = 1000;
  std::error_code missing;
  std::filesystem::path wrong = absolute(path, missing);
  while (wrong.has_relative_path() && !exists(wrong.parent_path(), missing)) {
    wrong = wrong.parent_path();
  }
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(wrong.parent_path(), missing)) {
    names.push_back(entry.path().filename().string());
    if (names.size() == most_compared) break;
  }
  std::ranges::sort(names);
  const std::string nearest = nearest_word(wrong.filename().string(), names);
  return nearest.empty() ? "" : fmt::format(R"(; the nearest name there is "{}")", nearest);
}

std::filesystem::path path_from(const std::filesystem::path& file, std::string written) {
  std::ranges::replace(written, '\\', '/');
  return (file.parent_path() / written).lexically_normal();
}

void Sources::allow(const std::filesystem::path& folder) {
  if (auto real = real_folder(folder); !real.empty()) folders_.push_back(std::move(real));
}

void Sources::allow_pack(const std::filesystem::path& pack_file) {
  allow(pack_file.parent_path());
  note_use(pack_file);
}

void Sources::note_use(const std::filesystem::path& file) {
  static const std::filesystem::path built_in = built_in_packs_folder();
  const std::filesystem::path whole = absolute(file).lexically_normal();
  if (!holds(built_in, whole)) files_.insert(whole);
}

void Sources::allow_project_of(const std::filesystem::path& map) {
  const std::filesystem::path parent = real_folder(map.parent_path() / "..");
  const char* home = std::getenv("HOME");  // NOLINT(concurrency-mt-unsafe): nothing sets it
  const bool is_project = parent.has_relative_path() && !(home && holds(parent, real_folder(home)));
  allow(is_project ? parent : map.parent_path());
}

Result<std::string> Sources::read(const std::filesystem::path& file) {
  std::error_code error;
  const auto real = std::filesystem::canonical(file, error);
  if (error)
    return fail("can't read {}: {}{}", file.string(), error.message(), hint_for_missing(file));
  const auto holds_it = [&](const std::filesystem::path& folder) { return holds(folder, real); };
  if (std::ranges::none_of(folders_, holds_it)) {
    return fail("{} lies outside the pack's folder; copy it in", real.string());
  }
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (!error && size <= max_source_bytes) bytes_read_ += size;
  if (bytes_read_ > max_total_source_bytes) {
    return fail("the pack's files are past the limit of {} bytes in all", max_total_source_bytes);
  }
  note_use(file);
  return read_file(file, max_source_bytes);
}

}  // namespace fracas
