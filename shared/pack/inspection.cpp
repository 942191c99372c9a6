#include "shared/pack/inspection.hpp"

#include <algorithm>

#include "shared/base/fault.hpp"
#include "shared/base/letter_case.hpp"
#include "shared/base/text.hpp"
#include "shared/pack/limits.hpp"
#include "shared/pack/pack.hpp"

namespace fracas {

Inspection::Inspection(const proto::Pack& pack, std::size_t limit) : pack_(&pack), limit_(limit) {
  const auto field = [](int number) {
    return proto::Pack::descriptor()->FindFieldByNumber(number);
  };
  index(proto::KIND, *field(proto::Pack::kKindsFieldNumber));
  index(proto::SKILL, *field(proto::Pack::kSkillsFieldNumber));
  index(proto::LEVEL, *field(proto::Pack::kLevelsFieldNumber));
  index(proto::FORMATION, *field(proto::Pack::kFormationsFieldNumber));
  index(proto::MAP, *field(proto::Pack::kMapsFieldNumber));
  index(proto::ZONE, *field(proto::Pack::kZonesFieldNumber));
  index(proto::IMAGE, *field(proto::Pack::kImagesFieldNumber));
  index(proto::SOUND, *field(proto::Pack::kSamplesFieldNumber));
}

void Inspection::index(proto::Reference list, const Field& field) {
  auto& entries = named_[list];
  const auto* reflection = proto::Pack::GetReflection();
  const int size = reflection->FieldSize(*pack_, &field);
  require_at_most(field.name(), size, max_list_length);
  for (int i = 0; i < size && !full(); ++i) {
    const Record& entry = reflection->GetRepeatedMessage(*pack_, &field, i);
    const std::string name = entry_name(entry);
    if (name.empty() || !entries.emplace(name, &entry).second) {
      report(path_to(field.name(), name), "each needs a name of its own");
    }
  }
}

bool Inspection::clean(std::string_view path) const {
  return !full() && std::ranges::none_of(faults_, [&](const PackFault& fault) {
    return leads_through(fault.path, path);
  });
}

const Record* Inspection::find(proto::Reference list, std::string_view name) const {
  const auto& entries = named_.at(list);
  const auto found = entries.find(name);
  return found == entries.end() ? nullptr : found->second;
}

const proto::Kind* Inspection::kind(std::string_view name) const {
  return static_cast<const proto::Kind*>(find(proto::KIND, name));
}

const proto::Skill* Inspection::skill(std::string_view name) const {
  return static_cast<const proto::Skill*>(find(proto::SKILL, name));
}

const proto::ZoneClass* Inspection::zone_class(std::string_view name) const {
  return static_cast<const proto::ZoneClass*>(find(proto::ZONE, name));
}

const proto::Image* Inspection::image(std::string_view name) const {
  return static_cast<const proto::Image*>(find(proto::IMAGE, name));
}

void Inspection::require_known(const std::string& path, proto::Reference list,
                               std::string_view name, std::vector<std::string> known) {
  if (full() || find(list, name)) return;
  for (const auto& [entry, record] : named_.at(list)) known.push_back(entry);
  report(path, "{}", unknown_word(lower_case(proto::Reference_Name(list)), name, known));
}

void Inspection::require_text(const std::string& path, std::string_view text,
                              std::size_t max_bytes) {
  if (text.size() > max_bytes) {
    report(path, "it has {} bytes, and the limit is {}", text.size(), max_bytes);
  } else if (printable(text) != text) {
    report(path, R"("{}" must be one line of UTF-8 without control characters)", text);
  }
}

void Inspection::require_at_most(const std::string& path, int count, int limit) {
  if (count > limit) report(path, "it has {} entries, and the limit is {}", count, limit);
}

void Inspection::require_team(const std::string& path, int team) {
  if (team < 0 || std::cmp_greater(team, max_teams))
    report(path, "its team is {}, and must be from 1 to {}", team, max_teams);
}

}  // namespace fracas
