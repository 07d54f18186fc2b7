warledger_headers(wl_ui_headers LINKS Qt6::Widgets HEADERS <QtWidgets> ${PROJECT_SOURCE_DIR}/core/campaign/Document.h)

# The layers, lowest first. Each folder is a library, and includes only those that it links.
set(CMAKE_AUTOMOC ON)

# Everything of core but the rule systems, which only ui/systems may include.
warledger_library(wl_ui_theme FOLDERS theme LINKS wl_storage wl_exchange wl_report Qt6::Widgets Qt6::PrintSupport
                  Qt6::Concurrent HEADERS wl_ui_headers)
warledger_resources(wl_ui_theme icons)

# ui_layer(<folder> <folder beneath>... [CORE <target>...])
function(ui_layer folder)
  cmake_parse_arguments(ARG "" "" "CORE" ${ARGN})
  list(TRANSFORM ARG_UNPARSED_ARGUMENTS PREPEND wl_ui_ OUTPUT_VARIABLE beneath)
  get_filename_component(name ${folder} NAME)
  warledger_library(wl_ui_${name} FOLDERS ${folder} LINKS ${beneath} ${ARG_CORE} HEADERS wl_ui_headers)
endfunction()

ui_layer(preferences theme)
ui_layer(widgets preferences)
ui_layer(workspace widgets)

# What several pages use
ui_layer(odds workspace)
ui_layer(report workspace)
ui_layer(import workspace)
ui_layer(arms workspace)
ui_layer(herosheet import)
ui_layer(war workspace)
ui_layer(players odds)
ui_layer(fight odds report players)
ui_layer(setup fight)

# The pages and the window's own dialogs. None knows another.
ui_layer(campaign import report war)
ui_layer(armies arms herosheet report war)
ui_layer(heroes arms herosheet war)
ui_layer(battlelist setup war)
ui_layer(help workspace)
ui_layer(safety workspace)
ui_layer(settings odds)
ui_layer(start workspace CORE wl_example)

warledger_systems(systems)
foreach(system ${systems})
  ui_layer(systems/${system} setup CORE wl_${system})
endforeach()
list(TRANSFORM systems PREPEND wl_ui_)
warledger_library(wl_ui_systems FILES systems/Registry.h systems/Registry.cpp LINKS ${systems} wl_systems HEADERS wl_ui_headers)

ui_layer(frame campaign armies heroes battlelist help safety settings start)

add_library(wl_ui INTERFACE)
target_link_libraries(wl_ui INTERFACE wl_ui_frame wl_ui_systems)

# The manual is built in, as ":/docs/...", so that F1 works however the program was installed.
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/*.png)
qt_add_resources(wl_ui_help manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${manual})
