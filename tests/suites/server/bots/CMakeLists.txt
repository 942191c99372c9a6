fracas_test(bots fracas_bots fracas_content fracas_stats)
