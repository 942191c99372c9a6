fracas_library(test_operator fracas_test_support GTest::gmock nlohmann_json::nlohmann_json)
add_dependencies(fracas_test_operator fracas-server fracas-swarm fracas-replay)
