#include "core/view/tale/TaleRecorder.h"

#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/campaign/Aftermath.h"
#include "core/campaign/war/Sorting.h"
#include "core/view/SystemView.h"
#include "core/view/Words.h"
#include "core/view/tale/FightMoments.h"
#include "core/view/tale/Names.h"

#include <algorithm>

namespace warledger {

void SystemView::recount(TaleRecorder& recorder) const {
    recorder.read([](const Entry& /*entry*/, const Event& /*event*/) {});
}

void TaleRecorder::read(const std::function<void(const Entry&, const Event&)>& hear) {
    FightMoments fight(*this);
    for (m_entry = 0; m_entry < m_battle.entries().size(); ++m_entry) {
        const Entry& entry = *m_battle.entries()[m_entry];
        if (const auto* arrival = entry.action.as<action::Reinforce>())
            noteArrival(arrival->forces);
        const bool isFallTold = fight.hear(entry);
        for (const Event& event : entry.events) {
            if (const auto* began = event.as<event::RoundBegan>())
                m_round = began->round;
            if (const auto* changed = event.as<event::HpChanged>();
                changed && changed->hp == 0 && changed->before > 0 && !isFallTold)
                note({Moment::Kind::Fall, m_battle.forces().heroes[changed->hero].side, changed->hero});
            hear(entry, event);
        }
    }
}

void TaleRecorder::noteArrival(const Forces& arrived) {
    constexpr qsizetype mostNamed = 3;
    PerSide<QStringList> came;
    for (const BattleHero& hero : arrived.heroes) {
        if (const HeroIx ix(m_heroes++); !m_secrets.hides(ix))
            came[hero.side] << nameOf(ix);
    }
    for (const BattleTroop& troop : arrived.troops) {
        if (!m_secrets.hides(TroopIx(m_troops++)))
            came[troop.side] << tale::troopsName(m_secrets.clean(troop.name));
    }
    for (const Side side : bothSides) {
        came[side].removeDuplicates();
        if (came[side].size() > mostNamed)
            came[side] = came[side].first(mostNamed - 1) << Text::tr("others besides");
        if (!came[side].isEmpty())
            note({.kind = Moment::Kind::Arrival, .side = side, .what = listed(came[side])});
    }
}

bool TaleRecorder::hides(const Actor& actor) const {
    return (actor.hero && m_secrets.hides(*actor.hero)) || (actor.unit && m_secrets.hides(*actor.unit));
}

QString TaleRecorder::nameOf(const Actor& actor) const {
    if (actor.hero)
        return hides(actor) ? m_secrets.name(*actor.hero) : tale::heroName(m_secrets.name(*actor.hero));
    if (actor.unit)
        return hides(actor) ? m_secrets.name(*actor.unit) : tale::unitName(m_secrets.name(*actor.unit));
    return {};
}

int TaleRecorder::weightOf(const Moment& moment) const {
    using enum Moment::Kind;
    int weight = 0;
    for (const Actor& actor : {moment.who, moment.whom}) {
        if (!actor.hero || hides(actor))
            continue;
        const BattleHero& hero = m_battle.forces().heroes[*actor.hero];
        const bool leads = m_battle.setup().sides[hero.side].general == actor.hero;
        weight = std::max(weight, (hero.stats.pc ? 3 : 0) + (leads && moment.kind == Fall ? 6 : 0));
    }
    switch (moment.kind) {
    case Stood:
    case Rallied: return 2;
    case Drove: return 3;
    case Slew: return 4;
    case Deed: return weight + 2 + moment.deed.bonus;
    case DuelRefused:
    case DuelDrawn:
    case Shot:
    case Spell: return weight + 5;
    case Fall: return moment.who.hero ? weight + 2 : 8;
    case Left:
    case Arrival: return 8;
    case DuelWon:
    case DuelFatal: return weight + 8;
    default: return 12;
    }
}

void TaleRecorder::note(Moment moment) {
    using enum Moment::Kind;
    if (moment.kind == Spell && hides(moment.who))
        moment.who = {};
    const bool struck = moment.kind == Drove || moment.kind == Slew;
    const bool seen = (moment.who != Actor() && !hides(moment.who)) || (moment.whom != Actor() && !hides(moment.whom));
    // What befell a hidden hero or unit is as secret as they are.
    if (((hides(moment.who) || hides(moment.whom)) && !seen) || (struck && hides(moment.whom)))
        return;
    moment.entry = m_entry;
    moment.round = m_round;
    moment.what = m_secrets.clean(moment.what).simplified();
    moment.whoName = nameOf(moment.who);
    moment.whomName = nameOf(moment.whom);
    moment.weight = weightOf(moment);
    if (hides(moment.who))
        moment.who = {};
    if (hides(moment.whom))
        moment.whom = {};
    if (moment.kind == TaskDone || moment.kind == TaskFailed)
        std::erase_if(m_facts.moments,
                      [](const Moment& old) { return old.kind == TaskDone || old.kind == TaskFailed; });
    m_facts.moments.push_back(std::move(moment));
}

void TaleRecorder::weigh(PerSide<double> suffered) {
    constexpr double noticeable = 0.04;
    const double lead = suffered[SecondSide] - suffered[FirstSide];
    if (m_facts.standings.empty() || m_facts.standings.back().round != m_round)
        m_facts.standings.emplace_back();
    m_facts.standings.back() = {m_entry, m_round,
                                std::abs(lead) < noticeable ? std::nullopt
                                                            : std::optional(lead > 0 ? FirstSide : SecondSide)};
}

void TaleRecorder::defends(Side side, bool sheltered, bool atHome) {
    m_facts.sides[side].sheltered = sheltered;
    m_facts.sides[side].atHome = atHome;
}

void muster(TaleFacts::Party& party, std::vector<TroopView> troops) {
    sortStably(troops, [](const TroopView& troop) { return -troop.count.value; });
    for (const TroopView& troop : troops)
        party.troops << troop.name;
    const Toll toll = tollOf(troops);
    party.troops.removeDuplicates();
    party.known = !troops.empty();
    party.count = toll.fought;
    party.lost = toll.lost;
}

TaleFacts taleFactsOf(const Battle& battle, const BattleSecrets& secrets, const BattleView& view,
                      const Aftermath* aftermath) {
    TaleFacts facts{.name = view.name, .ending = view.ending.value_or(Ending::Declared)};
    TaleRecorder recorder(battle, secrets, facts);
    battle.system()->view->recount(recorder);
    std::vector<bool> fell(battle.forces().heroes.size());
    for (const Moment& moment : facts.moments) {
        using enum Moment::Kind;
        if (moment.who.hero && (moment.kind == Fall || moment.kind == DuelFatal))
            fell[*moment.who.hero] = true;
        if (moment.whom.hero && (moment.kind == DuelWon || moment.kind == DuelFatal))
            fell[*moment.whom.hero] = true;
    }
    for (const Side side : bothSides) {
        const SideView& shown = view.sides[side];
        TaleFacts::Party& party = facts.sides[side];
        party.name = shown.name;
        party.fate = shown.fate.value_or(Fate::Held);
        party.captured = shown.captured;
        muster(party, shown.troops);
        for (const HeroView& hero : shown.heroes) {

            const HeroFate fate =
                aftermath ? aftermath->heroes[hero.index].fate.value_or(HeroFate::Lives) : HeroFate::Lives;

            const bool cameStanding = battle.forces().heroes[hero.index].supplies.hp > 0;
            facts.heroes.push_back({hero.index, tale::heroName(hero.name), side, hero.pc,
                                    fell[hero.index] || (hero.down && cameStanding), fate});
            if (battle.setup().sides[side].general == hero.index && cameStanding)
                party.leader = hero.index;
        }
    }
    return facts;
}

} // namespace warledger
