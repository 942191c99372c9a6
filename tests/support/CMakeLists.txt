file(GLOB sources CONFIGURE_DEPENDS *.cpp)
fracas_library(test_support fracas_platform GTest::gtest SOURCES ${sources})
set_source_files_properties(folders.cpp PROPERTIES
  COMPILE_DEFINITIONS FRACAS_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
