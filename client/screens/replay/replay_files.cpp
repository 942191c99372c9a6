#include "client/screens/replay/replay_files.hpp"

#include <algorithm>

#include "shared/base/text.hpp"
#include "shared/log/block.hpp"
#include "shared/platform/file.hpp"
#include "shared/platform/folders.hpp"

namespace fracas::screens {
namespace {

// Some system forbids each of these in a file's name, and logs are passed around.
constexpr std::string_view forbidden_in_titles = R"(/\:*?"<>|)";

bool is_taken(const std::filesystem::path& name) {
  std::error_code ignored;
  return exists(symlink_status(name, ignored));
}

Result<> check_at_rest(const std::filesystem::path& log) {
  const auto file = File::open(log, File::Use::read);
  if (file && file->has_writer()) return fail("That match is still being played.");
  return {};
}

}  // namespace

std::filesystem::path clips_folder() { return home_folder() / "Videos/Fracas"; }

std::filesystem::path unused_name(const std::filesystem::path& wanted) {
  std::filesystem::path file = wanted;
  for (int copy = 2; is_taken(file); ++copy) {
    file.replace_filename(
        fmt::format("{}-{}{}", wanted.stem().string(), copy, wanted.extension().string()));
  }
  return file;
}

std::string title_of(const std::filesystem::path& log) {
  constexpr std::string_view time_stamp = "00000000-000000-";
  const std::string name = log.stem().string();
  const auto fits = [](char letter, char model) {
    return model == '0' ? letter >= '0' && letter <= '9' : letter == model;
  };
  return std::ranges::equal(name.substr(0, time_stamp.size()), time_stamp, fits) ? "" : name;
}

Result<std::filesystem::path> rename_log(const std::filesystem::path& log, std::string_view title) {
  const std::string name = without_invisibles(title);
  if (name.empty()) return fail("Type a title.");
  if (name.find_first_of(forbidden_in_titles) != std::string::npos || printable(name) != name) {
    return fail("A title is a file's name, so it can't hold any of {}", forbidden_in_titles);
  }
  std::filesystem::path renamed = log.parent_path() / (name + std::string{logfile::extension});
  if (renamed == log) return log;
  if (is_taken(renamed)) return fail("Another replay has that title.");
  if (const auto at_rest = check_at_rest(log); !at_rest) return fail(at_rest.error());
  std::error_code error;
  rename(log, renamed, error);
  if (error) return fail("Can't rename it: {}.", explain(error).message);
  return renamed;
}

Result<> delete_log(const std::filesystem::path& log) {
  if (auto at_rest = check_at_rest(log); !at_rest) return at_rest;
  std::error_code error;
  remove(log, error);
  if (error) return fail("Can't delete it: {}.", explain(error).message);
  return {};
}

}  // namespace fracas::screens
