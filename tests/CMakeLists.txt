find_package(GTest REQUIRED)
include(GoogleTest)
fracas_add_folders(. shared server client e2e)
