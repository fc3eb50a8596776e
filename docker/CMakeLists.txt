# What is installed beside the program, and the Debian package of it all.
set(sample ${CMAKE_INSTALL_DATADIR}/passerby/sample)
set(documents ${CMAKE_INSTALL_DATADIR}/doc/passerby)
install(DIRECTORY ../config ../scripts DESTINATION ${sample} COMPONENT server)
install(DIRECTORY ../docs DESTINATION ${documents} COMPONENT server)
install(FILES ../README.md ../CHANGELOG.md DESTINATION ${documents} COMPONENT server)
install(FILES ${PROJECT_BINARY_DIR}/passerby-client-${PROJECT_VERSION}.tgz DESTINATION ${CMAKE_INSTALL_DATADIR}/passerby
        RENAME passerby-client.tgz COMPONENT server)
# What the manual links to, for those who write games and clients.
install(DIRECTORY ../scripts DESTINATION ${documents} COMPONENT server)
install(DIRECTORY ../protocol/examples ../protocol/schema DESTINATION ${documents}/protocol COMPONENT server)
install(DIRECTORY ../protocol/csharp DESTINATION ${documents}/protocol COMPONENT server
        REGEX "/(bin|obj|generator)$" EXCLUDE)
install(FILES ../LICENSE DESTINATION ${documents} RENAME copyright COMPONENT server)

# The unit names absolute paths, and the prefix is known only when installing.
install(CODE "
  set(folder [[${CMAKE_CURRENT_SOURCE_DIR}]])
  set(program [[${CMAKE_INSTALL_BINDIR}/passerby]])
  set(sample [[${sample}]])
  set(documents [[${documents}]])
  include([[${CMAKE_CURRENT_SOURCE_DIR}/install_unit.cmake]])" COMPONENT server)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME passerby)
set(CPACK_PACKAGE_CONTACT "The Passerby project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "authoritative server for 2D online worlds")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Runs a game that is a folder of NPC scripts, Tiled maps and JSON.
It comes with a browser client, a sample game and a systemd unit.")
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ca-certificates, ssl-cert, tzdata")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/debian/postinst ${CMAKE_CURRENT_SOURCE_DIR}/debian/prerm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} Passerby server /)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_SET_DESTDIR ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
include(CPack)
