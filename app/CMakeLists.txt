add_executable(warledger WIN32 MACOSX_BUNDLE main.cpp)
target_link_libraries(warledger PRIVATE wl_ui)
warledger_use_headers(warledger wl_ui_headers)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp cli/*.h)
add_executable(warledger-cli ${cli_sources})
target_link_libraries(warledger-cli PRIVATE wl_core)
warledger_use_headers(warledger-cli wl_core_headers)
warledger_unite(warledger-cli ${cli_sources})

foreach(program warledger warledger-cli)
  target_compile_definitions(${program} PRIVATE WARLEDGER_VERSION="${PROJECT_VERSION}")
endforeach()
