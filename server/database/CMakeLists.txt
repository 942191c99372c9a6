find_package(SQLite3 REQUIRED)
fracas_library(database fracas_platform)
target_link_libraries(fracas_database PRIVATE SQLite::SQLite3)
