fracas_library(stats fracas_story fracas_bots Threads::Threads)
