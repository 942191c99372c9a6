fracas_test(scenarios fracas_content)
