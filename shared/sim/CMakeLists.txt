pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
fracas_library(sim fracas_state PkgConfig::xxhash)
