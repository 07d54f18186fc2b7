#include "ui/setup/SideRules.h"

#include "core/battle/Muster.h"
#include "core/battle/RuleSystem.h"
#include "ui/setup/FormParts.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Labels.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QSpinBox>

namespace warledger {

SideRules::SideRules(System system, Plan& plan, Side side)
    : m_system(system), m_plan(plan), m_side(side), m_error(new ErrorLine(this)) {}

SideRules* SideRules::makeUsual(System system, Plan& plan, Side side) {
    auto* rules = new SideRules(system, plan, side);
    auto* form = new QFormLayout(rules);
    form->setContentsMargins({});
    const auto addPost = [&](std::optional<HeroIx> BattleSide::* post, const char* key, const QString& title) {
        QComboBox* box = rules->makePost(post, key, title);
        form->addRow(makeCaption(title, box), box);
        rules->onRefresh([=] { rules->showPost(box, rules->ours().*post, tr("Nobody")); });
    };
    addPost(&BattleSide::general, "general", system->names.leader);
    if (!system->names.deputy.isEmpty())
        addPost(&BattleSide::deputy, "deputy", system->names.deputy);
    for (const RuleField& field : system->sideFields)
        rules->addField(form, field, tr("Change the set-up"));
    form->addRow(rules->errorLine());
    rules->onRefresh([rules, side] {
        const Result<Battle> battle = Battle::begin(rules->plan().setup());
        rules->setFigure(battle ? battle->state()->track(side).text : QString());
    });
    return rules;
}

QWidget* SideRules::makeField(const RuleField& field, const QString& editLabel) {
    const QString name = sideKey(qPrintable(field.key.section('.', -1)), m_side);
    const auto stored = [this, field] { return sideField(ours(), m_system, field.key); };
    const auto store = [this, field, editLabel](QWidget* control, const QJsonValue& value) {
        settle(m_plan.edit(
                   QString(editLabel).replace("%1", ours().name),
                   [&](BattleSetup& setup) { return setSideField(setup.sides[m_side], m_system, field.key, value); }),
               control);
    };
    if (stored().isBool()) {
        auto* box = named(new QCheckBox(field.title), name, field.title);
        connect(box, &QCheckBox::clicked, this, [=](bool on) { store(box, on); });
        onRefresh([=] { box->setChecked(stored().toBool()); });
        return box;
    }
    if (!field.options.empty()) {
        QComboBox* box = makeChoice(name, field.title);
        for (const RuleField::Option& option : field.options)
            box->addItem(option.text, option.value.toVariant());
        connect(box, &QComboBox::activated, this, [=] { store(box, QJsonValue::fromVariant(box->currentData())); });
        onRefresh([=] { box->setCurrentIndex(box->findData(stored().toVariant())); });
        return box;
    }
    // One below the least value stands for "none".
    QSpinBox* box = makeSpinBox(field.least - (field.mayBeNone ? 1 : 0), field.most, name, field.title);
    box->setSpecialValueText(field.mayBeNone ? tr("None") : QString());
    connect(box, &QSpinBox::valueChanged, this,
            [=](int value) { store(box, value < field.least ? QJsonValue() : QJsonValue(value)); });
    onRefresh([=] {
        showValue(box, static_cast<int>(std::min<qint64>(stored().toInteger(box->minimum()), box->maximum())));
    });
    return box;
}

QWidget* SideRules::addField(QFormLayout* form, const RuleField& field, const QString& editLabel) {
    QWidget* control = makeField(field, editLabel);
    control->setToolTip(field.explanation);
    if (qobject_cast<QCheckBox*>(control))
        form->addRow(control);
    else
        form->addRow(makeCaption(field.title, control), control);
    return control;
}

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
