#include "ui/fight/aftermath/AftermathEditor.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Wording.h"
#include "core/view/Words.h"
#include "ui/fight/BattleWidgets.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/DateField.h"
#include "ui/widgets/Panels.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QSpinBox>

namespace warledger {

namespace {

constexpr std::array lossParts{&Losses::dead, &Losses::wounded, &Losses::captured, &Losses::scattered};
constexpr std::array returnDays{&SideAftermath::woundedReturn, &SideAftermath::capturedReturn,
                                &SideAftermath::scatteredReturn};
constexpr int usualAbsence = 7;

QString partName(std::size_t part) {
    return std::array{Text::tr("Dead"), Text::tr("Wounded"), Text::tr("Captured"), Text::tr("Scattered")}[part];
}

void addHeadings(QGridLayout& grid, const QStringList& headings) {
    grid.setHorizontalSpacing(theme::em(0.45));
    grid.setVerticalSpacing(theme::em(0.2));
    grid.setColumnStretch(0, 1);
    int column = 0;
    for (const QString& heading : headings) {
        grid.addWidget(new PlainLabel(heading, TextRole::Small, Tone::Muted), 0, column,
                       column == 0 ? Qt::AlignLeft : Qt::AlignCenter);
        ++column;
    }
}

ElidingLabel* makeName(const QString& text) {
    auto* name = new ElidingLabel(text);
    name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    name->setMinimumWidth(theme::em(5));
    return name;
}

/// It takes more than `most`, so that a slip is refused with its reason and not cut short in silence.
QSpinBox* makeCell(Count most, const QString& objectName, const QString& accessibleName) {
    QSpinBox* cell = makeSpinBox(0, static_cast<int>(limits::count), objectName, accessibleName);
    cell->setButtonSymbols(QAbstractSpinBox::NoButtons);
    cell->setAlignment(Qt::AlignCenter);
    cell->setFixedWidth(std::max(theme::em(3.2), cell->fontMetrics().horizontalAdvance(toText(most)) + theme::em(1.4)));
    return cell;
}

void showCount(QSpinBox& cell, Count count) {
    const QSignalBlocker quiet(&cell);
    if (cell.value() != count)
        cell.setValue(static_cast<int>(std::min(count, limits::count)));
}

QString nameOf(const BattleTroop& troop, const RecordSide& side) {
    return side.armies.size() > 1 && !troop.army.isEmpty() ? fill("%1 (%2)", troop.name, troop.army) : troop.name;
}

struct SideTotals {
    Count fielded = 0;
    Losses losses;
};

SideTotals totalsOf(const Aftermath& aftermath, Side side) {
    SideTotals totals;
    for (const TroopAftermath& line : aftermath.troops) {
        if (line.troop.side != side)
            continue;
        totals.fielded += line.troop.count;
        for (const auto part : lossParts)
            totals.losses.*part += line.losses.*part;
    }
    return totals;
}

/// "Lost 37 of 65: 30 dead, 7 wounded."
QString summaryOf(const SideTotals& totals) {
    QStringList parts;
    for (std::size_t part = 0; part < lossParts.size(); ++part) {
        if (totals.losses.*lossParts[part] > 0)
            parts << fill("%1 %2", grouped(totals.losses.*lossParts[part]), partName(part).toLower());
    }
    return parts.isEmpty() ? fill(Text::tr("Lost none of %1."), grouped(totals.fielded))
                           : fill(Text::tr("Lost %1 of %2: %3."), grouped(totals.losses.total()),
                                  grouped(totals.fielded), parts.join(", "));
}

Card* makeSideCard(const RecordSide& side, Fate fate) {
    auto* card = new Card(side.name);
    card->addHeaderWidget(new PlainLabel(label(fate), TextRole::Strong, Tone::Muted));
    card->setStripe(QColor(side.colour));
    card->body()->setSpacing(theme::em(0.4));
    return card;
}

} // namespace

AftermathEditor::AftermathEditor(const Campaign& campaign, Aftermath aftermath, PerSide<QStringList> working,
                                 QWidget* parent)
    : QWidget(parent), m_campaign(campaign), m_aftermath(std::move(aftermath)) {
    setObjectName("aftermathEditor");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    for (const Side side : bothSides) {
        row->addWidget(makeSide(side, working[side]), 1);
        refresh(side);
    }
}

QWidget* AftermathEditor::makeSide(Side side, const QStringList& working) {
    SideParts& parts = m_sides[side];
    Card* card = makeSideCard(m_campaign.find(m_aftermath.battle)->sides[side], m_aftermath.sides[side].fate);
    QVBoxLayout& column = *card->body();
    parts.summary = new PlainLabel({}, TextRole::Strong);
    parts.summary->setObjectName(fill("losses.%1", +side));
    parts.summary->setWordWrap(true);
    parts.error = new ErrorLine;
    column.addWidget(parts.summary);
    if (!working.isEmpty())
        column.addWidget(makeNote(fill(tr("By the rules: %1"), working.join("; "))));

    auto* troops = new QGridLayout;
    column.addLayout(troops);
    addHeadings(*troops,
                {tr("Troops"), tr("Had"), tr("Lost"), partName(0), partName(1), partName(2), partName(3), tr("Left")});
    for (TroopIx troop; troop < m_aftermath.troops.size(); ++troop) {
        if (m_aftermath.troops[troop].troop.side == side && m_aftermath.troops[troop].troop.count > 0)
            addTroop(*troops, side, troop);
    }
    column.addWidget(parts.error);
    if (m_aftermath.sides[side].fate == Fate::Surrendered) {
        const QString text = tr("The survivors are taken captive");
        auto* captive = named(new QCheckBox(text), fill("captive.%1", +side), text);
        captive->setChecked(true);
        connect(captive, &QCheckBox::toggled, this, [this, side](bool captured) {
            captureSurvivors(m_aftermath, side, captured, m_campaign.settings().recovery);
            refresh(side);
        });
        column.addWidget(captive);
    }
    for (std::size_t kind = 0; kind < returnDays.size(); ++kind)
        addReturn(column, side, kind);

    QGridLayout* heroes = nullptr;
    for (HeroIx hero; hero < m_aftermath.heroes.size(); ++hero) {
        if (m_aftermath.heroes[hero].hero.side != side)
            continue;
        if (!heroes) {
            heroes = new QGridLayout;
            column.addLayout(heroes);
            addHeadings(*heroes, {tr("Heroes"), tr("hp"), QString(), tr("Potions"), tr("Fate")});
        }
        addHero(*heroes, side, hero);
    }
    column.addStretch();
    return card;
}

void AftermathEditor::addTroop(QGridLayout& grid, Side side, TroopIx troop) {
    TroopAftermath& entry = m_aftermath.troops[troop];
    const QString name = nameOf(entry.troop, m_campaign.find(m_aftermath.battle)->sides[side]);
    const int row = grid.rowCount();
    int column = 0;
    grid.addWidget(makeName(name), row, column++);
    grid.addWidget(new PlainLabel(toText(entry.troop.count)), row, column++, Qt::AlignCenter);

    Line line{.troop = troop};
    const Count most = totalsOf(m_aftermath, side).fielded;
    line.lost = makeCell(most, fill("lost.%1", troop.value), fill(tr("%1: lost"), name));
    theme::setTextRole(line.lost, TextRole::Strong);
    connect(line.lost, &QSpinBox::valueChanged, this, [this, side, &entry](int lost) {
        entry.losses = divideLosses(lost, m_campaign.settings().recovery);
        refresh(side);
    });
    grid.addWidget(line.lost, row, column++, Qt::AlignCenter);
    for (std::size_t part = 0; part < lossParts.size(); ++part) {
        line.parts[part] =
            makeCell(most, fill("lost.%1.%2", troop.value, part), fill(tr("%1: %2"), name, partName(part).toLower()));
        connect(line.parts[part], &QSpinBox::valueChanged, this,
                [this, troop, part](int count) { setPart(troop, part, count); });
        grid.addWidget(line.parts[part], row, column++, Qt::AlignCenter);
    }
    line.left = new PlainLabel({}, TextRole::Strong);
    line.left->setObjectName(fill("left.%1", troop.value));
    grid.addWidget(line.left, row, column, Qt::AlignCenter);
    m_sides[side].lines.push_back(line);
    if (!entry.troop.origin)
        addJoining(grid, side, name, fill("joins.%1", troop.value), entry.joins);
}

void AftermathEditor::setPart(TroopIx troop, std::size_t part, Count count) {
    TroopAftermath& line = m_aftermath.troops[troop];
    setLoss(line, lossParts[part], count);
    refresh(line.troop.side);
}

void AftermathEditor::addReturn(QVBoxLayout& column, Side side, std::size_t kind) {
    std::optional<Day>& day = m_aftermath.sides[side].*returnDays[kind];
    const QString text = std::array{tr("The wounded return on"), tr("The captured are released on"),
                                    tr("The scattered regroup on")}[kind];
    auto* returns = named(new QCheckBox(text), fill("returns.%1.%2", +side, kind + 1), text);
    returns->setToolTip(toolTipText(tr("Without a date they stay away until you bring them back.")));
    returns->setChecked(day.has_value());
    auto* date = named(new DateField, fill("returnDay.%1.%2", +side, kind + 1), text);
    date->setCalendar(m_campaign.settings().calendar);
    date->setDay(day.value_or(std::min(latestDay, m_campaign.find(m_aftermath.battle)->day + usualAbsence)));
    date->setErrorLine(m_sides[side].error);
    date->setEnabled(day.has_value());
    connect(returns, &QCheckBox::toggled, this, [date, &day](bool dated) {
        date->setEnabled(dated);
        day = dated ? std::optional(date->day()) : std::nullopt;
    });
    connect(date, &DateField::dayEdited, this, [&day](Day typed) { day = typed; });

    auto* line = new QWidget;
    auto* row = new QHBoxLayout(line);
    row->setContentsMargins({});
    row->addWidget(returns, 1);
    row->addWidget(date);
    column.addWidget(line);
    m_sides[side].returns[kind] = {line, date};
}

void AftermathEditor::addHero(QGridLayout& grid, Side side, HeroIx hero) {
    HeroAftermath& entry = m_aftermath.heroes[hero];
    const QString& name = entry.hero.name;
    const HeroStats& stats = entry.hero.stats;
    const int row = grid.rowCount();
    ElidingLabel* title = makeName(entry.down ? fill(tr("%1 fell: choose a fate"), name) : name);
    if (entry.down)
        theme::setTone(title, Tone::Danger);
    grid.addWidget(title, row, 0);

    const auto addSupply = [&](int& supply, int column, const QString& objectName, const QString& accessibleName) {
        QSpinBox* cell = makeCell(stats.maxHp, objectName, accessibleName);
        cell->setValue(supply);
        connect(cell, &QSpinBox::valueChanged, this, [this, side, &supply](int value) {
            supply = value;
            refresh(side);
        });
        grid.addWidget(cell, row, column, Qt::AlignCenter);
    };
    if (stats.tracked)
        addSupply(entry.after.supplies.hp, 1, fill("heroHp.%1", hero.value), fill(tr("%1: hp"), name));
    grid.addWidget(
        new PlainLabel(stats.tracked ? fill(tr("of %1"), stats.maxHp) : tr("untracked"), TextRole::Small, Tone::Muted),
        row, 2);
    addSupply(entry.after.supplies.potions, 3, fill("heroPotions.%1", hero.value), fill(tr("%1: potions"), name));

    auto* fate = named(new QComboBox, fill("heroFate.%1", hero.value), fill(tr("%1: fate"), name));
    fate->addItems({tr("Lives"), label(HeroStatus::Captured), label(HeroStatus::Dead)});
    fate->setFocusPolicy(Qt::StrongFocus);
    connect(fate, &QComboBox::currentIndexChanged, this,
            [&entry](int status) { entry.after.status = static_cast<HeroStatus>(status); });
    m_sides[side].heroRefreshers.emplace_back(
        [fate, &entry] { fate->setCurrentIndex(static_cast<int>(entry.after.status)); });
    grid.addWidget(fate, row, 4);
    if (!entry.hero.origin)
        addJoining(grid, side, name, fill("heroJoins.%1", hero.value), entry.joins);
}

void AftermathEditor::addJoining(QGridLayout& grid, Side side, const QString& name, const QString& objectName,
                                 ArmyId& joins) {
    auto* army = named(new QComboBox, objectName, fill(tr("%1: afterwards"), name));
    army->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    army->addItem(tr("Not on any roster: left out afterwards"), 0);
    std::vector<ArmyId> armies = m_campaign.find(m_aftermath.battle)->sides[side].armies;
    if (joins && std::find(armies.begin(), armies.end(), joins) == armies.end())
        armies.push_back(joins);
    for (const ArmyId id : armies)
        army->addItem(fill(tr("Added to the roster of %1"), m_campaign.nameOf(id)), id.value);
    army->setCurrentIndex(army->findData(joins.value));
    connect(army, &QComboBox::currentIndexChanged, this,
            [army, &joins] { joins = {army->currentData().toLongLong()}; });
    grid.addWidget(army, grid.rowCount(), 0, 1, -1);
}

void AftermathEditor::refresh(Side side) {
    SideParts& parts = m_sides[side];
    for (const Line& line : parts.lines) {
        const TroopAftermath& entry = m_aftermath.troops[line.troop];
        showCount(*line.lost, entry.losses.total());
        for (std::size_t part = 0; part < lossParts.size(); ++part)
            showCount(*line.parts[part], entry.losses.*lossParts[part]);
        line.left->setText(entry.left() < 0 ? QStringLiteral("–") : toText(entry.left()));
    }
    const SideTotals totals = totalsOf(m_aftermath, side);
    parts.summary->setText(summaryOf(totals));
    for (std::size_t kind = 0; kind < returnDays.size(); ++kind)
        parts.returns[kind].row->setVisible(totals.losses.*lossParts[kind + 1] > 0);
    for (const auto& refreshHero : parts.heroRefreshers)
        refreshHero();
    if (checkLines(side))
        parts.error->dismiss();
}

Status AftermathEditor::checkLines(Side side) {
    const auto refuse = [&](const QString& message, QWidget* field) {
        m_sides[side].error->showError(message, field);
        return fail(message);
    };
    for (const Line& line : m_sides[side].lines) {
        const TroopAftermath& entry = m_aftermath.troops[line.troop];
        if (entry.left() < 0)
            return refuse(fill(tr("%1: %2 cannot be lost, as only %3 took the field."), entry.troop.name,
                               entry.losses.total(), entry.troop.count),
                          line.lost);
    }
    for (HeroIx hero; hero < m_aftermath.heroes.size(); ++hero) {
        const HeroAftermath& entry = m_aftermath.heroes[hero];
        const Status good = validate(entry.after.supplies, entry.hero.stats);
        if (entry.hero.side == side && !good)
            return refuse(
                fill(tr("%1: %2"), entry.hero.name, good.error().message),
                findChild<QWidget*>(fill(
                    entry.after.supplies.hp > entry.hero.stats.maxHp ? "heroHp.%1" : "heroPotions.%1", hero.value)));
    }
    return {};
}

Status AftermathEditor::finish() {
    for (QSpinBox* cell : findChildren<QSpinBox*>())
        cell->interpretText();
    for (const Side side : bothSides) {
        WL_TRY(checkLines(side));
        for (const Return& away : m_sides[side].returns) {
            if (!away.row->isHidden() && away.date->isEnabled() && !away.date->commit())
                return fail(m_sides[side].error->text());
        }
    }
    return validate(m_campaign, m_aftermath);
}

QWidget* makeAftermathSummary(const Campaign& campaign, const Aftermath& aftermath) {
    auto* summary = new QWidget;
    summary->setObjectName("aftermathSummary");
    auto* row = new QHBoxLayout(summary);
    row->setContentsMargins({});
    for (const Side side : bothSides) {
        const RecordSide& record = campaign.find(aftermath.battle)->sides[side];
        Card* card = makeSideCard(record, aftermath.sides[side].fate);
        row->addWidget(card, 1);
        auto* losses = new PlainLabel(summaryOf(totalsOf(aftermath, side)));
        losses->setObjectName(fill("losses.%1", +side));
        losses->setWordWrap(true);
        card->body()->addWidget(losses);

        QStringList details;
        for (const TroopAftermath& line : aftermath.troops) {
            const auto isNamesake = [&](const TroopAftermath& other) {
                return &other != &line && other.troop.side == side && other.troop.name == line.troop.name;
            };
            if (line.troop.side == side && line.losses.total() > 0)
                details << fill("%1 %2 → %3",
                                std::ranges::any_of(aftermath.troops, isNamesake) ? nameOf(line.troop, record)
                                                                                  : line.troop.name,
                                grouped(line.troop.count), grouped(line.left()));
        }
        for (const HeroAftermath& hero : aftermath.heroes) {
            if (hero.hero.side == side && hero.after.status != HeroStatus::Active)
                details << fill("%1: %2", hero.hero.name, label(hero.after.status).toLower());
            else if (hero.hero.side == side && hero.down)
                details << fill(Text::tr("%1 fell, and lives"), hero.hero.name);
        }
        if (!details.isEmpty())
            card->body()->addWidget(makeNote(details.join(QStringLiteral(" · "))));
        card->body()->addStretch();
    }
    return summary;
}

} // namespace warledger
