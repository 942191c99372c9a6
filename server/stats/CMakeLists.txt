fracas_library(stats fracas_story fracas_bots fracas_referee Threads::Threads)
