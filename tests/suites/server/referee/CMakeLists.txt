fracas_test(referee fracas_content PkgConfig::lua)
