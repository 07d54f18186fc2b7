#include "ui/setup/SideRules.h"

#include "core/battle/Muster.h"
#include "ui/setup/FormParts.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Labels.h"

#include <QComboBox>
#include <QSpinBox>

namespace warledger {

SideRules::SideRules(Plan& plan, Side side) : m_plan(plan), m_side(side), m_error(new ErrorLine(this)) {}

void SideRules::settle(const Status& status, QWidget* field) {
    if (m_plan.setup().system == system())
        refresh();
    m_error->check(status, field);
}

void SideRules::change(const QString& label, QWidget* field, const std::function<void(BattleSide&)>& edit) {
    settle(m_plan.set(label, [&](BattleSetup& setup) { edit(setup.sides[m_side]); }), field);
}

QSpinBox* SideRules::makeFigure(const std::function<int&(BattleSide&)>& figure, int least, int most, const char* key,
                                const QString& name) {
    QSpinBox* box = makeSpinBox(least, most, sideKey(key, m_side), name);
    connect(box, &QSpinBox::valueChanged, this, [this, box, figure](int value) {
        change(tr("Change the set-up"), box, [&](BattleSide& side) { figure(side) = value; });
    });
    return box;
}

QComboBox* SideRules::makePost(std::optional<HeroIx> BattleSide::* post, const char* key, const QString& name) {
    QComboBox* box = makeChoice(sideKey(key, m_side), name);
    connect(box, &QComboBox::activated, this, [this, box, post] {
        const QVariant chosen = box->currentData();
        const std::optional<HeroIx> hero = chosen.isValid() ? std::optional(HeroIx(chosen.toUInt())) : std::nullopt;
        change(tr("Change the command"), box, [&](BattleSide& side) { appoint(side, post, hero); });
    });
    return box;
}

void SideRules::showPost(QComboBox* box, std::optional<HeroIx> holder, const QString& nobody) const {
    const std::vector<BattleHero>& heroes = m_plan.setup().forces.heroes;
    box->clear();
    box->addItem(nobody);
    for (HeroIx hero; hero < heroes.size(); ++hero) {
        if (heroes[hero].side != m_side)
            continue;
        box->addItem(heroes[hero].name, static_cast<uint>(hero.value));
        if (holder == hero)
            box->setCurrentIndex(box->count() - 1);
    }
    box->setEnabled(box->count() > 1);
}

} // namespace warledger
