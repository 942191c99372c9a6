fracas_test(netsim fracas_netsim)
