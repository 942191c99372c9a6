fracas_test(toml fracas_toml)
