# Run by `cmake --install`, with `folder` and the unit's paths set.
get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}" ABSOLUTE)
foreach(path program sample documents)
  cmake_path(ABSOLUTE_PATH ${path} BASE_DIRECTORY "${prefix}")
endforeach()

# Debian's group for reading /etc/ssl/private. A unit that names a group which the host lacks cannot start.
execute_process(COMMAND getent group ssl-cert OUTPUT_VARIABLE entry)
string(REGEX MATCH "^ssl-cert" key_readers "${entry}")

set(unit "${prefix}/lib/systemd/system/passerby.service")
message(STATUS "Installing: $ENV{DESTDIR}${unit}")
configure_file("${folder}/passerby.service.in" "$ENV{DESTDIR}${unit}" @ONLY NO_SOURCE_PERMISSIONS)
list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${unit}")
