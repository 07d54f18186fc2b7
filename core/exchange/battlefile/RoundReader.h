#pragma once

#include "core/battle/Battle.h"
#include "core/exchange/battlefile/Json.h"

#include <QHash>

namespace warledger::battlefile {

/// Plays one round of a battle file. A system lists each roll or choice as an item, which is entered when the battle
/// reaches its step. The battle's own referee does the refusing, so a file can do nothing that the table could not.
class RoundReader {
public:
    RoundReader(Battle& battle, int round) : m_battle(battle), m_round(round) {}
    Q_DISABLE_COPY_MOVE(RoundReader)

    using ForHero = std::function<void(const Node&, HeroIx)>;
    using ForSide = std::function<void(const Node&, Side)>;

    /// Enters the items that have been listed, with the round's "actions" at their places among them.
    void play(const Node& round);

    // Listing, in the order of the steps. `path` is what an action's "after" calls the item. With `isTurn`, all the
    // items before it come first.
    void add(const QString& path, Phase phase, const Node& node, std::function<void(const Node&)> enter,
             bool isTurn = false);
    void addPerHero(const Node& round, const QString& key, Phase phase, const ForHero& enter);
    void addPerSide(const Node& round, const QString& key, Phase phase, const ForSide& enter);
    void addRecoveryDice(const Node& dice, const QString& owner, const std::function<RollKey(int)>& keyOf);
    ForHero heroRoll(RollKind kind);
    ForSide sideRoll(RollKind kind);

    // Entering
    static bool flag(const Node& node) { return !node.isAbsent() && node.toBool(); }
    HeroIx hero(const Node& name) const;
    UnitIx unit(const Node& name) const;
    void act(const Node& node, const Action& action);
    void roll(const Node& node, const RollKey& key);
    [[noreturn]] void notCalledFor(const Node& node, std::optional<RollKey> key = {}) const;

    /// Enters one of the round's "actions". `own` is without "step" and "after".
    void enterListed(const Node& node, const QJsonObject& own);

protected:
    Battle& m_battle;
    int m_round;
    /// If set, it is called in place of enterListed().
    std::function<void(const Node&, const QJsonObject& own)> m_enterListed;
    /// If set, it may refuse a roll that the battle does not wait for, with a better reason than that.
    std::function<void(const Node&, std::optional<RollKey>)> m_explainUnwanted;

private:
    struct Item {
        Phase phase;
        Node node;
        std::function<void(const Node&)> enter;
        bool isTurn = false;
        bool entered = false;
    };

    Phase firstPhase() const;
    void reach(Phase phase, const Node& node);
    void enter(Item& item);
    void enterBefore(Phase phase);
    void enterNamed(const Node& path);
    void enterAction(const Node& node, Phase step);

    std::vector<Item> m_items;               ///< in the order of their steps
    QHash<QString, std::size_t> m_positions; ///< by path
    std::size_t m_next = 0;                  ///< all before it are entered
};

/// `recovery` is absent but for the last round.
using PlayRound = std::function<void(int number, const Node& round, const Node& recovery)>;
/// Plays the file's "rounds" and "recovery", and then closes whichever of `unchosen` is complete: the steps that leave
/// nothing to choose.
void playRounds(const Node& file, Battle& battle, const PlayRound& playRound, const std::vector<Phase>& unchosen);

template <class T>
T valueOf(const Node& node) {
    T value{};
    codec::read(node, value);
    return value;
}

} // namespace warledger::battlefile
