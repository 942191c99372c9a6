# The simulated network, and the program that runs it at length.
fracas_library(netsim fracas_room fracas_link fracas_content)
add_executable(fracas-netsim main.cpp)
target_link_libraries(fracas-netsim PRIVATE fracas_netsim CLI11::CLI11)
