add_executable(fracas-udp-floor udp_floor.cpp)
target_link_libraries(fracas-udp-floor PRIVATE fracas_base Threads::Threads)
