find_path(ASIO_FOLDER asio.hpp REQUIRED)
fracas_library(transport fracas_platform OpenSSL::SSL)
target_include_directories(fracas_transport SYSTEM PRIVATE ${ASIO_FOLDER})
