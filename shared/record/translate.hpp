// Between the simulation's types and the log's. When the first change, this does too, and old logs
// keep their meaning.
#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "shared/log/moment.hpp"
#include "shared/sim/world.hpp"

namespace fracas {

// Gives a text's number.
using TextNumbers = std::function<logfile::TextId(std::string_view)>;
[[nodiscard]] TextNumbers adding_to(logfile::Texts& texts);
[[nodiscard]] TextNumbers found_in(const logfile::Texts& texts);

// Each replaces the contents of its last argument, whose memory it reuses.
void to_inputs(std::span<const Event> events, const TextNumbers& numbers,
               std::vector<logfile::Input>& inputs);
void to_reports(const Outcomes& outcomes, const TextNumbers& numbers,
                std::vector<logfile::Report>& reports);
void to_view(const World& world, const Pack& pack, const TextNumbers& numbers, logfile::View& view);
void to_events(const logfile::Moment& moment, std::vector<Event>& events);

// It leaves out the types that only a later release knows.
[[nodiscard]] Outcomes to_outcomes(std::span<const logfile::Report> reports,
                                   const logfile::Texts& texts, Tick tick);
[[nodiscard]] inline Outcomes to_outcomes(const logfile::Moment& moment) {
  return to_outcomes(moment.reports, moment.texts, moment.tick);
}

// The part of the match's record that a view holds.
[[nodiscard]] Match to_match(const logfile::Status& status);

// Inside the bounds that geometry relies on, whatever a file said.
[[nodiscard]] Vec within_reach(Vec position);

}  // namespace fracas
