#include "core/base/Text.h"
#include "core/systems/tokens/Choices.h"
#include "core/systems/tokens/Timeline.h"
#include "core/systems/tokens/Wording.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/DieField.h"
#include "ui/systems/tokens/StepView.h"
#include "ui/systems/tokens/TokenPanel.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Panels.h"
#include "ui/widgets/RollScaleView.h"

#include <QBoxLayout>

namespace warledger {

namespace {

/// A step in which each side makes one roll: a card a side, with every term of its sum on a line of its own.
class SideCards : public StepView {
protected:
    struct Parts {
        PlainLabel* lead = nullptr;
        PlainLabel* values = nullptr;
        PlainLabel* reasons = nullptr;
        QHBoxLayout* choices = nullptr;
        RollScaleView* scale = nullptr;
        PlainLabel* result = nullptr;
    };

    SideCards(BattleSession& session, RollKind kind) : StepView(session) {
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins({});
        for (const Side side : bothSides) {
            Parts& parts = m_parts[side];
            auto* card = new Card(sideName(battle(), side));
            card->setStripe(sideColour(battle(), side));
            card->body()->setSpacing(theme::em(0.35));
            row->addWidget(card, 1);
            parts.lead = new ElidingLabel({}, TextRole::Body, Tone::Muted);
            card->body()->addWidget(parts.lead);

            auto* terms = new QHBoxLayout;
            parts.values = new PlainLabel;
            parts.values->setAlignment(Qt::AlignRight | Qt::AlignTop);
            parts.values->setMinimumWidth(theme::em(2));
            parts.reasons = new PlainLabel;
            parts.reasons->setObjectName(fill("terms.%1", +side));
            parts.reasons->setAlignment(Qt::AlignTop);
            parts.reasons->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
            terms->addWidget(parts.values);
            terms->addWidget(parts.reasons, 1);
            card->body()->addLayout(terms, 1);

            parts.choices = new QHBoxLayout;
            card->body()->addLayout(parts.choices);
            parts.scale = named(new RollScaleView, fill("scale.%1", +side), Text::tr("What each roll does"));
            card->body()->addWidget(parts.scale);
            auto* die = new DieField(session);
            theme::setTextRole(die->box(), TextRole::Figure);
            theme::setTextRole(die->note(), TextRole::Body);
            die->setKey(keyOf(kind, side));
            card->body()->addWidget(die);
            parts.result = new PlainLabel({}, TextRole::Heading);
            parts.result->setObjectName(fill("result.%1", +side));
            parts.result->setWordWrap(true);
            card->body()->addWidget(parts.result);
        }
    }

    void showTerms(Side side, const Itemised& sum) {
        QStringList values;
        QStringList reasons;
        for (const Term& term : sum.terms) {
            values << (term.reason == Reason::BaseMorale ? toText(term.value) : signedText(term.value));
            reasons << termLabel(term, battle().modifierLabels());
        }
        m_parts[side].values->setText(values.join('\n'));
        m_parts[side].reasons->setText(reasons.join('\n'));
    }
    const Parts& partsOf(Side side) const { return m_parts[side]; }

private:
    PerSide<Parts> m_parts;
};

class BattleRollCards : public SideCards {
public:
    explicit BattleRollCards(BattleSession& session) : SideCards(session, TokenRoll::BattleRoll) {
        QStringList bonuses{"0"};
        for (int bonus = 1; bonus <= state().rules->mostPlans; ++bonus)
            bonuses << signedText(bonus);
        for (const Side side : bothSides) {
            m_plans[side] = named(new Picker(bonuses, 0), fill("plans.%1", +side),
                                  fill(Text::tr("%1: good plans"), sideName(battle(), side)));
            connect(m_plans[side], &Picker::picked, this, [this, side](int plans, bool byDigit) {
                m_staysOn = byDigit ? nullptr : m_plans[side];
                if (plans != state().sides[side].now.plans)
                    this->session().tell(this->session().act(action::AwardPlans{side, plans}));
                else
                    emit this->session().settled();
                m_staysOn = nullptr;
            });
            partsOf(side).choices->addWidget(new PlainLabel(Text::tr("Good plans")));
            partsOf(side).choices->addWidget(m_plans[side]);
            partsOf(side).choices->addStretch();
        }
    }

