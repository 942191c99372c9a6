fracas_library(replay fracas_record fracas_content nlohmann_json::nlohmann_json)
fracas_program(fracas-replay common fracas_replay CLI11::CLI11)
