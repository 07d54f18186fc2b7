#pragma once

// How rulebooks and spreadsheets spell a single figure. Each read...() function takes one cell, and gives a value only
// if all of the cell is one of its spellings. A remark in brackets may follow the figure.

#include "core/base/Decimal.h"
#include "core/battle/Vocabulary.h"

#include <optional>

namespace warledger::values {

/// The value of a cell, if it could be read. `doubt` may warn about the value, or say why there is none.
template <class T>
struct Reading {
    std::optional<T> value;
    QString doubt;
};

enum class DecimalMark : quint8 { Unknown, Point, Comma };

/// Tells the decimal mark from "0,5" or "1,200.5". It is unknown for "1,200" and "12".
DecimalMark decimalMarkOf(const QString& text);

/// Reads "4.5", "0,5", "1 200", "1½" or "×2". If the mark is unknown, "1.250" has a point and "1,250" is refused.
Reading<Decimal> readNumber(const QString& text, DecimalMark mark = DecimalMark::Unknown);
/// Reads "1,200", "40.0", "30 men" or "1.5k", and with a warning "about 40", "a dozen" or the highest roll of dice.
Reading<Count> readCount(const QString& text, DecimalMark mark = DecimalMark::Unknown);
/// Gives a regular expression for the numbers in words that readCount() knows.
QString countWords();
/// Gives a regular expression for "about" and the like.
QString roughWords();
/// Finds the first number anywhere in the text. It serves to recognise a layout, and never to read a cell.
std::optional<int> firstInteger(const QString& text);
std::optional<bool> readFlag(const QString& text);
/// Whether the cell is a way of writing "nothing": empty, a dash, "n/a" or "null".
bool isBlank(const QString& text);

/// Writes a number so that no convention can misread it: 1.125 becomes "1.1250", as "1.125" may mean 1125.
QString numberText(double number);
/// Corrects the letters that a scanner reads for digits: "3dl0" is "3d10", and "l3" is "13".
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
/// Gives the hit dice that stand in a text about hp, such as "2d6+1" of "8 (2d6+1)", or nothing.
QString diceIn(const QString& text);
/// Reads "4", "4th", "F4" or "Creature 4".
Reading<int> readLevel(const QString& text);

struct HitPoints {
    int now = 0;
    std::optional<int> full; ///< from "18/24"
};
Reading<HitPoints> readHp(const QString& text);
/// Gives the sides of the fifth edition's hit die for "Large", "lg" or "L".
std::optional<int> hitDieOfSize(const QString& size);
/// Gives the attack bonus that the B/X rules give a monster with these hit dice.
int attackFromHitDice(const HitDice& dice);

/// Gives the highest bonus of "+3", "19 [0]" or "bite +4 (1d6+2), claw +2". "2 claws" has none.
/// With `weakest`, the text goes through several sizes of creature, and the first size counts.
Reading<int> readAttackBonus(const QString& text, bool weakest = false);
/// Gives an attack bonus: the bracketed figure if there is one, or else that of the lowest THAC0.
Reading<int> readThac0(const QString& text, int armourBase, bool weakest = false);
/// Finds the highest of every "+4 to hit" and "Attack Roll: +4" in fifth-edition prose.
std::optional<int> highestToHit(const QString& text);
/// Finds the highest signed number in a description of attacks, apart from their damage.
std::optional<int> highestBonus(const QString& text);

struct Morale {
    int score = 0;
    int on2d6 = 0;           ///< the score that holds as often on 2d6, if this one is rolled on 2d10
    bool isModifier = false; ///< it has a sign, or is too low for a score
    bool isWorded = false;   ///< it has the second edition's word for it, as "Steady (11-12)" does
};
Reading<Morale> readMorale(const QString& text);
/// Gives the most that any part of "2d4, Wild 3d6 (1d6 × 10)" can roll.
Reading<int> readAppearing(const QString& text);
/// Reads "4 3 2" or "4/3/2", from the first spell level up.
Reading<SpellSlots> readSlots(const QString& text);
/// Writes slots as readSlots() takes them, without the empty levels at the end.
QString slotsText(const SpellSlots& spellSlots, QChar separator = ' ');
std::optional<UnitKind> readKind(const QString& text);

struct Ability {
    int figure = 0;
    bool isSigned = false; ///< and so certainly a modifier
};
Reading<Ability> readAbility(const QString& text);
int oldSchoolModifier(int score);
int fifthEditionModifier(int score);

} // namespace warledger::values
