fracas_test(wire fracas_wire fracas_content)
