#include "core/systems/tokens/View.h"

#include "core/base/Text.h"
#include "core/systems/tokens/Choices.h"
#include "core/systems/tokens/Deal.h"
#include "core/systems/tokens/Figures.h"
#include "core/systems/tokens/System.h"
#include "core/systems/tokens/ViewParts.h"
#include "core/systems/tokens/Wording.h"
#include "core/view/Words.h"

namespace warledger::tokens {
namespace {

/// Works out the figures that only a token battle has.
class TokenProjection {
public:
    explicit TokenProjection(const ViewInProgress& subject)
        : m_battle(subject.battle), m_secrets(subject.secrets), m_view(subject.view) {}

    void run() {
        for (const std::vector<const Event*>& round : eventsByRound(m_battle)) {
            m_own.rounds.emplace_back();
            for (const Side side : bothSides)
                now(side) = {.tokens = m_tokens[side],
                             .retreating = m_retreat[side] == number() && number() <= m_view.round};
            for (const Event* event : round)
                event->visit(OwnEvents(), [this](const auto& fact) { this->see(fact); });
        }
        const State& state = *tokenState(m_battle);
        const TokenDeal deal = dealTokens(m_battle.setup());
        for (const Side side : bothSides) {
            addTokens(side, state.sides[side], deal);
            addRecovery(side);
            for (HeroView& hero : m_view.sides[side].heroes)
                addRound(hero, state.heroes[hero.index]);
        }
        if (const auto& met = state.meeting; met && !(m_secrets.hides(met->hero) && m_secrets.hides(met->foe)))
            m_view.duel = sentence(fill(Text::tr("%1 faces %2"), m_secrets.name(met->hero), m_secrets.name(met->foe)));
        for (RollPrompt& prompt : m_view.prompts)
            prompt.offered = prompt.key.kind == TokenRoll::DuelChance && m_view.duel.isEmpty();
        m_view.playersChoose = state.phase == TokenPhase::Engage &&
                               !(m_view.sides[FirstSide].heroes.empty() && m_view.sides[SecondSide].heroes.empty());
        m_view.detail = m_own;
    }

private:
    int number() const { return static_cast<int>(m_own.rounds.size()); }
    SideRoundView& now(Side side) { return m_own.rounds.back()[side]; }
    void setTokens(Side side, int tokens) { now(side).tokens = m_tokens[side] = tokens; }

    void see(const event::TokenSideFormed& formed) {
        m_own.sides[formed.side].openingTokens = formed.tokens;
        setTokens(formed.side, formed.tokens);
    }
    void see(const event::TokensChanged& changed) {
        now(changed.side).gained += changed.tokens - m_tokens[changed.side];
        setTokens(changed.side, changed.tokens);
    }
    void see(const event::SideRolled& rolled) { now(rolled.side).total = rolled.total; }
    void see(const event::TokensLost& losses) {
        for (const Side side : bothSides) {
            now(side).lost += losses.lost[side];
            setTokens(side, losses.tokens[side]);
        }
    }
    void see(const event::MoraleChecked& check) {
        MoraleView morale{.round = number(), .roll = check.roll, .verdict = check.verdict};
        if (m_secrets.showsSums(check.side))
            morale.target = check.target;
        now(check.side).morale = m_own.sides[check.side].morale = morale;
    }
    void see(const event::WithdrawalBegan& withdrawal) {
        m_retreat[withdrawal.side] = withdrawal.lastRound;
        now(withdrawal.side).retreating = withdrawal.lastRound == number();
    }
    void see(const event::TokenRecoveryRolled& die) {
        m_own.sides[die.side].recovery.push_back({die.roll, die.recovered});
    }
    template <class Other>
    void see(const Other& /*event*/) {}

    void addTokens(Side side, const SideState& army, const TokenDeal& deal) {
        SideView& shown = m_view.sides[side];
        TokenSideView& own = m_own.sides[side];
        const auto& given = m_battle.setup().sides[side].options.get<TokenSide>();
        own.startTokens = army.startTokens;
        own.tokens = army.tokens;
        own.recovered = army.recovered;
        shown.withdrawing = army.isWithdrawing();
        if (given.obstacle)
            shown.circumstances << Text::tr("behind an obstacle");
        if (given.homes)
            shown.circumstances << Text::tr("defending their homes");
        if (m_secrets.showsStatistics(side)) {
            own.baseMorale = m_battle.setup().sides[side].morale;
            if (given.magicRounds > 0)
                shown.circumstances << counted(given.magicRounds, Text::tr("with magic for 1 round"),
                                               Text::tr("with magic for %1 rounds"));
        }
        shown.facts = {shown.strength ? fill(Text::tr("strength %1"), *shown.strength) : QString(),
                       tokensText(own.startTokens),
                       own.baseMorale ? fill(Text::tr("morale %1"), figureText(*own.baseMorale)) : QString()};
        if (own.tokens < own.startTokens)
            shown.recovery =
                fill(Text::tr("recovered %1 of %2 lost"), own.recovered == 0 ? Text::tr("none") : toText(own.recovered),
                     tokensText(own.startTokens - own.tokens));
        if (m_secrets.showsSums(side)) {
            own.battleBonus = termsText(deal.battleBonus[side], m_secrets.modifierLabels());
            Itemised morale = moraleTarget<Itemised>(*tokenState(m_battle), side);
            std::erase_if(morale.terms, [](const Term& term) { return term.reason == TokenReason::TokensLost; });
            own.moraleSum = termsText(morale, m_secrets.modifierLabels());
        }
    }

    void addRecovery(Side side) {
        QStringList dice;
        for (const RecoveryDie& die : m_own.sides[side].recovery)
            dice << toText(die.roll);
        if (!dice.isEmpty())
            m_view.rounds.back().rolls.push_back({side, m_view.sides[side].name, label(TokenRoll::Recovery),
                                                  tokenRules(m_battle).recoveryDice.toString() + ": " + dice.join(", "),
                                                  fill(Text::tr("%1 back"), tokensText(m_own.sides[side].recovered))});
    }

    void addRound(HeroView& shown, const HeroState& hero) const {
        shown.engagement = hero.engagement;
        if (hero.now.attacked)
            shown.bonus = hero.now.bonus;
        if (hero.now.deed != 0)
            shown.deed = tokenRules(m_battle).deedRow(hero.now.bonus, hero.now.deed).name;
    }

    const Battle& m_battle;
    const BattleSecrets& m_secrets;
    BattleView& m_view;
    TokenView m_own;
    PerSide<int> m_tokens{};
    PerSide<int> m_retreat{};
};

class TokenSystemView : public SystemView {
public:
    void describe(const ViewInProgress& subject) const override {
        narrate(subject);
        TokenProjection(subject).run();
    }
    void recount(TaleRecorder& recorder) const override { tokens::recount(recorder); }
    PrintedParts print(const BattleView& view) const override { return tokens::print(view); }
    std::vector<block::Panel> referenceTables(const HouseRules& rules) const override {
        return tokens::referenceTables(rules);
    }
    TimelinePicture timeline(const BattleView& view, const Ink& ink, QSizeF size) const override {
        return timelineOf(view, ink, size);
    }
};

} // namespace

const SystemView& systemView() {
    static const TokenSystemView part;
    return part;
}

} // namespace warledger::tokens
