find_package(prometheus-cpp REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)

fracas_library(ops fracas_catalogue fracas_content fracas_net fracas_record fracas_toml fracas_proto
  CLI11::CLI11 PkgConfig::httplib fracas_database nlohmann_json::nlohmann_json
  prometheus-cpp::core spdlog::spdlog)
fracas_program(fracas-server common fracas_ops)
