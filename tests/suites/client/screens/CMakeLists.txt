if(NOT FRACAS_CLIENT)
  return()
endif()
fracas_test(screens fracas_screens fracas_test_logs fracas_test_pads)
