fracas_library(replay fracas_database fracas_scenario fracas_stats nlohmann_json::nlohmann_json)
fracas_program(fracas-replay common fracas_replay CLI11::CLI11)
