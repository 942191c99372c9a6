// Takes the moments out of a block, and lets none through that isn't safe to look up and to draw.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "shared/log/frame.hpp"
#include "shared/log/moment.hpp"
#include "shared/log/table.hpp"

namespace fracas::proto::logfile {
class Moments;
}

namespace fracas::logfile {

// Of each list of a view.
inline constexpr std::size_t max_view_rows = 1 << 17;

// The lengths of the pack's lists.
struct PackSize {
  std::size_t kinds = 0;
  std::size_t skills = 0;
  std::size_t maps = 0;
};

class Decoder {
 public:
  [[nodiscard]] static Result<Decoder> open(const Frame& frame, const std::string& contents,
                                            PackSize pack);

  bool done() const { return next_ > frame_.last; }

  // Turns the moment before into the next one. After a failure it is fit for nothing.
  [[nodiscard]] Result<> advance(Moment& moment);

 private:
  Result<> begin_block(Moment& moment) const;
  Result<> read_view(Moment& moment);

  Frame frame_;
  PackSize pack_;
  std::shared_ptr<const proto::logfile::Moments> message_;
  Tables<TableReader> tables_;
  Tick next_{1};
  PlayerId last_player_ = PlayerId::none;
};

}  // namespace fracas::logfile
