if(NOT FRACAS_CLIENT)
  return()
endif()
add_executable(fracas-view-bench main.cpp)
target_link_libraries(fracas-view-bench PRIVATE
  fracas_view fracas_link fracas_bots fracas_content CLI11::CLI11)
