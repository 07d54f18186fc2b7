# What every target of the project shares: flags, precompiled headers and how a folder becomes a library.

add_compile_definitions(QT_NO_CAST_TO_ASCII QT_NO_FOREACH)
if(MSVC)
  add_compile_options(/W4 /utf-8 /Zc:preprocessor /bigobj)
else()
  # Designated initialisers leave most members to their defaults on purpose.
  add_compile_options(-Wall -Wextra -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
endif()
set(CMAKE_COMPILE_WARNING_AS_ERROR ${WARLEDGER_WERROR})
if(WARLEDGER_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

# warledger_headers(NAME LINKS <target>... HEADERS <header>...)
# An empty library that precompiles these headers, for any number of targets to share.
function(warledger_headers name)
  cmake_parse_arguments(ARG "" "" "LINKS;HEADERS" ${ARGN})
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} STATIC ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  set_target_properties(${name} PROPERTIES AUTOMOC OFF)
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC tl::expected ${ARG_LINKS})
  if(WARLEDGER_PCH)
    target_precompile_headers(${name} PRIVATE <algorithm> <functional> <map> <memory> <optional> <set> <variant> <vector>
                              <tl/expected.hpp> ${ARG_HEADERS})
  endif()
endfunction()

function(warledger_use_headers target headers)
  if(WARLEDGER_PCH)
    target_precompile_headers(${target} REUSE_FROM ${headers})
  endif()
endfunction()

# Compiles the sources of each folder as one unit, so that Qt's headers and our templates are worked through once a folder.
function(warledger_unite target)
  if(NOT WARLEDGER_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(source ${ARGN})
    get_filename_component(folder ${source} DIRECTORY)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${folder})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# warledger_library(NAME FOLDERS <folder>... FILES <file>... LINKS <target>... HEADERS <precompiled headers>)
# A library sees only the Qt modules that it links, and links only the layers beneath it.
function(warledger_library name)
  cmake_parse_arguments(ARG "" "HEADERS" "FOLDERS;FILES;LINKS" ${ARGN})
  list(TRANSFORM ARG_FILES PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ OUTPUT_VARIABLE sources)
  foreach(folder ${ARG_FOLDERS})
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    list(APPEND sources ${found})
  endforeach()
  add_library(${name} STATIC ${sources})
  # Without this, CMake 3.25 does not run moc again for a header that is new to the list.
  file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/${name}_autogen/timestamp)
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${ARG_LINKS})
  warledger_use_headers(${name} ${ARG_HEADERS})
  warledger_unite(${name} ${sources})

  set(reach ${name})
  foreach(link ${ARG_LINKS})
    get_property(more GLOBAL PROPERTY ${link}_REACH)
    list(APPEND reach ${more})
  endforeach()
  list(REMOVE_DUPLICATES reach)
  set_property(GLOBAL PROPERTY ${name}_REACH ${reach})
  string(REPLACE ${PROJECT_SOURCE_DIR}/ "" relative "${sources}")
  set_property(GLOBAL APPEND PROPERTY WARLEDGER_SOURCES ${sources})
  set_property(GLOBAL APPEND_STRING PROPERTY WARLEDGER_LAYERS
               "list(APPEND libraries ${name})\nset(${name}_SOURCES ${relative})\nset(${name}_REACH ${reach})\n")
endfunction()

# The target `layers`, which holds the libraries declared so far to what they link.
function(warledger_check_layers)
  get_property(layers GLOBAL PROPERTY WARLEDGER_LAYERS)
  get_property(sources GLOBAL PROPERTY WARLEDGER_SOURCES)
  file(CONFIGURE OUTPUT layers.cmake CONTENT "${layers}" @ONLY)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CheckLayers.cmake)
  add_custom_command(OUTPUT layers.checked
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DLAYERS=${CMAKE_CURRENT_BINARY_DIR}/layers.cmake -P ${script}
    COMMAND ${CMAKE_COMMAND} -E touch layers.checked
    DEPENDS ${sources} ${script} ${CMAKE_CURRENT_BINARY_DIR}/layers.cmake
    COMMENT "Checking that every include points down the layers" VERBATIM)
  add_custom_target(layers ALL DEPENDS layers.checked)
endfunction()

# The folders under `systems`, each of which is one rule system.
function(warledger_systems result)
  file(GLOB found RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/systems CONFIGURE_DEPENDS systems/*)
  list(FILTER found EXCLUDE REGEX "\\.")
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# Makes the files under resources/<folder> readable as ":/<folder>/...".
function(warledger_resources target folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/${folder}/*)
  if(files)
    qt_add_resources(${target} ${folder} PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${files})
  endif()
endfunction()
