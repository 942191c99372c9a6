# Each code folder is one target, made from the .cpp files in and below it.

add_library(fracas_options INTERFACE)
target_include_directories(fracas_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(fracas_options INTERFACE
  -Wall -Werror=switch -Wextra -Wconversion -Wshadow -Wno-missing-field-initializers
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

# fracas_library(NAME DEPENDENCY... [SOURCES FILE...]): the library fracas_NAME, by default of all
# but main.cpp.
function(fracas_library name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" SOURCES)
  if(NOT given_SOURCES)
    file(GLOB_RECURSE given_SOURCES CONFIGURE_DEPENDS *.cpp)
  endif()
  list(FILTER given_SOURCES EXCLUDE REGEX "/main\\.cpp$")
  add_library(fracas_${name} STATIC ${given_SOURCES})
  target_link_libraries(fracas_${name} PUBLIC fracas_options ${given_UNPARSED_ARGUMENTS})
  set_property(GLOBAL APPEND PROPERTY fracas_libraries fracas_${name})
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

# Sets `folders` to the target's own and those of all our libraries that it links, however remotely.
function(fracas_reachable_folders target)
  set(folders "")
  set(todo ${target})
  while(todo)
    list(POP_FRONT todo next)
    get_target_property(folder ${next} SOURCE_DIR)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    if(NOT folder IN_LIST folders)
      list(APPEND folders ${folder})
      get_target_property(links ${next} LINK_LIBRARIES)
      list(FILTER links INCLUDE REGEX "^fracas_")
      list(REMOVE_ITEM links fracas_options)
      list(APPEND todo ${links})
    endif()
  endwhile()
  set(folders ${folders} PARENT_SCOPE)
endfunction()

# Makes each library so far wait for check_includes.cmake to pass on its folder.
function(fracas_check_includes)
  get_property(libraries GLOBAL PROPERTY fracas_libraries)
  set(script ${PROJECT_SOURCE_DIR}/.cmake/check_includes.cmake)
  foreach(library ${libraries})
    fracas_reachable_folders(${library})
    list(GET folders 0 folder)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.[ch]pp)
    add_custom_command(OUTPUT ${library}.checked
      COMMAND ${CMAKE_COMMAND} "-DFOLDERS=${folders}" -P ${script}
      COMMAND ${CMAKE_COMMAND} -E touch ${PROJECT_BINARY_DIR}/${library}.checked
      DEPENDS ${files} ${script}
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
      COMMENT "Checking the includes of ${folder}" VERBATIM)
    add_custom_target(${library}_includes DEPENDS ${library}.checked)
    add_dependencies(${library} ${library}_includes)
  endforeach()
endfunction()
