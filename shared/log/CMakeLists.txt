pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
fracas_library(log fracas_base fracas_pack fracas_proto PkgConfig::xxhash)
