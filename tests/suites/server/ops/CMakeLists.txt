fracas_test(ops fracas_ops)
