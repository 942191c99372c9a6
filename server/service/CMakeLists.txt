find_package(prometheus-cpp REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
fracas_library(service fracas_reach PkgConfig::httplib nlohmann_json::nlohmann_json
  prometheus-cpp::core spdlog::spdlog)
