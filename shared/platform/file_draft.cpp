#include "shared/platform/file_draft.hpp"

#include <random>

namespace fracas {

Result<FileDraft> FileDraft::begin(const std::filesystem::path& target, Readers readers) {
  FileDraft draft;
  std::error_code error;
  draft.target_ = weakly_canonical(absolute(target, error), error);
  if (!error) create_directories(draft.target_.parent_path(), error);
  if (error) return fail(explain(error));
  const std::filesystem::file_status old = status(draft.target_, error);
  if (exists(old) && !is_regular_file(old)) return fail("it is not a regular file");

  std::filesystem::path name = draft.target_;
  name += fmt::format(".{:08x}{}", std::random_device{}(), draft_extension);
  const bool keeps_mode = exists(old) && readers == Readers::usual;
  auto file = File::create(name, keeps_mode ? Readers::owner : readers);
  if (!file) return fail(file.error());
  draft.file_ = std::move(*file);
  draft.name_ = name;
  if (keeps_mode) permissions(name, old.permissions(), error);
  if (keeps_mode && error) return fail(explain(error));
  return draft;
}

FileDraft& FileDraft::operator=(FileDraft&& other) noexcept {
  target_.swap(other.target_);
  name_.swap(other.name_);
  std::swap(file_, other.file_);
  return *this;
}

FileDraft::~FileDraft() {
  if (std::error_code ignored; !name_.empty()) remove(name_, ignored);
}

Result<> FileDraft::publish() {
  std::error_code error;
  rename(name_, target_, error);
  if (error) return fail(explain(error));
  name_.clear();
  return {};
}

}  // namespace fracas
