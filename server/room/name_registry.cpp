#include "server/room/name_registry.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <memory>

#include <unicode/uspoof.h>

#include "shared/base/text.hpp"
#include "shared/wire/names.hpp"

namespace fracas {
namespace {

std::string skeleton_of(const std::string& text) {
  static const std::unique_ptr<USpoofChecker, void (*)(USpoofChecker*)> checker{
      [] {
        UErrorCode status = U_ZERO_ERROR;
        return uspoof_open(&status);
      }(),
      uspoof_close};
  const auto write_into = [&](char* skeleton, int capacity) {
    UErrorCode status = U_ZERO_ERROR;
    const int size = uspoof_getSkeletonUTF8(
        checker.get(), 0, text.data(), static_cast<int>(text.size()), skeleton, capacity, &status);
    assert(U_SUCCESS(status) || status == U_BUFFER_OVERFLOW_ERROR);
    return size;
  };
  const int size = write_into(nullptr, 0);
  std::string skeleton(static_cast<std::size_t>(size), '\0');
  write_into(skeleton.data(), size + 1);
  return skeleton;
}

// It takes two, since a capital I is both an i in the other case and a look-alike of l.
std::array<std::string, 2> keys_of(std::string_view name) {
  std::string plain = normalised(name, NormalForm::compatible);
  std::erase(plain, ' ');
  const auto key_of = [](const std::string& text) {
    return skeleton_of(normalised(text, NormalForm::folded));
  };
  return {key_of(plain), key_of(skeleton_of(plain))};
}

}  // namespace

std::string NameRegistry::claim(std::string_view wanted) {
  const std::string plain = visible_name(wanted);
  // Past the first few it skips ahead, or a crowd of one name would take quadratic time.
  const auto next = [&](int number) {
    return number < 16 ? number + 1 : std::max(number + 1, static_cast<int>(keys_.size()));
  };
  for (int number = 1;; number = next(number)) {
    std::string name = number == 1 ? plain : numbered_name(plain, number);
    const auto keys = keys_of(name);
    if (std::ranges::any_of(keys, [&](const auto& key) { return keys_.contains(key); })) continue;
    keys_.insert(keys.begin(), keys.end());
    return name;
  }
}

void NameRegistry::release(std::string_view name) {
  for (const std::string& key : keys_of(name)) keys_.erase(key);
}

}  // namespace fracas
