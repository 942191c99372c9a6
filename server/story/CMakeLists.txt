fracas_library(story fracas_record)
