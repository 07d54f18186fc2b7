// How a battle's entries change its tracker, and what can be asked of it. TrackerReferee.cpp checks the actions.

#include "core/battle/Tracker.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"

#include <limits>

namespace warledger {
namespace {

class TrackerFold {
public:
    TrackerFold(Tracker& tracker, const Battle& battle)
        : m_tracker(tracker), m_fight(tracker.fight), m_battle(battle) {}

    void operator()(const action::JoinFight& joining) {
        if (m_fight.members.empty())
            m_fight = {.round = sharesRounds() ? m_tracker.battleRound : 1};
        for (const HeroIx hero : joining.heroes)
            m_tracker.fighters[enrol(hero)].hasJoined = true;
        for (Foe foe : joining.foes) {
            if (std::ssize(m_tracker.fighters) >= Tracker::mostInAll || m_tracker.find({}, foe.name))
                continue;
            foe.hp = foe.hp ? std::optional(std::clamp(*foe.hp, 1, limits::hp)) : std::nullopt;
            m_tracker.fighters.push_back({.foe = std::move(foe), .hasJoined = true});
            admit(m_tracker.fighters.size() - 1);
        }
    }

    void operator()(const action::ChangeHp& said) {
        const FightMember* member = memberFor(said);
        if (!member)
            return;
        m_fight.hasBlows = true;
        Fighter& fighter = m_tracker.fighters[member->fighter];
        std::optional<int>& full = fighter.foe.hp;
        if (fighter.hero)
            return;
        if (const int hp = std::clamp(said.hp.value_or(0), 0, limits::hp); hp > 0) {
            // For a foe who is still unhurt, the figure corrects its full hp.
            full = !full ? hp + fighter.damage : fighter.damage == 0 ? hp : std::max(*full, hp);
            fighter.damage = *full - hp;
        } else if (said.hp) {
            fighter.damage = full.value_or(fighter.damage);
        } else {
            fighter.damage = std::clamp(fighter.damage - said.change.value_or(0), 0, full.value_or(limits::hp));
        }
        fighter.foeIsDown = full ? fighter.damage == *full : said.hp == 0 || (fighter.foeIsDown && said.change < 0);
    }

    void operator()(const action::SetFighter& said) {
        FightMember* member = memberFor(said);
        if (!member)
            return;
        Fighter& fighter = m_tracker.fighters[member->fighter];
        member->initiative = said.initiative ? said.initiative : member->initiative;
        m_fight.isInOrder = m_fight.isInOrder || said.initiative;
        fighter.foe.ac = said.ac ? said.ac : fighter.foe.ac;
        fighter.foe.hidden = !fighter.hero && said.hidden.value_or(fighter.foe.hidden);
    }

    void operator()(const action::MarkCondition& said) {
        FightMember* member = memberFor(said);
        if (!member)
            return;
        std::erase_if(member->conditions,
                      [&](const FightCondition& old) { return old.name.compare(said.name, Qt::CaseInsensitive) == 0; });
        if (said.rounds.value_or(1) <= 0 || std::ssize(member->conditions) >= Tracker::mostConditions)
            return;
        member->conditions.push_back(
            {said.name, said.rounds ? std::optional(m_fight.round + *said.rounds) : std::nullopt,
             m_fight.isRoundDone ? std::nullopt : std::optional(m_fight.turn.value_or(m_fight.order().front()))});
    }

    void operator()(const action::GiveTurn& said) {
        const FightMember* member = memberFor(said);
        m_fight.isInOrder = true;
        m_fight.turn = member ? std::optional(member->fighter) : std::nullopt;
        m_fight.isRoundDone = !member;
        runOutConditions();
        if (!member && (!sharesRounds() || m_fight.round < m_tracker.battleRound))
            openRound(m_fight.round + 1);
    }

    void operator()(const action::LeaveFight& said) {
        if (!said.hero && !said.foe)
            m_fight.members.clear();
        const FightMember* member = memberFor(said);
        if (!member)
            return;
        const FighterIx leaver = member->fighter;
        const std::vector<FighterIx> order = m_fight.order();
        const auto after = std::ranges::find(order, leaver) + 1;
        const std::optional<FighterIx> next = after == order.end() ? std::nullopt : std::optional(*after);
        std::erase_if(m_fight.members, [leaver](const FightMember& one) { return one.fighter == leaver; });
        for (FightMember& other : m_fight.members) {
            for (FightCondition& condition : other.conditions)
                condition.endsAtTurnOf = condition.endsAtTurnOf == leaver ? next : condition.endsAtTurnOf;
        }
        if (m_fight.turn == leaver)
            (*this)(next ? m_tracker.fighters[*next].named<action::GiveTurn>() : action::GiveTurn());
    }

