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

# Each <Name>Test.cpp is one program and one CTest test.
function(warledger_tests folder library)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*Test.cpp)
  foreach(source ${sources})
    get_filename_component(name ${source} NAME_WE)
    set(moc ${CMAKE_CURRENT_BINARY_DIR}/${name}.moc)
    add_custom_command(OUTPUT ${moc} COMMAND Qt6::moc -i ${source} -o ${moc} DEPENDS ${source})
    add_custom_target(${name}_moc DEPENDS ${moc})
    add_dependencies(test_mocs ${name}_moc)
    add_executable(${name} ${source})
    add_dependencies(${name} ${name}_moc)
    target_include_directories(${name} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${name} PRIVATE ${library})
    warledger_use_headers(${name} ${library})
    add_test(NAME ${name} COMMAND ${name})
    # Settings, backups and the catalogue of the person who runs the tests stay untouched.
    set(home ${CMAKE_CURRENT_BINARY_DIR}/home/${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
      "QT_QPA_PLATFORM=offscreen;LC_ALL=C.UTF-8;RC_PARAMS=seed=20261225;XDG_CONFIG_HOME=${home};XDG_DATA_HOME=${home}")
  endforeach()
endfunction()

warledger_tests(core wl_core_tests)
warledger_tests(cli wl_core_tests)
warledger_tests(ui wl_ui_tests)

# Each bench/<Name>Bench.cpp is a program that prints figures, which would mean nothing under a sanitizer.
# CTest does not run them.
if(NOT WARLEDGER_SANITIZE)
  file(GLOB benchmarks CONFIGURE_DEPENDS bench/*Bench.cpp)
  foreach(source ${benchmarks})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE wl_ui_test_support)
    warledger_use_headers(${name} wl_ui_headers)
  endforeach()
  add_executable(EmptyWindow bench/EmptyWindow.cpp)
  target_link_libraries(EmptyWindow PRIVATE Qt6::Widgets)
  add_dependencies(CampaignBench EmptyWindow warledger-cli)
endif()
if(WARLEDGER_FUZZ)
  add_subdirectory(fuzz)
endif()
