#include "shared/base/file_draft.hpp"

#include <cstdio>
#include <random>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace fracas {

Result<FileDraft> FileDraft::begin(const std::filesystem::path& target, Readers readers) {
  FileDraft draft;
  std::error_code error;
  draft.target_ = weakly_canonical(absolute(target, error), error);
  if (!error) create_directories(draft.target_.parent_path(), error);
  if (error) return fail(explain(error));
  const std::filesystem::file_status old = status(draft.target_, error);
  if (exists(old) && !is_regular_file(old)) return fail("it is not a regular file");

  // Not by mkstemp, which would overrule the umask.
  const std::string name =
      fmt::format("{}.{:08x}{}", draft.target_.string(), std::random_device{}(), draft_extension);
  const bool keeps_mode = exists(old) && readers == Readers::usual;
  const mode_t first_mode = keeps_mode || readers == Readers::owner ? 0600 : 0666;
  draft.file_ =
      Descriptor{open(name.c_str(), O_RDWR | O_APPEND | O_CREAT | O_EXCL | O_CLOEXEC, first_mode)};
  if (!draft.file_) return fail({last_system_error()});
  draft.name_ = name;
  if (keeps_mode && fchmod(draft.file_.number(), static_cast<mode_t>(old.permissions())) != 0) {
    return fail({last_system_error()});
  }
  return draft;
}

FileDraft& FileDraft::operator=(FileDraft&& other) noexcept {
  target_.swap(other.target_);
  name_.swap(other.name_);
  std::swap(file_, other.file_);
  return *this;
}

FileDraft::~FileDraft() {
  if (!name_.empty()) unlink(name_.c_str());
}

Result<> FileDraft::publish() {
  if (std::rename(name_.c_str(), target_.c_str()) != 0) return fail({last_system_error()});
  name_.clear();
  return {};
}

}  // namespace fracas
