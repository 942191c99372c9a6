fracas_library(bots fracas_sim)
