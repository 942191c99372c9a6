if(NOT FRACAS_CLIENT)
  return()
endif()
fracas_library(video fracas_view fracas_playback fracas_display)
