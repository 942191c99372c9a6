# The headers are the same on every system, and each system has a folder that implements them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp linux/*.cpp)
list(FILTER sources EXCLUDE REGEX "/display\\.cpp$")
fracas_library(platform fracas_base Threads::Threads SOURCES ${sources})

# Apart, so that a server needs no window system.
if(FRACAS_CLIENT)
  find_package(X11 REQUIRED)
  fracas_library(display fracas_base X11::X11 SOURCES linux/display.cpp)
endif()
