// Where two states of a match first differ, by entity and field.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "shared/log/entry.hpp"
#include "shared/sim/keyframe.hpp"
#include "shared/state/outcome.hpp"

namespace fracas {

struct Difference {
  using Value = std::variant<std::int64_t, std::string>;

  Tick tick;
  std::string table;                 // such as "entities"
  std::int64_t row = 0;              // the record's id if it has one, else its place
  EntityId entity = EntityId::none;  // that the record is, or belongs to
  std::string name;                  // of that entity, or of its kind
  std::string field;                 // such as "position.x"
  Value left;
  Value right;
};

// The first difference between two outcomes of a tick. One side may have none.
struct OutcomeDifference {
  Tick tick;
  std::optional<Outcome> left;
  std::optional<Outcome> right;
};

// Two accounts of one match that part at `tick`. The details are the earliest that both hold.
struct Divergence {
  Tick tick;
  std::optional<Difference> state;
  std::optional<OutcomeDifference> outcome;
};

[[nodiscard]] std::optional<Difference> first_difference(const proto::World& left,
                                                         const proto::World& right,
                                                         const Pack& pack);

[[nodiscard]] std::optional<OutcomeDifference> first_difference(const Outcomes& left,
                                                                const Outcomes& right);

// A view in the form of a keyframe that lacks most fields, so that two can be compared.
[[nodiscard]] proto::World as_tables(const logfile::View& view, const logfile::Texts& texts);

struct NamedValue {
  const char* name;
  std::int64_t value;
};

// Under the names that the same fields have in a keyframe.
[[nodiscard]] std::vector<NamedValue> fields_of(const EntityState& state);

// Whether the field counts in `Fixed` units.
[[nodiscard]] bool is_length(std::string_view field);

}  // namespace fracas
