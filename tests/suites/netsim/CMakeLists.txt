fracas_test(netsim fracas_netsim fracas_swarm)
