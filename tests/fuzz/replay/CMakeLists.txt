fracas_test(fuzz fracas_fuzz)
