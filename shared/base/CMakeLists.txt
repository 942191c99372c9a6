find_package(tl-expected REQUIRED)
find_package(zstd REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
fracas_library(base tl::expected fmt::fmt zstd::libzstd_shared OpenSSL::Crypto PkgConfig::utf8proc)
target_link_libraries(fracas_base PRIVATE spdlog::spdlog)
set_source_files_properties(version.cpp PROPERTIES
  COMPILE_DEFINITIONS FRACAS_VERSION="${PROJECT_VERSION}")
