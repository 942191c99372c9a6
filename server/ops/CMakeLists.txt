pkg_check_modules(miniupnpc REQUIRED IMPORTED_TARGET GLOBAL miniupnpc)

fracas_library(ops fracas_catalogue fracas_content fracas_database fracas_net fracas_record fracas_toml
  CLI11::CLI11 PkgConfig::miniupnpc)
fracas_program(fracas-server common fracas_ops)
