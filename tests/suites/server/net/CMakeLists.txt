fracas_test(net fracas_test_loopback)
