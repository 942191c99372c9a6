// The events and outcomes of a match, in words.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "shared/sim/world.hpp"

namespace fracas::replay {

// Its name, or else its kind's; empty for nobody.
[[nodiscard]] std::string name_of(const Party& party, const Pack& pack);
// An event may name a skill that the pack doesn't have.
[[nodiscard]] std::string name_of(SkillId skill, const Pack& pack);
// Of an `end`: a player or a team; empty if there is none.
[[nodiscard]] std::string winner_of(const Outcome& outcome, const Pack& pack);

// Its banner's text, filled in; empty if it has none.
[[nodiscard]] std::string banner_of(const Outcome& outcome, const Pack& pack);

// Such as "Wanda hit Jack with bolt for 1." Without the map, a zone goes by its number.
[[nodiscard]] std::string sentence_of(const Outcome& outcome, const Pack& pack,
                                      std::optional<MapId> map = {});
[[nodiscard]] std::string sentence_of(const Event& event, std::string_view actor, const Pack& pack);

// Says that results come from the recorded tracks of a log with that rules version.
[[nodiscard]] std::string other_rules_notice(std::uint32_t version);

}  // namespace fracas::replay
