#include <gtest/gtest.h>

#include "tests/fuzz/targets/targets.hpp"

namespace fracas::fuzz {
namespace {

class Corpus : public testing::TestWithParam<std::size_t> {
 protected:
  const Target& target = targets[GetParam()];
};

INSTANTIATE_TEST_SUITE_P(Of, Corpus, testing::Range<std::size_t>(0, targets.size()),
                         [](const auto& test) { return std::string{targets[test.param].name}; });

// A seed that is turned away at the door would leave the fuzzer nothing to start from.
TEST_P(Corpus, EverySeedGetsAllTheWayThrough) {
  const std::vector<std::string> seeds = target.seeds();
  ASSERT_FALSE(seeds.empty());
  for (std::size_t number = 0; number < seeds.size(); ++number) {
    EXPECT_EQ(target.feed(seeds[number]), Fate::accepted) << "seed " << number;
  }
}

TEST_P(Corpus, WhatOnceBrokeItNoLongerDoes) {
  EXPECT_NO_THROW(target.feed(""));
  for (const auto& [name, input] : findings_of(target)) EXPECT_NO_THROW(target.feed(input)) << name;
}

}  // namespace
}  // namespace fracas::fuzz
