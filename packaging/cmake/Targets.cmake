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

function(warledger_precompile target)
  if(WARLEDGER_PCH)
    target_precompile_headers(${target} PRIVATE <algorithm> <functional> <map> <memory> <optional> <variant> <vector>
                              <tl/expected.hpp> ${ARGN})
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

# warledger_library(NAME FOLDERS <folder>... LINKS <target>... PRECOMPILE <header>...)
# A library sees only the Qt modules that it links, and links only the layers beneath it.
function(warledger_library name)
  cmake_parse_arguments(ARG "" "" "FOLDERS;LINKS;PRECOMPILE" ${ARGN})
  set(sources)
  foreach(folder ${ARG_FOLDERS})
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    list(APPEND sources ${found})
  endforeach()
  add_library(${name} STATIC ${sources})
  # Without this, CMake 3.25 does not run moc again for a header that is new to the list.
  file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/${name}_autogen/timestamp)
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${ARG_LINKS})
  warledger_precompile(${name} ${ARG_PRECOMPILE})
  warledger_unite(${name} ${sources})
endfunction()

# Makes the files under resources/<folder> readable as ":/<folder>/...".
function(warledger_resources target folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/${folder}/*)
  if(files)
    qt_add_resources(${target} ${folder} PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${files})
  endif()
endfunction()
