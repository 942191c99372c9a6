# Each code folder is one target, made from the .cpp files in and below it.

add_library(fracas_options INTERFACE)
target_include_directories(fracas_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(fracas_options INTERFACE
  -Wall -Wextra -Wconversion -Wshadow -Wno-missing-field-initializers
  $<$<BOOL:${FRACAS_WERROR}>:-Werror>
  # g++ 12 raises these inside the standard library for correct code, once it optimises.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>
  # clang sees g++ 12's library call its own deprecated functions.
  $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)

# Adds each subfolder of the given folders that has a CMakeLists.txt.
function(fracas_add_folders)
  foreach(parent ${ARGN})
    file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
    foreach(list ${lists})
      cmake_path(GET list PARENT_PATH folder)
      add_subdirectory(${folder})
    endforeach()
  endforeach()
endfunction()

# fracas_library(NAME DEPENDENCY...): the library fracas_NAME, of all but main.cpp.
function(fracas_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(fracas_${name} STATIC ${sources})
  target_link_libraries(fracas_${name} PUBLIC fracas_options ${ARGN})
endfunction()

# fracas_program(NAME COMPONENT DEPENDENCY...): the program NAME, of main.cpp.
function(fracas_program name component)
  add_executable(${name} main.cpp)
  target_link_libraries(${name} PRIVATE fracas_options ${ARGN})
  install(TARGETS ${name} COMPONENT ${component})
endfunction()

# fracas_test(NAME DEPENDENCY...): the test program NAME_test.
function(fracas_test name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_test ${sources})
  target_link_libraries(${name}_test PRIVATE fracas_test_support GTest::gmock GTest::gtest_main ${ARGN})
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
  gtest_discover_tests(${name}_test TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST
    DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 600)
endfunction()
