// Debian's files must repeat some of what the rest of the tree says. These keep them in step.
#include <set>
#include <sstream>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "shared/base/version.hpp"
#include "shared/platform/files.hpp"
#include "tests/support/folders.hpp"

namespace fracas {
namespace {

std::string source_text(const char* file) { return bytes_of(source_folder() / file); }

// The words between the two marks that begin as a package's name does.
std::set<std::string> packages_in(const char* file, std::string_view opening, const char* closing) {
  const std::string text = source_text(file);
  const std::string rest = text.substr(text.find(opening)).substr(opening.size());
  std::istringstream words{rest.substr(0, rest.find(closing))};
  std::set<std::string> packages;
  for (std::string word; words >> word;) {
    if (word[0] >= 'a' && word[0] <= 'z') packages.insert(word.substr(0, word.find(',')));
  }
  return packages;
}

TEST(Packaging, DebianAsksForTheSamePackagesAsTheRunScript) {
  auto debian = packages_in("deploy/debian/control", "Build-Depends:", "Standards-Version:");
  debian.merge(packages_in("deploy/debian/control", "\nDepends:", "fracas-common"));  // the fonts
  debian.erase("debhelper-compat");
  // Every Debian build has the first, and the other two only save time.
  debian.insert({"g++", "ccache", "mold"});
  EXPECT_THAT(packages_in("run", "build_packages=(", ")"), testing::ContainerEq(debian));
}

TEST(Packaging, PackagesAndFleetHaveThisReleasesVersion) {
  EXPECT_THAT(source_text("deploy/debian/changelog"),
              testing::StartsWith(fmt::format("fracas ({})", release_version())));
  EXPECT_THAT(source_text("deploy/agones/fleet.yaml"),
              testing::HasSubstr(fmt::format("image: fracas-server:{}\n", release_version())));
}

}  // namespace
}  // namespace fracas
