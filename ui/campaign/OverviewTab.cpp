#include "ui/campaign/OverviewTab.h"

#include "core/base/Text.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Flags.h"
#include "core/campaign/Ledger.h"
#include "core/campaign/War.h"
#include "core/view/Words.h"
#include "ui/campaign/ChartWidget.h"
#include "ui/widgets/Inputs.h"
#include "ui/widgets/SheetView.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>

namespace warledger {

OverviewTab::OverviewTab(Workspace& workspace, QWidget* parent)
    : Page(workspace, parent), m_flags(new Notice),
      m_empty(new EmptyHint("campaign", tr("The war has not begun"),
                            tr("Muster two armies, then set up a battle. This page will chart their strength, keep the "
                               "score and say who returns when."))),
      m_faction(named(new QComboBox, "chartFaction", tr("Armies in the chart"))),
      m_measure(named(new QComboBox, "chartMeasure", tr("What the chart measures"))),
      m_chart(named(new ChartWidget, "strengthChart", tr("The armies over time"))),
      m_score(named(new SheetView(new SheetModel, TableUse::Reading), "warScore", tr("The score"))),
      m_coming(named(new SheetView(new SheetModel, TableUse::Reading, 1), "comingUp", tr("Coming up"))),
      m_nothingComing(
          makeHint(tr("Nothing is due. Planned battles, marches, healing and returning troops will be listed here."))),
      m_war(makeWar()) {
    m_flags->setObjectName("flaggedBattles");
    m_flags->setClosable(false);
    connect(m_empty->addButton(tr("Muster an army"), "goToArmies"), &QPushButton::clicked, this,
            [&workspace] { workspace.showSection(Section::Armies); });
    auto* column = new QVBoxLayout(this);
    column->addWidget(m_flags);
    column->addWidget(m_empty, 1);
    column->addWidget(m_war, 1);

    connect(m_faction, &QComboBox::activated, this, &OverviewTab::showChart);
    connect(m_measure, &QComboBox::activated, this, &OverviewTab::showChart);
    connect(m_chart, &ChartWidget::battleOpened, &workspace, &Workspace::showBattle);
    connect(m_chart, &ChartWidget::armyOpened, &workspace, &Workspace::showArmy);
    connect(m_score, &SheetView::opened, this, [&workspace](qint64 army) { workspace.showArmy({army}); });
    connect(m_coming, &SheetView::opened, this,
            [this](qint64 row) { this->workspace().go(Destination(m_comingLeadsTo.at(row - 1))); });
}

QWidget* OverviewTab::makeWar() {
    m_measure->addItems({tr("Headcount"), tr("Strength")});
    m_faction->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_faction->setMinimumContentsLength(14);
    auto* chart = new Card(tr("The armies over time"));
    chart->addHeaderWidget(m_faction);
    chart->addHeaderWidget(m_measure);
    chart->body()->addWidget(m_chart, 1);

    const auto figure = [](const QString& title, const QString& tip = {}) {
        return SheetColumn{title, tip, Qt::AlignRight};
    };
    m_score->sheet()->setColumns({{tr("Faction")},
                                  figure(tr("Won")),
                                  figure(tr("Drawn")),
                                  figure(tr("Lost")),
                                  figure(tr("Troops"), tr("Present today")),
                                  figure(tr("Away"), tr("Wounded, captured or scattered")),
                                  figure(tr("Dead"))});
    auto* score = new Card(tr("How the war stands"));
    score->body()->addWidget(m_score, 1);
    m_coming->sheet()->setColumns({{tr("When")}, {tr("What")}});
    m_coming->horizontalHeader()->hide();
    m_nothingComing->setAlignment(Qt::AlignTop);
    auto* coming = new Card(tr("Coming up"));
    coming->body()->addWidget(m_coming, 1);
    coming->body()->addWidget(m_nothingComing, 1);
    for (SheetView* table : {m_score, m_coming}) {
        table->setFrameShape(QFrame::NoFrame);
        table->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        table->setMinimumHeight(theme::em(7.5));
    }

    auto* war = new QWidget;
    auto* grid = new QGridLayout(war);
    grid->setContentsMargins({});
    grid->setSpacing(theme::em(0.8));
    grid->addWidget(chart, 0, 0, 1, 2);
    grid->addWidget(score, 1, 0);
    grid->addWidget(coming, 1, 1);
    grid->setRowStretch(0, 5);
    grid->setRowStretch(1, 3);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
    return war;
}

void OverviewTab::refresh() {
    m_empty->setVisible(campaign().armies().isEmpty());
    m_war->setVisible(!campaign().armies().isEmpty());
    showFlags();
    showScore();
    showChart();
    showComing();
}

void OverviewTab::showFlags() {
    constexpr qsizetype mostNamed = 3;
    const std::vector<BattleId> flagged = flaggedBattles(campaign());
    if (flagged.empty()) {
        m_flags->hide();
        return;
    }
    QStringList names;
    for (const BattleId id : flagged)
        names << campaign().nameOf(id);
    if (names.size() > mostNamed + 1)
        names = names.first(mostNamed) << fill(tr("%1 other battles"), names.size() - mostNamed);
    m_flags->showNotice(fill(tr("Since the past has changed, %1 used more troops than the rosters had, or a hero who "
                                "was dead or captive."),
                             listed(names)),
                        NoticeKind::Warning, tr("Open"), [this, id = flagged.front()] { workspace().showBattle(id); });
}

void OverviewTab::showScore() {
    const QString chosen = m_faction->currentIndex() > 0 ? m_faction->currentText() : QString();
    m_faction->clear();
    m_faction->addItem(tr("All armies"));
    std::vector<SheetRow> rows;
    for (const Score& score : warScore(campaign())) {
        QStringList armies;
        QVariantList ids;
        for (const ArmyId army : score.armies) {
            armies << campaign().nameOf(army);
            ids << army.value;
        }
        m_faction->addItem(score.name, ids);
        rows.push_back({score.armies.empty() ? -score.faction.value : score.armies.front().value,
                        {{.text = score.name, .swatch = QColor(score.colour), .tip = listed(armies)},
                         {toText(score.won)},
                         {toText(score.drawn)},
                         {toText(score.lost)},
                         {countText(score.headcount)},
                         {countText(score.away)},
                         {countText(score.dead)}}});
    }
    m_faction->setCurrentIndex(std::max(0, m_faction->findText(chosen)));
    m_score->sheet()->setRows(std::move(rows));
    m_score->fit();
}

void OverviewTab::showChart() {
    CampaignView view = viewOf(campaign(), Audience::Gm, Depth::Chart);
    if (const QVariantList shown = m_faction->currentData().toList(); !shown.isEmpty()) {
        std::erase_if(view.armies, [&](const ArmyView& army) { return !shown.contains(army.id.value); });
        std::erase_if(view.battles, [&](const BattleSummary& battle) {
            return std::ranges::none_of(view.armies, [&](const ArmyView& army) {
                return campaign().find(battle.id)->sideOf(army.id).has_value();
            });
        });
    }
    m_chart->setView(std::move(view), static_cast<Measure>(m_measure->currentIndex()));
}

void OverviewTab::showComing() {
    const Day today = campaign().today();
    std::vector<SheetRow> rows;
    m_comingLeadsTo.clear();
    const auto add = [&](Day day, const QString& when, const QString& what, BattleId battle, ArmyId army) {
        const Army* whose = campaign().find(army);
        m_comingLeadsTo.push_back(
            {.section = battle ? Section::Battles : Section::Armies, .army = army, .battle = battle});
        rows.push_back(
            {std::ssize(m_comingLeadsTo),
             {{.text = when, .tone = day <= today ? Tone::Accent : Tone::Muted, .tip = campaign().dateText(day)},
              {.text = what,
               .swatch = whose ? QColor(whose->colour) : QColor(),
               .icon = battle ? "battles" : "",
               .tip = what}}});
    };
    for (const BattleRecord* battle : battlesInOrder(campaign())) {
        const QString what = fill(tr("Battle: %1"), battle->name);
        if (battle->status == BattleStatus::UnderWay)
            add(battle->day, label(battle->status), what, battle->id, {});
        else if (battle->status == BattleStatus::Planned && battle->day <= today)
            add(battle->day, battle->day == today ? tr("Today") : tr("Overdue"), what, battle->id, {});
    }
    for (const Due& due : dueBy(campaign()))
        add(due.day, counted(due.day - today, tr("Tomorrow"), tr("In %1 days")), due.text, due.battle, due.army);
    m_coming->setVisible(!rows.empty());
    m_nothingComing->setVisible(rows.empty());
    m_coming->sheet()->setRows(std::move(rows));
    m_coming->fit();
}

} // namespace warledger
