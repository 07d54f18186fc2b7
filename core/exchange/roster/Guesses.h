#pragma once

// Guesses for what a source does not state, from the names and words that it does give.

#include "core/battle/Statistics.h"

namespace warledger {

/// What a source says of a creature, from which its kind can be guessed.
struct CreatureClues {
    QString name;
    QString type;
    QString size;
    QString movement;
    QString weapons;
    std::optional<Decimal> hd;
    std::optional<int> morale;
    bool fifthEdition = false;
};

struct KindGuess {
    UnitKind kind = UnitKind::Foot;
    QString why;
};
/// Gives nothing if no clue points to a kind other than foot.
std::optional<KindGuess> guessKind(const CreatureClues& clues);
bool seemsMindless(const CreatureClues& clues);

struct ClassLevels {
    int fighter = 0;
    int caster = 0;
};
/// Shares out the levels of "Paladin" and a level, or of "Fighter 3 / Wizard 2". Gives nothing if it cannot read them.
std::optional<ClassLevels> levelsOf(const QString& classes, int level);

/// Gives a key that is the same for a name and its English plural, in upper or lower case.
QString singularKey(const QString& name);

/// Whether the name is that of a statistic in some game, as "Toughness" and "DEX" are.
bool isStatisticName(const QString& name);
/// Whether a heading or label sounds like a kind of troops, as "Archers" does.
bool soundsLikeTroops(const QString& heading);

/// Whether a row's name says that it sums up the others.
bool isTotalName(const QString& name);
/// Whether the name has a word such as "total" in it. The row is a total if its count agrees too.
bool mayBeTotalName(const QString& name);

} // namespace warledger
