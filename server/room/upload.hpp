// A pack or a log on its way to one client. It goes in chunks, never further ahead of the client's
// acknowledgements than a window, so that it fills no queue that play depends on.
#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "shared/base/bytes.hpp"

namespace fracas {

class Upload {
 public:
  struct Pace {
    std::size_t chunk_bytes = 0;
    std::size_t window_bytes = 0;
  };
  struct Chunk {
    std::size_t offset = 0;
    std::string data;
  };

  Upload() = default;
  Upload(SharedBytes bytes, Pace pace) : bytes_(std::move(bytes)), pace_(pace) {}

  bool is_active() const { return bytes_ != nullptr; }

  // The client wants the bytes from `offset` up to `end`. Nothing is sent until it has said so, and
  // nothing twice.
  void confirm(std::size_t offset, std::size_t end) {
    if (!bytes_ || offset > end || end > bytes_->size()) return;
    confirmed_ = std::max(confirmed_, offset);
    sent_ = std::max(sent_, offset);
    end_ = std::max(end_, end);
  }

  // Nothing unless the window and the budget both allow it.
  std::optional<Chunk> next_chunk(std::size_t& budget) {
    if (sent_ >= end_ || sent_ - confirmed_ >= pace_.window_bytes || budget < pace_.chunk_bytes) {
      return std::nullopt;
    }
    budget -= pace_.chunk_bytes;
    Chunk chunk{sent_, bytes_->substr(sent_, std::min(pace_.chunk_bytes, end_ - sent_))};
    sent_ += chunk.data.size();
    if (sent_ == bytes_->size()) *this = {};
    return chunk;
  }

 private:
  SharedBytes bytes_;
  Pace pace_;
  std::size_t sent_ = 0;
  std::size_t confirmed_ = 0;
  std::size_t end_ = 0;
};

}  // namespace fracas
