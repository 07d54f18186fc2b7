#pragma once

/// What a rule set may hold: far above real use, and low enough that no file hangs the program.
namespace warledger::ruleset::caps {

constexpr int bytes = 100'000;
constexpr int yamlDepth = 40;
constexpr int listLength = 200;
constexpr int textLength = 2'000;
constexpr int nameLength = 60;
constexpr int formulaLength = 500;
constexpr int formulaDepth = 12;     ///< brackets, "if" and "not" within one formula
constexpr int nesting = 12;          ///< formulas, rolls and procedures that use one another
constexpr int instructions = 20'000; ///< with every formula and procedure written out where it is used
constexpr int mistakes = 20;         ///< that are reported
constexpr int pairs = 8;
constexpr int rollNames = 49;
constexpr int diceARoll = 100;
constexpr int dieSides = 500;
constexpr int explosions = 30; ///< of one die
constexpr int actions = 10;    ///< a turn
constexpr int value = 1'000'000;
constexpr double work = 1e7; ///< instructions a round, at the worst

} // namespace warledger::ruleset::caps
