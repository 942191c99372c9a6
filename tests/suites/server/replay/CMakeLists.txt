fracas_test(replay fracas_test_logs fracas_replay nlohmann_json::nlohmann_json)
add_dependencies(replay_test fracas-replay)
