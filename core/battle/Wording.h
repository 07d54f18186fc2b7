#pragma once

// The names of the rules' things, the same in the window, on paper and on the command line.

#include "core/battle/Battle.h"
#include "core/battle/Deeds.h"

namespace warledger {

/// The text at the enum's position.
template <class Enum>
QString pick(Enum value, const QStringList& texts) {
    return texts.value(static_cast<qsizetype>(value));
}

QString label(System system);
QString label(Phase phase);

QString label(UnitKind kind);
QString label(Fate fate);
QString label(Ending ending);
QString label(RollKind kind);
QString label(Modified what);

/// "attack bonus", "foe's obstacle", or the GM's own label.
QString termLabel(const Term& term, const QStringList& modifierLabels);
/// "+2 general's levels +6 heroes −1 foe's obstacle"
QString termsText(const Itemised& sum, const QStringList& modifierLabels);
/// One term of a sum, ready to show.
struct SumLine {
    QString label;
    int value = 0;
    bool isBase = false; ///< a figure that others add to, which has no sign

    QString text() const;
};

std::vector<SumLine> linesOf(const Itemised& sum, const QStringList& modifierLabels = {});

/// Before a roll: "8 or under", "14 or over", "hopeless".
QString neededText(const PendingRoll& pending);
/// The same for a roll of any kind, as it also words the bands of a table: "11+ for +1, 16+ for +2".
QString neededText(const Battle& battle, const PendingRoll& pending);
/// The same in the usual words, ignoring any wording that the roll's kind has of its own.
QString plainNeededText(const PendingRoll& pending);
/// After it: "9 + 4 attack bonus = 13", "9 against 7 morale + 2 homes − 3 tokens lost = 6".
QString sumText(const PendingRoll& pending, int roll, const QStringList& modifierLabels);
/// The steps of the battle's rounds, in their order, with the one in hand among them.
std::vector<Phase> stepsOf(const Battle& battle);
/// The step in hand.
QString stepName(const Battle& battle);
/// What the roll is for: "Attack".
QString rollName(const Battle& battle, const RollKey& key);
/// The hero, side or unit whose roll it is.
Name rollerName(const Battle& battle, const RollKey& key);

/// Whether the action is the GM's word against the rules or beside them, to be marked so in the log.
bool isOverruling(const Battle& battle, const Action& action);
/// What undoing the step at that position would take back: "Leif: attack".
QString describeStep(const Battle& battle, int position);

} // namespace warledger
