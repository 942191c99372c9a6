if(NOT FRACAS_CLIENT)
  return()
endif()
find_package(SFML 2.5 REQUIRED COMPONENTS graphics)
find_package(OpenGL REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET GLOBAL imgui)
pkg_check_modules(sdl REQUIRED IMPORTED_TARGET GLOBAL sdl2)

fracas_library(screens fracas_video fracas_connection fracas_catalogue fracas_toml
  fracas_display PkgConfig::imgui PkgConfig::sdl OpenGL::GL nlohmann_json::nlohmann_json)
fracas_program(fracas client fracas_screens CLI11::CLI11 spdlog::spdlog)

set(art ${PROJECT_SOURCE_DIR}/client/art)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/fracas)
file(CREATE_LINK ${art} ${PROJECT_BINARY_DIR}/share/fracas/art SYMBOLIC)
install(DIRECTORY ${art} DESTINATION ${CMAKE_INSTALL_DATADIR}/fracas COMPONENT client
  FILES_MATCHING PATTERN *.png PATTERN *.wav PATTERN *.ogg)
