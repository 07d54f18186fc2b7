#include "ui/odds/SetupOdds.h"

#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/forecast/Percents.h"
#include "ui/odds/OddsViews.h"
#include "ui/preferences/Preferences.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialogs.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QRandomGenerator>
#include <QSpinBox>
#include <QTableWidget>

namespace warledger {
namespace {

/// The side with PCs, or else the one with something to defend, or else the second.
Side sideOfInterest(const BattleSetup& setup) {
    if (const std::optional<Side> side = setup.forces.sideOfPcs())
        return *side;
    return setup.system->defends(setup.sides[FirstSide]) ? FirstSide : SecondSide;
}

QComboBox* makePicker(const QString& objectName, const QString& accessibleName) {
    auto* picker = named(new QComboBox, objectName, accessibleName);
    picker->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    picker->setMinimumContentsLength(24);
    return picker;
}

QComboBox* makeSidePicker(const BattleSetup& setup, const QString& objectName) {
    QComboBox* picker = makePicker(objectName, Text::tr("Side"));
    for (const Side side : bothSides)
        picker->addItem(swatchIcon(QColor(colourOf(setup, side))), setup.sides[side].name);
    picker->setCurrentIndex(sideOfInterest(setup));
    return picker;
}

} // namespace

SetupOdds::SetupOdds(QWidget* parent)
    : Card(tr("Odds"), parent), m_hint(makeHint({})), m_lopsided(new Notice), m_details(new OddsDetails(m_live)),
      m_worthHeading(new PlainLabel(tr("What each is worth, in percentage points"), TextRole::Strong)),
      m_balance(makeButton(tr("Balance…"), "openBalancer")), m_oneRoll(makeButton(tr("One roll…"), "openOneRoll")),
      m_toggle(makeIconButton("shown", {}, "oddsToggle")) {
    setObjectName("setupOdds");
    m_worthHeading->setWordWrap(true);
    for (QPushButton* button : {m_balance, m_oneRoll, m_toggle})
        addHeaderWidget(button);
    QVBoxLayout* column = body();
    column->addWidget(m_hint);
    column->addWidget(m_details);
    m_details->fold();
    column->addWidget(m_lopsided);
    m_why->setObjectName("oddsWhy");
    m_why->setWordWrap(true);
    column->addWidget(m_why);
    column->addWidget(m_remedies);
    column->addWidget(m_worthHeading);
    auto* worths = new QHBoxLayout;
    worths->setSpacing(theme::em(1.2));
    for (PlainLabel*& worth : m_worth) {
        worth = new PlainLabel;
        worth->setObjectName("oddsWorth");
        worth->setWordWrap(true);
        worth->setAlignment(Qt::AlignLeft | Qt::AlignTop);
        worths->addWidget(worth, 1);
    }
    column->addLayout(worths);

    m_worthHeading->setToolTip(
        tr("How much each one adds to its side's chance of winning, compared with the same battle without it."));
    m_lopsided->setObjectName("lopsided");
    m_lopsided->setClosable(false);
    m_balance->setToolTip(tr("Find how many of a troop line give the odds that you want"));
    m_oneRoll->setToolTip(tr("Settle the whole battle with one d100"));
    connect(m_balance, &QPushButton::clicked, this, &SetupOdds::openBalancer);
    connect(m_oneRoll, &QPushButton::clicked, this, &SetupOdds::openOneRoll);
    connect(m_toggle, &QPushButton::clicked, this,
            [] { Preferences::instance().setShowOdds(!Preferences::instance().showOdds()); });
    connect(&Preferences::instance(), &Preferences::changed, this, &SetupOdds::weigh);
    connect(&m_live, &LiveForecast::changed, this, &SetupOdds::refresh);
    refresh();
}

void SetupOdds::setSetup(const BattleSetup& setup, const std::function<Status(Battle&)>& prepare) {
    m_prepare = prepare;
    Result<Battle> battle = Battle::begin(setup);
    const bool isSound = battle && (!prepare || prepare(*battle));
    if (m_setup == setup &&
        (!isSound || !m_live.battle() || m_live.battle()->progress().modifiers == battle->progress().modifiers))
        return;
    m_setup = setup;
    if (isSound)
        m_live.setBattle(*battle);
    else
        m_live.clear();
    weigh();
}

void SetupOdds::setAllDie(bool allDie) {
    if (std::exchange(m_allDie, allDie) != allDie)
        showRemedies();
}

void SetupOdds::explain() {
    const std::optional<Side> favourite = m_live.forecast()->overwhelming();
    const bool ruinous = isRuinous(*m_live.forecast());
    if (!m_live.isCurrent() || (!favourite && !ruinous) || std::exchange(m_isExplaining, true))
        return;
    constexpr std::size_t usualTrials = 20;
    constexpr qint64 enoughRuns = 2'000;
    const qint64 runs = std::min(enoughRuns, adviceRunsFor(*m_live.battle(), usualTrials));
    m_explaining.start([=, setup = *m_setup](QPromise<Explained>& promise) {
        const RunOptions options{.runs = runs, .cancelled = cancellerOf(promise)};
        promise.addResult(Explained{favourite ? whyLopsided(setup, *favourite, options) : QString(),
                                    ruinous ? remediesFor(setup, options) : std::vector<MeasuredRemedy>()});
    });
}

void SetupOdds::showRemedies() {
    if (m_explained && m_live.forecast())
        m_remedies->showRemedies(m_live.forecast()->winnersCasualties(), m_explained->remedies,
                                 m_allDie && m_setup->system->followsRecoveryRules());
}

void SetupOdds::weigh() {
    m_weighing.cancel();
    m_explaining.cancel();
    m_explained.reset();
    m_isExplaining = false;
    // The old figures stay, faintly, so that the card does not jump at every edit.
    for (PlainLabel* worth : m_worth)
        theme::setTone(worth, Tone::Muted);
    refresh();
    if (!m_live.battle() || !Preferences::instance().showOdds())
        return;
    m_weighing.start([battle = *m_live.battle()](QPromise<PerSide<QStringList>>& promise) {
        const qint64 runs = adviceRunsFor(battle, battle.forces().heroes.size() + 4);
        PerSide<QStringList> lines;
        for (const Worth& worth : adviseWorth(battle.setup(), {.runs = runs, .cancelled = cancellerOf(promise)}))
            lines[worth.side] << worth.what + QChar(QChar::Nbsp) + worth.win.toString();
        promise.addResult(lines);
    });
}

void SetupOdds::showWorth(const PerSide<QStringList>& lines) {
    for (const Side side : bothSides) {
        m_worth[side]->setText(lines[side].join('\n'));
        theme::setTone(m_worth[side], Tone::Ink);
    }
    refresh();
}

void SetupOdds::refresh() {
    const bool wanted = Preferences::instance().showOdds();
    const bool shown = wanted && m_live.battle();
    m_hint->setText(wanted ? tr("The odds appear once both sides have troops.") : tr("The odds are hidden."));
    m_hint->setVisible(!shown);
    m_details->setVisible(shown);
    const bool hasWorth = shown && !(m_worth[FirstSide]->text() + m_worth[SecondSide]->text()).isEmpty();
    for (PlainLabel* label : {m_worthHeading, m_worth[FirstSide], m_worth[SecondSide]})
        label->setVisible(hasWorth);
    m_balance->setEnabled(m_live.battle().has_value());
    m_oneRoll->setEnabled(m_live.battle().has_value());
    // Such a battle is one roll already.
    const bool exact = m_live.battle() && m_live.battle()->state()->runLimits().exact;
    m_oneRoll->setVisible(!exact);
    m_toggle->setIcon(theme::icon(wanted ? "shown" : "hidden"));
    m_toggle->setAccessibleName(wanted ? tr("Hide the odds") : tr("Show the odds"));
    m_toggle->setToolTip(m_toggle->accessibleName());

    if (shown && m_live.forecast())
        explain();
    m_remedies->setVisible(shown && m_explained && isRuinous(*m_live.forecast()));
    const std::optional<Side> favourite = shown && m_live.forecast() ? m_live.forecast()->overwhelming() : std::nullopt;
    m_why->setText(favourite && m_explained ? m_explained->why : QString());
    m_why->setVisible(!m_why->text().isEmpty());
    if (!favourite)
        return m_lopsided->hide();
    m_lopsided->showNotice(tr("This is lopsided."), NoticeKind::Information, exact ? QString() : tr("One roll…"),
                           [this] { openOneRoll(); });
}

void SetupOdds::openBalancer() {
    if (!m_setup)
        return;
    auto* dialog = new BalancerDialog(*m_setup, this, m_prepare);
    connect(dialog, &BalancerDialog::countChosen, this, &SetupOdds::countChosen, Qt::QueuedConnection);
    dialog->open();
}

void SetupOdds::openOneRoll() {
    if (!m_live.battle())
        return;
    auto* dialog = new OneRollDialog(*m_live.battle(), this);
    // Queued, since the answer may well replace this whole form.
    connect(dialog, &OneRollDialog::rolled, this, &SetupOdds::oneRollMade, Qt::QueuedConnection);
    dialog->open();
}

BalancerDialog::BalancerDialog(BattleSetup setup, QWidget* parent, std::function<Status(Battle&)> prepare)
    : QDialog(parent), m_setup(std::move(setup)), m_prepare(std::move(prepare)),
      m_troop(makePicker("balanceTroop", tr("Troop line"))), m_side(makeSidePicker(m_setup, "balanceSide")),
      m_chance(makeSpinBox(1, 99, "balanceChance", tr("Chance of winning"))), m_text(new PlainLabel),
      m_applyOther(makeButton(tr("Apply"), "balanceApplyOther")) {
    setObjectName("balancer");
    setAttribute(Qt::WA_DeleteOnClose);
    for (const BattleTroop& line : m_setup.forces.troops)
        m_troop->addItem(swatchIcon(QColor(colourOf(m_setup, line.side))),
                         fill(tr("%1 of %2 (now %3)"), line.name, m_setup.sides[line.side].name, line.count));
    m_chance->setSuffix("%");
    m_chance->setValue(50);
    m_chance->setKeyboardTracking(true);
    m_text->setObjectName("balanceAnswer");
    m_text->setWordWrap(true);
    m_text->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    m_text->setMinimumSize(theme::em(38), theme::em(4.5));

    QVBoxLayout* column = makeDialogLayout(this, tr("Balance the battle"));
    auto* form = new QFormLayout;
    form->addRow(tr("How many"), m_troop);
    form->addRow(tr("would give"), m_side);
    form->addRow(tr("this chance of winning?"), m_chance);
    column->addLayout(form);
    column->addWidget(m_text, 1);
    m_apply = addDialogButtons(this, tr("Apply"));
    m_apply->setObjectName("balanceApply");
    findChild<QDialogButtonBox*>()->addButton(m_applyOther, QDialogButtonBox::AcceptRole);

    connect(m_troop, &QComboBox::currentIndexChanged, this, &BalancerDialog::search);
    connect(m_side, &QComboBox::currentIndexChanged, this, &BalancerDialog::search);
    connect(m_chance, &QSpinBox::valueChanged, this, &BalancerDialog::search);
    for (QPushButton* button : {m_apply, m_applyOther}) {
        connect(button, &QPushButton::clicked, this, [this, button] {
            if (m_answer)
                emit countChosen(troop(),
                                 (button == m_apply ? m_answer->best : m_answer->other.value_or(m_answer->best)).count);
        });
    }
    search();
}

TroopIx BalancerDialog::troop() const {
    return TroopIx(static_cast<std::size_t>(m_troop->currentIndex()));
}

void BalancerDialog::search() {
    m_answer.reset();
    m_text->setText(tr("Working it out…"));
    m_apply->setEnabled(false);
    m_applyOther->hide();
    m_background.start(
        [setup = m_setup, prepare = m_prepare, line = troop(), side = static_cast<Side>(m_side->currentIndex()),
         chance = m_chance->value() / 100.0](QPromise<Result<Balanced>>& promise) {
            const Result<Battle> battle = Battle::begin(setup);
            const qint64 runs =
                battle ? std::clamp<qint64>(affordableRuns(battle->state(), 300'000), 500, 100'000) : 500;
            promise.addResult(
                balance(setup, line, side, chance, {.runs = runs, .cancelled = cancellerOf(promise)}, prepare));
        },
        true);
}

void BalancerDialog::showAnswer(const Result<Balanced>& answer) {
    if (!answer)
        return m_text->setText(answer.error().message);
    m_answer = *answer;
    const QString& name = m_setup.forces.troops[troop()].name;
    const QString wanted = toText(m_chance->value()) + '%';
    const QString given = percentText(answer->best.chance);
    QString text = answer->reachable ? fill(tr("With %1 %2, %3 would win %4 of the time."), answer->best.count, name,
                                            m_side->currentText(), given)
                                     : fill(tr("No number of %1 gives %2 a %3 chance. The nearest is %4, with %5."),
                                            name, m_side->currentText(), wanted, given, answer->best.count);
    if (answer->other && given != wanted) {
        text += ' ' + fill(tr("%1: the next step is %2, with %3."), m_setup.system->names.oddsStep,
                           percentText(answer->other->chance), answer->other->count);
        m_applyOther->setText(fill(tr("Use %1"), answer->other->count));
        m_applyOther->show();
    }
    m_text->setText(text);
    const bool asItIs = answer->best.count == m_setup.forces.troops[troop()].count;
    m_apply->setText(fill(asItIs ? tr("Keep %1") : tr("Use %1"), answer->best.count));
    m_apply->setEnabled(true);
}

OneRollDialog::OneRollDialog(const Battle& battle, QWidget* parent)
    : QDialog(parent), m_side(makeSidePicker(battle.setup(), "oneRollSide")),
      m_rows(named(new QTableWidget(0, 3), "oneRollTable", tr("Outcomes"))),
      m_die(named(new QLineEdit, "oneRollDie", tr("The d100"))), m_error(new ErrorLine),
      m_waiting(new PlainLabel(tr("Working out the table…"), TextRole::Body, Tone::Muted)) {
    setObjectName("oneRoll");
    setAttribute(Qt::WA_DeleteOnClose);
    m_rows->setHorizontalHeaderLabels({tr("d100"), tr("Outcome"), tr("What it means")});
    styleTable(m_rows);
    m_rows->setSelectionMode(QAbstractItemView::NoSelection);
    m_rows->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_rows->setMinimumSize(theme::em(48),
                           m_rows->verticalHeader()->defaultSectionSize() * (static_cast<int>(gradeCount) + 1) +
                               theme::em(0.5));
    m_die->setPlaceholderText(tr("1 to 100"));
    m_die->setMaxLength(3);
    m_die->setMaximumWidth(theme::em(6));
    QPushButton* rollIt = makeButton(tr("Roll it for me"), "oneRollByApp");
    rollIt->setAutoDefault(false);

    QVBoxLayout* column = makeDialogLayout(this, tr("The battle in one roll"));
    column->addWidget(makeHint(tr("The table follows this battle's odds. Roll once, and you get a whole battle that "
                                  "ended that way, with its log, casualties and report.")));
    auto* form = new QFormLayout;
    form->addRow(tr("Roll for"), m_side);
    column->addLayout(form);
    column->addWidget(m_rows, 1);
    auto* dieRow = new QHBoxLayout;
    for (QWidget* widget : std::initializer_list<QWidget*>{new PlainLabel(tr("The d100 showed")), m_die, rollIt})
        dieRow->addWidget(widget);
    dieRow->addStretch();
    dieRow->addWidget(m_waiting);
    column->addLayout(dieRow);
    column->addWidget(m_error);
    m_fight = addDialogButtons(this, tr("Settle the battle"));
    m_fight->setObjectName("oneRollFight");

    connect(&m_live, &LiveForecast::changed, this, &OneRollDialog::showTable);
    connect(m_side, &QComboBox::currentIndexChanged, this, &OneRollDialog::showTable);
    connect(m_die, &QLineEdit::textChanged, this, &OneRollDialog::showRoll);
    connect(rollIt, &QPushButton::clicked, this,
            [this] { m_die->setText(toText(QRandomGenerator::global()->bounded(1, 101))); });
    m_fight->setEnabled(false);
    m_die->setFocus();
    m_live.setBattle(battle);
    m_live.insist();
}

int OneRollDialog::roll() const {
    const QString typed = m_die->text().trimmed();
    return typed == "00" ? 100 : typed.toInt();
}

void OneRollDialog::showTable() {
    if (!m_live.forecast())
        return;
    m_table = oneRollTable(*m_live.forecast(), static_cast<Side>(m_side->currentIndex()));
    m_rows->setRowCount(static_cast<int>(m_table.rows.size()));
    for (int line = 0; const OneRollTable::Row& row : m_table.rows) {
        m_rows->setItem(line, 0,
                        new QTableWidgetItem(row.from == row.to ? toText(row.from) : fill("%1–%2", row.from, row.to)));
        m_rows->setItem(line, 1, new QTableWidgetItem(label(row.grade)));
        m_rows->setItem(line++, 2, new QTableWidgetItem(explanation(row.grade)));
    }
    fitColumns(m_rows, 2);
    // The rows may still shift by a point until the forecast is final.
    m_fight->setEnabled(m_live.isFinal());
    m_waiting->setVisible(!m_live.isFinal());
    showRoll();
}

void OneRollDialog::showRoll() {
    m_error->dismiss();
    for (int line = 0; const OneRollTable::Row& row : m_table.rows) {
        const bool isHit = &row == m_table.rowFor(roll());
        for (int column = 0; column < m_rows->columnCount(); ++column) {
            m_rows->item(line, column)->setBackground(isHit ? QBrush(theme::colour(Tone::Selection)) : QBrush());
            m_rows->item(line, column)->setFont(theme::font(isHit && column < 2 ? TextRole::Strong : TextRole::Body));
        }
        ++line;
    }
}

void OneRollDialog::accept() {
    if (!m_table.rowFor(roll()))
        return m_error->showError(tr("A d100 shows 1 to 100. Type what was rolled, or let the app roll."), m_die);
    emit rolled(m_table, roll());
    QDialog::accept();
}

} // namespace warledger
