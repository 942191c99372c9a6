fracas_test(sim fracas_sim)
