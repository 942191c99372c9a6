find_package(GTest REQUIRED)
include(GoogleTest)
fracas_add_folders(. support suites suites/shared suites/server suites/client suites/e2e)
