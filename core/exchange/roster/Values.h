#pragma once

// How rulebooks and spreadsheets spell a single figure. Each function reads one cell and knows nothing of its row.

#include "core/base/Decimal.h"
#include "core/battle/Vocabulary.h"

#include <optional>

namespace warledger::values {

/// With a value, `doubt` is a warning, if any. Without one, it may say why there is none.
template <class T>
struct Reading {
    std::optional<T> value;
    QString doubt;
};

enum class DecimalMark : quint8 { Unknown, Point, Comma };

/// What "0,5" or "1,200.5" shows of its file's decimal mark. "1,200" and "12" show nothing.
DecimalMark decimalMarkOf(const QString& text);

/// "4.5", "0,5", "1 200", "1/2", "1½", "×2". Where the mark is unknown, "1.250" has a point and "1,250" is refused.
Reading<Decimal> readNumber(const QString& text, DecimalMark mark = DecimalMark::Unknown);
/// "1,200", "1.200", "40.0", "-5", "30 men", "1.5k". With a warning: "about 40", "a dozen", and the highest roll of
/// dice.
Reading<Count> readCount(const QString& text, DecimalMark mark = DecimalMark::Unknown);
/// A pattern of the words that readCount() knows.
QString countWords();
/// A pattern of "about" and the like.
QString roughWords();
/// The first number in the text, with its sign: 8 for "8 (10 with king)".
std::optional<int> firstInteger(const QString& text);
std::optional<bool> readFlag(const QString& text);
/// Whether the cell is a way of writing "nothing": empty, a dash, "n/a" or "null".
bool isBlank(const QString& text);
/// Whether a spreadsheet has turned the cell into a date, as it does with 1/2 and 1-1.
bool isDate(const QString& text);

/// A stored number as a cell that no convention can misread: 1.125 is "1.1250", as "1.125" may be a thousand and more.
QString numberText(double number);
/// With the letters that a scanner takes for digits put back: "3dl0" is "3d10", and "l3" is "13".
QString mendScan(const QString& text);

struct Armour {
    int ac = 0;
    bool bracketed = false; ///< and so certainly ascending
};
Reading<Armour> readArmour(const QString& text);

struct HitDice {
    Decimal hd;
    bool plusPips = false;
    std::optional<int> attack; ///< from "10* (+9)"
    bool several = false;      ///< the weakest of a range, or of several sizes
};
/// In old-school games "1d4" is half a hit die. In the fifth edition it is a whole one.
Reading<HitDice> readHitDice(const QString& text, bool fifthEdition = false);
/// The dice of "7 (2d6)". Nothing for plain hp.
std::optional<HitDice> diceOfHp(const QString& text, bool fifthEdition);
/// How many dice make plain hp, where each gives `each`.
std::optional<HitDice> hitDiceFromHp(const QString& text, double each);
/// The sides of the fifth edition's hit die for "Large", "lg" or "L".
std::optional<int> hitDieOfSize(const QString& size);
/// The B/X progression.
int attackFromHitDice(const HitDice& dice);

/// The highest bonus of "+3", "19 [0]" or "bite +4 (1d6+2), claw +2". Nothing for "2 claws".
/// With `weakest`, the text goes through several sizes of creature, and the first size counts.
std::optional<int> readAttackBonus(const QString& text, bool weakest = false);
/// The highest of every "+4 to hit" and "Attack Roll: +4" in fifth-edition prose.
std::optional<int> highestToHit(const QString& text);
/// An attack bonus: the bracketed figure if there is one, else from the lowest THAC0.
std::optional<int> readThac0(const QString& text, int armourBase, bool weakest = false);
/// The first number, unless it is a modifier such as "+1".
std::optional<int> readMorale(const QString& text);
/// Whether it is "Steady (11-12)" or the like, with a figure that fits the second edition's word for it.
bool isSecondEditionMorale(const QString& text);
/// The score on 2d6 that holds most nearly as often as this one on 2d10. Of a range, the middle counts.
std::optional<int> moraleFrom2d10(const QString& text);
std::optional<UnitKind> readKind(const QString& text);

struct Ability {
    int figure = 0;
    bool isSigned = false; ///< and so certainly a modifier
};
std::optional<Ability> readAbility(const QString& text);
int oldSchoolModifier(int score);
int fifthEditionModifier(int score);

} // namespace warledger::values
