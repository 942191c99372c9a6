fracas_test(build)
