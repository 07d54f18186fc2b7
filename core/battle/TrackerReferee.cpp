#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Referee.h"
#include "core/battle/RuleSystem.h"
#include "core/battle/Tracker.h"

#include <QSet>

namespace warledger {
namespace {

class TrackerReferee {
public:
    using CarryOut = std::function<Status(const Action&)>;

    TrackerReferee(const Battle& battle, const CarryOut& carryOut)
        : m_battle(battle), m_tracker(battle.tracker()), m_carryOut(carryOut) {}

    Status operator()(const action::JoinFight& joining) const {
        WL_TRY(noDuel());
        const std::size_t count = joining.heroes.size() + joining.foes.size();
        if (count == 0)
            return fail(Text::tr("Name a hero or a foe to join the fight."));
        if (std::cmp_greater(m_tracker.fight.members.size() + count, Tracker::mostAtOnce))
            return fail(fill(Text::tr("A fight can have at most %1 fighters at once."), Tracker::mostAtOnce));
        if (std::cmp_greater(m_tracker.fighters.size() + count, Tracker::mostInAll))
            return fail(fill(Text::tr("A battle can have at most %1 fighters in its tracker."), Tracker::mostInAll));
        for (const HeroIx hero : joining.heroes) {
            const std::optional<FighterIx> known = m_tracker.find(hero, {});
            if ((known && m_tracker.fight.find(*known)) || std::ranges::count(joining.heroes, hero) > 1)
                return fail(fill(Text::tr("%1 is in the fight already."), m_battle.nameOf(hero)));
        }
        QSet<QString> names;
        for (const Foe& foe : joining.foes) {
            WL_TRY(validateName(foe.name));
            WL_TRY(about(foe.name, figureWithin(Text::tr("Hp"), foe.hp.value_or(1), 1, limits::hp)));
            WL_TRY(about(foe.name, figureFits(Text::tr("AC"), foe.ac)));
            if (m_tracker.find({}, foe.name) || names.contains(foe.name))
                return fail(fill(Text::tr("This battle already has a foe named %1."), foe.name));
            names << foe.name;
        }
        return {};
    }

    Status operator()(const action::ChangeHp& said) const {
        const Result<FighterIx> who = member(said);
        WL_TRY(who);
        if (said.change.has_value() == said.hp.has_value())
            return fail(Text::tr("Give either the change in hp or the new hp."));
        if (said.change == 0)
            return fail(Text::tr("A change of 0 hp changes nothing."));
        WL_TRY(figureWithin(Text::tr("The change in hp"), said.change.value_or(0), -limits::hp, limits::hp));
        WL_TRY(figureWithin(Text::tr("Hp"), said.hp.value_or(0), 0, limits::hp));
        return said.hero ? changeHero(*said.hero, said) : changeFoe(*who, said);
    }

    Status operator()(const action::SetFighter& said) const {
        WL_TRY(member(said));
        if (!said.initiative && !said.ac && !said.hidden)
            return fail(Text::tr("Give an initiative, an AC, or whether the foe is hidden."));
        if (said.hero && said.hidden)
            return fail(Text::tr("A hero is hidden on the Heroes page, and not in the tracker."));
        WL_TRY(figureFits(Text::tr("The initiative"), said.initiative));
        WL_TRY(figureFits(Text::tr("AC"), said.ac));
        return {};
    }

    Status operator()(const action::MarkCondition& said) const {
        const Result<FighterIx> who = member(said);
        WL_TRY(who);
        WL_TRY(about(Text::tr("The condition"), validateName(said.name)));
        WL_TRY(figureWithin(Text::tr("The number of rounds"), said.rounds.value_or(0), 0, limits::rounds));
        const std::vector<FightCondition>& conditions = m_tracker.fight.find(*who)->conditions;
        const bool hasIt = std::ranges::any_of(conditions, [&](const FightCondition& old) {
            return old.name.compare(said.name, Qt::CaseInsensitive) == 0;
        });
        if (!hasIt && said.rounds == 0)
            return fail(fill(Text::tr("%1 has no condition named “%2”."), name(*who), said.name));
        if (!hasIt && std::ssize(conditions) >= Tracker::mostConditions)
            return fail(fill(Text::tr("A fighter can have at most %1 conditions."), Tracker::mostConditions));
        return {};
    }

    Status operator()(const action::GiveTurn& said) const {
        WL_TRY(anybodyOrAll(said));
        if (!said.hero && !said.foe && m_tracker.fight.isRoundDone)
            return fail(Text::tr("Everybody here has had this round's turn. Finish the round on the field."));
        return {};
    }

    Status operator()(const action::LeaveFight& said) const {
        WL_TRY(noDuel());
        WL_TRY(anybodyOrAll(said));
        return {};
    }

private:
    QString name(FighterIx fighter) const { return nameOf(m_battle, m_tracker.fighters[fighter]); }

    static Status figureFits(const QString& figure, std::optional<int> value) {
        return figureWithin(figure, value.value_or(0), -limits::modifier, limits::modifier);
    }

    Status noDuel() const {
        return m_tracker.isDuel() ? fail(Text::tr("Nobody joins or leaves a duel. Record its result first."))
                                  : Status();
    }

    template <class Said>
    Result<FighterIx> member(const Said& said) const {
        if (said.hero.has_value() == said.foe.has_value())
            return fail(Text::tr("Name either a hero or a foe."));
        if (const std::optional<FighterIx> found = m_tracker.find(said); found && m_tracker.fight.find(*found))
            return *found;
        return fail(fill(Text::tr("%1 is not in the fight."),
                         said.hero ? m_battle.forces().heroes[*said.hero].name : said.foe->left(limits::nameLength)));
    }

    template <class Said>
    Status anybodyOrAll(const Said& said) const {
        if (said.hero || said.foe)
            WL_TRY(member(said));
        return m_tracker.fight.members.empty() ? fail(Text::tr("Nobody is in the fight.")) : Status();
    }

    Status changeHero(HeroIx hero, const action::ChangeHp& said) const {
        const HeroStats& stats = m_battle.forces().heroes[hero].stats;
        const int before = m_battle.suppliesOf(hero).hp;
        int hp = said.hp.value_or(std::clamp(before + said.change.value_or(0), 0, stats.maxHp));
        // Hp that stay on the player's sheet say only whether the hero stands.
        if (!stats.tracked)
            hp = said.hp == 0 ? 0 : said.hp || said.change > 0 ? std::max(before, 1) : before;
        WL_TRY(checkHp(m_battle, hero, hp));
        return hp == before ? Status() : m_carryOut(action::SetHp{hero, hp});
    }

    Status changeFoe(FighterIx who, const action::ChangeHp& said) const {
        const Fighter& before = m_tracker.fighters[who];
        if (!before.foe.commands)
            return {};
        Tracker after = m_tracker;
        after.follow(m_battle, {.action = said});
        if (after.fighters[who].foeIsDown == before.foeIsDown)
            return {};
        const std::optional<Action> fall =
            m_battle.rules().commanderAction(m_battle, before.foe.side, !before.foeIsDown);
        return fall ? m_carryOut(*fall) : Status();
    }

    const Battle& m_battle;
    const Tracker& m_tracker;
    const CarryOut& m_carryOut;
};

} // namespace

Status refereeTracker(const Battle& battle, const Action& action,
                      const std::function<Status(const Action&)>& carryOut) {
    Status status;
    action.visit(TrackerActions(), [&](const auto& said) { status = TrackerReferee(battle, carryOut)(said); });
    return status;
}

} // namespace warledger
