if(NOT FRACAS_CLIENT)
  return()
endif()
find_package(X11 REQUIRED)
fracas_test(window fracas_test_hub fracas_test_operator X11::X11 X11::Xss fracas_record)
add_dependencies(window_test fracas fracas-with-pads)
# Xlib's macros take names such as None and Bool.
set_source_files_properties(screen_saver.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
