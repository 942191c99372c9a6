fracas_test(geometry fracas_geometry)
