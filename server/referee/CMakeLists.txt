# The C++ build of Lua, whose errors unwind our frames.
pkg_check_modules(lua REQUIRED IMPORTED_TARGET GLOBAL lua5.4-c++)
fracas_library(referee fracas_sim)
target_link_libraries(fracas_referee PRIVATE fracas_platform PkgConfig::lua)
