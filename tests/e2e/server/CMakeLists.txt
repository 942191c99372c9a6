fracas_test(server_e2e fracas_test_operator PkgConfig::httplib)
