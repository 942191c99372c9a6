fracas_library(geometry)
