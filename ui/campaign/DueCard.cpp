#include "ui/campaign/DueCard.h"

#include "core/campaign/Battles.h"
#include "core/view/SituationView.h"
#include "ui/widgets/SheetView.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QMenu>

namespace warledger {

DueCard::DueCard(Workspace& workspace)
    : Card(tr("Coming up")), m_workspace(workspace),
      m_list(named(new SheetView(new SheetModel, TableUse::Reading, 1), "comingUp", tr("Coming up"))),
      m_nothing(makeHint(tr("Nothing is due. Planned battles, arrivals, returning troops, empty stores and your own "
                            "reminders will be listed here."))),
      m_answer(makeButton({}, "answerDue")), m_secondAnswer(makeButton({}, "secondAnswer")),
      m_more(makeIconButton("more", tr("Other things to do about it"), "otherAnswers")) {
    m_list->sheet()->setColumns({{tr("When")}, {tr("What")}});
    m_list->horizontalHeader()->hide();
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_list->setMinimumHeight(theme::em(6));
    m_list->setContextMenuPolicy(Qt::CustomContextMenu);
    m_nothing->setAlignment(Qt::AlignTop);
    addHeaderWidget(m_answer);
    addHeaderWidget(m_secondAnswer);
    addHeaderWidget(m_more);
    body()->addWidget(m_list, 1);
    body()->addWidget(m_nothing, 1);

    connect(m_list, &SheetView::currentIdChanged, this, &DueCard::showAnswers);
    connect(m_list, &SheetView::opened, m_answer, &QPushButton::click);
    connect(m_list, &QWidget::customContextMenuRequested, this,
            [this](QPoint at) { offerAnswers(m_list->viewport()->mapToGlobal(at)); });
    connect(m_more, &QPushButton::clicked, this,
            [this] { offerAnswers(m_more->mapToGlobal(m_more->rect().bottomLeft())); });
    connect(m_answer, &QPushButton::clicked, this, [this] {
        if (const std::vector<Answer> offered = answers(); !offered.empty())
            offered.front().run();
    });
    connect(m_secondAnswer, &QPushButton::clicked, this, [this] {
        if (const std::vector<Answer> offered = answers(); offered.size() > 1)
            offered[1].run();
    });
}

void DueCard::showDue(std::vector<Due> due, bool mayAnswer) {
    m_mayAnswer = mayAnswer;
    const Campaign& campaign = m_workspace.campaign();
    const Day today = campaign.today();
    m_due = std::move(due);
    std::vector<SheetRow> rows;
    for (const Due& one : m_due) {
        const Army* whose = campaign.find(one.army);
        const BattleRecord* battle = campaign.find(one.battle);
        QString when = whenText(one.day, today);
        if (battle && (battle->status == BattleStatus::UnderWay || one.day < today))
            when = battle->status == BattleStatus::UnderWay ? label(battle->status) : tr("Overdue");
        QString icon = one.kind == DueKind::Reminder ? "calendar" : "info";
        if (one.kind >= DueKind::Meeting)
            icon = "battles";
        else if (one.kind == DueKind::SiegeEnd ||
                 (one.stops && one.kind >= DueKind::SupplyCut && one.kind <= DueKind::Hardship))
            icon = "warning";
        rows.push_back({std::ssize(rows) + 1,
                        {{.text = when,
                          .tone = one.day <= today ? Tone::Accent : Tone::Muted,
                          .tip = campaign.settings().calendar.formatLong(one.day)},
                         {.text = one.text.simplified(),
                          .swatch = whose && icon == "info" ? QColor(whose->colour) : QColor(),
                          .icon = icon,
                          .tip = one.text}}});
    }
    m_list->setVisible(!rows.empty());
    m_nothing->setVisible(rows.empty());
    m_list->sheet()->setRows(std::move(rows));
    m_list->fit();
    // The most pressing of what is open today: a battle comes before a meeting, and that before an arrival.
    const auto pressing = std::ranges::max_element(m_due, {}, [today](const Due& one) {
        return one.day <= today && one.stops ? std::pair(one.day, one.kind) : std::pair(earliestDay, DueKind::Return);
    });
    m_list->scrollToTop();
    if (pressing != m_due.end())
        m_list->setCurrentId(pressing - m_due.begin() + 1);
    showAnswers();
}

std::vector<Answer> DueCard::answers() const {
    const qint64 row = m_list->currentId();
    return !m_mayAnswer || row < 1 || row > std::ssize(m_due) ? std::vector<Answer>()
                                                              : answersTo(m_workspace, m_due[row - 1]);
}

void DueCard::showAnswers() {
    const std::vector<Answer> offered = answers();
    const auto show = [](QPushButton* button, const QString& text) {
        button->setText(menuText(text));
        button->setAccessibleName(text);
        button->setVisible(!text.isEmpty());
    };
    show(m_answer, offered.empty() ? QString() : offered.front().text);
    show(m_secondAnswer, offered.size() > 1 && offered[1].hasButton ? offered[1].text : QString());
    m_more->setVisible(offered.size() > 1);
}

void DueCard::offerAnswers(QPoint where) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Answer& answer : answers())
        addOrder(menu, m_workspace, menuText(answer.text), {}, answer.run);
    menu->popup(where);
}

} // namespace warledger
