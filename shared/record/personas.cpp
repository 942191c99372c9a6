#include "shared/record/personas.hpp"

#include "shared/log/entry.hpp"

namespace fracas {

void Personas::dress(const Appearances& appearances) {
  std::vector<Person> people;
  people.reserve(appearances.size());
  for (const auto& [id, appearance] : appearances) {
    const Person* known = logfile::find_row(people_, id);
    people.push_back(known ? *known : Person{.id = id});
    people.back().appearance = appearance;
  }
  people_ = std::move(people);
}

void Personas::emote(PlayerId player, Emote emote, Tick tick) {
  const auto person = std::ranges::find(people_, player, &Person::id);
  if (person == people_.end()) return;
  person->emote = emote;
  person->emoted_at = tick;
}

void Personas::add_to(logfile::View& view) const {
  for (logfile::PlayerRow& row : view.scores) {
    if (const Person* person = logfile::find_row(people_, row.id)) {
      row.persona = {code_of(person->appearance), static_cast<std::uint32_t>(person->emote),
                     person->emoted_at};
    }
  }
}

void copy_personas(const logfile::View& recorded, logfile::View& view) {
  for (logfile::PlayerRow& row : view.scores) {
    if (const auto* known = logfile::find_row(recorded.scores, row.id))
      row.persona = known->persona;
  }
}

}  // namespace fracas
