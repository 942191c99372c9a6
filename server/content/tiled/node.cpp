#include "server/content/tiled/node.hpp"

#include <charconv>
#include <limits>

#include "shared/base/numbers.hpp"
#include "shared/pack/limits.hpp"

namespace fracas::tiled {

std::optional<Document> read_document(const std::filesystem::path& file, std::string_view tag,
                                      const Place& from, Sources& sources, FaultList& faults) {
  if (faults.full()) return std::nullopt;
  const auto text = sources.read(file);
  if (!text) {
    faults.add({from, text.error().message});
    return std::nullopt;
  }
  const std::size_t first_mark = text->find_first_of("<{");
  const bool is_json = first_mark != std::string::npos && (*text)[first_mark] == '{';
  auto root = is_json ? parse_json(*text, file) : parse_xml(*text, file);
  if (!root) {
    faults.add(root.error());
    return std::nullopt;
  }
  if (!root->tag.empty() && root->tag != tag) {
    faults.add({file, root->line}, R"(this must be a {} of Tiled's, and it is a "{:.64}")", tag,
               root->tag);
    return std::nullopt;
  }
  return Document{file, *std::move(root)};
}

std::optional<Node> Node::child(std::string_view tag) const {
  const Element* found = element_->child(tag);
  if (!found) return std::nullopt;
  return Node(*document_, *found, *faults_);
}

std::vector<Node> Node::children(std::string_view tag) const {
  std::vector<Node> nodes;
  for (const Element& element : element_->children) {
    if (tag.empty() || element.tag == tag) nodes.push_back({*document_, element, *faults_});
  }
  return nodes;
}

std::string Node::text(std::string_view name) const {
  constexpr std::size_t longest = 1024;  // a template's text is copied to each of its instances
  const std::string* value = element_->attribute(name);
  if (!value) return "";
  if (value->size() <= longest) return *value;
  report(fmt::format("{} is longer than the limit of {} bytes", name, longest));
  return "";
}

std::filesystem::path Node::path(std::string_view name) const {
  return path_from(document_->file, text(name));
}

template <typename Number>
Number Node::number(std::string_view name, Number min, Number max, Number absent) const {
  const std::string* written = element_->attribute(name);
  if (!written) return absent;
  // Scripts that write JSON often give whole numbers a decimal point.
  const auto value = parse_number<double>(*written);
  if (value && *value >= min && *value <= max && static_cast<Number>(*value) == *value) {
    return static_cast<Number>(*value);
  }
  report(fmt::format(R"({} is "{:.64}", and must be a {} from {} to {})", name, *written,
                     std::is_integral_v<Number> ? "whole number" : "number", min, max));
  return absent;
}

std::int32_t Node::whole(std::string_view name, std::int32_t min, std::int32_t max,
                         std::optional<std::int32_t> absent) const {
  if (!absent && !has(name)) report(fmt::format("{} is missing", name));
  return number(name, min, max, absent.value_or(std::clamp(0, min, max)));
}

double Node::decimal(std::string_view name, double absent) const {
  return number<double>(name, -max_map_reach, max_map_reach, absent);
}

std::uint32_t Node::tile(std::string_view name) const {
  return number<std::uint32_t>(name, 0, std::numeric_limits<std::uint32_t>::max(), 0);
}

std::optional<std::uint32_t> Node::colour(std::string_view name) const {
  std::string digits = text(name);
  if (digits.empty()) return std::nullopt;
  if (digits.starts_with('#')) digits.erase(0, 1);
  if (digits.size() == 6) digits.insert(0, "ff");
  std::uint32_t argb = 0;
  const char* const last = digits.data() + digits.size();
  if (digits.size() == 8 && std::from_chars(digits.data(), last, argb, 16).ptr == last) {
    return argb << 8U | argb >> 24U;
  }
  report(fmt::format(R"({} is "{}", which is not a colour)", name, text(name)));
  return std::nullopt;
}

std::string Node::class_name() const {
  const std::string name = text("class");
  return name.empty() ? text("type") : name;
}

}  // namespace fracas::tiled