    void beginDuel(std::array<HeroIx, 2> duellists) {
        if (!m_tracker.isDuel())
            m_tracker.setAside = m_fight;
        m_fight = {};
        for (const HeroIx hero : duellists)
            enrol(hero);
    }

    void endDuel() {
        if (m_tracker.setAside)
            m_fight = std::move(*m_tracker.setAside);
        m_tracker.setAside.reset();
    }

    void beginBattleRound(int round) {
        m_tracker.battleRound = round;
        if (!sharesRounds() || m_fight.members.empty())
            return;
        // A table that passes no turns has no round of its own to finish.
        if (m_fight.isRoundDone || !m_fight.isInOrder)
            openRound(round);
        else if (m_fight.round < round - 1)
            openRound(round - 1);
    }

    void endBattle() {
        endDuel();
        m_tracker.sharesRounds = false;
        if (m_fight.isRoundDone)
            openRound(m_fight.round + 1);
    }

private:
    bool sharesRounds() const { return m_tracker.sharesRounds && !m_tracker.isDuel(); }

    template <class Said>
    FightMember* memberFor(const Said& said) {
        const std::optional<FighterIx> fighter = m_tracker.find(said);
        const auto found =
            std::ranges::find_if(m_fight.members, [&](const FightMember& member) { return member.fighter == fighter; });
        return found == m_fight.members.end() ? nullptr : &*found;
    }

    FighterIx enrol(HeroIx hero) {
        const FighterIx fighter = m_tracker.find(hero, {}).value_or(m_tracker.fighters.size());
        if (fighter == m_tracker.fighters.size())
            m_tracker.fighters.push_back({hero, {.side = m_battle.forces().heroes[hero].side}});
        admit(fighter);
        return fighter;
    }

    void admit(FighterIx fighter) {
        if (!m_fight.find(fighter) && std::ssize(m_fight.members) < Tracker::mostAtOnce)
            m_fight.members.push_back({fighter});
    }

    void openRound(int round) {
        m_fight.round = round;
        m_fight.turn.reset();
        m_fight.isRoundDone = false;
        runOutConditions();
    }

    void runOutConditions() {
        const std::vector<FighterIx> order = m_fight.order();
        const auto placeOf = [&](std::optional<FighterIx> fighter) {
            return std::ranges::find_if(order, [&](FighterIx each) { return each == fighter; }) - order.begin();
        };
        const std::pair now(m_fight.round, m_fight.turn || m_fight.isRoundDone ? placeOf(m_fight.turn) : 0);
        for (FightMember& member : m_fight.members) {
            std::erase_if(member.conditions, [&](const FightCondition& condition) {
                return condition.endsInRound &&
                       now >= std::pair(*condition.endsInRound, placeOf(condition.endsAtTurnOf));
            });
        }
    }

