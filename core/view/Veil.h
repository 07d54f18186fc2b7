#pragma once

// What an audience may not know. Only the projection in this folder uses it.

#include "core/view/BattleView.h"

#include <QHash>
#include <QSet>

namespace warledger {

/// Takes secret names out of what the GM has typed: titles, labels, notes and other names.
class Censor {
public:
    /// An army, a hero or a place: secret wherever it appears, even inside a longer name.
    void hideName(const QString& name);
    /// A kind of soldier: secret unless it is, or is part of, a name that is public.
    void hideKind(const QString& name);
    void allow(const QString& name);

    QString operator()(const QString& text) const;

private:
    enum class Standing : quint8 { SecretKind, Public, SecretName };
    void add(const QString& name, Standing standing);
    qsizetype longestAt(const QString& text, qsizetype at, Standing standing) const;

    QHash<QChar, QHash<QString, Standing>> m_byInitial;
    bool m_hasSecrets = false;
};

/// What is secret beyond one battle's own marks.
struct Secrets {
    Audience audience = Audience::Gm;
    QSet<qint64> troops;          ///< by TroopId
    QSet<qint64> heroes;          ///< by HeroId
    bool enemyStatistics = false; ///< whether players see them
    bool odds = false;
    Censor censor;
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
class Veil {
public:
    Veil(const Battle& battle, const Secrets& secrets, const PerSide<SideSecrets>& sides = {});

    bool isGm() const { return m_audience == Audience::Gm; }
    Audience audience() const { return m_audience; }
    bool hides(TroopIx troop) const { return m_troops[troop]; }
    bool hides(HeroIx hero) const { return m_heroes[hero]; }
    bool hides(UnitIx unit) const { return m_units[unit]; }
    bool hidesRoller(const RollKey& key) const;
    bool showsStatistics(Side side) const { return m_statistics[side]; }
    /// A side's own sums hold its heroes' figures, and its casualties' working holds its whole headcount.
    bool showsSums(Side side) const { return m_statistics[side] && !m_hasHiddenHero[side]; }
    bool showsWorking(Side side) const { return m_statistics[side] && !m_rough[side] && !m_hasHiddenTroops[side]; }
    /// Whether a public line has soldiers in a hidden unit.
    bool hidesPartOfLine(Side side) const { return m_hasSplitLine[side]; }
    bool isRough(Side side) const { return m_rough[side]; }
    bool showsOdds() const { return m_odds; }

    QString name(Side side) const { return m_sideNames[side]; }
    QString name(HeroIx hero) const { return m_heroNames[hero]; }
    QString name(UnitIx unit) const { return m_unitNames[unit]; }
    QString rollerName(const RollKey& key) const;
    const QStringList& modifierLabels() const { return m_labels; }
    QString clean(const QString& text) const { return m_censor(text); }

    static QString unknownHero();
    static QString unknownUnit();

private:
    void findHidden(const Forces& forces, const Secrets& secrets, const PerSide<SideSecrets>& sides);

    Audience m_audience;
    Censor m_censor;
    std::vector<bool> m_troops;
    std::vector<bool> m_heroes;
    std::vector<bool> m_units;
    PerSide<bool> m_statistics{true, true};
    PerSide<bool> m_rough{};
    PerSide<bool> m_hasHiddenHero{};
    PerSide<bool> m_hasHiddenTroops{};
    PerSide<bool> m_hasSplitLine{};
    bool m_odds = true;
    PerSide<QString> m_sideNames;
    QStringList m_heroNames;
    QStringList m_unitNames;
    QStringList m_labels;
};

struct Aftermath;
/// With an aftermath, its losses, hp and fates stand in place of those that the dice gave.
BattleView project(const Battle& battle, const Veil& veil, int wordsFromRound, const Aftermath* aftermath = nullptr);

} // namespace warledger
