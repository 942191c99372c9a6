// Sets values in the text of a TOML file and leaves all else as it was written. toml++ can only
// write a file anew, without its comments.
#pragma once

#include <string>

#include "shared/base/result.hpp"

namespace fracas::screens {

struct TomlEntry {
  std::string table;  // empty at the top of the file
  std::string key;
  std::string value;  // as TOML spells it

  bool operator==(const TomlEntry&) const = default;
};

// `key = value`.
[[nodiscard]] std::string assignment_of(const TomlEntry& entry);

// Replaces the entry's value, or adds it to its table in that table's own style.
[[nodiscard]] Result<std::string> with_entry(std::string text, const TomlEntry& entry);

}  // namespace fracas::screens
