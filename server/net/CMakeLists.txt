fracas_library(net fracas_room fracas_service)
