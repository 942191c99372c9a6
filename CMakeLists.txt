cmake_minimum_required(VERSION 3.25)
project(Fracas VERSION 0.1.0 LANGUAGES C CXX)

option(FRACAS_CLIENT "Build the game window, which needs SFML" ON)
option(FRACAS_TESTS "Build the tests and benchmarks" OFF)
option(FRACAS_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# Assertions stay on: a crashed match resumes from its log, and a corrupted one doesn't.
set(CMAKE_CXX_FLAGS_RELEASE -O2)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(GNUInstallDirs)
include(.cmake/targets.cmake)

find_package(PkgConfig REQUIRED)
find_package(Protobuf REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(Threads REQUIRED)
find_package(spdlog REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)

add_subdirectory(proto)
fracas_add_folders(shared server client)
add_subdirectory(deploy)
if(FRACAS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

# Programs find their data at ../share/fracas, in the build folder as after an install.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/fracas)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/server/packs ${PROJECT_BINARY_DIR}/share/fracas/packs SYMBOLIC)
install(DIRECTORY server/packs DESTINATION ${CMAKE_INSTALL_DATADIR}/fracas COMPONENT common)
