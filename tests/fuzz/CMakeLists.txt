# What each fuzz target does, and the program that fuzzes them.
if(NOT FRACAS_CLIENT)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS targets/*.cpp)
fracas_library(fuzz fracas_netsim fracas_test_logs fracas_ops fracas_replay fracas_playback fracas_screens
  fracas_connection fracas_hub fracas_test_hub SOURCES ${sources})

# Any compiler checks these, but only a build for fuzzing has the engine to link them with.
add_library(fracas_fuzz_driver OBJECT driver.cpp mutator.cpp)
target_link_libraries(fracas_fuzz_driver PUBLIC fracas_fuzz)
if(FRACAS_SANITIZE MATCHES fuzzer)
  add_executable(fracas-fuzz)
  target_link_libraries(fracas-fuzz PRIVATE fracas_fuzz_driver)
  target_link_options(fracas-fuzz PRIVATE -fsanitize=fuzzer)
endif()
