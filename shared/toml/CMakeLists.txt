fracas_library(toml fracas_base tomlplusplus::tomlplusplus)
