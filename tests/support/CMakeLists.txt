fracas_library(test_support fracas_base GTest::gtest)
set_source_files_properties(folders.cpp PROPERTIES
  COMPILE_DEFINITIONS FRACAS_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
