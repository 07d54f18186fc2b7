#include "core/systems/tokens/ViewParts.h"

#include "core/base/Text.h"
#include "core/systems/tokens/Choices.h"
#include "core/systems/tokens/System.h"
#include "core/systems/tokens/Wording.h"
#include "core/view/Words.h"

#include <algorithm>
#include <span>

namespace warledger {

namespace {

QString prowess(int bonus, const Name& who) {
    if (bonus <= 0)
        return fillClause(Text::tr("%1 made no headway"), who);
    return fillClause(bonus == 1 ? Text::tr("%1 gained ground") : Text::tr("%1 fought splendidly"), who);
}

class TokenNarrator : public Narrator {
public:
    using Narrator::Narrator;

    void run() {
        while (tellRound<TypeList<>, tokens::OwnEvents>([this](const auto& what) { this->tell(what); }))
            finishStory();
    }

private:
    void finishStory() {
        if (m_heroesAt >= 0)
            m_story[m_heroesAt] = heroesSummary();
        m_heroesAt = -1;
        m_heroesByBonus = {};
    }

    QString heroesSummary() const {
        QStringList sentences;
        for (const Side side : bothSides) {
            QStringList clauses;
            for (int bonus = 2; bonus >= 0; --bonus) {
                if (const std::vector<Name>& names = m_heroesByBonus[side][bonus]; !names.empty())
                    clauses << prowess(bonus, Name::listOf(names));
            }
            if (!clauses.isEmpty())
                sentences << fill(Text::tr("For %1, %2."), name(side), clauses.join("; "));
        }
        return sentences.join(' ');
    }

    void tell(const event::TokensChanged& changed) {
        const Name side = name(changed.side);
        if (acting<action::SetTokens>())
            relate({Happening::Blow, changed.side, side,
                    fill(Text::tr("The GM set %1 to %2."), side, tokensText(changed.tokens))});
        else if (changed.change > 0)
            relate({Happening::Blow, changed.side, side,
                    fill(Text::tr("%1 gained %2, making %3."), side, tokensText(changed.change), changed.tokens)});
    }

    void tell(const event::EngagementChosen& chosen) {
        if (m_secrets.hides(chosen.hero))
            return;
        const QString& level = tokenRules(m_battle).level(chosen.level).name;
        const std::vector<EngagementLevel> published = tokens::publishedLevels();
        const QString pattern =
            QStringList{Text::tr("%1 drew back to the reserves."), Text::tr("%1 took a place in the line."),
                        Text::tr("%1 plunged into the thick of things.")}
                .value(std::ranges::find(published, level, &EngagementLevel::name) - published.begin());
        say(about(chosen.hero, Happening::Routine,
                  pattern.isEmpty() ? fill(Text::tr("%1 chose “%2”."), name(chosen.hero), level)
                                    : fill(pattern, name(chosen.hero))));
    }

    void tell(const event::PlansAwarded& awarded) {
        if (m_secrets.showsStatistics(awarded.side))
            say({Happening::Routine, awarded.side, name(awarded.side),
                 fill(Text::tr("%1 earned %2 for good plans."), name(awarded.side), signedText(awarded.plans))});
    }

    void tell(const event::HeroAttacked& attack) {
        if (m_secrets.hides(attack.hero))
            return;
        if (m_heroesAt < 0) {
            m_heroesAt = m_story.size();
            m_story << QString();
        }
        const Name hero = name(attack.hero);
        const Side side = sideOf(attack.hero);
        for (std::vector<Name>& names : m_heroesByBonus[side])
            std::erase(names, hero);
        m_heroesByBonus[side][std::clamp(attack.bonus, 0, 2)].push_back(hero);

        QString text = capitalised(prowess(attack.bonus, hero));
        text = attack.bonus != 0 ? fill(Text::tr("%1: %2 to the battle roll."), text, signedText(attack.bonus))
                                 : text + '.';
        if (attack.damageDice > 0 && !m_forces.heroes[attack.hero].stats.tracked)
            text +=
                ' ' + fill(Text::tr("It cost %1 damage."), tokenRules(m_battle).damage(attack.damageDice).toString());
        say(about(attack.hero, Happening::Routine, text, true));
        addRow(label(TokenRoll::Attack), attack.bonus != 0 ? signedText(attack.bonus) : Text::tr("No bonus"));
    }

