# How Qt is configured (cmake -C): what Warledger and its tests use, and as little else as builds.
# A class that is switched off here gives a compile error in the Windows build. Take it off the list to use it.
set(QT_BUILD_EXAMPLES OFF CACHE BOOL "")
set(QT_BUILD_TESTS OFF CACHE BOOL "")
set(QT_GENERATE_SBOM OFF CACHE BOOL "")
set(QT_UNITY_BUILD ON CACHE BOOL "")
set(BUILD_WITH_PCH ON CACHE BOOL "")
set(CMAKE_PROJECT_QtBase_INCLUDE ${CMAKE_CURRENT_LIST_DIR}/qt-project.cmake CACHE FILEPATH "")
# -O1 builds sooner than Qt's own -O2. Warledger and SQLite, which do the heavy work, are fully optimised.
set(QT_USE_DEFAULT_CMAKE_OPTIMIZATION_FLAGS ON CACHE BOOL "")
set(CMAKE_C_FLAGS_RELEASE "-O1 -DNDEBUG" CACHE STRING "" FORCE)
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG" CACHE STRING "" FORCE)
set(INPUT_opengl no CACHE STRING "")
set(FEATURE_system_zlib ON CACHE BOOL "")
set(FEATURE_system_sqlite ON CACHE BOOL "")

set(unused_modules dbus network xml sql_odbc sqlmodel vulkan direct2d1_1 pkg_config style_windowsvista style_windows11)
set(unused_classes graphicsview mdiarea wizard lcdnumber dial columnview datawidgetmapper fontdialog fontcombobox
                   splashscreen toolbox errormessage undoview textodfwriter)
# GCC 12 crashes on stack_clash_protection, and Debian's source lacks the Wintab headers that tabletevent needs.
set(unbuildable stack_clash_protection tabletevent)
foreach(feature ${unused_modules} ${unused_classes} ${unbuildable})
  set(FEATURE_${feature} OFF CACHE BOOL "")
endforeach()
