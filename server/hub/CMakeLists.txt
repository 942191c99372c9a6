fracas_library(hub fracas_service)
fracas_program(fracas-hub hub fracas_hub CLI11::CLI11)
