# What `cmake --install` and `cpack` deliver. The headers and libraries are internal, and stay behind.
install(TARGETS umpire DESTINATION bin)
install(DIRECTORY samples DESTINATION share/umpire)
install(DIRECTORY docs DESTINATION share/doc/umpire)
install(FILES README.md DESTINATION share/doc/umpire)
if(WIN32)
  return()
endif()
install(FILES packaging/umpire.desktop DESTINATION share/applications)
install(FILES packaging/umpire.svg DESTINATION share/icons/hicolor/scalable/apps)
# Libraries from outside the system's own folders, such as conda's, are still found once installed.
set_target_properties(umpire PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME umpire)
set(CPACK_PACKAGE_CONTACT "The Umpire maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "Finds miniatures by their printed markers through a camera above the table, rules on each
move, settles disputed measurements, and replays a game from video.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-inter, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-droid-fallback, espeak-ng, xclip | wl-clipboard")
include(CPack)
