if(NOT FRACAS_CLIENT)
  return()
endif()
find_package(SFML 2.5 REQUIRED COMPONENTS graphics)
find_package(Fontconfig REQUIRED)
find_package(Freetype REQUIRED)
pkg_check_modules(raqm REQUIRED IMPORTED_TARGET GLOBAL raqm)
fracas_library(view fracas_scene fracas_sound fracas_platform sfml-graphics
  Fontconfig::Fontconfig Freetype::Freetype PkgConfig::raqm)