    void tell(const event::HeroHurt& hurt) {
        if (m_secrets.hides(hurt.hero))
            return;
        const Name hero = name(hurt.hero);
        if (showsHp(hurt.hero)) {
            say(about(hurt.hero, Happening::Routine,
                      fill(Text::tr("%1 took %2 damage, leaving %3 hp."), hero, hurt.damage, hurt.hp), true));
            addToRow(hero, fill(Text::tr("%1 damage, %2 hp left"), hurt.damage, hurt.hp));
        } else if (hurt.damage > 0) {
            say(about(hurt.hero, Happening::Routine, fill(Text::tr("%1 took a wound."), hero)));
            addToRow(hero, Text::tr("wounded"));
        }
        if (hurt.hp == 0)
            tellFall(hurt.hero);
    }

    void tell(const event::DeedDone& deed) {
        if (m_secrets.hides(deed.hero))
            return;
        const Deed done = tokenRules(m_battle).deed(deed.bonus, deed.deed);
        relate(about(deed.hero, Happening::Deed, fill("%1 %2.", name(deed.hero), deedClause(done)), true));
        m_round->lines.back().brief = deedInBrief(done);
    }

    void tell(const event::ShotTaken& shot) {
        if (m_secrets.hides(shot.hero) && m_secrets.hides(shot.general))
            return;
        const QString text =
            shot.damage == 0
                ? fill(Text::tr("%1 shot at %2 and missed."), name(shot.hero), name(shot.general))
                : fill(Text::tr("%1 shot %2 for %3 damage."), name(shot.hero), name(shot.general), shot.damage);
        relate(about(shot.hero, Happening::Blow, text));
    }

    void tell(const event::DuelChanceRolled& chance) {
        if (m_secrets.hides(chance.hero))
            return;
        say(about(chance.hero, Happening::Routine,
                  fill(chance.success ? Text::tr("%1 saw the chance of a duel.") : Text::tr("%1 found nobody to duel."),
                       name(chance.hero)),
                  true));
        addRow(label(TokenRoll::DuelChance), chance.success ? Text::tr("A foe in sight") : Text::tr("No duel"));
    }

    void tell(const event::FoeMet& met) {
        // Of the foes that the GM tried before a duel was settled, only the last was met.
        for (const Entry* later : std::span(m_battle.entries()).subspan(m_position + 1)) {
            if (later->phase != m_entry->phase || later->find<event::DuelSettled>())
                break;
            if (later->find<event::FoeMet>())
                return;
        }
        if (!m_secrets.hides(met.hero) || !m_secrets.hides(met.foe))
            say(about(met.hero, Happening::Routine,
                      fill(Text::tr("%1 came face to face with %2."), name(met.hero), name(met.foe))));
    }

    void tell(const event::DuelSettled& duel) {
        if (m_secrets.hides(duel.hero) && m_secrets.hides(duel.foe))
            return;
        const Name hero = name(duel.hero);
        const Name foe = name(duel.foe);
        if (duel.result == DuelResult::Passed) {
            relate(about(duel.hero, Happening::Routine,
                         fill(Text::tr("%1 saw %2 and let the chance of a duel pass."), hero, foe)));
            return;
        }
        if (duel.result == DuelResult::Refused) {
            relate(about(duel.hero, Happening::Duel,
                         fill(Text::tr("%1 challenged %2, who refused, to the shame of %3."), hero, foe,
                              name(sideOf(duel.foe)))));
            m_round->lines.back().brief = Text::tr("duel refused");
            return;
        }
        const bool heroFell = duel.hp[0] == 0;
        const bool foeFell = duel.hp[1] == 0;
        QString text = fill(Text::tr("%1 fought a duel with %2, and both lived."), hero, foe);
        if (heroFell || foeFell)
            text = fill(Text::tr("%1 fought a duel with %2."), hero, foe);
        relate(about(duel.hero, Happening::Duel, text));
        m_round->lines.back().brief = fill(Text::tr("duel with %1"), foe);
        QStringList left;
        const std::array duellists{duel.hero, duel.foe};
        for (std::size_t i = 0; i < duellists.size(); ++i) {
            if (showsHp(duellists[i]))
                left << fill(Text::tr("%1: %2 hp"), name(duellists[i]), duel.hp[i]);
        }
        m_round->lines.back().sum = left.join(", ");
        for (std::size_t i = 0; i < duellists.size(); ++i) {
            if (duel.hp[i] == 0)
                relate(about(duellists[i], Happening::Fall, fill(Text::tr("%1 fell."), name(duellists[i]))));
        }
    }

