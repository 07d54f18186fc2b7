#include "core/base/Text.h"
#include "core/systems/tokens/Wording.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/systems/tokens/Adviser.h"
#include "ui/systems/tokens/HeroGrid.h"
#include "ui/widgets/Controls.h"

#include <QApplication>
#include <QGridLayout>

namespace warledger {

namespace {

class EngagementGrid : public HeroGrid {
public:
    explicit EngagementGrid(BattleSession& session) : HeroGrid(session), m_pickers(state().heroes.size()) {
        auto* effects = new QHBoxLayout;
        effects->setSpacing(0);
        for (const Engagement level : state().rules->engagements()) {
            PlainLabel* effect = makeNote(
                fill(Text::tr("Key %1: %2"), static_cast<int>(level) + 1, engagementEffect(level, *state().rules)));
            effect->setContentsMargins(theme::em(0.5), 0, theme::em(0.5), theme::em(0.1));
            effect->setAlignment(Qt::AlignBottom);
            effects->addWidget(effect, 1);
        }
        grid()->addLayout(effects, 0, firstColumn);
        grid()->setColumnStretch(firstColumn, 12);
        build();
        connect(&m_adviser, &EngagementAdviser::changed, this, [this] { showAdvice(); });
    }

    void refresh() override {
        HeroGrid::refresh();
        m_adviser.setBattle(battle());
    }

    QWidget* wantedFocus() const override {
        if (auto* picker = qobject_cast<Picker*>(QApplication::focusWidget()); picker && isAncestorOf(picker))
            return picker;
        for (const HeroIx hero : heroes()) {
            if (m_pickers[hero]->isEnabled())
                return m_pickers[hero];
        }
        return nullptr;
    }

private:
    void addRow(HeroIx hero, int row) override {
        QStringList names;
        for (const Engagement level : state().rules->engagements())
            names << state().rules->level(level).name;
        auto* picker = named(new Picker(names, 1), fill("engage.%1", hero.value),
                             fill(Text::tr("%1: level of engagement"), nameOf(hero)));
        connect(picker, &Picker::picked, this, [this, hero](int choice, bool byDigit) {
            const auto level = static_cast<Engagement>(choice);
            const bool taken =
                level == state().heroes[hero].engagement || session().tell(session().act(action::Engage{hero, level}));
            if (taken && byDigit)
                moveFocus(*this, Qt::Key_Down);
        });
        // Six long names must not push the heroes' own out of view.
        picker->setMinimumWidth(std::min(picker->sizeHint().width(), theme::em(30)));
        m_pickers[hero] = picker;
        grid()->addWidget(picker, row, firstColumn);
    }

    void refreshRow(HeroIx hero) override {
        m_pickers[hero]->setCurrent(static_cast<int>(state().heroes[hero].engagement));
        m_pickers[hero]->setEnabled(state().heroes[hero].isStanding());
    }

    void showAdvice() {
        for (const HeroIx hero : heroes()) {
            QStringList remarks;
            QStringList sentences;
            for (const Engagement level : state().rules->engagements()) {
                remarks << m_adviser.text(hero, level);
                sentences << m_adviser.explanation(hero, level);
            }
            sentences.removeAll(QString());
            m_pickers[hero]->setRemarks(remarks);
            m_pickers[hero]->setToolTip(sentences.isEmpty() ? QString() : toolTipText(sentences.join('\n')));
        }
    }

    std::vector<Picker*> m_pickers;
    EngagementAdviser m_adviser;
};

} // namespace

StepView* makeEngagementGrid(BattleSession& session) {
    return new EngagementGrid(session);
}

} // namespace warledger
