fracas_test(reach fracas_reach)
