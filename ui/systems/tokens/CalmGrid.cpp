#include "core/base/Text.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/fight/DieField.h"
#include "ui/systems/tokens/HeroGrid.h"

#include <QGridLayout>

namespace warledger {

namespace {

/// One healing spell or potion a hero.
class CalmGrid : public HeroGrid {
public:
    explicit CalmGrid(BattleSession& session) : HeroGrid(session), m_rows(state().heroes.size()) {
        addHeading(firstColumn, Text::tr("Spell"));
        addHeading(firstColumn + 1, Text::tr("Potion"));
        addHeading(firstColumn + 2, Text::tr("Carries"));
        addHeading(firstColumn + 3, Text::tr("Type the hp regained, then Enter"), 5);
        grid()->setColumnMinimumWidth(firstColumn + 2, theme::em(5));
        grid()->setColumnMinimumWidth(firstColumn + 1, NumberBox().sizeHint().width());
        build();
    }

    QWidget* wantedFocus() const override {
        // The keyboard starts with the PCs, whose players are the ones to ask for healing.
        QWidget* first = nullptr;
        for (const HeroIx hero : heroes()) {
            const Row& row = m_rows[hero];
            if (row.spell->hasFocus() || row.potion->hasFocus()) {
                if (mayHeal(hero))
                    return row.spell->hasFocus() ? row.spell : row.potion;
            }
            if (!first && mayHeal(hero) && state().heroes[hero].pc)
                first = row.spell;
        }
        return first;
    }

private:
    struct Row {
        NumberBox* spell = nullptr;
        NumberBox* potion = nullptr;
        PlainLabel* carries = nullptr;
        PlainLabel* note = nullptr;
    };

    bool mayHeal(HeroIx hero) const {
        const tokens::HeroState& patient = state().heroes[hero];
        return !patient.now.healed && (patient.hp < patient.maxHp || !patient.tracked);
    }

    void addRow(HeroIx hero, int position) override {
        Row& row = m_rows[hero];
        row.note = makeNote();
        const auto heal = [this, hero](Remedy remedy) {
            return [this, hero, remedy](int hp) {
                return session().change([&](Battle& battle) -> Status {
                    // The potion may be on the player's sheet alone, or a friend's.
                    if (remedy == Remedy::Potion && battle.suppliesOf(hero).potions == 0)
                        WL_TRY(battle.act(action::SetPotions{hero, 1}));
                    return battle.act(action::Heal{hero, hp, remedy});
                });
            };
        };
        row.spell = makeAmountBox(fill("spell.%1", hero.value), fill(Text::tr("%1: hp from a spell"), nameOf(hero)),
                                  row.note, heal(Remedy::Spell));
        row.potion = makeAmountBox(fill("potion.%1", hero.value), fill(Text::tr("%1: hp from a potion"), nameOf(hero)),
                                   row.note, heal(Remedy::Potion));
        row.carries = new PlainLabel({}, TextRole::Small, Tone::Muted);
        row.carries->setObjectName(fill("potions.%1", hero.value));
        int column = firstColumn;
        for (QWidget* cell : std::initializer_list<QWidget*>{row.spell, row.potion, row.carries, row.note})
            grid()->addWidget(cell, position, column++);
    }

    void refreshRow(HeroIx hero) override {
        const Row& row = m_rows[hero];
        const tokens::HeroState& patient = state().heroes[hero];
        const event::HeroHealed* healed = patient.now.healed ? healingOf(hero) : nullptr;
        for (const Remedy remedy : {Remedy::Spell, Remedy::Potion}) {
            NumberBox* box = remedy == Remedy::Spell ? row.spell : row.potion;
            const bool used = healed && healed->remedy == remedy;
            box->showValue(used ? std::optional(healed->regained) : std::nullopt);
            box->setEnabled(!healed);
            box->setVisible(used || mayHeal(hero));
        }
        row.carries->setText(patient.potions == 0   ? Text::tr("no potions")
                             : patient.potions == 1 ? Text::tr("1 potion")
                                                    : fill(Text::tr("%1 potions"), patient.potions));
        theme::setTone(row.note, Tone::Muted);
        if (healed)
            row.note->setText(healed->remedy == Remedy::Spell ? Text::tr("Healed by a spell")
                                                              : Text::tr("Drank a potion"));
        else if (!patient.isStanding())
            row.note->setText(Text::tr("Healing raises a hero who is down"));
        else
            row.note->setText(mayHeal(hero) ? QString() : Text::tr("Unhurt"));
    }

    const event::HeroHealed* healingOf(HeroIx hero) const {
        const std::vector<const Entry*>& entries = battle().entries();
        for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
            for (const Event& event : (*entry)->events) {
                if (const auto* healed = event.as<event::HeroHealed>(); healed && healed->hero == hero)
                    return healed;
            }
        }
        return nullptr;
    }

    std::vector<Row> m_rows;
};

} // namespace

StepView* makeCalmGrid(BattleSession& session) {
    return new CalmGrid(session);
}

} // namespace warledger
