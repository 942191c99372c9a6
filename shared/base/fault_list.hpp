// Collects faults while reading goes on, so that an author sees them all at once.
#pragma once

#include <algorithm>
#include <cstddef>
#include <tuple>
#include <utility>

#include "shared/base/fault.hpp"

namespace fracas {

inline constexpr std::size_t max_reported_faults = 200;

class FaultList {
 public:
  void add(Fault fault) {
    ++reports_;
    if (!full() && std::ranges::count(faults_, fault) == 0) faults_.push_back(std::move(fault));
  }

  template <typename... Arguments>
  void add(const Place& place, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    add({place, fmt::format(format, std::forward<Arguments>(arguments)...)});
  }

  // For a limit on the whole pack, past which there is no reading on.
  void add_last(Fault fault) {
    add(std::move(fault));
    stopped_ = true;
  }

  bool empty() const { return faults_.empty(); }
  bool full() const { return stopped_ || faults_.size() >= max_reported_faults; }
  // Rises with each report, of a known fault too: it tells whether a step found any.
  std::size_t reports() const { return reports_; }

  Faults in_order() const {
    Faults faults = faults_;
    std::ranges::stable_sort(faults, {}, [](const Fault& fault) {
      return std::tie(fault.place.file, fault.place.line);
    });
    if (faults.size() == max_reported_faults) {
      faults.push_back({{}, fmt::format("stopped after {} faults", faults_.size())});
    }
    return faults;
  }

  // A line for each.
  Error as_error() const {
    Error error;
    for (const Fault& fault : in_order()) {
      error.message += (error.message.empty() ? "" : "\n") + describe(fault);
    }
    return error;
  }

 private:
  Faults faults_;
  std::size_t reports_ = 0;
  bool stopped_ = false;
};

}  // namespace fracas
