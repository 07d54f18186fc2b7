# The readers are compiled again here, so that only they carry the fuzzer's instrumentation.
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
warledger_library(wl_fuzzed FOLDERS ${PROJECT_SOURCE_DIR}/core/exchange/roster LINKS wl_campaign wl_roster_libraries
                  PRECOMPILE <QtCore>)
target_sources(wl_fuzzed PRIVATE ${PROJECT_SOURCE_DIR}/core/dice/DiceExpression.cpp)
warledger_resources(wl_fuzzed catalogue)
target_compile_definitions(wl_fuzzed PUBLIC QT_FORCE_ASSERTS _GLIBCXX_ASSERTIONS)
target_compile_options(wl_fuzzed PUBLIC -O1 -gline-tables-only -fsanitize=fuzzer-no-link ${sanitizers})
target_link_options(wl_fuzzed PUBLIC -fsanitize=fuzzer ${sanitizers})

foreach(name TextFuzz StructuredFuzz WorkbookFuzz)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE wl_fuzzed)
endforeach()
