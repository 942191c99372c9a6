#include <algorithm>
#include <array>
#include <optional>
#include <sstream>

#include <nlohmann/json.hpp>

#include "server/content/tiled/element.hpp"

namespace fracas::tiled {
namespace {

std::optional<std::string> take_attribute(Element& element, std::string_view name) {
  const auto found = std::ranges::find(element.attributes, name, [](const auto& attribute) {
    return std::string_view(attribute.first);
  });
  if (found == element.attributes.end()) return std::nullopt;
  std::string value = std::move(found->second);
  element.attributes.erase(found);
  return value;
}

// Gathers some attributes of an element, each under a new name, into a new child.
Element gathered(Element& element, std::string tag,
                 std::initializer_list<std::pair<std::string_view, std::string_view>> names) {
  Element child{.tag = std::move(tag), .line = element.line};
  for (const auto& [from, to] : names) {
    if (auto value = take_attribute(element, from))
      child.attributes.emplace_back(to, *std::move(value));
  }
  return child;
}

void shape_tile_layer(Element& layer) {
  Element data =
      gathered(layer, "data", {{"encoding", "encoding"}, {"compression", "compression"}});
  data.text = std::exchange(layer.text, {});
  data.children = std::exchange(layer.children, {});
  layer.children.push_back(std::move(data));
  layer.tag = "layer";
}

// An element arrives with the key that it stood under as its tag.
void shape_as_xml(Element& element) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> singulars{
      {{"animation", "frame"},
       {"chunks", "chunk"},
       {"objects", "object"},
       {"properties", "property"},
       {"tiles", "tile"},
       {"tilesets", "tileset"}}};
  for (const auto& [plural, singular] : singulars) {
    if (element.tag == plural) element.tag = singular;
  }
  if (element.tag.empty() || element.tag == "layers") {
    element.tag = take_attribute(element, "type").value_or(element.tag);
  }
  if (element.tag == "tilelayer") shape_tile_layer(element);
  if (element.attribute("image")) {
    element.children.push_back(
        gathered(element, "image", {{"image", "source"}, {"transparentcolor", "trans"}}));
  }
}

// Builds the tree straight from the parser's events: a document of nlohmann's knows no lines.
class JsonBuilder {
 public:
  JsonBuilder(std::string_view text, std::filesystem::path file)
      : stream_(std::string(text)), lines_(text), file_(std::move(file)) {}

  tl::expected<Element, Fault> build() {
    if (!nlohmann::json::sax_parse(stream_, this)) return tl::unexpected(fault_);
    return std::move(root_);
  }

  static bool null() { return true; }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return true; }
  bool boolean(bool value) { return string(value ? "1" : "0"); }
  bool number_integer(std::int64_t value) { return string(std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return string(std::to_string(value)); }
  bool number_float(double /*value*/, const std::string& written) { return string(written); }

  bool string(const std::string& value) {
    if (open_.empty()) return refuse("this is not one of Tiled's files");
    auto& [element, key, lists] = open_.back();
    if (key == "data") {
      element.text.append(value).append(lists > 0 ? "," : "");
    } else if (lists == 0) {
      element.attributes.emplace_back(key, value);
    }
    return true;
  }

  bool key(const std::string& name) {
    open_.back().key = name;
    return ++keys_ <= max_marks || refuse(fmt::format("there are more than {} keys", max_marks));
  }

  bool start_object(std::size_t /*size*/) {
    if (++elements_ > max_elements)
      return refuse(fmt::format("there are more than {} elements", max_elements));
    // A list's key is copied to each of its elements, and Tiled's own keys are short.
    const std::string tag = open_.empty() ? "" : open_.back().key.substr(0, 32);
    open_.push_back({.element = {.tag = tag, .line = line()}});
    return descend();
  }

  bool end_object() {
    Element element = std::move(open_.back().element);
    open_.pop_back();
    --depth_;
    shape_as_xml(element);
    (open_.empty() ? root_ : open_.back().element.children.emplace_back()) = std::move(element);
    return true;
  }

  bool start_array(std::size_t /*size*/) {
    if (open_.empty()) return refuse("this is not one of Tiled's files");
    ++open_.back().lists;
    return descend();
  }

  bool end_array() {
    --open_.back().lists;
    --depth_;
    return true;
  }

  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                   const std::exception& error) {
    const std::string_view what = error.what();  // "[id] place: cause"
    return refuse(fmt::format("this is not valid JSON: {:.200}", what.substr(what.find(": ") + 2)));
  }

 private:
  struct OpenObject {
    Element element;
    std::string key;
    int lists = 0;  // open under that key
  };

  int line() {
    return lines_.line_at(
        static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in)));
  }

  // A group of layers takes two levels here, an object and a list.
  bool descend() {
    return ++depth_ <= 2 * max_depth ||
           refuse(fmt::format("this nests more than {} deep", max_depth));
  }

  bool refuse(std::string cause) {
    fault_ = {{file_, line()}, std::move(cause)};
    return false;
  }

  std::istringstream stream_;
  LineCounter lines_;
  std::filesystem::path file_;
  std::vector<OpenObject> open_;
  Element root_;
  Fault fault_;
  std::size_t depth_ = 0;
  std::size_t elements_ = 0;
  std::size_t keys_ = 0;
};

}  // namespace

tl::expected<Element, Fault> parse_json(std::string_view text, const std::filesystem::path& file) {
  return JsonBuilder(text, file).build();
}

}  // namespace fracas::tiled
