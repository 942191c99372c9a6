#include "server/ops/admin/targets.hpp"

#include <map>
#include <vector>

#include "shared/base/fault.hpp"
#include "shared/base/numbers.hpp"

namespace fracas {

bool goes_by(std::string_view name, std::string_view identity, std::string_view subject) {
  return (!subject.empty() && name == subject) ||
         (subject.size() >= short_identity_length && identity.starts_with(subject));
}

Result<std::vector<Person>> find_user(std::span<const Person> people, std::string_view subject) {
  std::map<Digest, const Person*> users;
  for (const bool has_left : {false, true}) {
    for (const Person& person : people) {
      const Occupant& occupant = person.occupant;
      if (person.left.has_value() == has_left &&
          goes_by(occupant.name, to_hex(occupant.identity), subject)) {
        users[occupant.identity] = &person;
      }
    }
    if (!users.empty()) break;
  }
  if (users.empty())
    return fail(
        R"(no player goes by "{}"; `players --recent` lists all who came in the last 24 hours)",
        subject);
  if (users.size() > 1) {
    return fail(
        R"({} players go by "{}"; give --room, or the identity that `players --recent` shows)",
        users.size(), subject);
  }
  const Person& named = *users.begin()->second;
  std::vector<Person> entries{named};
  for (const Person& other : people) {
    const bool is_same_user = other.occupant.identity == named.occupant.identity;
    if (&other != &named && is_same_user && (named.left || !other.left)) entries.push_back(other);
  }
  return entries;
}

std::optional<std::chrono::seconds> parse_span(std::string_view text) {
  using std::chrono::seconds;
  static const std::map<char, seconds> units{{'s', seconds{1}},
                                             {'m', std::chrono::minutes{1}},
                                             {'h', std::chrono::hours{1}},
                                             {'d', std::chrono::days{1}},
                                             {'w', std::chrono::weeks{1}}};
  if (text.empty() || !units.contains(text.back())) return std::nullopt;
  const auto count = parse_number<std::uint32_t>(text.substr(0, text.size() - 1));
  const seconds span = count.value_or(0) * units.at(text.back());
  if (span == seconds{0} || span > longest_timed_ban) return std::nullopt;
  return span;
}

}  // namespace fracas
