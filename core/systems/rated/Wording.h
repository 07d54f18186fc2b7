#pragma once

#include "core/battle/Wording.h"
#include "core/systems/rated/State.h"

namespace warledger::rated {

using warledger::label;
// Each in small letters.
QString label(ForceClass forceClass);
QString label(Weapons weapons);
QString label(Trait trait);
QString label(Circumstance circumstance);
QString label(Group group);
QString label(Exploit exploit);
QString label(Fatigue fatigue);
QString label(Tactic tactic);
/// When it applies, in a sentence, where its label leaves that open.
QString explanation(Circumstance circumstance);

/// "mounted, swift"
QString traitsText(const std::vector<Trait>& traits);
/// Reads that back, in any case and with words cut short.
Result<std::vector<Trait>> readTraits(const QString& text);
/// "12.5%"
QString shareText(int share);
/// "+20", "+10% losses", or nothing.
QString clashText(const Clash& clash);
/// "retreats 2 hexes"
QString moveText(const Lot& lot);
/// What the side does after the roll, which for a garrison or a force that is no more is not the table's.
QString moveText(const State& state, Side side);
/// The same, as it is told afterwards.
QString movedText(const State& state, Side side);
/// "31–38", "151 up"
QString marginsText(const MarginRow& row);
/// "30%", or "(30% by the table + 10 for tactics) ÷ 2 for mercy = 20%". The roll has been read.
QString shareWorking(const State& state, Side side);

/// One line of a sum, ready to show.
struct Figure {
    QString label;
    int value = 0;
    bool isBase = false;
    QString text() const;
    bool operator==(const Figure&) const = default;
};
std::vector<Figure> figuresOf(const Itemised& sum, const QStringList& modifierLabels = {});
/// The same for a side's basic or battle rating, each label with what it was worked out from: "mounted, 35%".
std::vector<Figure> workingOf(const Itemised& sum, const BattleSetup& setup, const Forces& forces, Side side);

} // namespace warledger::rated
