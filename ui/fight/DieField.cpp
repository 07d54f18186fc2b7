#include "ui/fight/DieField.h"

#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/theme/Zoom.h"

#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPainter>
#include <QRegularExpressionValidator>

namespace warledger {

namespace {

constexpr int longestNumber = 6;

bool isNumberKey(const QKeyEvent& key) {
    return (key.key() >= Qt::Key_0 && key.key() <= Qt::Key_9) || key.key() == Qt::Key_Minus;
}

bool isErasingKey(const QKeyEvent& key) {
    return key.key() == Qt::Key_Backspace || key.key() == Qt::Key_Delete;
}

} // namespace

NumberBox::NumberBox(QWidget* parent) : QLineEdit(parent) {
    setAlignment(Qt::AlignCenter);
    setMaxLength(longestNumber);
    setValidator(new QRegularExpressionValidator(QRegularExpression("-?[0-9]*"), this));
    setContextMenuPolicy(Qt::NoContextMenu);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    theme::setTextRole(this, TextRole::Strong);
    connect(this, &QLineEdit::textEdited, this, [this] {
        m_typing = true;
        setRefused(false);
        if (!couldGrow())
            take();
    });
}

void NumberBox::setRange(int lowest, int highest) {
    m_lowest = lowest;
    m_highest = highest;
}

void NumberBox::setHint(const QString& hint) {
    if (std::exchange(m_hint, hint) != hint)
        update();
}

void NumberBox::showValue(std::optional<int> value) {
    const bool news = value != m_value;
    m_value = value;
    if (m_typing && !news)
        return;
    m_typing = false;
    setRefused(false);
    const QString shown = value ? QString::number(*value) : QString();
    if (shown != text())
        setText(shown);
    if (hasFocus())
        selectAll();
}

void NumberBox::markRefused() {
    setRefused(true);
    selectAll();
}

void NumberBox::revert() {
    m_typing = false;
    showValue(m_value);
    emit reverted();
}

bool NumberBox::finishTyping() {
    if (m_typing)
        take();
    return !m_refused;
}

QSize NumberBox::sizeFor(const QFont& font) {
    const QFontMetrics metrics(font);
    return {metrics.horizontalAdvance("00d6") + metrics.height() / 2, metrics.height() * 8 / 5};
}

bool NumberBox::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        // A line edit would claim every letter and Ctrl+Z, which belong to the battle.
        const auto* key = static_cast<QKeyEvent*>(event);
        event->setAccepted(isNumberKey(*key) && !key->modifiers().testFlag(Qt::ControlModifier));
        return true;
    }
    return QLineEdit::event(event);
}

void NumberBox::paintEvent(QPaintEvent* event) {
    QLineEdit::paintEvent(event);
    if (!text().isEmpty())
        return;
    QPainter painter(this);
    painter.setFont(theme::font(height() > theme::em(2.6, *this) ? TextRole::Body : TextRole::Small));
    painter.setPen(theme::colour(Tone::Muted));
    painter.drawText(rect(), Qt::AlignCenter, m_hint);
}

void NumberBox::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const bool enter = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (enter && (m_typing || m_refused))
        finishTyping();
    else if ((key == Qt::Key_Escape && (m_typing || m_refused)) || (isErasingKey(*event) && m_refused))
        revert();
    else if (key == Qt::Key_Space)
        emit rollWanted();
    else if (isErasingKey(*event) && !m_typing && m_value)
        emit cleared();
    else if (isNumberKey(*event) || (isErasingKey(*event) && m_typing))
        QLineEdit::keyPressEvent(event);
    else
        event->ignore();
}

void NumberBox::focusInEvent(QFocusEvent* event) {
    QLineEdit::focusInEvent(event);
    if (!m_typing)
        selectAll();
}

void NumberBox::focusOutEvent(QFocusEvent* event) {
    QLineEdit::focusOutEvent(event);
    if (event->reason() != Qt::ActiveWindowFocusReason)
        finishTyping();
}

void NumberBox::mouseReleaseEvent(QMouseEvent* event) {
    QLineEdit::mouseReleaseEvent(event);
    selectAll();
}

bool NumberBox::couldGrow() const {
    const QString typed = text();
    // Where no negative number will do, it is refused whole, or its last digit would be taken for the next number.
    if (typed.isEmpty() || typed == "-" || (typed.startsWith('-') && m_lowest >= 0))
        return true;
    // Percentile dice show "05", and "00" for 100.
    if (typed.startsWith('0') && m_lowest == d100.lowest() && m_highest == d100.highest())
        return typed.size() < 2;
    // The numbers that begin with these digits and have one more, two more, and so on.
    const bool negative = typed.startsWith('-');
    qint64 least = std::abs(typed.toLongLong());
    for (qint64 span = 10; least > 0 && span < 1'000'000; span *= 10) {
        least *= 10;
        const qint64 most = least + span - 1;
        if (negative ? -most <= m_highest && -least >= m_lowest : least <= m_highest && most >= m_lowest)
            return true;
    }
    return false;
}

void NumberBox::take() {
    m_typing = false;
    bool isNumber = false;
    const int value = text().toInt(&isNumber);
    if (isNumber)
        emit typed(value);
    else
        revert();
}

void NumberBox::setRefused(bool refused) {
    if (std::exchange(m_refused, refused) != refused)
        theme::setInvalid(this, refused);
}

