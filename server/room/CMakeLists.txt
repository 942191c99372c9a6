find_package(ICU REQUIRED COMPONENTS i18n uc)
fracas_library(room fracas_wire fracas_bots fracas_referee fracas_story)
target_link_libraries(fracas_room PRIVATE ICU::i18n ICU::uc)
