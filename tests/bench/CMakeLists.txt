# The programs that `./run bench` runs beside the game's own.
function(fracas_bench name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

find_package(benchmark REQUIRED)
fracas_bench(fracas-udp-floor udp_floor.cpp fracas_platform)
fracas_bench(fracas-hub-bench hub.cpp fracas_test_hub)
fracas_bench(fracas-log-bench log.cpp fracas_test_logs fracas_playback)
fracas_bench(fracas-micro-bench micro.cpp fracas_wire fracas_content benchmark::benchmark_main)
if(FRACAS_CLIENT)
  find_package(OpenGL REQUIRED)
  fracas_bench(fracas-view-bench view.cpp fracas_view fracas_bots fracas_content fracas_referee
    CLI11::CLI11 OpenGL::GL)
endif()
