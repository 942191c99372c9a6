# A second fracas-replay, by the other compiler and unoptimised, which must reach the same hashes.
if(FRACAS_SANITIZE)
  return()
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  find_program(OTHER_COMPILER clang++-19 REQUIRED)
else()
  find_program(OTHER_COMPILER g++ REQUIRED)
endif()

include(ExternalProject)
ExternalProject_Add(other_replay
  SOURCE_DIR ${PROJECT_SOURCE_DIR}
  BINARY_DIR ${PROJECT_BINARY_DIR}/other-compiler
  CMAKE_ARGS --log-level=WARNING
    -DCMAKE_CXX_COMPILER=${OTHER_COMPILER} -DCMAKE_BUILD_TYPE=None -DCMAKE_UNITY_BUILD=ON
    -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
    -DFRACAS_CLIENT=OFF -DFRACAS_WERROR=${FRACAS_WERROR}
  BUILD_COMMAND ${CMAKE_COMMAND} --build . --target fracas-replay
  BUILD_ALWAYS ON
  INSTALL_COMMAND "")

fracas_test(compilers fracas_test_logs)
target_compile_definitions(compilers_test PRIVATE
  FRACAS_OTHER_REPLAY="${PROJECT_BINARY_DIR}/other-compiler/bin/fracas-replay")
add_dependencies(compilers_test other_replay)
