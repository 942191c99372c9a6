if(NOT FRACAS_CLIENT)
  return()
endif()
find_package(SFML 2.5 REQUIRED COMPONENTS audio)  # until studio.cpp writes with libsndfile
fracas_test(view fracas_video fracas_content PkgConfig::sndfile sfml-audio)
add_dependencies(view_test fracas-view-bench)
