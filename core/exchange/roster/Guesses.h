#pragma once

// What an import supposes where its source is silent.

#include "core/battle/Statistics.h"

namespace warledger {

/// Whatever a source says of a creature in words.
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
/// Nothing where no clue speaks against foot.
std::optional<KindGuess> guessKind(const CreatureClues& clues);
bool seemsMindless(const CreatureClues& clues);

struct ClassLevels {
    int fighter = 0;
    int caster = 0;
};
/// From "Paladin" and a level, or from "Fighter 3 / Wizard 2".
ClassLevels levelsOf(const QString& classes, int level);

/// The same for a name and its English plural, in any case. It need not be a word itself.
QString singularKey(const QString& name);

/// Whether a row's name says that it sums up the others.
bool isTotalName(const QString& name);
/// "Total vanguard": a total if the figures agree.
bool mayBeTotalName(const QString& name);

} // namespace warledger
