fracas_library(scene fracas_sim)
