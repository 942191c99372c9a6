fracas_library(record fracas_log fracas_sim)
