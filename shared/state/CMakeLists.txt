fracas_library(state fracas_pack)
