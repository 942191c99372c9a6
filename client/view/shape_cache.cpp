#include "client/view/shape_cache.hpp"

namespace fracas::view {

const ShapedText& ShapeCache::shape(std::string_view text) {
  text = text.substr(0, longest_shaped_text);
  auto found = entries_.find(text);
  if (found == entries_.end()) {
    found = entries_.emplace(text, Entry{typeface_.shape(text)}).first;
    bytes_ += text.size();
  }
  found->second.used_in = frame_;
  return found->second.shaped;
}

void ShapeCache::begin_frame() {
  if (bytes_ > shape_cache_capacity) {
    std::erase_if(entries_, [&](const auto& entry) { return entry.second.used_in != frame_; });
    bytes_ = 0;
    for (const auto& [text, entry] : entries_) bytes_ += text.size();
  }
  ++frame_;
}

}  // namespace fracas::view
