fracas_library(catalogue fracas_toml)
