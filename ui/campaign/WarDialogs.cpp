#include "ui/campaign/WarDialogs.h"

#include "core/base/Cut.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/campaign/Places.h"
#include "core/campaign/War.h"
#include "core/campaign/war/Sorting.h"
#include "ui/widgets/DateField.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/SheetView.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDialog>
#include <QFormLayout>
#include <QHeaderView>
#include <QSpinBox>

namespace warledger {
namespace {

/// Stays open, with the reason, until what it does is accepted.
class AttemptDialog : public QDialog {
public:
    AttemptDialog(Workspace& workspace, const QString& title, const QString& name)
        : QDialog(workspace.window()), m_column(makeDialogLayout(this, title)), m_error(new ErrorLine(this)) {
        setObjectName(name);
    }
    QVBoxLayout* column() const { return m_column; }
    ErrorLine* errorLine() const { return m_error; }
    void run(const QString& verb, std::function<Status()> attempt) {
        m_attempt = std::move(attempt);
        m_column->addWidget(m_error);
        addDialogButtons(this, verb);
        exec();
    }
    void accept() override {
        if (m_error->check(m_attempt()))
            QDialog::accept();
    }

private:
    QVBoxLayout* m_column;
    ErrorLine* m_error;
    std::function<Status()> m_attempt;
};

void askForName(Workspace& workspace, const QString& title, const QString& name, const QString& verb,
                const std::function<Status(Campaign&, const QString&)>& edit) {
    AttemptDialog dialog(workspace, title, "nameDialog");
    auto* field = named(new QLineEdit(name), "name", Text::tr("Name"));
    field->setPlaceholderText(Text::tr("Name"));
    field->selectAll();
    dialog.column()->addWidget(field);
    dialog.run(verb, [&]() -> Status {
        const QString typed = field->text().simplified();
        WL_TRY(validateName(typed));
        return workspace.document().change(title, [&](Campaign& campaign) { return edit(campaign, typed); });
    });
}

/// A share of the losses, and when they come back.
struct LossRow {
    QSpinBox* percent;
    QSpinBox* days;
    LossRule rule() const {
        return {percent->value(), days->value() > 0 ? std::optional(days->value()) : std::nullopt};
    }
};

LossRow addLossRow(QGridLayout* grid, const QString& title, const QString& name, const LossRule& rule) {
    const LossRow row{makeSpinBox(0, 100, name + "Percent", fill(Text::tr("%1: share of the losses"), title)),
                      makeSpinBox(0, 9'999, name + "Days", fill(Text::tr("%1: days until they return"), title))};
    row.percent->setSuffix("%");
    row.percent->setValue(rule.percent);
    row.days->setSpecialValueText(Text::tr("when I say so"));
    row.days->setValue(rule.days.value_or(0));
    const int line = grid->rowCount();
    grid->addWidget(new PlainLabel(title), line, 0);
    grid->addWidget(row.percent, line, 1);
    grid->addWidget(row.days, line, 2);
    return row;
}

} // namespace

Status advanceDate(Workspace& workspace, Day day) {
    constexpr std::size_t mostTold = 4;
    std::vector<Due> due = dueBy(workspace.campaign(), day);
    WL_TRY(workspace.document().change(Text::tr("Change the date"),
                                       [day](Campaign& campaign) { return advanceTo(campaign, day); }));
    if (due.empty())
        return {};
    // What needs a decision is told first.
    std::ranges::reverse(due);
    sortStably(due, [day](const Due& one) {
        return one.stops ? std::pair(one.day == day ? 2 : 1, one.kind) : std::pair(0, DueKind::Return);
    });
    std::ranges::reverse(due);
    QStringList told{fill(Text::tr("It is now %1"), workspace.campaign().dateText(day))};
    for (std::size_t next = 0; next < std::min(due.size(), mostTold); ++next)
        told << cutTo(due[next].text.simplified(), limits::nameLength);
    if (due.size() > mostTold)
        told << fill(Text::tr("%1 more fell due"), due.size() - mostTold);
    workspace.notify(told.join(". ") + '.', due.front().stops ? NoticeKind::Information : NoticeKind::Success);
    return {};
}

void advanceToNextEvent(Workspace& workspace) {
    if (const std::optional<Day> day = nextEventIn(dueBy(workspace.campaign()), workspace.campaign().today()))
        workspace.check(advanceDate(workspace, *day));
    else
        workspace.notify(Text::tr("Nothing is due, so the date stays as it is."));
}

void askToAdvance(Workspace& workspace) {
    const Campaign campaign = workspace.campaign();
    const Day today = campaign.today();
    AttemptDialog dialog(workspace, Text::tr("Advance the date"), "advanceDialog");
    QSpinBox* days = makeSpinBox(earliestDay - today, latestDay - today, "days", Text::tr("Days to advance"));
    days->setKeyboardTracking(true);
    auto* date = named(new DateField, "newDate", Text::tr("New date"));
    date->setCalendar(campaign.settings().calendar);
    date->setErrorLine(dialog.errorLine());
    auto* form = new QFormLayout;
    form->addRow(Text::tr("Today"), new PlainLabel(campaign.dateText(today)));
    form->addRow(Text::tr("Days"), days);
    form->addRow(Text::tr("New date"), date);
    auto* list = named(new SheetView(new SheetModel, TableUse::Reading, 1), "fallsDue", Text::tr("What falls due"));
    list->sheet()->setColumns({{Text::tr("Date")}, {Text::tr("What falls due")}});
    list->setMinimumSize(theme::em(40), theme::em(10));
    PlainLabel* hint = makeHint({});
    dialog.column()->addLayout(form);
    dialog.column()->addWidget(list, 1);
    const QString stopText = Text::tr("Stop at the first thing that needs a decision");
    auto* stops = named(new QCheckBox(stopText), "stopForDecisions", stopText);
    stops->setChecked(true);
    dialog.column()->addWidget(stops);
    dialog.column()->addWidget(hint);
    const auto reached = [&](const std::vector<Due>& due, Day day) {
        return stops->isChecked() ? firstStopIn(due, day) : day;
    };

    const auto show = [&](int ahead) {
        date->setDay(today + ahead);
        std::vector<SheetRow> rows;
        const std::vector<Due> coming = dueBy(campaign, today + ahead);
        const Day last = reached(coming, today + ahead);
        for (const Due& due : coming)
            rows.push_back({std::ssize(rows) + 1,
                            {{.text = campaign.dateText(due.day), .isDefault = due.day > last},
                             {.text = due.text.simplified(),
                              .isDefault = due.day > last,
                              .icon = due.stops ? "warning" : "",
                              .tip = due.text}}});
        if (ahead < 0)
            hint->setText(Text::tr("Going back deletes nothing. Later battles and ledger entries keep their dates."));
        else if (last < today + ahead)
            hint->setText(fill(Text::tr("It will stop on %1."), campaign.dateText(last)));
        else
            hint->setText(rows.empty() ? Text::tr("Nothing falls due by then.") : QString());
        list->sheet()->setRows(std::move(rows));
        list->fit();
    };
    const auto showing = QObject::connect(days, &QSpinBox::valueChanged, &dialog, show);
    QObject::connect(date, &DateField::dayEdited, days, [days, today](Day day) { days->setValue(day - today); });
    QObject::connect(stops, &QCheckBox::toggled, &dialog, [&] { show(days->value()); });
    days->setValue(1);
    days->setFocus();
    days->selectAll();
    dialog.run(Text::tr("Advance"), [&]() -> Status {
        if (!date->commit())
            return fail(dialog.errorLine()->text());
        return advanceDate(workspace, reached(dueBy(campaign, date->day()), date->day()));
    });
    QObject::disconnect(showing);
}

void editRecovery(Workspace& workspace) {
    const RecoveryRules rules = workspace.campaign().settings().recovery;
    AttemptDialog dialog(workspace, Text::tr("Recovery between battles"), "recoveryDialog");
    dialog.column()->addWidget(
        makeHint(Text::tr("Token and unit battles do not say what becomes of the lost, so that is up to you. "
                          "Each aftermath starts from these shares, and you can change its figures by hand.")));
    auto* grid = new QGridLayout;
    grid->addWidget(new PlainLabel(Text::tr("Share of the losses"), TextRole::Small, Tone::Muted), 0, 1);
    grid->addWidget(new PlainLabel(Text::tr("Days until they return"), TextRole::Small, Tone::Muted), 0, 2);
    const std::array rows{addLossRow(grid, Text::tr("Wounded"), "wounded", rules.wounded),
                          addLossRow(grid, Text::tr("Captured"), "captured", rules.captured),
                          addLossRow(grid, Text::tr("Scattered"), "scattered", rules.scattered)};
    auto* dead = named(new PlainLabel({}, TextRole::Strong), "deadPercent", {});
    const int line = grid->rowCount();
    grid->addWidget(new PlainLabel(Text::tr("Dead")), line, 0);
    grid->addWidget(dead, line, 1, 1, 2);
    const auto showDead = [rows, dead] {
        const int rest = 100 - rows[0].rule().percent - rows[1].rule().percent - rows[2].rule().percent;
        dead->setText(rest < 0 ? fill(Text::tr("The others come to %1%"), 100 - rest)
                               : fill(Text::tr("%1%, the rest"), rest));
        theme::setTone(dead, rest < 0 ? Tone::Danger : Tone::Ink);
    };
    for (const LossRow& row : rows)
        QObject::connect(row.percent, &QSpinBox::valueChanged, dead, showDead);
    showDead();
    dialog.column()->addLayout(grid);

    QSpinBox* healing = makeSpinBox(0, limits::hp, "hpPerDay", Text::tr("Hit points healed a day"));
    healing->setValue(rules.hpPerDay);
    const QString slotsText = Text::tr("Spell slots return after a night");
    auto* slotsReturn = named(new QCheckBox(slotsText), "slotsReturn", slotsText);
    slotsReturn->setChecked(rules.slotsReturn);
    auto* heroes = new QFormLayout;
    heroes->setFieldGrowthPolicy(QFormLayout::FieldsStayAtSizeHint);
    heroes->addRow(Text::tr("Hit points healed a day"), healing);
    heroes->addRow(slotsReturn);
    dialog.column()->addWidget(new PlainLabel(Text::tr("Heroes"), TextRole::Strong));
    dialog.column()->addLayout(heroes);
    dialog.run(Text::tr("Apply"), [&] {
        for (QSpinBox* box : dialog.findChildren<QSpinBox*>())
            box->interpretText();
        Settings settings = workspace.campaign().settings();
        settings.recovery = {rows[0].rule(), rows[1].rule(), rows[2].rule(), healing->value(),
                             slotsReturn->isChecked()};
        return workspace.document().put(Text::tr("Change recovery"), settings);
    });
}

void renameCampaign(Workspace& workspace) {
    askForName(workspace, Text::tr("Rename the campaign"), workspace.campaign().settings().title, Text::tr("Rename"),
               [](Campaign& campaign, const QString& name) {
                   Settings settings = campaign.settings();
                   settings.title = name;
                   campaign.put(settings);
                   return Status();
               });
}

} // namespace warledger
