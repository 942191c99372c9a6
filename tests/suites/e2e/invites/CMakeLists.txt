fracas_test(invites fracas_test_hub fracas_test_loopback fracas_test_operator fracas_ops)
if(TARGET fracas)
  add_dependencies(invites_test fracas)
endif()
