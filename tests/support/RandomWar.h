#pragma once

#include "core/campaign/Campaign.h"

#include <QRandomGenerator>

namespace warledger::test {

/// Some factions with their armies, heroes and places, and dated facts of every kind that can happen to them at random.
class RandomWar {
public:
    /// Adds them to the campaign on its today. The first two factions of an open war are the players'. All that happens
    /// in a secret one is kept from everybody outside it, and its names are random.
    RandomWar(Campaign& war, quint32 seed, bool isSecret = false);

    /// The names of the kinds of fact.
    static QStringList kinds();
    /// Adds a fact of that kind on that day. False, with nothing changed, if the one that it thought of is refused.
    bool happen(const QString& kind, Day day);
    /// Advances day by day, with a few facts of those kinds on each.
    void runUntil(Day last, const QStringList& ofKinds = kinds());
    void reseed(quint32 seed) { m_random.seed(seed); }

    int between(int least, int most) { return m_random.bounded(least, most + 1); }
    QString randomName();
    template <class Item>
    Item any(const std::vector<Item>& items) {
        return items[static_cast<std::size_t>(m_random.bounded(static_cast<int>(items.size())))];
    }

    std::vector<FactionId> factions;
    std::vector<PlaceId> places;
    std::vector<ArmyId> armies;
    std::vector<HeroId> heroes;

private:
    using Fact = Status (*)(RandomWar&, Campaign&, Day);
    using Facts = std::map<QString, Fact>;
    static const Facts& facts();
    static Facts factsOfArmiesAndPlaces();
    static Facts factsOfBooksAndPeople();
    static Status fight(RandomWar& w, Campaign& war, Day day);
    TroopId anyLine(const Campaign& war);
    Account anyStores();

    Campaign& m_war;
    QRandomGenerator m_random;
    bool m_isSecret;
};

} // namespace warledger::test
