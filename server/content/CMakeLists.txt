find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(media REQUIRED IMPORTED_TARGET GLOBAL stb sndfile)
fracas_library(content fracas_catalogue fracas_pack fracas_referee)
target_link_libraries(fracas_content PRIVATE
  fracas_toml nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::media ZLIB::ZLIB)
# It holds the image decoder, which is slow unless optimised, and leaves a BMP's palette unset.
set_source_files_properties(image_file.cpp PROPERTIES
  COMPILE_OPTIONS "-O2;-ftrivial-auto-var-init=zero" SKIP_UNITY_BUILD_INCLUSION ON)
