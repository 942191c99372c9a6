fracas_library(wire fracas_sim OpenSSL::Crypto)
