find_package(ZLIB REQUIRED)
fracas_test(content fracas_scenario PkgConfig::media ZLIB::ZLIB)
add_dependencies(content_test fracas-server)
