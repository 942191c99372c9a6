find_package(benchmark REQUIRED)
add_executable(fracas-micro-bench cases.cpp)
target_link_libraries(fracas-micro-bench PRIVATE fracas_wire fracas_content benchmark::benchmark_main)
