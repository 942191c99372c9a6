if(FRACAS_CLIENT)
  fracas_test(fuzz fracas_fuzz)
endif()
