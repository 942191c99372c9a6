#include "server/stats/pack_comparison.hpp"

#include <cmath>

namespace fracas::replay {
namespace {

struct Measure {
  std::string_view figure;
  Fraction in_match;
};

// The last two are only of the whole match.
std::vector<Measure> measures_of(const Statistics& match, const std::string& skill) {
  const MapFigures total = match.total();
  AttackFigures attacks = skill.empty() ? total.attacks : AttackFigures{};
  for (const auto& [named, figures] : match.skills) {
    if (named.name == skill) attacks = figures;
  }
  std::vector<Measure> measures{{"uses_per_match", {attacks.uses, 1}},
                                {"accuracy", {attacks.uses_that_hit, attacks.uses}},
                                {"damage_per_use", {attacks.damage, attacks.uses}},
                                {"damage_per_match", {attacks.damage, 1}},
                                {"defeats_per_match", {attacks.defeats, 1}}};
  if (!skill.empty()) return measures;
  measures.push_back({"mean_ticks", {total.ticks, 1}});
  measures.push_back({"mean_life_ticks", {total.lives.ticks, total.lives.count}});
  return measures;
}

}  // namespace

void PackComparison::add(const Statistics& before, const Statistics& after) {
  ratios_.try_emplace("");
  for (const Statistics* side : {&before, &after}) {
    for (const auto& [skill, figures] : side->skills) ratios_.try_emplace(skill.name);
  }
  for (auto& [skill, ratios] : ratios_) {
    const std::vector<Measure> first = measures_of(before, skill);
    const std::vector<Measure> second = measures_of(after, skill);
    ratios.resize(first.size());
    for (std::size_t i = 0; i < ratios.size(); ++i) {
      ratios[i].add(first[i].in_match, second[i].in_match);
    }
  }
}

std::vector<Change> PackComparison::changes() const {
  // A skill that nobody used under either pack has nothing to tell.
  const auto is_used = [](const std::string& skill, const std::vector<PairedRatio>& ratios) {
    return skill.empty() || ratios.front().before() > 0 || ratios.front().after() > 0;
  };
  double count = 0;
  for (const auto& [skill, ratios] : ratios_) {
    if (is_used(skill, ratios)) count += static_cast<double>(ratios.size());
  }
  std::vector<Change> changes;
  for (const auto& [skill, ratios] : ratios_) {
    if (!is_used(skill, ratios)) continue;
    const std::vector<Measure> measures = measures_of({}, skill);
    for (std::size_t i = 0; i < ratios.size(); ++i) {
      const PairedRatio& ratio = ratios[i];
      Change& change =
          changes.emplace_back(Change{skill, measures[i].figure, ratio.before(), ratio.after()});
      // Bonferroni's correction.
      const auto margin = ratio.margin(1 - (1 - comparison_confidence) / count);
      if (!margin) continue;
      const double difference = *change.after - *change.before;
      change.interval = {difference - *margin, difference + *margin};
      change.is_significant = ratio.samples() >= fewest_samples && std::abs(difference) > *margin;
    }
  }
  return changes;
}

}  // namespace fracas::replay
