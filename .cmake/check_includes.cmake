# cmake -DFOLDERS="FOLDER;DEPENDENCY..." -P check_includes.cmake, from the top of the tree.
# Fails if the first folder includes a header of ours from any but these, or one of the system's.
cmake_minimum_required(VERSION 3.25)

# A header that ends in .h is taken for the system's, unless it starts with one of these.
set(libraries backends/ fmt/ fontconfig/ freetype/ google/ httplib imgui miniupnpc/ openssl/
  prometheus/ raqm SDL sndfile spdlog/ sqlite3 stb_ toml unicode/ utf8proc xxhash zlib zstd)
list(JOIN libraries | libraries)

list(GET FOLDERS 0 own)
file(GLOB_RECURSE files RELATIVE ${CMAKE_SOURCE_DIR} ${own}/*.[ch]pp)
foreach(file ${files})
  file(STRINGS ${file} lines REGEX "^ *# *(include|if|elif)")
  foreach(line ${lines})
    if(line MATCHES "include \"(proto|[^/\"]*/[^/\"]*)" AND NOT CMAKE_MATCH_1 IN_LIST FOLDERS)
      message(SEND_ERROR "${file}: ${line}: ${own}/CMakeLists.txt doesn't link ${CMAKE_MATCH_1}")
    elseif(file MATCHES "^shared/platform/[^/]*/")
      continue()
    elseif(line MATCHES "<.*\\.h>|\"shared/platform/.*/|_WIN32|__linux__|__APPLE__"
           AND NOT line MATCHES "<(${libraries})")
      message(SEND_ERROR "${file}: ${line}: only a system's folder in shared/platform may know the "
        "system. If this is a library's header, list it in .cmake/check_includes.cmake")
    endif()
  endforeach()
endforeach()
