fracas_test(base fracas_base)
