#include "ui/campaign/CalendarDialog.h"

#include "core/base/Text.h"
#include "core/campaign/war/CalendarPresets.h"
#include "core/campaign/war/LeapYears.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Inputs.h"
#include "ui/widgets/SheetView.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QRegularExpression>
#include <QScreen>
#include <QSpinBox>

namespace warledger {

/// The months of a year. A row's id is its number.
class MonthSheet : public SheetModel {
public:
    explicit MonthSheet(std::vector<Month> months) {
        setColumns(
            {{.title = Text::tr("Month or festival"), .editable = true},
             {.title = Text::tr("Days"),
              .tip = Text::tr(
                  "28+1 gains a day in leap years. 0+1 comes only in leap years. 0+30 every 3 comes every third year"),
              .alignment = Qt::AlignRight,
              .editable = true},
             {.title = Text::tr("Festival"), .tip = Text::tr("Stands between the months"), .editable = true}});
        setPrompt(Text::tr("Add a month: “Thaw 30”, or “Midsummer 1”"));
        show(std::move(months));
    }
    const std::vector<Month>& months() const { return m_months; }

    void remove(qint64 number) {
        std::vector<Month> months = m_months;
        if (number > 0)
            months.erase(months.begin() + number - 1);
        show(std::move(months));
    }
    /// Returns the month's new number.
    qint64 shift(qint64 number, int by) {
        if (number < 1 || number + by < 1 || number + by > std::ssize(m_months))
            return number;
        std::vector<Month> months = m_months;
        std::swap(months[number - 1], months[number + by - 1]);
        show(std::move(months));
        return number + by;
    }

    Status take(std::vector<Month> months) {
        WL_TRY(validate(Calendar{.kind = CalendarKind::Custom, .start = {0, 1, 1}, .months = months, .leapEvery = 1}));
        show(std::move(months));
        return {};
    }

protected:
    Status edit(qint64 id, int column, const QVariant& value) override {
        std::vector<Month> months = m_months;
        Month& month = months[id - 1];
        if (column == 0) {
            month.name = value.toString().simplified();
        } else if (column == 1) {
            WL_TRY(readLength(value.toString(), month));
        } else {
            month.festival = value.toBool();
        }
        return take(std::move(months));
    }
    Status add(const QString& line) override {
        const Result<std::vector<Month>> read = readMonths(line);
        WL_TRY(read);
        std::vector<Month> months = m_months;
        months.insert(months.end(), read->begin(), read->end());
        return take(std::move(months));
    }

private:
    void show(std::vector<Month> months) {
        m_months = std::move(months);
        std::vector<SheetRow> rows;
        for (const Month& month : m_months)
            rows.push_back({std::ssize(rows) + 1, {{month.name}, {lengthText(month)}, {.checked = month.festival}}});
        setRows(std::move(rows));
    }

