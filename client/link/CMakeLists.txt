# The logic alone. Its sockets are a target of their own.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(fracas_link STATIC ${sources})
target_link_libraries(fracas_link PUBLIC fracas_options fracas_wire)
fracas_add_folders(.)
