#include "ui/fight/overrule/OverruleDialog.h"

#include "core/base/Limits.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialogs.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QMenu>
#include <QSpinBox>

namespace warledger {

OverruleDialog::OverruleDialog(const QString& title, const QString& verb, BattleSession& session, QWidget* parent)
    : QDialog(parent), m_session(session), m_form(new QFormLayout), m_error(new ErrorLine) {
    setObjectName("overruleDialog");
    setAttribute(Qt::WA_DeleteOnClose);
    m_form->setFieldGrowthPolicy(QFormLayout::ExpandingFieldsGrow);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Cancel)->setObjectName("cancel");
    buttons->button(QDialogButtonBox::Cancel)->setAccessibleName(tr("Cancel"));
    QPushButton* goAhead = makePrimaryButton(verb, "goAhead");
    buttons->addButton(goAhead, QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &OverruleDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    QVBoxLayout* column = makeDialogLayout(this, title);
    column->addStrut(theme::em(33));
    column->addLayout(m_form);
    column->addWidget(m_error);
    column->addStretch();
    column->addWidget(buttons);
    goAhead->setDefault(true);
}

void OverruleDialog::addHint(const QString& text) {
    m_form->addRow(makeHint(text));
}

QLineEdit* OverruleDialog::addText(const QString& label, const QString& name, const QString& placeholder) {
    auto* field = named(new QLineEdit, name, label);
    field->setPlaceholderText(placeholder);
    m_form->addRow(new PlainLabel(label), field);
    return field;
}

QSpinBox* OverruleDialog::addNumber(const QString& label, const QString& name, int least, int most, int value) {
    QSpinBox* field = makeSpinBox(least, most, name, label);
    field->setKeyboardTracking(true);
    field->setValue(value);
    m_form->addRow(new PlainLabel(label), field);
    return field;
}

QCheckBox* OverruleDialog::addSwitch(const QString& text, const QString& name) {
    auto* field = named(new QCheckBox(menuText(text)), name, text);
    m_form->addRow(QString(), field);
    return field;
}

QComboBox* OverruleDialog::addChoice(const QString& label, const QString& name) {
    auto* field = named(new QComboBox, name, label);
    field->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    field->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_form->addRow(new PlainLabel(fontMetrics().elidedText(label, Qt::ElideRight, theme::em(14))), field);
    return field;
}

QComboBox* OverruleDialog::addSides() {
    QComboBox* field = addChoice(tr("Side"), "side");
    for (const Side side : bothSides)
        field->addItem(swatchIcon(sideColour(m_session.battle(), side)), sideName(m_session.battle(), side));
    return field;
}

QComboBox* OverruleDialog::addHeroes(const QString& label, const QString& name) {
    QComboBox* field = addChoice(label, name);
    for (const BattleHero& hero : m_session.battle().forces().heroes)
        field->addItem(swatchIcon(sideColour(m_session.battle(), hero.side)), hero.name);
    return field;
}

void OverruleDialog::follow(QComboBox* choice, const std::function<void()>& update) {
    connect(choice, &QComboBox::currentIndexChanged, this, [update](int index) {
        if (index >= 0)
            update();
    });
    update();
}

void OverruleDialog::ask(std::function<Action()> make) {
    askToRun([this, make = std::move(make)] { return m_session.act(make()); });
}

void OverruleDialog::askToRun(std::function<Status()> run) {
    m_run = std::move(run);
    QWidget* first = nullptr;
    QWidget* last = nullptr;
    for (int row = 0; row < m_form->rowCount(); ++row) {
        const QLayoutItem* item = m_form->itemAt(row, QFormLayout::FieldRole);
        QWidget* field = item ? item->widget() : nullptr;
        if (!field || (field->focusPolicy() & Qt::TabFocus) == 0)
            continue;
        first = first ? first : field;
        last = field;
    }
    if (last)
        setTabOrder(last, findChild<QPushButton*>("goAhead"));
    open();
    if (first)
        first->setFocus(Qt::TabFocusReason);
}

void OverruleDialog::accept() {
    if (m_error->check(m_run()))
        QDialog::accept();
}

Side sideIn(const QComboBox* sides) {
    return static_cast<Side>(sides->currentIndex());
}

HeroIx heroIn(const QComboBox* heroes) {
    return HeroIx(static_cast<std::size_t>(heroes->currentIndex()));
}

QAction* addOverruling(QMenu& menu, const QString& text, const QString& name, const std::function<void()>& run) {
    QAction* action = menu.addAction(text);
    action->setObjectName(name);
    QObject::connect(action, &QAction::triggered, &menu, run);
    return action;
}

} // namespace warledger
