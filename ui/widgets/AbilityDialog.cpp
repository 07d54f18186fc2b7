#include "ui/widgets/AbilityDialog.h"

#include "core/base/Cut.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Labels.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QScopedValueRollback>
#include <QSpinBox>

namespace warledger {
namespace {

QString effectLabel(AbilityEffect effect) {
    return pick(effect, {Text::tr("Hits"), Text::tr("Restore HD"), Text::tr("Disarray"), Text::tr("Rally"),
                         Text::tr("Remove from the field"), Text::tr("Modifier to attack"), Text::tr("Modifier to AC"),
                         Text::tr("Modifier to morale"), Text::tr("May attack more kinds"),
                         Text::tr("May strike back, once attacked in melee"), Text::tr("Sees in the dark")});
}

/// Lists the choices with their values, and selects `chosen`.
template <class Enum>
void offerChoices(QComboBox* box, const std::vector<Enum>& choices, Enum chosen, const QStringList& labels) {
    box->clear();
    for (const Enum choice : choices)
        box->addItem(pick(choice, labels), static_cast<int>(choice));
    box->setCurrentIndex(box->findData(static_cast<int>(chosen)));
}

/// A spin box whose lowest value stands for none.
std::optional<int> valueAboveLeast(const QSpinBox* box) {
    return box->value() > box->minimum() ? std::optional(box->value()) : std::nullopt;
}

} // namespace

SheetCell abilitiesCell(const Abilities& abilities) {
    constexpr qsizetype longest = 16;
    const QString all = abilityNames(abilities);
    const Abilities::const_iterator first = abilities.begin();
    const auto others = std::ranges::count_if(abilities, [&](const Ability& each) { return each.name != first->name; });
    return {.text = all.size() <= longest || others == 0 ? cutTo(all, 2 * longest)
                                                         : fill("%1 +%2", cutTo(first->name, longest), others),
            .value = shortForm(abilities),
            .tip = shortForm(abilities, "\n")};
}

AbilityDialog::AbilityDialog(const QString& ownerName, AbilityOwner owner, Abilities abilities,
                             const Abilities& offered, Store store, QWidget* parent)
    : QDialog(parent), m_owner(owner), m_abilities(std::move(abilities)), m_store(std::move(store)),
      m_list(named(new QListWidget, "abilityList", owner == AbilityOwner::Hero ? tr("Spells") : tr("Abilities"))),
      m_remove(makeButton(tr("&Remove"), "removeAbility", "remove")), m_error(new ErrorLine) {
    setObjectName("abilityDialog");
    setAttribute(Qt::WA_DeleteOnClose);
    const QString name = fontMetrics().elidedText(ownerName, Qt::ElideRight, theme::em(14));
    QVBoxLayout* column =
        makeDialogLayout(this, fill(owner == AbilityOwner::Hero ? tr("Spells of %1") : tr("Abilities of %1"), name));
    m_list->setWordWrap(true);
    m_list->setMinimumWidth(theme::em(14));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_remove->setAutoDefault(false);
    auto* tools = new QHBoxLayout;
    tools->addWidget(makeAddButton(offered));
    tools->addWidget(m_remove);
    auto* left = new QVBoxLayout;
    left->addWidget(m_list, 1);
    left->addLayout(tools);
    auto* halves = new QHBoxLayout;
    halves->addLayout(left, 2);
    halves->addWidget(makeForm(), 3);
    column->addLayout(halves, 1);
    column->addWidget(
        makeHint(tr("They count in unit battles. A battle that has begun keeps those that it began with.")));
    column->addWidget(m_error);
    addDialogButtons(this, tr("Done"));
    resizeDialog(this, 56, 32);

    for (const Ability& ability : m_abilities)
        m_list->addItem(shortForm(ability));
    m_list->setCurrentRow(0);
    connect(m_list, &QListWidget::currentRowChanged, this, &AbilityDialog::showForm);
    connect(m_remove, &QPushButton::clicked, this, [this] {
        const int row = m_list->currentRow();
        delete m_list->takeItem(row);
        m_abilities.erase(m_abilities.begin() + row);
        showForm();
    });
    showForm();
}

QPushButton* AbilityDialog::makeAddButton(const Abilities& offered) {
    QPushButton* button = makeButton(tr("&Add"), "addAbility", "add");
    button->setAutoDefault(false);
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    const bool areSpells = m_owner == AbilityOwner::Hero;
    menu->addAction(tr("One of your own"), this,
                    [this, areSpells] { add(tidied({.name = areSpells ? tr("Spell") : tr("Ability")}, m_owner)); });
    const char* usual = areSpells ? "Fireball: 2 hits, level 3; Fear: disarray, level 4; Healing: restore 2, level 4; "
                                    "Bless: +1 attack for 3 rounds, level 2"
                                  : "breath; regenerate; fear; charge; Pikes: +2 against cavalry; "
                                    "Pikes: strikes back at cavalry; sees in the dark";
    for (const Ability& ability : mergedAbilities(readAbilities(usual, m_owner).value_or(Abilities()), offered))
        menu->addAction(menuText(shortForm(ability)), this, [this, ability] { add(ability); });
    return button;
}

QWidget* AbilityDialog::makeForm() {
    auto* holder = new QWidget;
    m_form = new QFormLayout(holder);
    m_form->setContentsMargins({});
    m_form->setVerticalSpacing(theme::em(0.25));
    const auto row = [this]<class Widget>(const QString& title, Widget* field) {
        m_form->addRow(new PlainLabel(title), field);
        return field;
    };
    const auto choice = [&](const QString& title, const char* name) {
        QComboBox* box = row(title, named(new QComboBox, name, title));
        connect(box, &QComboBox::activated, this, &AbilityDialog::takeForm);
        return box;
    };
    const auto number = [this](const QString& title, const char* name, int least, int most, const QString& none = {}) {
        QSpinBox* box = makeSpinBox(least, most, name, title);
        box->setSpecialValueText(none);
        connect(box, &QSpinBox::valueChanged, this, &AbilityDialog::takeForm);
        return box;
    };
    const auto tick = [this](const QString& title, const QString& name) {
        auto* box = named(new QCheckBox(title), name, title);
        connect(box, &QCheckBox::clicked, this, &AbilityDialog::takeForm);
        return box;
    };
    m_name = row(tr("Name"), named(new QLineEdit, "abilityName", tr("Name")));
    m_name->setMaxLength(limits::nameLength);
    connect(m_name, &QLineEdit::textEdited, this, &AbilityDialog::takeForm);
    m_effect = choice(tr("Effect"), "abilityEffect");
    for (const AbilityEffect effect : allOf<AbilityEffect>()) {
        if (m_owner == AbilityOwner::Troops || !isPermission(effect))
            m_effect->addItem(effectLabel(effect));
    }
    m_amount = row(tr("Amount"), number(tr("Amount"), "abilityAmount", -limits::modifier, limits::stackHitDice));
    m_timing = choice(tr("When"), "abilityTiming");
    m_on = choice(tr("On"), "abilityOn");
    m_targets = row(tr("How many"), number(tr("How many"), "abilityTargets", Ability::all, limits::units, tr("All")));

    constexpr int kindsAcross = 3;
    m_kindRow = row(tr("Kinds"), new QWidget);
    m_kindRow->setToolTip(tr("The kinds of unit that it counts against. With none ticked, it counts against all."));
    auto* kinds = new QGridLayout(m_kindRow);
    kinds->setContentsMargins({});
    kinds->setVerticalSpacing(0);
    for (int nth = 0; const UnitKind kind : allOf<UnitKind>()) {
        kinds->addWidget(m_kinds.emplace_back(tick(label(kind), "abilityKind." + enumKey(kind))), nth / kindsAcross,
                         nth % kindsAcross);
        ++nth;
    }
    m_rounds = row(tr("Rounds"), number(tr("Rounds"), "abilityRounds", 0, limits::rounds, tr("The whole battle")));

    m_limitRow = row(tr("Uses"), new QWidget);
    m_uses = number(tr("Uses in a battle"), "abilityUses", 0, limits::rounds, tr("No limit"));
    m_recharge = number(tr("Rounds between uses"), "abilityRecharge", 1, limits::rounds, tr("Every round"));
    m_recharge->setPrefix(tr("Every "));
    m_recharge->setSuffix(tr(" rounds"));
    auto* limitLine = new QHBoxLayout(m_limitRow);
    limitLine->setContentsMargins({});
    limitLine->addWidget(m_uses);
    limitLine->addWidget(m_recharge);
    m_takesTurn = row({}, tick(tr("It takes the unit's turn"), "abilityTakesTurn"));
    m_level = row(tr("Spell level"), number(tr("Spell level"), "abilityLevel", 1, std::tuple_size_v<SpellSlots>));
    return holder;
}

void AbilityDialog::add(const Ability& ability) {
    m_abilities.push_back(ability);
    m_list->addItem(shortForm(ability));
    m_list->setCurrentRow(m_list->count() - 1);
    m_name->setFocus();
    m_name->selectAll();
}

void AbilityDialog::takeForm() {
    if (m_isShowing || m_list->currentRow() < 0)
        return;
    Ability& ability = m_abilities[static_cast<std::size_t>(m_list->currentRow())];
    Ability said{.name = m_name->text().simplified(),
                 .timing = static_cast<AbilityTiming>(m_timing->currentData().toInt()),
                 .effect = static_cast<AbilityEffect>(m_effect->currentIndex()),
                 .amount = m_amount->value(),
                 .on = static_cast<AbilityTarget>(m_on->currentData().toInt()),
                 .targets = m_targets->value(),
                 .rounds = valueAboveLeast(m_rounds),
                 .uses = valueAboveLeast(m_uses),
                 .recharge = valueAboveLeast(m_recharge),
                 .isFree = !m_takesTurn->isChecked(),
                 .level = m_level->value()};
    for (const UnitKind kind : allOf<UnitKind>()) {
        if (m_kinds[static_cast<std::size_t>(kind)]->isChecked())
            said.kinds.push_back(kind);
    }
    // A new effect brings the timing, targets and amount that are usual for it.
    const bool isNew = said.effect != ability.effect && !(isModifier(said.effect) && isModifier(ability.effect));
    if (isNew) {
        const bool stands = said.effect >= AbilityEffect::Attack && m_owner == AbilityOwner::Troops;
        said.timing = stands ? AbilityTiming::Standing : AbilityTiming::Action;
        said.amount = std::max(1, said.amount);
    }
    const std::vector<AbilityTarget> possible = possibleTargets(said, m_owner);
    if (isNew || said.timing != ability.timing || std::ranges::count(possible, said.on) == 0) {
        said.on = possible.front();
        said.targets = 1;
    }
    ability = tidied(said, m_owner);
    m_list->currentItem()->setText(shortForm(ability));
    showForm();
}

void AbilityDialog::showForm() {
    const QScopedValueRollback showing(m_isShowing, true);
    const auto row = static_cast<std::size_t>(m_list->currentRow());
    const bool isAny = row < m_abilities.size();
    const Ability ability = isAny ? m_abilities[row] : Ability();
    m_form->parentWidget()->setEnabled(isAny);
    m_remove->setEnabled(isAny);
    m_error->dismiss();

    if (m_name->text().simplified() != ability.name)
        m_name->setText(ability.name);
    m_effect->setCurrentIndex(static_cast<int>(ability.effect));
    m_amount->setValue(ability.amount);
    std::vector<AbilityTiming> timings = allOf<AbilityTiming>();
    std::erase_if(timings, [&](AbilityTiming timing) { return !goesWith(timing, ability.effect); });
    offerChoices(m_timing, timings, ability.timing,
                 {tr("As an action, on its turn"), tr("As each round begins"), tr("Always")});
    offerChoices(m_on, possibleTargets(ability, m_owner), ability.on, {tr("Itself"), tr("Foes"), tr("Friends")});
    m_targets->setValue(ability.targets);
    for (const UnitKind kind : allOf<UnitKind>())
        m_kinds[static_cast<std::size_t>(kind)]->setChecked(std::ranges::count(ability.kinds, kind) > 0);
    m_rounds->setPrefix(ability.timing == AbilityTiming::Standing ? tr("The first ") : QString());
    m_rounds->setValue(ability.rounds.value_or(0));
    m_uses->setValue(ability.uses.value_or(0));
    m_recharge->setValue(ability.recharge.value_or(1));
    m_takesTurn->setChecked(!ability.isFree);
    m_level->setValue(ability.level.value_or(1));

    const AbilityParts parts = partsOf(ability, m_owner);
    const bool isSpell = m_owner == AbilityOwner::Hero;
    const std::pair<QWidget*, bool> shown[] = {{m_amount, hasAmount(ability.effect)},
                                               {m_timing, !isSpell && m_timing->count() > 1},
                                               {m_on, m_on->count() > 1},
                                               {m_targets, parts.targets},
                                               {m_kindRow, parts.kinds},
                                               {m_rounds, parts.rounds},
                                               {m_limitRow, parts.limits},
                                               {m_takesTurn, parts.limits},
                                               {m_level, isSpell}};
    for (const auto& [field, isShown] : shown)
        m_form->setRowVisible(field, isShown);
}

void AbilityDialog::accept() {
    if (m_error->check(validate(m_abilities, m_owner).and_then([this] { return m_store(m_abilities); })))
        QDialog::accept();
}

} // namespace warledger
