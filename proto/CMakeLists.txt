file(GLOB contracts CONFIGURE_DEPENDS *.proto)
add_library(fracas_proto STATIC)
foreach(contract ${contracts})
  cmake_path(GET contract STEM name)
  set(generated ${PROJECT_BINARY_DIR}/generated/proto/${name}.pb)
  add_custom_command(
    OUTPUT ${generated}.cc ${generated}.h
    COMMAND protobuf::protoc -I ${PROJECT_SOURCE_DIR} --cpp_out ${PROJECT_BINARY_DIR}/generated ${contract}
    DEPENDS ${contracts}
    COMMENT "Generating ${name}.pb.h")
  target_sources(fracas_proto PRIVATE ${generated}.cc)
endforeach()
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated)
target_include_directories(fracas_proto SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(fracas_proto PUBLIC protobuf::libprotobuf)
# The generated files reuse the names of their static variables.
set_target_properties(fracas_proto PROPERTIES UNITY_BUILD OFF)
