// Between the simulation's types and the log's. When the first change, this does too, and old logs
// keep their meaning.
#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "shared/log/entry.hpp"
#include "shared/sim/world.hpp"

namespace fracas {

// Gives a text's number.
using TextNumbers = std::function<TextId(std::string_view)>;
[[nodiscard]] TextNumbers adding_to(logfile::Texts& texts);
[[nodiscard]] TextNumbers found_in(const logfile::Texts& texts);

// Each replaces the contents of its last argument, whose memory it reuses.
void to_inputs(std::span<const Event> events, const TextNumbers& numbers,
               std::vector<logfile::EventRow>& inputs);
void to_reports(const Outcomes& outcomes, const TextNumbers& numbers,
                std::vector<logfile::OutcomeRow>& reports);
void to_view(const World& world, const Pack& pack, const TextNumbers& numbers, logfile::View& view);
void to_events(const logfile::Entry& entry, std::vector<Event>& events);

// It leaves out the types that only a later release knows.
[[nodiscard]] Outcomes to_outcomes(std::span<const logfile::OutcomeRow> reports,
                                   const logfile::Texts& texts, Tick tick);
[[nodiscard]] inline Outcomes to_outcomes(const logfile::Entry& entry) {
  return to_outcomes(entry.reports, entry.texts, entry.tick);
}

// The part of the match's record that a view holds.
[[nodiscard]] Match to_match(const logfile::MatchRow& status);

}  // namespace fracas
