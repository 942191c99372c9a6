if(NOT FRACAS_CLIENT)
  return()
endif()
fracas_library(test_pads PkgConfig::sdl)

# A virtual pad lives in its process, so this is the game's own program with main.cpp beside it.
add_executable(fracas-with-pads main.cpp $<TARGET_OBJECTS:fracas>)
target_link_libraries(fracas-with-pads PRIVATE fracas_test_pads
  $<TARGET_PROPERTY:fracas,LINK_LIBRARIES>)
target_link_options(fracas-with-pads PRIVATE LINKER:--wrap=SDL_GameControllerUpdate)
add_dependencies(fracas-with-pads fracas)
set_target_properties(fracas-with-pads PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
# The game starts the server that is beside it.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
file(CREATE_LINK ../bin/fracas-server ${PROJECT_BINARY_DIR}/test-bin/fracas-server SYMBOLIC)
