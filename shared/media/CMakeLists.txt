pkg_check_modules(media REQUIRED IMPORTED_TARGET GLOBAL stb sndfile)
fracas_library(media fracas_pack)
target_link_libraries(fracas_media PRIVATE PkgConfig::media)
# It holds the image decoder, which is slow unless optimised, and leaves a BMP's palette unset.
set_source_files_properties(image_file.cpp PROPERTIES
  COMPILE_OPTIONS "-O2;-ftrivial-auto-var-init=zero" SKIP_UNITY_BUILD_INCLUSION ON)
