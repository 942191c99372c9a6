fracas_test(record fracas_test_logs)
