# Install rules and the Debian package.
include(GNUInstallDirs)

if(WIN32)
  include(mingw/Windows.cmake)
  return()
endif()

install(TARGETS warledger warledger-cli BUNDLE DESTINATION . RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR})

if(APPLE)
  # macOS has no Qt of its own, so its libraries and plug-ins are installed with the programs.
  if(Qt6_VERSION VERSION_LESS 6.5)
    set(script_option FILENAME_VARIABLE)
  else()
    set(script_option OUTPUT_SCRIPT)
  endif()
  qt_generate_deploy_app_script(TARGET warledger ${script_option} deploy_script)
  install(SCRIPT ${deploy_script})
  # The command line draws its reports without a display, by a plug-in that deployment leaves out.
  install(FILES $<TARGET_FILE:Qt6::QOffscreenIntegrationPlugin> DESTINATION warledger.app/Contents/PlugIns/platforms)
  set_target_properties(warledger PROPERTIES MACOSX_BUNDLE_GUI_IDENTIFIER io.github.warledger.Warledger
                        MACOSX_BUNDLE_BUNDLE_NAME Warledger MACOSX_BUNDLE_SHORT_VERSION_STRING ${PROJECT_VERSION})
  set_target_properties(warledger-cli PROPERTIES INSTALL_RPATH @executable_path/../Frameworks)
  install(TARGETS warledger-cli RUNTIME DESTINATION warledger.app/Contents/MacOS)
  install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION .)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION .)
  return()
endif()

set(id io.github.warledger.Warledger)
set(data ${CMAKE_INSTALL_DATADIR})
set(doc ${data}/doc/warledger)
install(FILES linux/${id}.desktop DESTINATION ${data}/applications)
install(FILES linux/${id}.xml DESTINATION ${data}/mime/packages)
install(FILES linux/${id}.metainfo.xml DESTINATION ${data}/metainfo)
install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/warledger.svg DESTINATION ${data}/icons/hicolor/scalable/apps
        RENAME ${id}.svg)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${doc})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${doc} RENAME copyright)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${doc})

function(install_compressed file destination)
  set(compressed ${CMAKE_CURRENT_BINARY_DIR}/${file}.gz)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS linux/${file})
  execute_process(COMMAND gzip -9n INPUT_FILE ${CMAKE_CURRENT_SOURCE_DIR}/linux/${file} OUTPUT_FILE ${compressed}
                  COMMAND_ERROR_IS_FATAL ANY)
  install(FILES ${compressed} DESTINATION ${destination})
endfunction()
install_compressed(warledger.1 ${CMAKE_INSTALL_MANDIR}/man1)
install_compressed(warledger-cli.1 ${CMAKE_INSTALL_MANDIR}/man1)
install_compressed(changelog ${doc})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME warledger)
set(CPACK_PACKAGE_CONTACT "The Warledger maintainers <maintainers@warledger.example>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "war manager for tabletop game masters")
set(CPACK_PACKAGE_DESCRIPTION "Warledger keeps armies, heroes and generals, fights mass battles at the table
with the players' own dice, carries the losses through a campaign, and prints
reports. It comes with a command line for scripts.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
                                                WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION misc)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Plug-ins and fonts, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libqt6sql6-sqlite, libqt6svg6, qt6-qpa-plugins, fonts-dejavu-core, fonts-sil-gentiumplus, hicolor-icon-theme")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, fonts-noto-core")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "fonts-noto-cjk")
include(CPack)
