#pragma once

#include "core/base/Ids.h"
#include "core/base/OpenEnum.h"
#include "core/base/Reflection.h"

#include <array>

namespace warledger {

/// Some dice of one size, read as their sum.
struct Dice {
    int count = 1;
    int sides = 6;
    WL_FIELDS(Dice, count, sides)

    constexpr int lowest() const { return count; }
    constexpr int highest() const { return count * sides; }
    /// "d20", "2d6".
    QString toString() const {
        return (count == 1 ? QString() : QString::number(count)) + 'd' + QString::number(sides);
    }
};
constexpr Dice d6{1, 6};
constexpr Dice d10{1, 10};
constexpr Dice d20{1, 20};
constexpr Dice d100{1, 100};
constexpr Dice twoD6{2, 6};

/// Says whether `RollKey::who` is a hero, a side or a unit.
enum class Roller : quint8 { Hero, Side, Unit };

/// What a roll is for.
struct RollKind : OpenEnum<RollKind> {
    using Meaning = struct RollMeaning;
    constexpr RollKind() = default;
    constexpr RollKind(std::string_view name, Roller by)
        : OpenEnum(name), roller(by), stream(static_cast<quint32>(m_number)) {}

    /// For the kinds that were released before streams came from names, so that a seed still gives the same dice.
    constexpr RollKind withStream(quint32 released) const {
        RollKind kind = *this;
        kind.stream = released << 24;
        return kind;
    }

    Roller roller = Roller::Hero;
    quint32 stream = 0; ///< which of the generator's dice it gets; it must never change once released
};

/// Identifies one roll within a battle.
struct RollKey {
    RollKind kind;
    int round = 0; ///< 0 for recovery
    int who = 0;
    int nth = 0; ///< tells apart rolls that share the rest: recovery dice, tied initiative, a unit's morale checks
    WL_FIELDS(RollKey, kind, round, who, nth)

    constexpr HeroIx hero() const { return HeroIx(static_cast<std::size_t>(who)); }
    constexpr UnitIx unit() const { return UnitIx(static_cast<std::size_t>(who)); }
    constexpr Side side() const { return static_cast<Side>(who); }
    constexpr bool isByHero() const { return kind.roller == Roller::Hero; }
    constexpr bool isByUnit() const { return kind.roller == Roller::Unit; }
};

/// The app's own dice. A roll depends only on the seed and its key, never on what was rolled before, so redo never
/// rolls again, threads agree, and two forecasts that differ in one choice share all their other dice.
/// The generator is SplitMix64 (Steele, Lea and Flood, 2014), read at the position that the key gives.
class KeyedDice {
public:
    constexpr explicit KeyedDice(quint64 seed) : m_start(mix(seed + gamma)) {}

    /// The seed of one run of a forecast.
    static constexpr quint64 seedOfRun(quint64 seed, quint64 run) { return mix(mix(seed + gamma) + run * gamma); }

    constexpr int roll(const RollKey& key, Dice dice) const {
        const quint64 position =
            quint64{key.kind.stream} << 32 ^ (static_cast<quint64>(key.round) << 40 |
                                              static_cast<quint64>(key.who) << 24 | static_cast<quint64>(key.nth));
        // Each die is the next digit of a 48-bit fraction, which is drawn afresh after every five.
        constexpr quint64 fractionMask = (quint64{1} << 48) - 1;
        quint64 fraction = mix(m_start + position * gamma) >> 16;
        if (dice.sides == 6 && dice.count < std::ssize(powersOfSix))
            return dice.count + digitSums[fraction * powersOfSix[dice.count] >> 48];
        int sum = dice.count;
        for (int die = 0; die < dice.count; ++die) {
            if (die > 0 && die % 5 == 0)
                fraction = mix(mix(m_start + position * gamma) + static_cast<quint64>(die) * gamma) >> 16;
            fraction *= static_cast<quint64>(dice.sides);
            sum += static_cast<int>(fraction >> 48);
            fraction &= fractionMask;
        }
        return sum;
    }

private:
    // A few d6 are read at once, as one number in base six. A processor cannot foresee where a loop over them ends.
    static constexpr std::array<quint64, 5> powersOfSix{1, 6, 36, 216, 1296};
    static constexpr auto digitSums = [] {
        std::array<quint8, powersOfSix.back()> sums{};
        for (std::size_t number = 1; number < sums.size(); ++number)
            sums[number] = static_cast<quint8>(sums[number / 6] + number % 6);
        return sums;
    }();
    static constexpr quint64 gamma = 0x9e3779b97f4a7c15;
    static constexpr quint64 mix(quint64 z) {
        z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
        z = (z ^ z >> 27) * 0x94d049bb133111eb;
        return z ^ z >> 31;
    }

    quint64 m_start;
};

} // namespace warledger
