# The readers are compiled again here, so that only they carry the fuzzer's instrumentation. They are linked first,
# and so stand in for those of wl_exchange.
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
file(GLOB_RECURSE readers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/exchange/roster/*.cpp
     ${PROJECT_SOURCE_DIR}/core/exchange/world/*.cpp)
add_library(wl_fuzzed STATIC ${readers} ${PROJECT_SOURCE_DIR}/core/dice/DiceExpression.cpp)
target_link_libraries(wl_fuzzed PUBLIC wl_systems wl_roster_libraries)
warledger_unite(wl_fuzzed ${readers})
target_compile_definitions(wl_fuzzed PUBLIC QT_FORCE_ASSERTS _GLIBCXX_ASSERTIONS)
target_compile_options(wl_fuzzed PUBLIC -O1 -gline-tables-only -fsanitize=fuzzer-no-link ${sanitizers})
target_link_options(wl_fuzzed PUBLIC -fsanitize=fuzzer ${sanitizers})

foreach(name TextFuzz StructuredFuzz WorkbookFuzz WorldFuzz)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE wl_fuzzed)
endforeach()

# The same for the language of rule sets. The presets under resources/rulesets are its seeds.
file(GLOB language CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/ruleset/*.cpp)
add_executable(RuleSetFuzz RuleSetFuzz.cpp ${language})
target_link_libraries(RuleSetFuzz PRIVATE wl_battle wl_roster_libraries)
target_include_directories(RuleSetFuzz SYSTEM PRIVATE ${PEGTL_INCLUDE_DIR})
warledger_unite(RuleSetFuzz ${language})
target_compile_definitions(RuleSetFuzz PRIVATE QT_FORCE_ASSERTS _GLIBCXX_ASSERTIONS)
target_compile_options(RuleSetFuzz PRIVATE -O1 -gline-tables-only -fsanitize=fuzzer-no-link ${sanitizers})
target_link_options(RuleSetFuzz PRIVATE -fsanitize=fuzzer ${sanitizers})
