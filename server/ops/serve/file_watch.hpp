// Tells when one of some files has been saved. It asks for their times and sizes, which works on
// every system, and for an editor that replaces a file as for one that writes into it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <utility>

namespace fracas {

class FileWatch {
 public:
  // With their folders, where a missing file may yet appear. Those watched already stay so.
  void add(const std::set<std::filesystem::path>& files);
  // True once for each change, at the first call that finds no further one: a file may be half
  // written, and an editor may save several.
  [[nodiscard]] bool has_settled_after_change();

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
  static Stamp stamp_of(const std::filesystem::path& path);

  std::map<std::filesystem::path, Stamp> stamps_;
  bool is_changing_ = false;
};

}  // namespace fracas
