// fracas-fuzz: libFuzzer on the target that FRACAS_FUZZ names. `./run fuzz` starts it.
#include <cstdlib>

#include "shared/platform/files.hpp"
#include "tests/fuzz/mutator.hpp"
#include "tests/fuzz/targets/targets.hpp"
#include "tests/support/logs/matches.hpp"

namespace fracas::fuzz {
namespace {

const Target* chosen = nullptr;

void choose_target() {
  const char* name = std::getenv("FRACAS_FUZZ");  // NOLINT(concurrency-mt-unsafe): no thread yet
  for (const Target& target : targets) {
    if (name && target.name == name) chosen = &target;
  }
  if (chosen) return;
  for (const Target& target : targets) fmt::print("{}\n", target.name);
  std::exit(name ? 2 : 0);  // NOLINT(concurrency-mt-unsafe)
}

void sow(const std::filesystem::path& folder) {
  for (int number = 0; const std::string& seed : chosen->seeds()) {
    must(write_file(folder / fmt::format("seed-{}", ++number), seed));
  }
  for (const auto& [name, input] : findings_of(*chosen)) must(write_file(folder / name, input));
}

}  // namespace
}  // namespace fracas::fuzz

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer's own
extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
  fracas::fuzz::choose_target();
  const std::filesystem::path last = (*words)[*count - 1];
  if (std::filesystem::is_directory(last)) fracas::fuzz::sow(last);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  fracas::fuzz::chosen->feed({bytes, size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(char* bytes, std::size_t size, std::size_t room,
                                               unsigned seed) {
  return fracas::fuzz::mutated({bytes, size}, fracas::fuzz::chosen->form, seed).copy(bytes, room);
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
