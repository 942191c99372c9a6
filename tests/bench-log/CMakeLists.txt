add_executable(fracas-log-bench main.cpp)
target_link_libraries(fracas-log-bench PRIVATE fracas_test_logs fracas_playback)
