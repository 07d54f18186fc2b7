#include "ui/campaign/CalendarDialog.h"

#include "core/base/Text.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Inputs.h"
#include "ui/widgets/SheetView.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QRegularExpression>
#include <QSpinBox>

namespace warledger {

/// The months of a year. A row's id is its number.
class MonthSheet : public SheetModel {
public:
    explicit MonthSheet(std::vector<Month> months) {
        setColumns({{.title = Text::tr("Month or festival"), .editable = true},
                    {.title = Text::tr("Days"), .alignment = Qt::AlignRight, .editable = true},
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

protected:
    Status edit(qint64 id, int column, const QVariant& value) override {
        std::vector<Month> months = m_months;
        Month& month = months[id - 1];
        if (column == 0) {
            month.name = value.toString().simplified();
        } else if (column == 1) {
            const Result<std::optional<int>> days = readWhole(value.toString(), Text::tr("Days"));
            WL_TRY(days);
            month.days = days->value_or(0);
        } else {
            month.festival = value.toBool();
        }
        return take(std::move(months));
    }
    Status add(const QString& line) override {
        static const QRegularExpression withDays(R"(^(.+?)[,:]? (\d{1,6})(?: days?)?$)");
        Month month{line.simplified()};
        if (const auto match = withDays.match(month.name); match.hasMatch())
            month = {match.captured(1), match.captured(2).toInt(), match.captured(2).toInt() == 1};
        std::vector<Month> months = m_months;
        months.push_back(month);
        return take(std::move(months));
    }

private:
    Status take(std::vector<Month> months) {
        WL_TRY(validate(Calendar{.kind = CalendarKind::Custom, .months = months}));
        show(std::move(months));
        return {};
    }
    void show(std::vector<Month> months) {
        m_months = std::move(months);
        std::vector<SheetRow> rows;
        for (const Month& month : m_months)
            rows.push_back({std::ssize(rows) + 1, {{month.name}, {toText(month.days)}, {.checked = month.festival}}});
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
      m_era(named(new QLineEdit, "era", tr("Era"))), m_sample(makeHint({})), m_error(new ErrorLine),
      m_monthEditor(makeMonthEditor()), m_todayEditor(makeTodayEditor()) {
    setObjectName("calendarDialog");
    const Settings& settings = workspace.campaign().settings();
    m_kind->addItems({tr("A plain count of days"), tr("The ordinary calendar"), tr("My own months and festivals")});
    m_kind->setCurrentIndex(static_cast<int>(settings.calendar.kind));

    QVBoxLayout* column = makeDialogLayout(this, tr("Calendar"));
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addWidget(m_kind);
    column->addWidget(m_monthEditor, 1);
    column->addWidget(m_todayEditor);
    column->addWidget(m_sample);
    column->addWidget(m_error);
    addDialogButtons(this, tr("Apply"));

    showKind();
    if (settings.calendar.kind != CalendarKind::DayCount) {
        const Date today = settings.calendar.dateOf(settings.today);
        m_day->setValue(today.day);
        m_month->setCurrentIndex(today.month - 1);
        m_year->setValue(today.year);
    } else {
        m_year->setValue(1);
    }
    m_era->setText(settings.calendar.era);
    showSample();

    connect(m_kind, &QComboBox::currentIndexChanged, this, &CalendarDialog::showKind);
    connect(m_months, &SheetModel::answered, this, &CalendarDialog::showKind);
    connect(m_day, &QSpinBox::valueChanged, this, &CalendarDialog::showSample);
    connect(m_month, &QComboBox::currentIndexChanged, this, &CalendarDialog::showSample);
    connect(m_year, &QSpinBox::valueChanged, this, &CalendarDialog::showSample);
    connect(m_era, &QLineEdit::textChanged, this, &CalendarDialog::showSample);
}

QWidget* CalendarDialog::makeMonthEditor() {
    auto* table = named(new SheetView(m_months, TableUse::Editing), "months", tr("Months and festivals"));
    table->setErrorLine(m_error);
    table->setMinimumHeight(theme::em(20));
    table->fit();
    const auto remove = [this](qint64 number) {
        m_months->remove(number);
        showKind();
    };
    connect(table, &SheetView::removalRequested, this, remove);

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

    auto* editor = new QWidget;
    auto* column = new QVBoxLayout(editor);
    column->setContentsMargins({});
    column->addWidget(table);
    column->addLayout(buttons);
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
    row->addWidget(m_day);
    row->addWidget(m_month, 1);
    row->addWidget(m_year);
    row->addWidget(m_era);
    return editor;
}

Calendar CalendarDialog::typedCalendar() const {
    return {static_cast<CalendarKind>(m_kind->currentIndex()),
            {m_year->value(), m_month->currentIndex() + 1, m_day->value()},
            m_months->months(),
            m_era->text().simplified()};
}

Result<Calendar> CalendarDialog::calendar() const {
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
    showSample();
}

void CalendarDialog::showSample() {
    const Result<Calendar> made = calendar();
    m_sample->setText(made ? fill(tr("Today will read “%1”. Every other date keeps its distance from today."),
                                  made->format(m_workspace.campaign().today()))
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
