fracas_test(server_e2e nlohmann_json::nlohmann_json PkgConfig::httplib)
add_dependencies(server_e2e_test fracas-server fracas-swarm fracas-replay)
