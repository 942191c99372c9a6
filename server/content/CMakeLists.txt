find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
fracas_library(content fracas_catalogue fracas_media fracas_referee)
target_link_libraries(fracas_content PRIVATE
  fracas_toml nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB)
