#include "ui/fight/overrule/MendDialog.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/campaign/Document.h"
#include "core/view/BattleView.h"
#include "core/view/Words.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Panels.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QSpinBox>

namespace warledger {
namespace {

bool isDie(const Entry* entry) {
    return entry->awaited && entry->action.is<action::Roll>();
}

QString dieText(const Battle& battle, const Entry& entry) {
    return fill(Text::tr("%1 showed %2"), describeRoll(battle, entry), entry.action.as<action::Roll>()->value);
}

/// What the log says of each entry that it tells of.
std::map<std::size_t, QString> linesOf(const BattleView& view) {
    std::map<std::size_t, QString> lines;
    for (const RoundView& round : view.rounds) {
        for (const LogLine& line : round.lines)
            lines.emplace(line.entry, line.text);
    }
    return lines;
}

QStringList effectsOf(const Battle& old, const Entry& die, const Mended& mended) {
    const BattleView before = viewOf(old, Audience::Gm);
    const BattleView after = viewOf(mended.battle, Audience::Gm);
    QStringList effects;
    const Entry* now = mended.battle.entryFor(die.awaited->key);
    for (const auto& [position, text] : linesOf(after)) {
        if (mended.battle.entries()[position] == now)
            effects << fill(Text::tr("Now: %1"), text);
    }
    if (after.ending && after.result != before.result)
        effects << fill(Text::tr("The battle now ends in round %1. %2"), after.round, after.result);
    else if (before.ending && !after.ending)
        effects << Text::tr("The battle no longer ends there, and goes on.");

    const std::map<std::size_t, QString> told = linesOf(before);
    QStringList lost;
    for (const std::size_t position : mended.dropped) {
        const Entry& entry = *old.entries()[position];
        const auto line = told.find(position);
        lost << "  • " + (isDie(&entry)        ? dieText(old, entry)
                          : line != told.end() ? fill(Text::tr("Round %1 · %2"), entry.round, line->second)
                                               : fill(Text::tr("Round %1 · a choice in the step “%2”"), entry.round,
                                                      label(entry.phase)));
    }
    effects << (lost.isEmpty() ? Text::tr("Every later die and choice is kept.")
                               : Text::tr("These no longer apply, and will be dropped:"))
            << lost;
    if (mended.filledIn)
        effects << Text::tr("A step or a turn that did not come up before is played automatically.");
    if (!mended.added.empty())
        effects << counted(
            std::ssize(mended.added),
            Text::tr("One more die is needed. The app has rolled it below: type your own over it."),
            Text::tr("%1 more dice are needed. The app has rolled them below: type your own over them."));
    return effects;
}

} // namespace

MendDialog::MendDialog(BattleSession& session, std::optional<std::size_t> entry, QWidget* parent)
    : QDialog(parent), m_session(session), m_die(named(new QComboBox, "die", tr("The die"))),
      m_value(makeSpinBox(1, 1, "value", tr("It showed"))),
      m_modifier(makeSpinBox(-limits::modifier, limits::modifier, "modifier", tr("Modifier"))),
      m_reason(named(new QLineEdit, "label", tr("Reason"))),
      m_effects(named(new QPlainTextEdit, "effects", tr("What this changes"))), m_newDice(new QFormLayout),
      m_error(new ErrorLine) {
    setObjectName("mendDialog");
    setAttribute(Qt::WA_DeleteOnClose);
    const std::vector<const Entry*>& entries = session.battle().entries();
    m_die->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_die->setMinimumContentsLength(40);
    for (std::size_t position = entries.size(); position-- > 0;) {
        if (!isDie(entries[position]))
            continue;
        m_die->addItem(dieText(session.battle(), *entries[position]), QVariant::fromValue<qulonglong>(position));
        if (position == entry)
            m_die->setCurrentIndex(m_die->count() - 1);
    }
    m_reason->setPlaceholderText(tr("Bless, a magic sword, cover…"));
    m_reason->setMaxLength(limits::nameLength);
    m_effects->setReadOnly(true);
    m_effects->setTabChangesFocus(true);
    m_effects->setFixedHeight(theme::em(10));

    QVBoxLayout* column = makeDialogLayout(this, tr("Mend a past die"));
    auto* form = new QFormLayout;
    for (QWidget* field : std::initializer_list<QWidget*>{m_die, m_value, m_modifier, m_reason})
        form->addRow(field->accessibleName(), field);
    column->addLayout(form);
    column->addWidget(m_effects);
    auto* dice = new QWidget;
    dice->setLayout(m_newDice);
    m_newDice->setContentsMargins({});
    m_newDiceArea = makeScrolling(dice);
    m_newDiceArea->setFixedHeight(theme::em(7));
    column->addWidget(m_newDiceArea);
    column->addWidget(m_error);
    m_accept = addDialogButtons(this, tr("Mend"));
    m_accept->setObjectName("goAhead");

    connect(m_die, &QComboBox::currentIndexChanged, this, &MendDialog::showDie);
    for (QSpinBox* box : {m_value, m_modifier}) {
        box->setKeyboardTracking(true);
        connect(box, &QSpinBox::valueChanged, this, &MendDialog::preview);
    }
    showDie();
    m_value->setFocus();
    m_value->selectAll();
}

bool MendDialog::canMend(const BattleSession& session) {
    const BattleRecord* record = session.document().campaign().find(session.id());
    return record && !record->isDecided() && std::ranges::any_of(session.battle().entries(), isDie);
}

const Entry& MendDialog::chosen() const {
    return *m_session.battle().entries()[m_die->currentData().toULongLong()];
}

Mend MendDialog::change() const {
    return {m_die->currentData().toULongLong(), m_value->value(), m_modifier->value(), m_reason->text().trimmed(),
            m_typed};
}

void MendDialog::showDie() {
    const PendingRoll& pending = *chosen().awaited;
    const QSignalBlocker value(m_value);
    const QSignalBlocker modifier(m_modifier);
    m_value->setRange(pending.dice.lowest(), pending.dice.highest());
    m_value->setValue(chosen().action.as<action::Roll>()->value);
    m_modifier->setValue(0);
    m_modifier->setEnabled(takesModifier(m_session.battle(), pending));
    m_typed.clear();
    preview();
}

void MendDialog::preview() {
    Mend wanted = change();
    const bool differs = wanted.modifier != 0 || wanted.value != chosen().action.as<action::Roll>()->value;
    m_reason->setEnabled(wanted.modifier != 0);
    m_accept->setEnabled(differs);
    wanted.label = tr("modifier"); // the reason is asked for last
    const Result<Mended> mended = mend(m_session.battle(), wanted);
    if (!m_error->check(mended))
        return;
    m_effects->setPlainText(differs ? effectsOf(m_session.battle(), chosen(), *mended).join('\n')
                                    : tr("Change the die, or give it a modifier. What that does to later dice is "
                                         "listed here before anything changes."));
    showNewDice(*mended);
}

void MendDialog::showNewDice(const Mended& mended) {
    std::vector<RollKey> keys;
    for (const std::size_t position : mended.added)
        keys.push_back(mended.battle.entries()[position]->awaited->key);
    m_newDiceArea->setVisible(!keys.empty());
    // The rows that stay keep their boxes, in one of which the GM may be typing.
    const auto kept = static_cast<int>(std::ranges::mismatch(keys, m_asked).in1 - keys.begin());
    while (m_newDice->rowCount() > kept)
        m_newDice->removeRow(kept);
    for (int row = 0; row < std::ssize(keys); ++row) {
        const Entry& entry = *mended.battle.entries()[mended.added[static_cast<std::size_t>(row)]];
        const QString name = describeRoll(mended.battle, entry);
        if (row >= kept) {
            QSpinBox* box = makeSpinBox(1, 1, fill("newDie.%1", row), name);
            m_newDice->addRow(new PlainLabel, box);
            connect(box, &QSpinBox::valueChanged, this, [this, key = entry.awaited->key](int value) {
                std::erase_if(m_typed, [&](const action::Roll& roll) { return roll.key == key; });
                m_typed.push_back({key, value});
                preview();
            });
        }
        static_cast<QLabel*>(m_newDice->itemAt(row, QFormLayout::LabelRole)->widget())->setText(name);
        auto* box = static_cast<QSpinBox*>(m_newDice->itemAt(row, QFormLayout::FieldRole)->widget());
        const QSignalBlocker quiet(box);
        box->setRange(entry.awaited->dice.lowest(), entry.awaited->dice.highest());
        box->setValue(entry.action.as<action::Roll>()->value);
    }
    m_asked = std::move(keys);
}

void MendDialog::accept() {
    if (auto* box = qobject_cast<QSpinBox*>(focusWidget()))
        box->interpretText();
    const Result<Mended> mended = mend(m_session.battle(), change());
    if (!m_error->check(mended, m_reason->isEnabled() ? m_reason : nullptr))
        return;
    const QString step = fill(tr("Mend a die of %1"), rollerName(m_session.battle(), chosen().awaited->key));
    const auto replace = [&](Battle& battle) {
        battle = mended->battle;
        return Status();
    };
    if (m_error->check(m_session.document().play(m_session.id(), replace, step)))
        QDialog::accept();
}

} // namespace warledger
