#include "tests/fuzz/mutator.hpp"

#include <array>

#include <google/protobuf/unknown_field_set.h>

#include "shared/geometry/fixed.hpp"
#include "shared/sim/random.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's own
extern "C" std::size_t LLVMFuzzerMutate(char* bytes, std::size_t size, std::size_t room);

namespace fracas::fuzz {
namespace {

using google::protobuf::UnknownField;
using google::protobuf::UnknownFieldSet;

// The ends of the ranges that packs and worlds have, and of the types that hold them.
constexpr auto edges = std::to_array<std::int64_t>(
    {0,           1,           2,          4,       6,         16,        32,        60,
     64,          255,         256,        512,     1000,      1024,      2048,      3600,
     4096,        8192,        65'536,     500'000, 1'000'000, 1'500'000, 5'184'000, 1'000'000'000,
     0x7fff'ffff, 0xf000'0000, 0xffff'ffff});

std::int64_t any_edge(Random& random) {
  const std::int64_t edge = edges[random.below(edges.size())];
  return random.below(4) == 0 ? -edge : edge;
}

std::uint64_t mutated_number(std::uint64_t number, Random& random) {
  if (random.below(3) == 0) return number + random.below(9U) - 4;
  const std::int64_t edge = any_edge(random) * (random.below(2) == 0 ? 1 : units_per_pixel);
  const bool zigzag = random.below(3) == 0;
  return static_cast<std::uint64_t>(zigzag ? (edge * 2) ^ (edge >> 63) : edge);
}

void mutate_bytes(std::string& bytes) {
  const std::size_t size = bytes.size();
  bytes.resize(size + 256);
  bytes.resize(LLVMFuzzerMutate(bytes.data(), size, bytes.size()));
}

void mutate_text(std::string& text, Random& random) {
  constexpr auto digits = "0123456789";
  const std::size_t start = text.find_first_of(digits, random.below(text.size() + 1));
  if (start == std::string::npos || random.below(2) == 0) {
    mutate_bytes(text);
    return;
  }
  constexpr std::array suffixes{"", "", "", "", ".01", "e9", "e-9", "e300"};
  text.replace(start, text.find_first_not_of(digits, start) - start,
               std::to_string(any_edge(random)) + suffixes[random.below(suffixes.size())]);
}

void mutate_message(std::string& bytes, Random& random);

void mutate_field(UnknownField& field, Random& random) {
  if (field.type() == UnknownField::TYPE_LENGTH_DELIMITED) {
    mutate_message(*field.mutable_length_delimited(), random);
  } else if (field.type() == UnknownField::TYPE_VARINT) {
    field.set_varint(mutated_number(field.varint(), random));
  } else if (field.type() == UnknownField::TYPE_FIXED32) {
    field.set_fixed32(field.fixed32() ^
                      static_cast<std::uint32_t>(random.next() << random.below(32)));
  }
}

// It needs no schema: whatever parses as fields is taken for a message.
void mutate_message(std::string& bytes, Random& random) {
  UnknownFieldSet fields;
  if (random.below(32) == 0 || !fields.ParseFromString(bytes) || fields.empty()) {
    mutate_bytes(bytes);
    return;
  }
  const int index = random.below(fields.field_count());
  const int choice = random.below(20);
  if (choice == 0) {
    fields.DeleteSubrange(index, 1);
  } else if (choice == 1) {
    fields.AddField(UnknownField{fields.field(index)});
  } else if (choice == 2) {
    fields.AddVarint(1 + random.below(25), mutated_number(0, random));
  } else {
    mutate_field(*fields.mutable_field(index), random);
  }
  fields.SerializeToString(&bytes);
}

}  // namespace

std::string mutated(std::string input, Form form, std::uint64_t seed) {
  Random random{seed};
  (form == Form::text ? mutate_text : mutate_message)(input, random);
  return input;
}

}  // namespace fracas::fuzz
