add_executable(bench-log main.cpp)
target_link_libraries(bench-log PRIVATE fracas_test_logs fracas_playback)
set_target_properties(bench-log PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
