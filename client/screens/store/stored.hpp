// A record that lives in a file, which a person may edit and another window may write too.
#pragma once

#include <filesystem>
#include <optional>
#include <system_error>
#include <utility>

#include "shared/platform/files.hpp"

namespace fracas::screens {

template <typename Record>
class Stored {
 public:
  // A missing file gives the defaults. So does a damaged one, and that is never overwritten.
  explicit Stored(std::filesystem::path file) : file_(std::move(file)) { reload(); }

  const Record& operator*() const { return record_; }
  const Record* operator->() const { return &record_; }
  // Why changes last only until the program ends: the file is damaged, or can't be written.
  const std::optional<Error>& trouble() const { return trouble_; }
  bool damaged() const { return damaged_; }

  void reload() {
    if (trouble_ && !damaged_) return;  // the file is older than the record
    std::error_code ignored;
    note(std::filesystem::exists(file_, ignored) ? read_into(record_, file_) : Result<>{});
    damaged_ = trouble_.has_value();
  }

  // Edits what the file holds now, so that nobody else's changes are lost.
  template <typename Edit>
  void change(Edit edit) {
    reload();
    edit(record_);
    if (!damaged_) note(save(record_, file_));
  }

  // Moves a damaged file to a free name beside it, and saves the record in its place.
  void set_damaged_file_aside() {
    std::filesystem::path aside = file_;
    std::error_code error;
    while (std::filesystem::exists(aside, error)) aside += ".damaged";
    std::filesystem::rename(file_, aside, error);
    if (error) return note(fail("{} can't be renamed: {}", file_.string(), error.message()));
    change([](Record& /*unchanged*/) {});
  }

 private:
  void note(const Result<>& result) {
    trouble_ = result ? std::nullopt : std::optional{result.error()};
  }

  std::filesystem::path file_;
  Record record_;
  std::optional<Error> trouble_;
  bool damaged_ = false;
};

}  // namespace fracas::screens
