// Gathers entries into blocks.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "shared/log/block.hpp"
#include "shared/log/entry.hpp"
#include "shared/log/table.hpp"

namespace fracas::logfile {

// 200 ms, which leaves a block 50 ms to reach the operating system in time.
inline constexpr std::size_t ticks_per_block = 12;

class Encoder {
 public:
  using Sink = std::function<void(Block)>;

  explicit Encoder(Sink sink) : sink_(std::move(sink)) {}

  // The first is a keyframe, and each step follows the entry before it.
  void add(const Entry& entry);
  // Hands on the steps that are waiting for their block to fill.
  void flush();

 private:
  void add_texts(const Texts& texts);
  void add_view(const View& view);
  void emit(const Entry* keyframe);

  Sink sink_;
  Tick last_;
  std::vector<std::uint32_t> hashes_;
  std::string texts_;
  std::vector<std::uint32_t> text_sizes_;
  std::size_t texts_known_ = 1;
  PlayerId last_player_ = PlayerId::none;
  View view_;
  Tables<TableWriter> tables_;
};

}  // namespace fracas::logfile
