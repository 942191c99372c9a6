fracas_library(wire fracas_sim OpenSSL::Crypto)
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT FRACAS_SANITIZE)
  # The codec is many small calls, and gains from their inlining in a crowd.
  target_compile_options(fracas_wire PRIVATE -O3)
endif()