DieField::DieField(BattleSession& session, QWidget* parent)
    : QWidget(parent), m_session(session), m_box(new NumberBox(this)), m_note(makeNote()) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(m_box);
    row->addWidget(m_note, 1);
    setFocusProxy(m_box);
    wire(m_box);
    connect(&session, &BattleSession::changed, this, &DieField::refresh);
    refresh();
}

void DieField::setKey(std::optional<RollKey> key) {
    if (key == m_key)
        return;
    m_key = key;
    if (key) {
        const bool numbered = meaningOf(key->kind).modifiedBy == Modified::Recovery;
        m_box->setObjectName(fill("die.%1.%2", enumKey(key->kind), key->who) +
                             (numbered ? '.' + toText(key->nth) : QString()));
        const QString name =
            fill(tr("%1: %2"), rollerName(m_session.battle(), *key), rollName(m_session.battle(), *key));
        m_box->setAccessibleName(name);
        if (m_total) {
            m_total->setObjectName(fill("total.%1", key->who));
            m_total->setAccessibleName(fill(tr("%1, total"), name));
        }
    }
    m_box->revert(); // which also refreshes the field
}

void DieField::setDescribe(Describe describe) {
    m_describe = std::move(describe);
    refresh();
}

void DieField::addTotalBox() {
    m_total = new NumberBox(this);
    m_total->setObjectName("total");
    m_total->setAccessibleName(tr("Total"));
    static_cast<QHBoxLayout*>(layout())->insertWidget(1, m_total);
    wire(m_total);
    refresh();
}

void DieField::stackNote() {
    static_cast<QBoxLayout*>(layout())->setDirection(QBoxLayout::TopToBottom);
    layout()->setSpacing(0);
    m_note->setWordWrap(false);
    m_note->setAlignment(Qt::AlignCenter);
}

void DieField::refresh() {
    const Battle& battle = m_session.battle();
    const Entry* answer = m_key ? battle.entryFor(*m_key) : nullptr;
    const auto* roll = answer ? answer->action.as<action::Roll>() : nullptr;
    m_roll = roll ? std::optional(roll->value) : std::nullopt;
    m_pending = roll ? answer->awaited : m_key ? battle.pendingRoll(*m_key) : std::nullopt;

    for (NumberBox* box : {m_box, m_total}) {
        if (!box)
            continue;
        const int bonus = m_pending && box == m_total ? m_pending->bonus.total : 0;
        if (m_pending)
            box->setRange(m_pending->dice.lowest() + bonus, m_pending->dice.highest() + bonus);
        box->showValue(m_roll ? std::optional(*m_roll + bonus) : std::nullopt);
        if (box->isHidden() == m_pending.has_value() || !box->testAttribute(Qt::WA_WState_ExplicitShowHide))
            box->setVisible(m_pending.has_value());
    }
    if (!m_pending) {
        showNote({}, false);
        return;
    }
    m_box->setHint(m_pending->dice.toString());
    if (m_total)
        m_total->setHint(signedText(m_pending->bonus.total));
    const QString working =
        m_roll ? sumText(*m_pending, *m_roll, battle.modifierLabels()) : neededText(battle, *m_pending);
    m_box->setAccessibleDescription(working);
    m_box->setToolTip(toolTipText(working));
    showNote(m_describe ? m_describe(*m_pending, m_roll) : working, false);
}

void DieField::wire(NumberBox* box) {
    connect(box, &NumberBox::typed, this, [this, box](int value) { enter(box, value); });
    connect(box, &NumberBox::reverted, this, &DieField::refresh);
    connect(box, &NumberBox::cleared, this, [this, box] {
        if (m_key)
            settle(box, m_session.act(action::TakeBack{*m_key}));
    });
    connect(box, &NumberBox::rollWanted, this, [this, box] {
        if (isWaiting())
            settle(box, m_session.act(m_session.battle().appRoll(*m_pending)));
    });
}

void DieField::enter(NumberBox* box, int value) {
    if (!m_pending)
        return;
    const PendingRoll pending = *m_pending;
    if (box == m_total) {
        const int lowest = pending.dice.lowest() + pending.bonus.total;
        const int highest = pending.dice.highest() + pending.bonus.total;
        if (value < lowest || value > highest) {
            settle(box, fail(fill(tr("%1 %2 makes %3 to %4, not %5."), pending.dice.toString(),
                                  signedText(pending.bonus.total), lowest, highest, value)));
            return;
        }
        value -= pending.bonus.total;
    } else if (value == 0 && (pending.dice == d10 || pending.dice == d100)) {
        value = pending.dice.sides;
    }
    if (value == m_roll) {
        refresh();
        emit m_session.settled();
        return;
    }
    settle(box, m_session.roll({pending.key, value}));
}

void DieField::settle(NumberBox* box, const Status& status) {
    if (status)
        return;
    box->markRefused();
    if (m_errorLine)
        m_errorLine->showError(status.error().message);
    else if (m_tellsSession)
        m_session.tell(status);
    else
        showNote(status.error().message, true);
}

void DieField::showNote(const QString& text, bool refusal) {
    m_note->setText(text);
    if (std::exchange(m_refusal, refusal) != refusal)
        theme::setTone(m_note, refusal ? Tone::Danger : Tone::Muted);
}

} // namespace warledger
