// Takes the entries out of a block, and lets none through that isn't safe to look up and to draw.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "shared/log/block.hpp"
#include "shared/log/entry.hpp"
#include "shared/log/table.hpp"

namespace fracas::proto::logfile {
class Entries;
}

namespace fracas::logfile {

// Of each list of a view.
inline constexpr std::size_t max_view_rows = 1 << 17;

class Decoder {
 public:
  [[nodiscard]] static Result<Decoder> open(const BlockHeader& block_header,
                                            const std::string& contents, PackSize pack);

  bool done() const { return next_ > block_header_.last; }

  // Turns the entry before into the next one. After a failure it is fit for nothing.
  [[nodiscard]] Result<> advance(Entry& entry);

 private:
  Result<> begin_block(Entry& entry) const;
  Result<> read_view(Entry& entry);

  BlockHeader block_header_;
  PackSize pack_;
  std::shared_ptr<const proto::logfile::Entries> message_;
  Tables<TableReader> tables_;
  Tick next_{1};
  PlayerId last_player_ = PlayerId::none;
};

}  // namespace fracas::logfile
