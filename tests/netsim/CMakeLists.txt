# The simulated network, the program that runs it at length, and the tests that run on it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(fracas_netsim STATIC ${sources})
target_link_libraries(fracas_netsim PUBLIC fracas_room fracas_link fracas_content)
add_executable(fracas-netsim main.cpp)
target_link_libraries(fracas-netsim PRIVATE fracas_netsim CLI11::CLI11)
add_subdirectory(cases)