    void tell(const event::HeroHealed& healed) {
        if (m_secrets.hides(healed.hero))
            return;
        const QString how =
            fill(healed.remedy == Remedy::Potion ? Text::tr("%1 drank a potion") : Text::tr("%1 had a healing spell"),
                 name(healed.hero));
        relate(
            about(healed.hero, Happening::Blow,
                  showsHp(healed.hero) ? fill(Text::tr("%1 and regained %2 hp."), how, healed.regained) : how + '.'));
    }

    void tell(const event::SideRolled& rolled) {
        m_totals[rolled.side] = rolled.total;
        const Name side = name(rolled.side);
        say({Happening::Routine, rolled.side, side,
             rolled.inflicts > 0
                 ? fill(Text::tr("%1 totalled %2, enough to take %3."), side, figureText(rolled.total),
                        tokensText(rolled.inflicts))
                 : fill(Text::tr("%1 totalled %2, too little to take a token."), side, figureText(rolled.total)),
             true});
        addRow(label(TokenRoll::BattleRoll), fill(Text::tr("Takes %1"), tokensText(rolled.inflicts)));
        if (m_entry->awaited && m_round->rolls.back().sum.isEmpty())
            m_round->rolls.back().sum = fill(Text::tr("Total %1"), figureText(rolled.total));
    }

    void tell(const event::TokensLost& losses) {
        newParagraph();
        const Side ahead = m_totals[SecondSide] > m_totals[FirstSide] ? SecondSide : FirstSide;
        const Side behind = foeOf(ahead);
        if (m_totals[ahead] == m_totals[behind])
            m_story << fill(Text::tr("The lines met evenly, at %1 each."), figureText(m_totals[ahead]));
        else
            m_story << fill(losses.lost[behind] - losses.lost[ahead] >= 2
                                ? Text::tr("%1 swept forward, %2 against %3.")
                                : Text::tr("%1 had the better of the clash, %2 against %3."),
                            name(ahead), figureText(m_totals[ahead]), figureText(m_totals[behind]));
        const auto loss = [&](Side side) {
            if (losses.lost[side] == 0)
                return fillClause(Text::tr("%1 lost nothing"), name(side));
            return fillClause(Text::tr("%1 lost %2, leaving %3"), name(side), tokensText(losses.lost[side]),
                              losses.tokens[side] == 0 ? Text::tr("none") : toText(losses.tokens[side]));
        };
        relate({.what = Happening::Blow,
                .text = losses.lost == PerSide<int>{} ? Text::tr("Neither side lost a token.")
                                                      : fill("%1; %2.", capitalised(loss(behind)), loss(ahead))});
    }

    void tell(const event::MoraleChecked& check) {
        const Name side = name(check.side);
        const bool holds = check.verdict == Verdict::Holds;
        const bool routs = check.verdict == Verdict::Routs;
        const QString outcome = holds ? Text::tr("stood firm") : routs ? Text::tr("broke") : Text::tr("gave way");
        relate({Happening::Morale, check.side, side,
                m_secrets.showsSums(check.side)
                    ? fill(Text::tr("%1 needed %2 or under for morale, rolled %3 and %4."), side,
                           figureText(check.target), check.roll, outcome)
                    : fill(Text::tr("%1 rolled %2 for morale and %3."), side, check.roll, outcome),
                true});
        addRow(label(TokenRoll::Morale), label(check.verdict));
    }

    void tell(const event::WithdrawalBegan& withdrawal) {
        const Name side = name(withdrawal.side);
        relate({Happening::Morale, withdrawal.side, side,
                fill(withdrawal.ordered ? Text::tr("On orders, %1 began a fighting withdrawal.")
                                        : Text::tr("%1 began a fighting withdrawal."),
                     side)});
    }

    void tell(const event::TokenRecoveryRolled& die) {
        const Name side = name(die.side);
        say({Happening::Routine, die.side, side,
             fill(die.recovered ? Text::tr("%1 recovered a token.") : Text::tr("%1 lost a token for good."), side),
             true});
    }

    template <class Other>
    void tell(const Other& /*other*/) {}

    // Of the round in hand
    qsizetype m_heroesAt = -1;
    PerSide<std::array<std::vector<Name>, 3>> m_heroesByBonus;
    PerSide<int> m_totals{};
};

} // namespace

void tokens::narrate(const ViewInProgress& subject) {
    TokenNarrator(subject).run();
}

} // namespace warledger
