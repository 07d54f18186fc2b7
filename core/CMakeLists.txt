warledger_headers(wl_base_headers LINKS Qt6::Core HEADERS <QtCore>)
# Nearly every file from wl_campaign up includes Document.h, which takes seconds to work through.
warledger_headers(wl_core_headers LINKS Qt6::Gui HEADERS <QtCore> <QPainter> ${PROJECT_SOURCE_DIR}/core/campaign/Document.h)

# The layers, lowest first. None links Qt Widgets.
warledger_library(wl_base FOLDERS base LINKS Qt6::Core tl::expected HEADERS wl_base_headers)
target_link_libraries(wl_base PRIVATE nlohmann_json::nlohmann_json)

warledger_library(wl_battle FOLDERS dice battle LINKS wl_base HEADERS wl_base_headers)

warledger_library(wl_forecast FOLDERS forecast LINKS wl_battle Threads::Threads HEADERS wl_base_headers)

find_package(yaml-cpp REQUIRED)
set(yaml $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
find_path(PEGTL_INCLUDE_DIR tao/pegtl.hpp REQUIRED)
warledger_library(wl_ruleset FOLDERS ruleset LINKS wl_battle HEADERS wl_base_headers)
target_link_libraries(wl_ruleset PRIVATE ${yaml})
target_include_directories(wl_ruleset SYSTEM PRIVATE ${PEGTL_INCLUDE_DIR})
warledger_resources(wl_ruleset rulesets)
# The grammar is slow to compile, and seldom changes.
set_source_files_properties(ruleset/Syntax.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT MSVC AND NOT CMAKE_BUILD_TYPE STREQUAL Release)
  set_source_files_properties(ruleset/Machine.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
endif()

warledger_library(wl_campaign FOLDERS campaign LINKS wl_battle Qt6::Gui HEADERS wl_core_headers)
set_target_properties(wl_campaign PROPERTIES AUTOMOC ON)

warledger_library(wl_storage FOLDERS storage LINKS wl_campaign Qt6::Sql Qt6::Concurrent HEADERS wl_core_headers)
set_target_properties(wl_storage PROPERTIES AUTOMOC ON)

find_library(CSV_LIBRARY csv REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
# libzip's own CMake package is broken in Debian 12 unless its command-line tools are installed too.
find_library(ZIP_LIBRARY zip REQUIRED)
find_path(ZIP_INCLUDE_DIR zip.h REQUIRED)
find_package(ZLIB REQUIRED)
add_library(wl_roster_libraries INTERFACE)
target_link_libraries(wl_roster_libraries INTERFACE ${CSV_LIBRARY} ${ZIP_LIBRARY} ZLIB::ZLIB ${yaml})
target_include_directories(wl_roster_libraries SYSTEM INTERFACE ${CSV_INCLUDE_DIR} ${ZIP_INCLUDE_DIR})
warledger_library(wl_exchange FOLDERS exchange LINKS wl_campaign HEADERS wl_core_headers)
target_link_libraries(wl_exchange PRIVATE wl_roster_libraries)
warledger_resources(wl_exchange catalogue)

warledger_library(wl_report FOLDERS view report LINKS wl_campaign wl_forecast Qt6::Svg HEADERS wl_core_headers)
warledger_resources(wl_report art)

# No system links another, and nothing above this line links any.
warledger_systems(systems)
foreach(system ${systems})
  warledger_library(wl_${system} FOLDERS systems/${system} LINKS wl_exchange wl_report wl_ruleset HEADERS wl_core_headers)
  if(NOT MSVC AND NOT CMAKE_BUILD_TYPE STREQUAL Release)
    # Even a debug build plays hundreds of thousands of battles after each edit.
    set_source_files_properties(systems/${system}/Runs.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
  endif()
endforeach()
list(TRANSFORM systems PREPEND wl_)
warledger_library(wl_systems FILES systems/Registry.h systems/Registry.cpp LINKS ${systems} HEADERS wl_core_headers)

warledger_library(wl_example FOLDERS example LINKS wl_systems HEADERS wl_core_headers)
warledger_resources(wl_example example)

add_library(wl_core INTERFACE)
target_link_libraries(wl_core INTERFACE wl_storage wl_example)
