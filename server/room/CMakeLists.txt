fracas_library(room fracas_wire fracas_bots)
