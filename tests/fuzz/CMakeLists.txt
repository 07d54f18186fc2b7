# The parsers are compiled again here, so that only they carry the fuzzer's instrumentation.
set(parsers base/Decimal.cpp dice/DiceExpression.cpp exchange/roster/Guesses.cpp exchange/roster/Sheet.cpp
            exchange/roster/Values.cpp exchange/roster/sources/ListLine.cpp exchange/roster/sources/StatLabels.cpp
            exchange/roster/sources/StatLines.cpp exchange/roster/sources/StatText.cpp)
list(TRANSFORM parsers PREPEND ${PROJECT_SOURCE_DIR}/core/)
add_executable(StatTextFuzz StatTextFuzz.cpp ${parsers})
target_include_directories(StatTextFuzz PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(StatTextFuzz PRIVATE Qt6::Core tl::expected)
target_compile_definitions(StatTextFuzz PRIVATE QT_FORCE_ASSERTS _GLIBCXX_ASSERTIONS)
target_compile_options(StatTextFuzz PRIVATE -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_link_options(StatTextFuzz PRIVATE -fsanitize=fuzzer,address,undefined)
