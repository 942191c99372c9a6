fracas_test(log fracas_log)
