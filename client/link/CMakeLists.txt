fracas_library(link fracas_wire fracas_scene)
