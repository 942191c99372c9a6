#include <algorithm>

#include <pugixml.hpp>

#include "server/content/tiled/element.hpp"

namespace fracas::tiled {
namespace {

class XmlCopier {
 public:
  XmlCopier(std::string_view text, std::filesystem::path file)
      : lines_(text), file_(std::move(file)) {}

  tl::expected<Element, Fault> copy(pugi::xml_node node, std::size_t depth) {
    Element element{.tag = node.name(),
                    .line = lines_.line_at(static_cast<std::size_t>(node.offset_debug()))};
    if (depth > max_depth) {
      return fault_at({file_, element.line}, "this nests more than {} deep", max_depth);
    }
    if (++elements_ > max_elements) {
      return fault_at({file_, element.line}, "there are more than {} elements", max_elements);
    }
    for (const pugi::xml_attribute attribute : node.attributes()) {
      element.attributes.emplace_back(attribute.name(), attribute.value());
    }
    const bool holds_cells = element.tag == "data" || element.tag == "chunk";
    for (const pugi::xml_node child : node.children()) {
      if (child.type() != pugi::node_element) {
        element.text += child.value();
      } else if (holds_cells && child.name() == std::string_view("tile")) {
        element.text.append(child.attribute("gid").as_string("0")).push_back(',');
      } else if (auto inner = copy(child, depth + 1)) {
        element.children.push_back(*std::move(inner));
      } else {
        return inner;
      }
    }
    return element;
  }

 private:
  LineCounter lines_;
  std::filesystem::path file_;
  std::size_t elements_ = 0;
};

}  // namespace

tl::expected<Element, Fault> parse_xml(std::string_view text, const std::filesystem::path& file) {
  const auto marks =
      std::ranges::count_if(text, [](char mark) { return mark == '<' || mark == '='; });
  if (std::cmp_greater(marks, max_marks)) {
    return fault_at(
        {file},
        "it has more than the limit of {} tags and attributes; save its layers as CSV or Base64",
        max_marks);
  }
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size());
  if (parsed.status != pugi::status_ok) {
    return fault_at({file, LineCounter(text).line_at(static_cast<std::size_t>(parsed.offset))},
                    "this is not valid XML: {}", parsed.description());
  }
  return XmlCopier(text, file).copy(document.document_element(), 1);
}

}  // namespace fracas::tiled
