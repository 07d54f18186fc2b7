# The programs' icon, version and manifest on Windows, and the folder that the installer and the zip both hold.

find_program(RSVG_CONVERT rsvg-convert REQUIRED)
find_program(ICOTOOL icotool REQUIRED)
set(drawing ${PROJECT_SOURCE_DIR}/resources/icons/warledger.svg)
set(icon ${CMAKE_CURRENT_BINARY_DIR}/warledger.ico)
if(${drawing} IS_NEWER_THAN ${icon})
  foreach(size 16 24 32 48 64 256)
    execute_process(COMMAND ${RSVG_CONVERT} -w ${size} -h ${size} -o ${size}.png ${drawing}
                    WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
  endforeach()
  execute_process(COMMAND ${ICOTOOL} --create -o ${icon} 16.png 24.png 32.png 48.png 64.png --raw=256.png
                  WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
endif()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${drawing})

file(STRINGS ${PROJECT_SOURCE_DIR}/LICENSE copyright REGEX "^Copyright")
set(manifest ${CMAKE_CURRENT_LIST_DIR}/warledger.manifest)
# Windows shows the description as the program's name, in the Task Manager and under "Open with".
function(warledger_describe program description)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/program.rc.in ${program}.rc @ONLY)
  set(resources ${CMAKE_CURRENT_BINARY_DIR}/${program}.rc)
  target_sources(${program} PRIVATE ${resources})
  set_source_files_properties(${resources} TARGET_DIRECTORY ${program} PROPERTIES OBJECT_DEPENDS "${icon};${manifest}")
endfunction()
warledger_describe(warledger "Warledger")
warledger_describe(warledger-cli "Warledger command line")

# Every program links wl_base, the tests too.
add_library(wl_leave STATIC ${CMAKE_CURRENT_LIST_DIR}/leave.cpp)
target_link_options(wl_leave INTERFACE LINKER:--wrap=exit)
target_link_libraries(wl_base INTERFACE wl_leave)

install(TARGETS warledger warledger-cli RUNTIME DESTINATION .)
install(IMPORTED_RUNTIME_ARTIFACTS Qt6::Core Qt6::Concurrent Qt6::Gui Qt6::PrintSupport Qt6::Sql Qt6::Svg Qt6::Widgets
        RUNTIME DESTINATION .)
foreach(plugin platforms/qwindows sqldrivers/qsqlite iconengines/qsvgicon imageformats/qgif imageformats/qico
               imageformats/qjpeg imageformats/qsvg)
  get_filename_component(kind ${plugin} DIRECTORY)
  install(FILES ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS}/${plugin}.dll DESTINATION ${kind})
endforeach()
# Without this, Qt would also look for plug-ins where it was built.
# With Windows' own font engine, Qt would draw the typeface that comes with us into a PDF as shapes, and not as text.
file(CONFIGURE OUTPUT qt.conf CONTENT "[Paths]\nPlugins = .\n[Platforms]\nWindowsArguments = fontengine=freetype\n")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/qt.conf ${PROJECT_SOURCE_DIR}/README.md DESTINATION .)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION licences RENAME Warledger.txt)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION .)
