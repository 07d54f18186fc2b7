#pragma once

#include "ui/workspace/Workspace.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QSpinBox;

namespace warledger {

class MonthSheet;

/// Picks how dates are written, and says what today is called. Every other date keeps its distance from today.
class CalendarDialog : public QDialog {
    Q_OBJECT
public:
    explicit CalendarDialog(Workspace& workspace);
    void accept() override;

private:
    QWidget* makeMonthEditor();
    QWidget* makeTodayEditor();
    /// With today's date where the first day's belongs.
    Calendar typedCalendar() const;
    Result<Calendar> calendar() const;
    void showCalendar(const Calendar& calendar, Day today);
    void pasteMonths();
    void showKind();
    void showSample();

    Workspace& m_workspace;
    QComboBox* m_kind;
    MonthSheet* m_months;
    QSpinBox* m_day;
    QComboBox* m_month;
    QSpinBox* m_year;
    QLineEdit* m_era;
    QComboBox* m_weekday;
    QLineEdit* m_weekdays;
    QCheckBox* m_festivalsOutside;
    QCheckBox* m_weekRestarts;
    QSpinBox* m_leapEvery;
    QSpinBox* m_leapYear;
    QLineEdit* m_leapExceptions;
    int m_weekShift = 0;
    PlainLabel* m_sample;
    ErrorLine* m_error;
    QWidget* m_monthEditor;
    QWidget* m_todayEditor;
};

} // namespace warledger
