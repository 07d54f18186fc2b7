#include "ui/campaign/OverviewTab.h"

#include "core/base/Text.h"
#include "core/campaign/Flags.h"
#include "core/campaign/Ledger.h"
#include "core/campaign/War.h"
#include "core/view/Words.h"
#include "core/view/knowledge/Knowledge.h"
#include "ui/campaign/ChartWidget.h"
#include "ui/campaign/DueCard.h"
#include "ui/campaign/SituationTable.h"
#include "ui/widgets/Inputs.h"
#include "ui/widgets/SheetView.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>
#include <QScrollArea>

namespace warledger {

OverviewTab::OverviewTab(Workspace& workspace, QWidget* parent)
    : EditionTab(workspace, parent), m_flags(new Notice),
      m_empty(new EmptyHint("campaign", tr("The war has not begun"),
                            tr("Muster two armies, then set up a battle. This page will chart their strength, keep the "
                               "score and say who returns when."))),
      m_top(new Card), m_faction(named(new QComboBox, "chartFaction", tr("Armies in the chart"))),
      m_measure(named(new QComboBox, "chartMeasure", tr("What the chart measures"))),
      m_orders(makeButton(tr("Selected row"), "rowOrders")), m_switch(makeButton({}, "switchOverview")),
      m_chart(named(new ChartWidget, "strengthChart", tr("The armies over time"))),
      m_situation(new SituationTable(workspace)),
      m_score(named(new SheetView(new SheetModel, TableUse::Reading), "warScore", tr("The score"))),
      m_due(new DueCard(workspace)), m_war(makeWar()) {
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
    connect(m_switch, &QPushButton::clicked, this, [this] {
        m_wantsChart = !m_wantsChart;
        showTop();
    });
    m_orders->setMenu(new QMenu(m_orders));
    connect(m_orders->menu(), &QMenu::aboutToShow, this, [this] {
        m_orders->menu()->clear();
        m_situation->addOrders(m_orders->menu());
    });
    connect(m_chart, &ChartWidget::battleOpened, &workspace, &Workspace::showBattle);
    connect(m_chart, &ChartWidget::armyOpened, this, [this](ArmyId army) {
        if (campaign().find(army))
            this->workspace().showArmy(army);
    });
    connect(m_score, &SheetView::opened, this, [this] {
        if (isGm())
            editFaction(this->workspace(), campaign().nameOf(FactionId{m_score->currentId()}));
    });
}

QWidget* OverviewTab::makeWar() {
    m_faction->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_faction->setMinimumContentsLength(14);
    m_measure->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    for (QWidget* control : std::initializer_list<QWidget*>{m_faction, m_measure, m_orders, m_switch})
        m_top->addHeaderWidget(control);
    m_top->body()->addWidget(m_chart, 1);
    m_top->body()->addWidget(m_situation, 1);

    const auto figure = [](const QString& title, const QString& tip = {}) {
        return SheetColumn{title, tip, Qt::AlignRight};
    };
    m_score->sheet()->setColumns({{tr("Faction")},
                                  figure(tr("Won")),
                                  figure(tr("Drawn")),
                                  figure(tr("Lost")),
                                  figure(tr("Battles"), tr("Won–drawn–lost")),
                                  figure(tr("Places"), tr("Held today")),
                                  figure(tr("Troops"), tr("Present today")),
                                  figure(tr("Away"), tr("Wounded, captured or scattered")),
                                  figure(tr("Dead")),
                                  figure(tr("Coin"), tr("What the treasury holds, and how long that lasts"))});
    auto* score = new Card(tr("How the war stands"));
    score->body()->addWidget(m_score, 1);
    for (SheetView* table : std::initializer_list<SheetView*>{m_score, m_situation}) {
        table->setFrameShape(QFrame::NoFrame);
        table->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        table->setMinimumHeight(theme::em(7.5));
    }
    m_situation->setMinimumHeight(theme::em(17));
    for (Card* card : std::initializer_list<Card*>{score, m_due})
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* war = new QWidget;
    auto* grid = new QGridLayout(war);
    grid->setContentsMargins({});
    grid->setSpacing(theme::em(0.8));
    grid->addWidget(m_top, 0, 0, 1, 2);
    grid->addWidget(score, 1, 0);
    grid->addWidget(m_due, 1, 1);
    grid->setRowStretch(0, 5);
    grid->setRowStretch(1, 3);
    grid->setColumnStretch(0, 11);
    grid->setColumnStretch(1, 9);
    return makeScrolling(war);
}

void OverviewTab::refresh() {
    const Knowledge known = knowledgeOf(campaign(), edition());
    SituationView war = situationOf(known);
    const bool hasBegun = !campaign().armies().isEmpty() || !war.due.empty();
    m_empty->setVisible(!hasBegun);
    m_war->setVisible(hasBegun);
    m_hasSituation = SituationTable::tellsAnything(war);
    m_situation->showWar(war);
    if (m_situation->currentId() == 0)
        m_situation->setCurrentIndex(m_situation->sheet()->index(0, 0));
    showFlags();
    showScore(known, war);
    showTop();
    m_due->showDue(std::move(war.due), isGm());
}

void OverviewTab::showTop() {
    const bool isChart = m_wantsChart || !m_hasSituation;
    for (QWidget* part : std::initializer_list<QWidget*>{m_chart, m_faction, m_measure})
        part->setVisible(isChart);
    m_situation->setVisible(!isChart);
    m_orders->setVisible(!isChart && isGm());
    m_switch->setVisible(m_hasSituation);
    m_switch->setText(isChart ? tr("Today") : tr("Over time"));
    m_switch->setAccessibleName(m_switch->text());
    m_switch->setIcon(theme::icon(isChart ? "map" : "chart"));
    m_top->setHeading(isChart ? tr("The armies over time") : tr("Where everyone is"));
    if (isChart)
        showChart();
}

void OverviewTab::showFlags() {
    constexpr qsizetype mostNamed = 3;
    const std::vector<BattleId> flagged = flaggedBattles(campaign());
    if (flagged.empty() || !isGm()) {
        m_flags->hide();
        return;
    }
    QStringList names;
    for (const BattleId id : flagged)
        names << campaign().nameOf(id).inSentence();
    if (names.size() > mostNamed + 1)
        names = names.first(mostNamed) << fill(tr("%1 other battles"), names.size() - mostNamed);
    m_flags->showNotice(fill(tr("After a change to earlier events, %1 used more troops than the rosters had, or a hero "
                                "who was dead or captive."),
                             listed(names)),
                        NoticeKind::Warning, tr("Open"), [this, id = flagged.front()] { workspace().showBattle(id); });
}

void OverviewTab::showScore(const Knowledge& known, const SituationView& war) {
    constexpr int recordColumn = 4;
    constexpr int placesColumn = 5;
    constexpr int coinColumn = 9;
    const QString chosen = m_faction->currentIndex() > 0 ? m_faction->currentText() : QString();
    m_faction->clear();
    m_faction->addItem(tr("All armies"));
    // A rough figure in words would crowd out the other columns.
    const auto figure = [](const Headcount& count) {
        return SheetCell{.text = (count.rough ? "≈" : "") + countText(count.value),
                         .tip = count.rough ? count.text() : QString()};
    };
    std::vector<SheetRow> rows;
    for (const ScoreView& score : scoresOf(known)) {
        const FactionSituation& faction = *std::ranges::find(war.factions, score.faction, &FactionSituation::id);
        QStringList armies;
        QVariantList lines{-score.faction.value};
        for (const ArmyId army : score.armies) {
            armies << known.campaign().nameOf(army);
            lines << army.value;
        }
        for (const PlaceSituation& place : war.places) {
            if (place.holder == score.name)
                lines << -place.id.value;
        }
        m_faction->addItem(score.name, lines);
        SheetCell coin = lastsCell(faction.coin);
        if (constexpr int year = 365; faction.coin) {
            const qint64 days = faction.coin->outlook.days.value_or(year);
            coin.text = dotted({faction.coin->amount,
                                days > 0 && days < year ? counted(days, tr("1 day"), tr("%1 days")) : QString()});
        }
        coin.icon.clear();
        const bool isPlayers = campaign().find(score.faction)->players;
        rows.push_back(
            {score.faction.value,
             {{.text = score.name,
               .swatch = faction.colour,
               .tip = dotted({score.name, isPlayers ? tr("the players’") : QString()}) + '\n' + listed(armies)},
              {toText(score.won)},
              {toText(score.drawn)},
              {toText(score.lost)},
              {fill("%1–%2–%3", score.won, score.drawn, score.lost)},
              {.text = toText(score.places), .tip = listed(faction.places)},
              figure(score.headcount),
              known.owns(score.faction) ? figure(score.away) : SheetCell(),
              figure(score.dead),
              coin}});
    }
    m_faction->setCurrentIndex(std::max(0, m_faction->findText(chosen)));
    m_score->sheet()->setRows(std::move(rows));
    m_score->setColumnHidden(placesColumn, known.campaign().table<Holding>().isEmpty());
    // The three counts of battles become one, to make room for the coin.
    const bool hasCoin =
        std::ranges::any_of(war.factions, [](const FactionSituation& one) { return one.coin.has_value(); });
    for (int column = 1; column <= recordColumn; ++column)
        m_score->setColumnHidden(column, hasCoin == (column < recordColumn));
    m_score->setColumnHidden(coinColumn, !hasCoin);
    m_score->fit();
}

void OverviewTab::showChart() {
    CampaignView view = viewOf(campaign(), edition(), Depth::Chart);
    const QVariant measure = m_measure->currentData();
    m_measure->clear();
    m_measure->addItem(tr("Headcount"), static_cast<int>(Measure::Headcount));
    m_measure->addItem(label(Measure::Strength), static_cast<int>(Measure::Strength));
    if (!view.stores.empty())
        m_measure->addItem(label(Measure::Food), static_cast<int>(Measure::Food));
    if (!view.treasuries.empty())
        m_measure->addItem(label(Measure::Coin), static_cast<int>(Measure::Coin));
    m_measure->setCurrentIndex(std::max(0, m_measure->findData(measure)));
    if (const QVariantList shown = m_faction->currentData().toList(); !shown.isEmpty()) {
        for (std::vector<ArmyView>* lines : {&view.armies, &view.stores, &view.treasuries})
            std::erase_if(*lines, [&](const ArmyView& line) { return !shown.contains(line.id.value); });
        std::erase_if(view.battles, [&](const BattleSummary& battle) {
            return std::ranges::none_of(view.armies, [&](const ArmyView& army) {
                return campaign().find(battle.id)->sideOf(army.id).has_value();
            });
        });
    }
    m_chart->setView(std::move(view), static_cast<Measure>(m_measure->currentData().toInt()));
}

} // namespace warledger