    std::vector<Month> m_months;
};

CalendarDialog::CalendarDialog(Workspace& workspace)
    : QDialog(workspace.window()), m_workspace(workspace),
      m_kind(named(new QComboBox, "calendarKind", tr("Kind of calendar"))),
      m_months(new MonthSheet(workspace.campaign().settings().calendar.months)),
      m_day(makeSpinBox(1, 1'000, "todayDay", tr("Today's day"))),
      m_month(named(new QComboBox, "todayMonth", tr("Today's month"))),
      m_year(makeSpinBox(-100'000, 100'000, "todayYear", tr("Today's year"))),
      m_era(named(new QLineEdit, "era", tr("Era"))),
      m_weekday(named(new QComboBox, "todayWeekday", tr("Today's weekday"))),
      m_weekdays(named(new QLineEdit, "weekdays", tr("Weekdays"))),
      m_festivalsOutside(named(new QCheckBox(tr("Festivals have no weekday")), "festivalsOutsideWeek",
                               tr("Festivals have no weekday"))),
      m_weekRestarts(named(new QCheckBox(tr("Every month begins the week anew")), "weekRestarts",
                           tr("Every month begins the week anew"))),
      m_leapEvery(makeSpinBox(0, 100'000, "leapEvery", tr("Years between leap years"))),
      m_leapYear(makeSpinBox(-100'000, 100'000, "leapYear", tr("A leap year"))),
      m_leapExceptions(named(new QLineEdit, "leapExceptions", tr("Exceptions to the leap years"))),
      m_sample(makeHint({})), m_error(new ErrorLine), m_monthEditor(makeMonthEditor()),
      m_todayEditor(makeTodayEditor()) {
    setObjectName("calendarDialog");
    const Settings& settings = workspace.campaign().settings();
    m_kind->addItems({tr("A plain count of days"), tr("The ordinary calendar"), tr("My own months and festivals")});
    for (const CalendarPreset& preset : calendarPresets())
        m_kind->addItem(preset.name);
    m_kind->setCurrentIndex(static_cast<int>(settings.calendar.kind));

    QVBoxLayout* column = makeDialogLayout(this, tr("Calendar"));
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addWidget(m_kind);
    column->addWidget(m_monthEditor, 1);
    column->addWidget(m_todayEditor);
    column->addWidget(m_sample);
    column->addWidget(m_error);
    addDialogButtons(this, tr("Apply"));

    showCalendar(settings.calendar, settings.today);

    connect(m_kind, &QComboBox::currentIndexChanged, this, [this](int index) {
        const int preset = index - static_cast<int>(CalendarKind::Custom) - 1;
        if (preset >= 0 && m_error->check(m_months->take(calendarPresets()[preset].calendar.months)))
            showCalendar(calendarPresets()[preset].calendar, 1);
        else
            showKind();
    });
    connect(m_weekdays, &QLineEdit::textChanged, this, &CalendarDialog::showKind);
    connect(m_weekday, &QComboBox::activated, this, [this](int weekday) {
        // From here on the week keeps step as the date is changed.
        if (Calendar typed = typedCalendar(); validate(typed)) {
            typed.setWeekday(1, weekday);
            m_weekShift = typed.weekShift;
        }
        showSample();
    });
    connect(m_festivalsOutside, &QCheckBox::toggled, this, &CalendarDialog::showSample);
    connect(m_weekRestarts, &QCheckBox::toggled, this, &CalendarDialog::showSample);
    connect(m_leapExceptions, &QLineEdit::textChanged, this, &CalendarDialog::showSample);
    connect(m_leapEvery, &QSpinBox::valueChanged, this, &CalendarDialog::showSample);
    connect(m_leapYear, &QSpinBox::valueChanged, this, &CalendarDialog::showSample);
    connect(m_months, &SheetModel::answered, this, &CalendarDialog::showKind);
    connect(m_day, &QSpinBox::valueChanged, this, &CalendarDialog::showSample);
    connect(m_month, &QComboBox::currentIndexChanged, this, &CalendarDialog::showSample);
    connect(m_year, &QSpinBox::valueChanged, this, &CalendarDialog::showSample);
    connect(m_era, &QLineEdit::textChanged, this, &CalendarDialog::showSample);
}

void CalendarDialog::showCalendar(const Calendar& calendar, Day today) {
    m_weekShift = calendar.weekShift;
    m_weekdays->setText(QStringList(calendar.weekdays.begin(), calendar.weekdays.end()).join(", "));
    m_festivalsOutside->setChecked(calendar.festivalsOutsideWeek);
    m_weekRestarts->setChecked(calendar.weekRestarts);
    m_leapExceptions->setText(leapText(calendar.leapExceptions, true));
    m_leapEvery->setValue(calendar.leapEvery);
    m_leapYear->setValue(calendar.leapYear);
    m_era->setText(calendar.era);
    showKind();
    const Date date = calendar.kind == CalendarKind::DayCount ? Date() : calendar.dateOf(today);
    m_day->setValue(date.day);
    m_month->setCurrentIndex(date.month - 1);
    m_year->setValue(date.year);
    showSample();
}

void CalendarDialog::pasteMonths() {
    if (m_error->check(readMonths(QGuiApplication::clipboard()->text()).and_then([this](std::vector<Month> months) {
            return m_months->take(std::move(months));
        })))
        showKind();
}

QWidget* CalendarDialog::makeMonthEditor() {
    auto* table = named(new SheetView(m_months, TableUse::Editing), "months", tr("Months and festivals"));
    table->setErrorLine(m_error);
    // The rest of the dialog takes about 32 ems, and its frame and a margin 4 more.
    table->setFixedHeight(std::clamp(screen()->availableSize().height() - theme::em(36), theme::em(6), theme::em(20)));
    table->fit();
    const auto remove = [this](qint64 number) {
        m_months->remove(number);
        showKind();
    };
    connect(table, &SheetView::removalRequested, this, remove);
    connect(table, &SheetView::tablePasted, this, &CalendarDialog::pasteMonths);

    auto* buttons = new QHBoxLayout;
    const auto addButton = [&](const QString& text, const QString& name, const std::function<void()>& run) {
        QPushButton* button = makeButton(text, name);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, run);
        buttons->addWidget(button);
    };
    const auto shift = [this, table](int by) {
        table->setCurrentId(m_months->shift(table->currentId(), by));
        showKind();
    };
    addButton(tr("Earlier"), "monthEarlier", [shift] { shift(-1); });
    addButton(tr("Later"), "monthLater", [shift] { shift(1); });
    addButton(tr("Remove"), "removeMonth", [remove, table] { remove(table->currentId()); });
    buttons->addStretch();
    addButton(tr("Paste a list"), "pasteMonths", [this] { pasteMonths(); });

    m_weekdays->setPlaceholderText(tr("Their names with commas between, if any"));
    m_leapEvery->setSpecialValueText(tr("never"));
    auto* week = new QHBoxLayout;
    week->addWidget(m_festivalsOutside);
    week->addWidget(m_weekRestarts);
    week->addStretch();
    auto* leap = new QHBoxLayout;
    leap->addWidget(m_leapEvery);
    leap->addWidget(new PlainLabel(tr("years, counted from the year")));
    leap->addWidget(m_leapYear);
    leap->addStretch();
    auto* form = new QFormLayout;
    form->addRow(tr("Weekdays"), m_weekdays);
    form->addRow(QString(), week);
    form->addRow(tr("Leap years every"), leap);
    m_leapExceptions->setPlaceholderText(tr("If any: not every 100, but every 400"));
    form->addRow(tr("Exceptions"), m_leapExceptions);

    auto* editor = new QWidget;
    auto* column = new QVBoxLayout(editor);
    column->setContentsMargins({});
    column->addWidget(table);
    column->addLayout(buttons);
    column->addLayout(form);
    return editor;
}

QWidget* CalendarDialog::makeTodayEditor() {
    m_era->setPlaceholderText(tr("Era, if any"));
    m_day->setKeyboardTracking(true);
    m_year->setKeyboardTracking(true);
    m_month->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_month->setMinimumContentsLength(12);
    auto* editor = new QWidget;
    auto* row = new QHBoxLayout(editor);
    row->setContentsMargins({});
    row->addWidget(new PlainLabel(tr("Today is")));
    m_weekday->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    row->addWidget(m_weekday);
    row->addWidget(m_day);
    row->addWidget(m_month, 1);
    row->addWidget(m_year);
    row->addWidget(m_era);
    return editor;
}

Calendar CalendarDialog::typedCalendar() const {
    std::vector<QString> weekdays;
    for (const QString& name : m_weekdays->text().split(QRegularExpression("[,;\\t\\n]"))) {
        if (!name.simplified().isEmpty())
            weekdays.push_back(name.simplified());
    }
    return {static_cast<CalendarKind>(std::min(m_kind->currentIndex(), static_cast<int>(CalendarKind::Custom))),
            {m_year->value(), m_month->currentIndex() + 1, m_day->value()},
            m_months->months(),
            m_era->text().simplified(),
            m_leapEvery->value(),
            m_leapYear->value(),
            weekdays,
            m_weekShift,
            m_festivalsOutside->isChecked(),
            readLeapRule(m_leapExceptions->text()).value_or(LeapRule()),
            m_weekRestarts->isChecked()};
}

Result<Calendar> CalendarDialog::calendar() const {
    WL_TRY(readLeapRule(m_leapExceptions->text()));
    Calendar calendar = typedCalendar();
    WL_TRY(validate(calendar));
    // The typed date is day 1 so far. The campaign's first day lies as far before it as before today.
    calendar.start =
        calendar.kind == CalendarKind::DayCount ? Date() : calendar.dateOf(2 - m_workspace.campaign().today());
    WL_TRY(validate(calendar));
    return calendar;
}

void CalendarDialog::showKind() {
    const Calendar typed = typedCalendar();
    m_monthEditor->setVisible(typed.kind == CalendarKind::Custom);
    m_todayEditor->setVisible(typed.kind != CalendarKind::DayCount);
    const QString month = m_month->currentText();
    const int position = m_month->currentIndex();
    m_month->clear();
    m_month->addItems(typed.monthNames());
    const int same = m_month->findText(month);
    m_month->setCurrentIndex(same >= 0 ? same : std::min(std::max(position, 0), m_month->count() - 1));
    m_weekday->clear();
    m_weekday->addItems(typed.weekdayNames());
    m_weekday->setVisible(typed.kind == CalendarKind::Custom && m_weekday->count() > 0);
    showSample();
}

void CalendarDialog::showSample() {
    const Result<Calendar> made = calendar();
    m_weekday->setCurrentIndex(made ? made->weekdayOf(m_workspace.campaign().today()).value_or(-1) : -1);
    m_sample->setText(
        made ? fill(tr("Today will read “%1”. Every other date stays the same number of days before or after today."),
                    made->formatLong(m_workspace.campaign().today()))
             : made.error().message);
}

void CalendarDialog::accept() {
    const Result<Calendar> made = calendar();
    if (!m_error->check(made))
        return;
    Settings settings = m_workspace.campaign().settings();
    settings.calendar = *made;
    if (m_error->check(m_workspace.document().put(tr("Change the calendar"), settings)))
        QDialog::accept();
}

} // namespace warledger
