#pragma once

// What an audience may not know. Only the projection in this folder uses it.

#include "core/view/BattleView.h"
#include "core/view/Censor.h"

#include <QSet>

namespace warledger {

struct Fighter;

/// What is secret beyond one battle's own marks.
struct Secrets {
    Audience audience = Audience::Gm;
    QSet<qint64> troops;          ///< by TroopId
    QSet<qint64> heroes;          ///< by HeroId
    QSet<qint64> roughTroops;     ///< by TroopId
    bool enemyStatistics = false; ///< whether players see them
    bool odds = false;
    bool sidesAreJudged =
        false; ///< SideSecrets::friendly is the whole answer, so a PC on a side does not make it the audience's
    bool descendingAc = false; ///< no secret, but how figures are written
    Censor censor;
    NameBook names; ///< without one, the battle's own
};

/// What a campaign knows of one side.
struct SideSecrets {
    bool hidden = false; ///< all its armies are
    bool friendly = false;
    bool rough = false;
    bool renamed = false; ///< some of its armies are hidden
    QString publicName;

    /// The side's own name, unless that would give a secret away.
    QString nameFor(const QString& given, const Censor& censor) const;
};

/// The secrets of one battle, and the names to use in their place.
class BattleSecrets {
public:
    BattleSecrets(const Battle& battle, const Secrets& secrets, const PerSide<SideSecrets>& sides = {});

    bool isGm() const { return m_audience == Audience::Gm; }
    Audience audience() const { return m_audience; }
    bool hides(TroopIx troop) const { return m_troops[troop]; }
    bool hides(HeroIx hero) const { return m_heroes[hero]; }
    bool hides(UnitIx unit) const { return m_units[unit]; }
    bool hides(const Fighter& fighter) const;
    bool hidesRoller(const RollKey& key) const;
    bool showsStatistics(Side side) const { return m_statistics[side]; }
    /// Sums give away a hidden hero's figures, and the working of casualties gives away the whole headcount.
    bool showsSums(Side side) const { return m_statistics[side] && !m_hasHiddenHero[side]; }
    bool showsWorking(Side side) const { return m_statistics[side] && !m_rough[side] && !m_hasHiddenTroops[side]; }
    /// Whether a public line has soldiers in a hidden unit.
    bool hidesPartOfLine(Side side) const { return m_hasSplitLine[side]; }
    /// Whether the audience knows the count of any of the side's lines only roughly.
    bool isRough(Side side) const { return m_rough[side]; }
    bool isRough(TroopIx troop) const { return m_roughTroops[troop]; }
    bool isRough(UnitIx unit) const { return m_roughUnits[unit]; }
    bool descendingAc() const { return m_descendingAc; }
    bool showsOdds() const { return m_odds; }
    Unknowns unknowns() const {
        return {m_troops, m_heroes, m_units, {!showsStatistics(FirstSide), !showsStatistics(SecondSide)}};
    }

    Name name(const Fighter& fighter) const;
    Name name(Side side) const { return m_sideNames[side]; }
    Name name(HeroIx hero) const { return m_heroNames[hero]; }
    Name name(UnitIx unit) const { return m_unitNames[unit]; }
    /// Any other name of the battle, without its secrets.
    Name name(NameKind kind, const QString& typed) const { return m_censor(m_names(kind, typed)); }
    Name rollerName(const RollKey& key) const;
    const QStringList& modifierLabels() const { return m_labels; }
    QString clean(const QString& text) const { return m_censor(text); }

    static QString unknownHero();
    static QString unknownUnit();

private:
    void findHidden(const Forces& forces, const Secrets& secrets, const PerSide<SideSecrets>& sides);
    void findHiddenFoes(const Battle& battle, const PerSide<SideSecrets>& sides);
    void findRough(const Forces& forces, const Secrets& secrets, const PerSide<SideSecrets>& sides);

    Audience m_audience;
    Censor m_censor;
    std::vector<bool> m_troops;
    std::vector<bool> m_heroes;
    std::vector<bool> m_units;
    std::vector<bool> m_roughTroops;
    std::vector<bool> m_roughUnits;
    bool m_descendingAc;
    PerSide<bool> m_statistics{true, true};
    PerSide<bool> m_rough{};
    PerSide<bool> m_hiddenSides{};
    PerSide<bool> m_hasHiddenHero{};
    PerSide<bool> m_hasHiddenTroops{};
    PerSide<bool> m_hasSplitLine{};
    bool m_odds = true;
    NameBook m_names;
    PerSide<Name> m_sideNames;
    std::vector<Name> m_heroNames;
    std::vector<Name> m_unitNames;
    QStringList m_labels;
};

struct Aftermath;
struct TaleContext;
/// Makes the view. With an aftermath, its losses, hp and fates stand in place of those that the dice gave.
BattleView project(const Battle& battle, const BattleSecrets& secrets, int wordsFromRound,
                   const Aftermath* aftermath = nullptr, const std::function<TaleContext()>& context = {});

} // namespace warledger
