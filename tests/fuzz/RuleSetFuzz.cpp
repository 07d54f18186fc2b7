// Feeds text to the loader of rule sets: as a whole file, and as a formula, a group and dice. What loads is played.

#include "core/ruleset/Caps.h"
#include "core/ruleset/Machine.h"

#include <cstdint>

using namespace warledger;
using namespace warledger::ruleset;

namespace {

void play(const RuleSet& rules) {
    BattleSetup setup;
    for (const Side side : bothSides) {
        setup.forces.troops.push_back({.side = side, .count = 40});
        setup.forces.troops.push_back({.side = side, .count = 9, .stats = {.kind = UnitKind::Cavalry}});
        setup.forces.heroes.push_back({.side = side});
    }
    constexpr double mostWork = 1e5;
    if (rules.workFor(4, 2) > mostWork)
        return;
    Machine machine(rules, Field(rules));
    machine.muster(setup);
    int from = rules.start;
    for (int round = 0; round < 5 && machine.run(from) != Machine::Stop::Finished; ++round)
        from = machine.next();
    const Count lost = machine.lossOf(2, 40);
    Q_ASSERT(lost >= 0 && lost <= 40);
}

void check(const QString& text) {
    const Loaded loaded = load(text);
    Q_ASSERT((loaded.rules != nullptr) == loaded.mistakes.empty());
    for ([[maybe_unused]] const Mistake& mistake : loaded.mistakes)
        Q_ASSERT(mistake.line >= 1 && !mistake.message.isEmpty());
    if (loaded.rules)
        play(*loaded.rules);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    QString text = QString::fromUtf8(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size));
    if (text.contains('\n')) {
        check(text);
        return 0;
    }
    const QString start = "name: a\nlosses: x\ntroops: {tracks: {x: 1}, pairs: {p: mutual}}\ntables: {t: {1: 2}}\n"
                          "round: {step: s, each: unit, do: ";
    text.replace('\'', "''");
    for (const char* use : {"'%1'}", "'x = %1'}", "{roll: r, dice: '%1'}}", "{eachTarget: '%1', do: x = 2}}"})
        check(start + QString(use).arg(text));
    return 0;
}
