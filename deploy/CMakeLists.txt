install(FILES man/fracas-server.6 man/fracas-replay.6 man/fracas-swarm.6
  DESTINATION ${CMAKE_INSTALL_MANDIR}/man6 COMPONENT common)
install(FILES man/fracas-hub.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6 COMPONENT hub)
install(FILES server.toml DESTINATION ${CMAKE_INSTALL_DATADIR}/fracas COMPONENT common)

if(FRACAS_CLIENT)
  install(FILES man/fracas.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6 COMPONENT client)
  install(FILES desktop/fracas.desktop
    DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT client)
  install(FILES desktop/fracas.xml
    DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages COMPONENT client)
  install(FILES ${PROJECT_SOURCE_DIR}/client/art/icon.png RENAME fracas.png
    DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/256x256/apps COMPONENT client)
endif()
