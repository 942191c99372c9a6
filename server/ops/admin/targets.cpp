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

Result<Present> find_present(std::span<const Present> people, std::string_view subject) {
  std::vector<Present> found;
  std::vector<std::string> names;
  for (const Present& person : people) {
    const Occupant& occupant = person.occupant;
    if (goes_by(occupant.name, to_hex(occupant.identity), subject)) found.push_back(person);
    names.push_back(occupant.name);
  }
  if (found.empty()) return fail({unknown_word("player", subject, names)});
  if (found.size() > 1) {
    return fail(R"({} players go by "{}"; give --room, or the identity that `players` shows)",
                found.size(), subject);
  }
  return found.front();
}

bool is_identity(std::string_view text) {
  return text.size() == 2 * Digest{}.size() &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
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
