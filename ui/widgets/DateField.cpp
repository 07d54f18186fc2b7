#include "ui/widgets/DateField.h"

#include "ui/widgets/Labels.h"

#include <QKeyEvent>
#include <QToolTip>

#include <algorithm>

namespace warledger {

DateField::DateField(QWidget* parent) : QLineEdit(parent) {
    setAccessibleName(tr("Date"));
    setToolTip(toolTipText(tr("Type a date, or +3 for three days later. The arrow keys step by a day.")));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(this, &QLineEdit::editingFinished, this, &DateField::commit);
    setDay(m_day);
}

void DateField::setCalendar(const Calendar& calendar) {
    if (calendar == m_calendar)
        return;
    m_calendar = calendar;
    setDay(m_day);
}

void DateField::setDay(Day day) {
    m_day = day;
    setText(m_calendar.format(day));
    setCursorPosition(0);
    setRefusal({});
    updateGeometry();
}

bool DateField::commit() {
    return take(text() == m_calendar.format(m_day) ? m_day : m_calendar.parse(text(), m_day));
}

bool DateField::take(const Result<Day>& day) {
    if (!day) {
        setRefusal(day.error().message);
        return false;
    }
    const bool changed = *day != m_day;
    setDay(*day);
    if (changed)
        emit dayEdited(*day);
    return true;
}

void DateField::setRefusal(const QString& message) {
    if (!std::exchange(m_refused, !message.isEmpty()) && !m_refused)
        return;
    theme::setInvalid(this, m_refused);
    if (m_error != nullptr)
        m_error->showError(message, this);
    else
        QToolTip::showText(mapToGlobal(QPoint(0, height() / 2)), toolTipText(message), this);
}

QSize DateField::sizeHint() const {
    const int width = fontMetrics().horizontalAdvance(m_calendar.format(m_day)) + theme::em(2.5);
    return {std::clamp(width, theme::em(8), theme::em(18)), QLineEdit::sizeHint().height()};
}

void DateField::keyPressEvent(QKeyEvent* event) {
    int step = 0;
    switch (event->key()) {
    case Qt::Key_Up: step = 1; break;
    case Qt::Key_Down: step = -1; break;
    case Qt::Key_PageUp: step = 10; break;
    case Qt::Key_PageDown: step = -10; break;
    default: return QLineEdit::keyPressEvent(event);
    }
    if (!isReadOnly() && commit())
        take(std::clamp(m_day + step, earliestDay, latestDay));
}

} // namespace warledger
