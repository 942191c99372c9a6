if(NOT FRACAS_CLIENT)
  return()
endif()
find_package(OpenGL REQUIRED)
add_executable(fracas-view-bench main.cpp)
target_link_libraries(fracas-view-bench PRIVATE
  fracas_view fracas_link fracas_bots fracas_content CLI11::CLI11 OpenGL::GL)
