#include "shared/log/texts.hpp"

namespace fracas::logfile {

TextId Texts::intern(std::string_view text) {
  if (text.size() > max_text_size) return TextId::empty;
  const TextId known = find(text);
  if (known != TextId::empty || text.empty()) return known;
  if (list_.size() >= max_texts || bytes_ + text.size() > max_texts_bytes) return TextId::empty;
  const auto id = static_cast<TextId>(list_.size());
  bytes_ += text.size();
  numbers_.emplace(list_.emplace_back(text), id);
  return id;
}

TextId Texts::find(std::string_view text) const {
  if (text.empty()) return TextId::empty;
  const auto found = numbers_.find(text);
  return found == numbers_.end() ? TextId::empty : found->second;
}

}  // namespace fracas::logfile
