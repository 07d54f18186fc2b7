#include "core/view/tale/TaleRecorder.h"

#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/war/Sorting.h"
#include "core/view/SystemView.h"
#include "core/view/tale/Cast.h"
#include "core/view/tale/FightMoments.h"
#include "core/view/tale/Phrases.h"

#include <QRegularExpression>
#include <algorithm>

namespace warledger {
namespace {

/// A unit goes by the name of its troop line, unless the GM has given it one of its own.
TaleFacts::Company companyOf(const Battle& battle, const BattleSecrets& secrets, UnitIx ix) {
    const BattleUnit& unit = battle.forces().units[ix];
    TaleFacts::Company company{.name = secrets.name(ix), .side = unit.side};
    if (secrets.hides(ix) || unit.shares.empty())
        return company;
    company.isMany = unit.count() > 1;
    if (secrets.showsStatistics(unit.side))
        company.kind = unit.creature.kind;
    const TroopIx line = unit.shares.front().troop;
    const QString& kind = battle.forces().troops[line].name;
    static const QRegularExpression added(R"(^(?: \([^()]*\))?(?: #?\d+| \(\d+\))?$)");
    if (!unit.name.startsWith(kind) || !unit.name.mid(kind.size()).contains(added))
        return company;
    int alike = 0;
    for (UnitIx other; other < battle.forces().units.size(); ++other) {
        const BattleUnit& each = battle.forces().units[other];
        if (!secrets.hides(other) && each.side == unit.side && !each.shares.empty() &&
            battle.forces().troops[each.shares.front().troop].name == kind)
            ++alike;
    }
    company.name = secrets.name(NameKind::Troops, kind);
    company.isPart = alike > 1 && company.isMany;
    return company;
}

/// For a system that does not weigh its battles, but shows what each side has left.
void weighByTracks(TaleFacts& facts, const Battle& battle, const BattleView& view) {
    const std::size_t rounds = std::min(view.sides[FirstSide].track.size(), static_cast<std::size_t>(view.round) + 1);
    std::size_t entry = 0;
    for (std::size_t round = 1; round < rounds; ++round) {
        while (entry + 1 < battle.entries().size() && std::cmp_less_equal(battle.entries()[entry + 1]->round, round))
            ++entry;
        TaleFacts::Standing& standing =
            facts.standings.emplace_back(TaleFacts::Standing{entry, static_cast<int>(round)});
        for (const Side side : bothSides) {
            const StrengthTrack& track = view.sides[side].track[round];
            standing.suffered[side] = track.start > 0 ? 1 - static_cast<double>(track.left) / track.start : 0;
        }
    }
}

} // namespace

void SystemView::recount(TaleRecorder& recorder) const {
    recorder.read([](const Entry& /*entry*/, const Event& /*event*/) {});
}

TaleRecorder::TaleRecorder(const Battle& battle, const BattleSecrets& secrets, TaleFacts& facts)
    : m_battle(battle), m_secrets(secrets), m_facts(facts) {
    for (const BattleHero& hero : battle.forces().heroes)
        m_isDown.push_back(hero.supplies.hp == 0);
    for (UnitIx unit; unit < battle.forces().units.size(); ++unit)
        facts.units.push_back(companyOf(battle, secrets, unit));
}

void TaleRecorder::read(const std::function<void(const Entry&, const Event&)>& hear) {
    FightMoments fight(*this);
    for (m_entry = 0; m_entry < m_battle.entries().size(); ++m_entry) {
        const Entry& entry = *m_battle.entries()[m_entry];
        if (const auto* arrival = entry.action.as<action::Reinforce>())
            noteArrival(arrival->forces);
        const bool isInDuel = fight.hear(entry);
        for (const Event& event : entry.events) {
            if (const auto* began = event.as<event::RoundBegan>())
                m_round = began->round;
            // A duel's result tells of a fall in it.
            if (const auto* changed = event.as<event::HpChanged>(); changed && !isInDuel)
                noteHp(changed->hero, changed->hp);
            hear(entry, event);
        }
    }
    fight.creditLeaders(m_facts.moments);
    // A system may change hp without saying so.
    for (HeroIx hero; hero < m_isDown.size(); ++hero) {
        if (m_battle.suppliesOf(hero).hp > 0)
            noteHp(hero, 1);
    }
}

void TaleRecorder::noteHp(HeroIx hero, int hp) {
    if (m_isDown[hero] == (hp == 0))
        return;
    m_isDown[hero] = hp == 0;
    std::vector<Moment>& moments = m_facts.moments;
    const auto fell = std::find_if(moments.rbegin(), moments.rend(), [hero](const Moment& moment) {
        return std::ranges::count(moment.fallen(), hero) > 0;
    });
    if (hp > 0) {
        if (fell != moments.rend())
            fell->risen.push_back(hero);
        return;
    }
    const auto isNow = [this](const Moment& moment) { return moment.entry == m_entry; };
    if (!moments.empty() && isNow(moments.back()) && moments.back().kind == Moment::Kind::Shot &&
        moments.back().whom == hero)
        moments.back().kind = Moment::Kind::ShotDown;
    else if (fell == moments.rend() || !isNow(*fell))
        note({Moment::Kind::Fall, m_battle.forces().heroes[hero].side, hero});
}

void TaleRecorder::restore(UnitIx unit) {
    std::erase_if(m_facts.moments, [unit](const Moment& moment) { return moment.isDefeat() && moment.whom == unit; });
}

void TaleRecorder::noteArrival(const Forces& arrived) {
    constexpr std::size_t mostNamed = 3;
    PerSide<std::vector<Name>> came;
    for (const BattleHero& hero : arrived.heroes) {
        if (const HeroIx ix(m_heroes++); !m_secrets.hides(ix))
            came[hero.side].push_back(nameOf(ix));
    }
    for (const BattleTroop& troop : arrived.troops) {
        const TroopIx ix(m_troops++);
        if (m_secrets.hides(ix))
            continue;
        const Name name = m_secrets.name(NameKind::Troops, troop.name);
        const Headcount count = Headcount::of(troop.count, m_secrets.isRough(ix));
        m_facts.latecomers[troop.side].push_back({name, count.value});
        const QString counted = tale::isCountable(name)
                                    ? tale::soldiersText(count, name)
                                    : fillClause(Text::tr("%1 of %2"), tale::roundedWords(count), name);
        came[troop.side].push_back(count.value > 1 ? Name::phrase(counted, true) : name);
    }
    for (const Side side : bothSides) {
        if (came[side].size() > mostNamed) {
            came[side].resize(mostNamed - 1);
            came[side] = {Name::phrase(fillClause(Text::tr("%1, with others,"), tale::spokenList(came[side])), true)};
        }
        if (!came[side].empty())
            note({.kind = Moment::Kind::Arrival, .side = side, .whoName = tale::spokenList(came[side])});
    }
}

bool TaleRecorder::hides(const Actor& actor) const {
    return (actor.hero && m_secrets.hides(*actor.hero)) || (actor.unit && m_secrets.hides(*actor.unit));
}

Name TaleRecorder::nameOf(const Actor& actor) const {
    return actor.hero ? m_secrets.name(*actor.hero) : m_facts.units[*actor.unit].name;
}

void TaleRecorder::note(Moment moment) {
    using enum Moment::Kind;
    const bool isDefeat = moment.isDefeat();
    if ((moment.kind == Spell || (isDefeat && !moment.what.isEmpty())) && hides(moment.who)) {
        moment.what = moment.who.unit ? QString() : moment.what;
        moment.who = {};
    }
    const bool seen = (moment.who != Actor() && !hides(moment.who)) || (moment.whom != Actor() && !hides(moment.whom));
    // What befell a hidden hero or unit is as secret as they are.
    if (((hides(moment.who) || hides(moment.whom)) && !seen && moment.kind != Breach) ||
        (isDefeat && hides(moment.whom)))
        return;
    moment.entry = m_entry;
    moment.round = m_round;
    moment.what = m_secrets.clean(moment.what).simplified();
    if (moment.deed.told)
        moment.deed.told = m_secrets.clean(*moment.deed.told);
    if (moment.who != Actor())
        moment.whoName = nameOf(moment.who);
    if (moment.whom != Actor())
        moment.whomName = nameOf(moment.whom);
    if (hides(moment.who))
        moment.who = {};
    if (hides(moment.whom))
        moment.whom = {};
    // A mission is told as it ended, and a spell with what came of it.
    std::erase_if(m_facts.moments, [&](const Moment& old) {
        if (moment.isTask())
            return old.isTask();
        return isDefeat && old.kind == Spell && old.who == moment.who && old.what == moment.what;
    });
    m_facts.moments.push_back(std::move(moment));
}

void TaleRecorder::weigh(PerSide<double> suffered) {
    if (m_facts.standings.empty() || m_facts.standings.back().round != m_round)
        m_facts.standings.emplace_back();
    m_facts.standings.back() = {m_entry, m_round, suffered};
}

void TaleRecorder::defends(Side side, bool sheltered, bool atHome, bool walled) {
    m_facts.sides[side].walled = walled;
    m_facts.sides[side].sheltered = sheltered;
    m_facts.sides[side].atHome = atHome;
}

void muster(TaleFacts::Party& party, const std::vector<TroopView>& troops) {
    for (const TroopView& troop : troops) {
        auto line = std::ranges::find(party.troops, troop.name, &TaleFacts::Troops::name);
        if (line == party.troops.end())
            line = party.troops.insert(line, {troop.name});
        line->count += troop.count.value;
        line->lost += troop.lost.value;
        line->strength += troop.worth.value_or(Decimal()).toDouble() * static_cast<double>(troop.count.value);
    }
    sortStably(party.troops, [](const TaleFacts::Troops& line) { return -line.count; });
    const Toll toll = tollOf(troops);
    party.count = toll.fought;
    party.lost = toll.lost;
}

TaleFacts taleFactsOf(const Battle& battle, const BattleSecrets& secrets, const BattleView& view,
                      const Aftermath* aftermath) {
    TaleFacts facts{.name = view.name, .ending = view.ending.value_or(Ending::Declared)};
    TaleRecorder recorder(battle, secrets, facts);
    battle.system()->view->recount(recorder);
    if (facts.standings.empty() && !view.contest && facts.ending != Ending::Declared)
        weighByTracks(facts, battle, view);
    std::vector<bool> fell(battle.forces().heroes.size());
    for (const Moment& moment : facts.moments) {
        for (const HeroIx hero : moment.fallen())
            fell[hero] = true;
    }
    for (const Side side : bothSides) {
        const SideView& shown = view.sides[side];
        TaleFacts::Party& party = facts.sides[side];
        party.name = shown.name;
        party.fate = shown.fate.value_or(Fate::Held);
        party.captured = shown.captured;
        muster(party, shown.troops);
        for (const HeroView& hero : shown.heroes) {
            const bool cameStanding = battle.forces().heroes[hero.index].supplies.hp > 0;
            const bool isDown = cameStanding && (hero.down || battle.suppliesOf(hero.index).hp == 0);
            facts.heroes.push_back({.index = hero.index,
                                    .name = hero.name,
                                    .side = side,
                                    .pc = hero.pc,
                                    .wasThere = cameStanding && hero.index < battle.setup().forces.heroes.size(),
                                    .fell = fell[hero.index] || isDown,
                                    .isDown = isDown,
                                    .fate = aftermath ? aftermath->heroes[hero.index].fate : std::nullopt});
            if (battle.setup().sides[side].general == hero.index && cameStanding)
                party.leader = hero.index;
        }
    }
    return facts;
}

} // namespace warledger
