# Run as a script while building: fails if a library's source includes a header of a library that it does not link.
# Static libraries that share one include path would not notice by themselves. LAYERS is a file that lists the
# libraries' names in `libraries`, and sets <name>_SOURCES and <name>_REACH for each.

cmake_minimum_required(VERSION 3.25)
include(${LAYERS})
foreach(library ${libraries})
  foreach(source ${${library}_SOURCES})
    set(owner_${source} ${library})
  endforeach()
endforeach()
foreach(library ${libraries})
  foreach(source ${${library}_SOURCES})
    file(STRINGS ${ROOT}/${source} lines REGEX "^#include \"(core|ui)/")
    foreach(line ${lines})
      string(REGEX REPLACE "^#include \"([^\"]+)\".*" "\\1" header "${line}")
      if(NOT "${owner_${header}}" IN_LIST ${library}_REACH)
        message(SEND_ERROR "${source} includes ${header}, which is not in a layer beneath ${library}.")
      endif()
    endforeach()
  endforeach()
endforeach()