    Tracker& m_tracker;
    Fight& m_fight;
    const Battle& m_battle;
};

} // namespace

const FightMember* Fight::find(FighterIx fighter) const {
    const auto found = std::ranges::find(members, fighter, &FightMember::fighter);
    return found == members.end() ? nullptr : &*found;
}

std::vector<FighterIx> Fight::order() const {
    std::vector<std::pair<int, std::size_t>> ranks;
    ranks.reserve(members.size());
    for (const FightMember& member : members)
        ranks.emplace_back(member.initiative ? -*member.initiative : std::numeric_limits<int>::max(), ranks.size());
    std::ranges::sort(ranks);
    std::vector<FighterIx> sorted;
    sorted.reserve(ranks.size());
    for (const auto& [rank, position] : ranks)
        sorted.push_back(members[position].fighter);
    return sorted;
}

std::optional<FighterIx> Tracker::find(const std::optional<HeroIx>& hero, const std::optional<QString>& foe) const {
    const auto found = std::ranges::find_if(fighters, [&](const Fighter& fighter) {
        return hero ? fighter.hero == hero : !fighter.hero && foe == fighter.foe.name;
    });
    return found == fighters.end() ? std::nullopt : std::optional(static_cast<FighterIx>(found - fighters.begin()));
}

bool Tracker::heeds(const Battle& battle, const Entry& entry) {
    if (isForTracker(entry.action) || entry.find<event::RoundBegan>() || entry.find<event::BattleEnded>())
        return true;
    if (entry.awaited)
        return false;
    const ActionTraits traits = battle.traitsOf(entry.action, entry.round);
    return traits.beginsDuel || traits.endsDuel;
}

void Tracker::follow(const Battle& battle, const Entry& entry) {
    TrackerFold fold(*this, battle);
    if (entry.action.is<action::Begin>())
        sharesRounds = battle.rules().hasCombatRounds;
    if (!entry.action.visit(TrackerActions(), fold) && !entry.awaited) {
        const ActionTraits traits = battle.traitsOf(entry.action, entry.round);
        if (traits.beginsDuel)
            fold.beginDuel(*traits.beginsDuel);
        if (traits.endsDuel)
            fold.endDuel();
    }
    for (const Event& event : entry.events) {
        if (const auto* began = event.as<event::RoundBegan>())
            fold.beginBattleRound(began->round);
        if (event.is<event::BattleEnded>())
            fold.endBattle();
    }
}

QString nameOf(const Battle& battle, const Fighter& fighter) {
    return fighter.hero ? battle.forces().heroes[*fighter.hero].name : fighter.foe.name;
}

bool isDown(const Battle& battle, const Fighter& fighter) {
    return fighter.hero ? battle.suppliesOf(*fighter.hero).hp == 0 : fighter.foeIsDown;
}

std::optional<FighterIx> actingFighter(const Battle& battle) {
    const Tracker& tracker = battle.tracker();
    if (tracker.fight.turn || tracker.fight.isRoundDone || tracker.fight.members.empty())
        return tracker.fight.members.empty() ? std::nullopt : tracker.fight.turn;
    for (const FighterIx fighter : tracker.fight.order()) {
        if (!isDown(battle, tracker.fighters[fighter]))
            return fighter;
    }
    return std::nullopt;
}

action::GiveTurn nextTurn(const Battle& battle) {
    const Tracker& tracker = battle.tracker();
    const std::optional<FighterIx> acting = actingFighter(battle);
    bool isLater = false;
    for (const FighterIx fighter : tracker.fight.order()) {
        if (isLater && !isDown(battle, tracker.fighters[fighter]))
            return tracker.fighters[fighter].named<action::GiveTurn>();
        isLater = isLater || fighter == acting;
    }
    return {};
}

std::optional<HeroIx> strikerOf(const Battle& battle, FighterIx victim) {
    const Tracker& tracker = battle.tracker();
    const std::optional<FighterIx> acting = actingFighter(battle);
    if (!acting || !tracker.fight.isInOrder || tracker.fighters[*acting].foe.side == tracker.fighters[victim].foe.side)
        return std::nullopt;
    return tracker.fighters[*acting].hero;
}

Side sideOfParty(const Battle& battle) {
    const std::optional<Mission>& mission = battle.setup().mission;
    return mission ? mission->side : battle.forces().sideOfPcs().value_or(FirstSide);
}

std::vector<HeroIx> likelyFighters(const Battle& battle) {
    const Forces& forces = battle.forces();
    std::vector<bool> leads(forces.heroes.size());
    for (UnitIx unit; unit < forces.units.size(); ++unit) {
        if (const std::optional<HeroIx> leader = battle.rules().leaderOf(battle, unit))
            leads[*leader] = true;
    }
    std::vector<HeroIx> likely;
    for (HeroIx hero; hero < forces.heroes.size(); ++hero) {
        const bool isWanted = (forces.heroes[hero].stats.pc && !leads[hero]) ||
                              battle.setup().sides[foeOf(sideOfParty(battle))].general == hero;
        if (isWanted && battle.suppliesOf(hero).hp > 0)
            likely.push_back(hero);
    }
    return likely;
}

std::optional<Side> winnerOfFight(const Battle& battle) {
    PerSide<bool> fought{};
    PerSide<bool> stands{};
    for (const FightMember& member : battle.tracker().fight.members) {
        const Fighter& fighter = battle.tracker().fighters[member.fighter];
        fought[fighter.foe.side] = true;
        stands[fighter.foe.side] = stands[fighter.foe.side] || !isDown(battle, fighter);
    }
    if (!fought[FirstSide] || !fought[SecondSide] || stands[FirstSide] == stands[SecondSide])
        return std::nullopt;
    return stands[FirstSide] ? FirstSide : SecondSide;
}

QString conditionText(const Fight& fight, const FightCondition& condition) {
    if (!condition.endsInRound)
        return condition.name;
    return fill("%1 (%2)", condition.name, std::max(1, *condition.endsInRound - fight.round));
}

} // namespace warledger
