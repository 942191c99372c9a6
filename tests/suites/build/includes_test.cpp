#include <gmock/gmock.h>

#include "tests/support/folders.hpp"
#include "tests/support/process.hpp"

namespace fracas {
namespace {

// What the build says of a file in client/view, which may use shared/base.
Finished check(std::string_view line) {
  const ScratchFolder tree;
  tree.write("client/view/file.hpp", line);
  return run_program({"env", "-C", tree.path(), "cmake", "-DFOLDERS=client/view;shared/base", "-P",
                      source_folder() / ".cmake/check_includes.cmake"});
}

TEST(Includes, OfAFolderThatIsNotLinkedOrOfTheSystemFailTheBuild) {
  for (const char* line :
       {R"(#include "shared/base/ids.hpp")", "#include <vector>", "#include <fmt/core.h>"}) {
    EXPECT_EQ(check(line).status, 0) << line;
  }
  for (const char* line : {R"(#include "client/link/link.hpp")", R"(#include "proto/wire.pb.h")",
                           "#include <unistd.h>", "#include <sys/socket.h>", "#ifdef _WIN32"}) {
    const Finished refused = check(line);
    EXPECT_NE(refused.status, 0) << line;
    EXPECT_THAT(refused.errors, testing::HasSubstr("client/view/file.hpp"));
  }
}

}  // namespace
}  // namespace fracas
