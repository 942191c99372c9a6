// Reads an element's attributes. A bad one is reported, and gives a harmless value so that reading
// goes on to the other faults.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/content/sources.hpp"
#include "server/content/tiled/element.hpp"
#include "shared/base/fault_list.hpp"

namespace fracas::tiled {

struct Document {
  std::filesystem::path file;
  Element root;
};

// `tag` is what the file must be: "map", "tileset" or "template". `from` is where it was named.
[[nodiscard]] std::optional<Document> read_document(const std::filesystem::path& file,
                                                    std::string_view tag, const Place& from,
                                                    Sources& sources, FaultList& faults);

class Node {
 public:
  Node(const Document& document, FaultList& faults) : Node(document, document.root, faults) {}

  const Element& element() const { return *element_; }
  Place place() const { return {document_->file, element_->line}; }
  std::optional<Node> child(std::string_view tag) const;
  // With no tag, all of them.
  std::vector<Node> children(std::string_view tag = {}) const;

  bool has(std::string_view name) const { return element_->attribute(name) != nullptr; }
  std::string text(std::string_view name) const;
  std::filesystem::path path(std::string_view name) const;
  // With no value for `absent`, the attribute is required.
  std::int32_t whole(std::string_view name, std::int32_t min, std::int32_t max,
                     std::optional<std::int32_t> absent = {}) const;
  double decimal(std::string_view name, double absent) const;
  bool flag(std::string_view name, bool absent) const { return whole(name, 0, 1, absent) == 1; }
  // A global id with its flip bits; 0 if absent.
  std::uint32_t tile(std::string_view name) const;
  // Tiled writes #AARRGGBB; this is 0xRRGGBBAA.
  std::optional<std::uint32_t> colour(std::string_view name) const;
  // Tiled 1.9 writes `class` where others write `type`.
  std::string class_name() const;

  void report(std::string cause) const { faults_->add({place(), std::move(cause)}); }

 private:
  Node(const Document& document, const Element& element, FaultList& faults)
      : document_(&document), element_(&element), faults_(&faults) {}

  template <typename Number>
  Number number(std::string_view name, Number min, Number max, Number absent) const;

  const Document* document_;
  const Element* element_;
  FaultList* faults_;
};

}  // namespace fracas::tiled
