find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

warledger_library(wl_test_support FOLDERS support LINKS wl_core Qt6::Test rapidcheck HEADERS wl_core_headers)
target_compile_definitions(wl_test_support PUBLIC WARLEDGER_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data"
                                                  WARLEDGER_CLI="$<TARGET_FILE:warledger-cli>")

warledger_library(wl_ui_test_support FOLDERS ui/support LINKS wl_test_support wl_ui HEADERS wl_ui_headers)

add_custom_target(test_mocs)

# warledger_test_headers(NAME LIBRARY HEADER...) is what a kind of test links, and the headers precompiled for it.
# What is tested stays optimised. Optimising the tests too would only make the build longer.
function(warledger_test_headers name library)
  warledger_headers(${name} LINKS ${library} HEADERS <QTest> support/Systems.h ${ARGN})
  target_compile_options(${name} PUBLIC $<IF:$<CXX_COMPILER_ID:MSVC>,/Od,-O0>)
endfunction()
warledger_test_headers(wl_core_tests wl_test_support <QtCore> support/BattleSupport.h support/WarSupport.h)
warledger_test_headers(wl_ui_tests wl_ui_test_support <QtWidgets> ui/support/Desk.h)

add_custom_target(test_programs)

# warledger_bundles(RESULT GROUP SOURCE...) joins the tests into a few files, so that the headers and their templates are
# worked through once for several tests. Each test gets a namespace, and what it includes is included before that.
function(warledger_bundles result group)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(bundles)
  list(LENGTH ARGN count)
  math(EXPR last "${count} - 1")
  foreach(first RANGE 0 ${last} 12)
    list(SUBLIST ARGN ${first} 12 sources)
    # What moc's output includes, which differs with the version of Qt, must not land in a test's namespace.
    set(includes)
    foreach(header qmetatype.h qtmochelpers.h qxptype_traits.h)
      list(APPEND includes "#if __has_include(<QtCore/${header}>)\n#include <QtCore/${header}>\n#endif")
    endforeach()
    set(tests)
    foreach(source ${sources})
      get_filename_component(name ${source} NAME_WE)
      file(STRINGS ${source} lines REGEX "^#include ")
      list(APPEND includes ${lines})
      string(APPEND tests "namespace in${name} {\n#include \"${source}\"\n}\n")
    endforeach()
    list(FILTER includes EXCLUDE REGEX "\\.moc")
    list(REMOVE_DUPLICATES includes)
    list(JOIN includes "\n" includes)
    set(bundle ${CMAKE_CURRENT_BINARY_DIR}/${group}.d/unity_${first}.cxx)
    file(CONFIGURE OUTPUT ${bundle} CONTENT "@includes@\n@tests@" @ONLY)
    list(APPEND bundles ${bundle})
  endforeach()
  set(${result} ${bundles} PARENT_SCOPE)
endfunction()

function(warledger_test_program name library)
  add_executable(${name} ${ARGN})
  add_dependencies(test_programs ${name})
  target_include_directories(${name} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE ${library})
  warledger_use_headers(${name} ${library})
endfunction()

# warledger_tests(GROUP LIBRARY FOLDER...) makes each <Name>Test.cpp in the folders one CTest test. It is a program of
# its own, or with WARLEDGER_GROUP_TESTS a part of the program GROUP, which runs it as `GROUP <Name>Test`.
function(warledger_tests group library)
  list(TRANSFORM ARGN APPEND /*Test.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  if(WARLEDGER_GROUP_TESTS)
    list(TRANSFORM sources REPLACE ".*/(.*)\\.cpp" "WL_TEST(\\1)" OUTPUT_VARIABLE list)
    list(JOIN list "\n" list)
    configure_file(GroupMain.cpp.in ${group}.d/main.cpp @ONLY)
    warledger_bundles(bundles ${group} ${sources})
    warledger_test_program(${group} ${library} ${CMAKE_CURRENT_BINARY_DIR}/${group}.d/main.cpp ${bundles})
    # GCC takes each included test for a header, which must not use an anonymous namespace.
    target_compile_options(${group} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  endif()
  foreach(source ${sources})
    get_filename_component(name ${source} NAME_WE)
    set(moc ${CMAKE_CURRENT_BINARY_DIR}/${name}.moc)
    add_custom_command(OUTPUT ${moc} COMMAND Qt6::moc -i ${source} -o ${moc} DEPENDS ${source})
    add_custom_target(${name}_moc DEPENDS ${moc})
    add_dependencies(test_mocs ${name}_moc)
    if(WARLEDGER_GROUP_TESTS)
      add_dependencies(${group} ${name}_moc)
      add_test(NAME ${name} COMMAND ${group} ${name})
    else()
      warledger_test_program(${name} ${library} ${source})
      add_dependencies(${name} ${name}_moc)
      add_test(NAME ${name} COMMAND ${name})
    endif()
    # Settings, backups and the catalogue of the person who runs the tests stay untouched.
    set(home ${CMAKE_CURRENT_BINARY_DIR}/home/${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
      "QT_QPA_PLATFORM=offscreen;LC_ALL=C.UTF-8;RC_PARAMS=seed=20261225;XDG_CONFIG_HOME=${home};XDG_DATA_HOME=${home}")
  endforeach()
endfunction()

warledger_tests(CoreTests wl_core_tests core cli)
warledger_tests(UiTests wl_ui_tests ui)

# Each bench/<Name>Bench.cpp is a program that prints figures. Only the target `benchmarks` builds them, and CTest does
# not run them.
add_custom_target(benchmarks)
file(GLOB benchmarks CONFIGURE_DEPENDS bench/*Bench.cpp)
foreach(source ${benchmarks})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  add_dependencies(benchmarks ${name})
  target_link_libraries(${name} PRIVATE wl_ui_test_support)
  warledger_use_headers(${name} wl_ui_headers)
endforeach()
add_executable(EmptyWindow EXCLUDE_FROM_ALL bench/EmptyWindow.cpp)
target_link_libraries(EmptyWindow PRIVATE Qt6::Widgets)
add_dependencies(CampaignBench EmptyWindow warledger-cli)

if(WARLEDGER_FUZZ)
  add_subdirectory(fuzz)
endif()
