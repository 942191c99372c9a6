// A pack on its way from files to a message. It remembers where each field was written, so that a
// fault which the shared check finds by path gets a file and a line.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "proto/pack.pb.h"
#include "shared/base/fault_list.hpp"

namespace fracas {

struct Draft {
  proto::Pack pack;
  FaultList faults;
  FaultList warnings;
  std::map<std::string, Place, std::less<>> places;  // by path
  std::map<std::string, std::string> map_files;      // as written, by the path of their key
  std::vector<std::string> given_up;                 // paths whose fault is already reported
  std::set<std::string> removed;                     // paths of named tables that were taken away
  std::size_t layout_records = 0;                    // of the maps that are laid out so far

  // Null if there is none.
  const proto::Kind* kind(std::string_view name) const;
  bool has_removed_class(const std::string& name) const;

  // Of the path, or else of the nearest that it leads through.
  Place place_at(std::string_view path) const;
  // Drops what is known of all below a path, when an extending pack replaces it.
  void forget_below(const std::string& path);

  void report(const std::string& path, std::string_view cause);
  // Reports, and keeps quiet about whatever follows from that at or below the path.
  void give_up(const std::string& path, std::string_view cause);
};

}  // namespace fracas
