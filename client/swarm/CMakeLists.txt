fracas_library(swarm fracas_connection nlohmann_json::nlohmann_json)
fracas_program(fracas-swarm common fracas_swarm CLI11::CLI11)
