fracas_library(toml fracas_platform tomlplusplus::tomlplusplus)
