#pragma once

#include "core/campaign/Calendar.h"

#include <QLineEdit>

namespace warledger {

class ErrorLine;

/// A date in the world, typed as the calendar writes it or as "+3". Up and Down step by a day, and Page Up and Page
/// Down by ten. Text that is no date is outlined, and day() stays what it was.
class DateField : public QLineEdit {
    Q_OBJECT
public:
    explicit DateField(QWidget* parent = nullptr);

    void setCalendar(const Calendar& calendar);
    Day day() const { return m_day; }
    void setDay(Day day);
    /// Sets the line that says why a date was refused. Without one, a tooltip says it.
    void setErrorLine(ErrorLine* line) { m_error = line; }
    /// Reads what has been typed so far. False if it is no date. Call it before a dialog accepts.
    bool commit();

    QSize sizeHint() const override;

signals:
    /// Emitted when the user changes the date, and not when the program does.
    void dayEdited(warledger::Day day);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    bool take(const Result<Day>& day);
    void setRefusal(const QString& message);

    Calendar m_calendar;
    Day m_day = 1;
    ErrorLine* m_error = nullptr;
    bool m_refused = false;
};

} // namespace warledger
