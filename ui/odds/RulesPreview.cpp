#include "ui/odds/RulesPreview.h"

#include "core/base/Text.h"
#include "core/battle/Arrivals.h"
#include "core/battle/Muster.h"
#include "core/battle/RuleSystem.h"
#include "core/campaign/Battles.h"
#include "core/forecast/Percents.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Labels.h"

#include <QComboBox>
#include <QGridLayout>

namespace warledger {
namespace {

enum PreviewLine : quint8 { FirstWins, SecondWins, Draws, Rounds, FirstLoses, SecondLoses, PreviewLines };

QStringList previewFigures(const Forecast& forecast) {
    const OddsText odds = oddsText(forecast.chances());
    return {odds.win[FirstSide],
            odds.win[SecondSide],
            odds.draw,
            QString::number(forecast.meanRounds(), 'f', 1),
            percentText(forecast.meanCasualties(FirstSide)),
            percentText(forecast.meanCasualties(SecondSide))};
}

/// The battle as it was or will be when it opens.
Result<BattleSetup> openingOf(const Document& document, BattleId id) {
    const BattleRecord* record = document.campaign().find(id);
    if (!record)
        return fail(Text::tr("Plan a battle, and its odds under the old and the new rules will show here."));
    if (!record->draft)
        return document.battle(id).map([](const Battle& battle) { return battle.setup(); });
    BattleSetup setup = *record->draft;
    if (record->status == BattleStatus::Planned)
        refreshSetup(document.campaign(), setup, record->day);
    return setup;
}

} // namespace

RulesPreview::RulesPreview(System system, QWidget* parent)
    : QWidget(parent), m_system(system), m_battles(named(new QComboBox, "previewBattle", tr("The battle to try"))),
      m_table(new QWidget), m_oldTitle(new PlainLabel({}, TextRole::Small, Tone::Muted)), m_remark(makeHint({})) {
    setObjectName("rulesPreview");
    m_battles->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_battles->setMinimumContentsLength(8);
    m_remark->setObjectName("previewRemark");
    theme::setTextRole(m_remark, TextRole::Small);
    auto* grid = new QGridLayout(m_table);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(theme::em(0.3));
    grid->setColumnStretch(0, 1);
    grid->addWidget(m_oldTitle, 0, 1, Qt::AlignRight);
    grid->addWidget(new PlainLabel(tr("Now"), TextRole::Small, Tone::Muted), 0, 2, Qt::AlignRight);
    for (int row = 0; row < PreviewLines; ++row) {
        const Line line{new PlainLabel, {new PlainLabel, new PlainLabel({}, TextRole::Strong)}};
        line.caption->setWordWrap(true);
        grid->addWidget(line.caption, row + 1, 0);
        for (const Column column : {Old, New}) {
            line.figures[column]->setObjectName(fill(column == Old ? "old.%1" : "new.%1", row));
            line.figures[column]->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
            line.figures[column]->setMinimumWidth(theme::em(2.8));
            grid->addWidget(line.figures[column], row + 1, column + 1);
        }
        m_lines.push_back(line);
    }
    auto* title = new PlainLabel(tr("What does this change do?"), TextRole::Strong);
    title->setWordWrap(true);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(title);
    column->addWidget(m_battles);
    column->addWidget(m_table);
    column->addWidget(m_remark);
    column->addStretch();
    m_battles->hide();
    connect(m_battles, &QComboBox::activated, this, &RulesPreview::restart);
    for (LiveForecast& live : m_live) {
        live.insist();
        connect(&live, &LiveForecast::changed, this, &RulesPreview::showFigures);
    }
}

void RulesPreview::offerBattles(const Document& document) {
    const std::vector<const BattleRecord*> battles = battlesInOrder(document.campaign());
    for (const bool isOwn : {true, false}) {
        for (auto battle = battles.rbegin(); battle != battles.rend(); ++battle) {
            if (((*battle)->system == m_system) == isOwn)
                m_battles->addItem((*battle)->name, (*battle)->id.value);
        }
    }
    m_battles->setVisible(!battles.empty());
    m_setup = [this, &document] { return openingOf(document, {m_battles->currentData().toLongLong()}); };
    restart();
}

void RulesPreview::setBattle(const BattleSetup& setup) {
    m_setup = [setup] { return setup; };
    restart();
}

void RulesPreview::setOldRules(const HouseRules& rules, const QString& title) {
    m_oldTitle->setText(title);
    if (std::exchange(m_rules[Old], rules) != rules)
        restart();
}

void RulesPreview::setNewRules(const HouseRules& rules) {
    if (std::exchange(m_rules[New], rules) != rules)
        restart();
}

void RulesPreview::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    restart();
}

void RulesPreview::hideEvent(QHideEvent* event) {
    QWidget::hideEvent(event);
    for (LiveForecast& live : m_live)
        live.clear();
}

void RulesPreview::restart() {
    if (!isVisible() || !m_setup)
        return;
    const Result<BattleSetup> chosen = m_setup();
    for (const Column column : {Old, New}) {
        const Result<Battle> battle = chosen.and_then([&](BattleSetup setup) {
            setup.houseRules = m_rules[column];
            rejoinArrivals(setup);
            changeSystem(setup, m_system);
            return Battle::begin(setup);
        });
        m_table->setVisible(battle.has_value());
        if (!battle) {
            m_remark->setText(battle.error().message);
            for (LiveForecast& live : m_live)
                live.clear();
            return;
        }
        m_live[column].setBattle(*battle);
    }
    const bool isSame = changedHouseRules(m_system, m_rules[Old]) == changedHouseRules(m_system, m_rules[New]);
    m_remark->setText(isSame ? tr("Change a rule, and these figures follow as you type.")
                             : tr("Both are worked out from the battle's start, with automatic play."));
    showFigures();
}

void RulesPreview::showFigures() {
    if (!m_live[New].battle())
        return;
    const Name first = m_live[New].battle()->nameOf(FirstSide);
    const Name second = m_live[New].battle()->nameOf(SecondSide);
    const QStringList captions{
        fill(tr("Victory for %1"), first), fill(tr("Victory for %1"), second), tr("A draw"), tr("Rounds"),
        fill(tr("Losses of %1"), first),   fill(tr("Losses of %1"), second)};
    std::array<QStringList, 2> figures;
    for (const Column column : {Old, New})
        figures[column] = m_live[column].forecast() ? previewFigures(*m_live[column].forecast()) : QStringList();
    for (int row = 0; const Line& line : m_lines) {
        const bool isShown = row != Rounds || m_system->hasRounds;
        line.caption->setText(captions[row]);
        line.caption->setVisible(isShown);
        for (const Column column : {Old, New}) {
            line.figures[column]->setText(figures[column].value(row, "…"));
            line.figures[column]->setVisible(isShown);
        }
        theme::setTone(line.figures[New], !isCurrent()                                         ? Tone::Muted
                                          : figures[Old].value(row) == figures[New].value(row) ? Tone::Ink
                                                                                               : Tone::Accent);
        ++row;
    }
}

} // namespace warledger
