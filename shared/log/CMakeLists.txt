pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
fracas_library(log fracas_platform fracas_state PkgConfig::xxhash)