    void refresh() override {
        for (const Side side : bothSides) {
            const tokens::SideRound& now = state().sides[side].now;
            const Entry* rolled = battle().entryFor(keyOf(TokenRoll::BattleRoll, side));
            const Itemised bonus = rolled && rolled->awaited ? rolled->awaited->bonus : battleBonusOf(battle(), side);
            const std::optional<HeroIx> commander = commanderOf(battle(), side);
            partsOf(side).lead->setText(commander ? fill(Text::tr("%1 commands"), nameOf(*commander))
                                                  : Text::tr("Nobody commands"));
            showTerms(side, bonus);
            m_plans[side]->setCurrent(now.plans);
            partsOf(side).scale->setScale(RollScale::of(
                state().rules->battleDice, now.rolled ? std::optional(now.total - bonus.total) : std::nullopt,
                [&](int roll) {
                    const int lost = tokensTaken(battle(), side, roll + bonus.total);
                    return lost > 0 ? RollScale::Band{fill(Text::tr("takes %1"), lost), theme::colour(Tone::Good)}
                                    : RollScale::Band{Text::tr("none")};
                }));
            const int taken = tokensTaken(battle(), side, now.total);
            partsOf(side).result->setText(
                !now.rolled
                    ? fill(Text::tr("Rolls %1 %2"), state().rules->battleDice.toString(), signedText(bonus.total))
                : taken > 0 ? fill(Text::tr("Total %1: the foe loses %2"), now.total, tokenCount(taken))
                            : fill(Text::tr("Total %1: the foe loses nothing"), now.total));
        }
    }

    QWidget* wantedFocus() const override { return m_staysOn; }

private:
    PerSide<Picker*> m_plans{};
    QWidget* m_staysOn = nullptr;
};

class MoraleCards : public SideCards {
public:
    explicit MoraleCards(BattleSession& session) : SideCards(session, TokenRoll::Morale) {}

    void refresh() override {
        for (const Side side : bothSides) {
            const tokens::SideState& army = state().sides[side];
            const Entry* rolled = battle().entryFor(keyOf(TokenRoll::Morale, side));
            const Itemised target =
                rolled && rolled->awaited ? rolled->awaited->target : moraleTargetOf(battle(), side);
            partsOf(side).lead->setText(army.now.lost > 0 ? fill(Text::tr("Lost %1 this round, and has %2 left"),
                                                                 tokenCount(army.now.lost), army.tokens)
                                                          : Text::tr("Lost nothing this round"));
            showTerms(side, army.now.mustCheck ? target : Itemised());
            partsOf(side).result->setText(verdictOf(army, target.total));
            const auto* die = rolled ? rolled->action.as<action::Roll>() : nullptr;
            partsOf(side).scale->setVisible(army.now.mustCheck);
            partsOf(side).scale->setScale(
                moraleScale(*state().rules, die ? std::optional(die->value) : std::nullopt, target.total,
                            {theme::colour(Tone::Good), theme::colour(Tone::Warning), theme::colour(Tone::Danger)}));
        }
    }

private:
    static QString verdictOf(const tokens::SideState& army, int target) {
        if (!army.now.mustCheck)
            return army.isWithdrawing() ? Text::tr("Withdraws") : Text::tr("No check needed");
        if (!army.now.checked)
            return fill(Text::tr("Holds on %1 or under"), target);
        switch (army.now.verdict) {
        case Verdict::Holds: return Text::tr("Holds, and fights on");
        case Verdict::Withdraws: return Text::tr("Withdraws");
        case Verdict::Routs: return Text::tr("Routs");
        }
        return {};
    }
};

} // namespace

StepView* makeBattleRollCards(BattleSession& session) {
    return new BattleRollCards(session);
}

StepView* makeMoraleCards(BattleSession& session) {
    return new MoraleCards(session);
}

} // namespace warledger
