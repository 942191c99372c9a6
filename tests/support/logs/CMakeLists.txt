fracas_library(test_logs fracas_test_support fracas_record fracas_content fracas_bots
  fracas_referee)

add_executable(store-log main.cpp)
target_link_libraries(store-log PRIVATE fracas_test_logs)
set_target_properties(store-log PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
add_dependencies(store-log fracas-replay)
