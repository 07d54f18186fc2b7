#include "ui/setup/SetupForm.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/battle/Muster.h"
#include "core/battle/RuleSystem.h"
#include "core/battle/Wording.h"
#include "core/campaign/Battles.h"
#include "core/campaign/Wounded.h"
#include "core/campaign/war/Hardships.h"
#include "ui/odds/SetupOdds.h"
#include "ui/setup/BattleRulesCard.h"
#include "ui/setup/CircumstancesCard.h"
#include "ui/setup/CommandHints.h"
#include "ui/setup/ForcesForm.h"
#include "ui/setup/FormParts.h"
#include "ui/setup/ResultForm.h"
#include "ui/setup/SideRules.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/DateField.h"
#include "ui/widgets/Inputs.h"
#include "ui/workspace/SystemUi.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QHBoxLayout>
#include <QRadioButton>
#include <QScrollArea>
#include <QShortcut>
#include <QTimer>

#include <QScrollBar>
#include <algorithm>

namespace warledger {

SetupForm::SetupForm(Workspace& workspace, BattleId battle, QWidget* parent)
    : Page(workspace, parent), m_plan(workspace.document(), battle), m_error(new ErrorLine), m_warnings(new Notice) {
    setObjectName("setupForm");
    m_error->setObjectName("setupError");
    m_warnings->setObjectName("setupWarnings");
    m_warnings->setClosable(false);

    QVBoxLayout* page = makePageLayout(this);
    page->setContentsMargins(page->contentsMargins().left(), 0, page->contentsMargins().right(), theme::em(0.7));
    page->addLayout(makeOccasion());
    page->addLayout(makeSystemChoice());
    page->addWidget(m_error);

    auto* sheet = new QWidget;
    auto* column = new QVBoxLayout(sheet);
    column->setContentsMargins({});
    column->addWidget(m_warnings);
    m_sideRow = new QHBoxLayout;
    column->addLayout(m_sideRow);
    for (const Side side : bothSides)
        m_sideRow->addWidget(makeSide(side), 1);
    m_oddsUnder = new QVBoxLayout;
    column->addLayout(m_oddsUnder);
    column->addWidget(m_circumstances = new CircumstancesCard(document(), m_plan));
    column->addWidget(m_rules = new BattleRulesCard(m_plan));
    connect(m_circumstances, &CircumstancesCard::opened, this, [this] { scrollTo(m_circumstances); });
    connect(m_rules, &BattleRulesCard::opened, this, [this] { scrollTo(m_rules); });
    column->addWidget(makeNotes());
    column->addStretch(1);
    auto* columns = new QHBoxLayout;
    m_formArea = makeScrolling(sheet);
    // A system's options stay in view of the sides that they change.
    auto* form = new QVBoxLayout;
    for (const System system : systems()) {
        if (SetupOptions* options = uiOf(system).makeSetupOptions(m_plan)) {
            options->settle = std::bind_front(&SetupForm::settle, this);
            form->addWidget(options);
            m_options.emplace_back(system, options);
        }
    }
    form->addWidget(m_formArea, 1);
    columns->addLayout(form, 7);
    columns->addWidget(makeOdds(), 3);
    page->addLayout(columns, 1);
    page->addLayout(makeFooter());
    setFocusProxy(m_begin);
}

QLayout* SetupForm::makeOccasion() {
    m_name = named(new TextField, "battleName", tr("Name of the battle"));
    m_name->setMaxLength(limits::nameLength);
    connect(m_name, &TextField::committed, this, [this](const QString& name) {
        settle(m_plan.set(tr("Rename the battle"), [&](BattleSetup& setup) { setup.name = name; }), m_name);
    });

    m_date = named(new DateField, "battleDate", tr("Date of the battle"));
    m_date->setErrorLine(m_error);
    connect(m_date, &DateField::dayEdited, this, [this](Day day) { settle(m_plan.setDay(day), m_date); });

    m_place = makePlaceField();
    const auto storePlace = [this] { settle(m_plan.setPlace(m_place->currentText().trimmed()), m_place); };
    connect(m_place->lineEdit(), &QLineEdit::editingFinished, this, storePlace);
    connect(m_place, &QComboBox::textActivated, this, storePlace);

    auto* row = new QHBoxLayout;
    row->addWidget(makeCaption(tr("Name"), m_name));
    row->addWidget(m_name, 2);
    row->addWidget(makeCaption(tr("Date"), m_date));
    row->addWidget(m_date);
    row->addWidget(makeCaption(tr("Place"), m_place));
    row->addWidget(m_place, 1);
    return row;
}

QLayout* SetupForm::makeSystemChoice() {
    auto* row = new QHBoxLayout;
    m_system = new QButtonGroup(this);
    for (const System system : systems()) {
        auto* button = named(new QRadioButton(label(system)), "system." + enumKey(system), label(system));
        button->setToolTip(system->names.goodFor);
        m_system->addButton(button, system);
        connect(button, &QRadioButton::clicked, this, [this, system] {
            settle(
                m_plan.set(tr("Change the rule system"), [system](BattleSetup& setup) { changeSystem(setup, system); }),
                nullptr);
        });
        row->addWidget(button);
    }
    m_goodFor = new ElidingLabel({}, TextRole::Body, Tone::Muted);
    m_goodFor->setObjectName("goodFor");
    row->addSpacing(theme::em(0.5));
    row->addWidget(m_goodFor, 1);
    return row;
}

QWidget* SetupForm::makeSide(Side side) {
    SideCard& parts = m_sides[side];
    parts.card = new Card(sideTitle({}, side));
    parts.figure = new PlainLabel({}, TextRole::Heading);
    parts.figure->setObjectName(sideKey("figure", side));
    parts.card->addHeaderWidget(parts.figure);
    parts.forces = new ForcesForm(m_plan, side);
    parts.card->body()->addWidget(parts.forces);
    for (const System system : systems()) {
        SideRules* own = uiOf(system).makeSideRules(m_plan, side);
        parts.card->body()->addWidget(parts.rules.emplace_back(own ? own : SideRules::makeUsual(system, m_plan, side)));
    }
    parts.card->body()->addStretch();
    return parts.card;
}

QWidget* SetupForm::makeOdds() {
    m_odds = new SetupOdds;
    connect(m_odds, &SetupOdds::countChosen, this, &SetupForm::takeBalance);
    connect(&m_odds->remedies(), &RemedyOffer::changeChosen, this, [this](const SetupChange& change) {
        settle(m_plan.set(tr("Change the battle's house rules"), change.apply), nullptr);
    });
    connect(&m_odds->remedies(), &RemedyOffer::woundedChosen, this, [this] {
        settle(document().change(tr("Count half of all losses as wounded"), countHalfAsWounded), nullptr);
    });
    connect(m_odds, &SetupOdds::oneRollMade, this, &SetupForm::settleInOneRoll);
    auto* holder = new QWidget;
    m_oddsBeside = new QVBoxLayout(holder);
    m_oddsBeside->setContentsMargins({});
    m_oddsBeside->addWidget(m_odds);
    m_oddsBeside->addStretch();
    m_oddsArea = makeScrolling(holder);
    return m_oddsArea;
}

void SetupForm::scrollTo(QWidget* card) {
    QScrollBar* bar = m_formArea->verticalScrollBar();
    const auto scroll = [bar, card] { bar->setValue(card->y()); };
    scroll();
    // The layout makes room for what the card holds in several steps.
    auto* meanwhile = new QTimer(card);
    connect(bar, &QScrollBar::rangeChanged, meanwhile, scroll);
    connect(meanwhile, &QTimer::timeout, meanwhile, &QObject::deleteLater);
    QTimer::singleShot(0, meanwhile, [meanwhile] { meanwhile->start(std::chrono::milliseconds(500)); });
}

QWidget* SetupForm::makeNotes() {
    m_notes = named(new TextField, "battleNotes", tr("Notes on the battle"));
    m_notes->setPlaceholderText(
        tr("Your notes, which the players never see: the ground, the weather, what is at stake"));
    m_notes->setMaxLength(limits::notesLength);
    connect(m_notes, &TextField::committed, this, [this](const QString& notes) {
        settle(m_plan.set(tr("Change the battle's notes"), [&](BattleSetup& setup) { setup.notes = notes; }), m_notes);
        // Too long to type again: it stays in the box, and Enter tries once more.
        if (m_plan.setup().notes != notes)
            m_notes->setText(notes);
    });
    return m_notes;
}

QLayout* SetupForm::makeFooter() {
    m_readiness = new PlainLabel({}, TextRole::Body, Tone::Warning);
    m_readiness->setObjectName("readiness");
    m_readiness->setWordWrap(true);
    m_record = makeButton(tr("Record a result…"), "recordResult");
    m_record->setToolTip(tr("For a battle that happened offstage: enter who won and the losses, with no dice."));
    QPushButton* later = makeButton(tr("Plan for later"), "planForLater");
    later->setToolTip(tr("The battle waits in the list, and falls due on its date."));
    m_begin = makePrimaryButton(tr("Begin the battle"), "beginBattle", "play");
    m_begin->setToolTip(tr("Ctrl+Enter"));
    m_begin->setAutoDefault(true);
    connect(m_record, &QPushButton::clicked, this, [this] { askForResult(this, m_plan); });
    connect(later, &QPushButton::clicked, this, &SetupForm::leftForLater);
    connect(m_begin, &QPushButton::clicked, this, &SetupForm::begin);
    auto* shortcut = new QShortcut(this);
    shortcut->setKeys({Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter});
    connect(shortcut, &QShortcut::activated, this, [this] {
        m_begin->setFocus(); // commits what is being typed
        m_begin->click();
    });

    auto* row = new QHBoxLayout;
    row->addWidget(m_readiness, 1);
    row->addWidget(m_record);
    row->addWidget(later);
    row->addWidget(m_begin);
    return row;
}

void SetupForm::refresh() {
    if (!m_plan.reload())
        return;
    m_error->dismiss();
    showOccasion();
    for (const auto& [system, options] : m_options) {
        options->setVisible(system == m_plan.setup().system);
        if (system == m_plan.setup().system)
            emit options->refreshing();
    }
    showWarnings();
    for (const Side side : bothSides)
        showSide(side);
    m_circumstances->refresh();
    m_rules->refresh();
    m_notes->showValue(m_plan.setup().notes);
    showReadiness();
    m_odds->setAllDie(countsAllAsDead(m_plan.campaign()));
    m_odds->setSetup(m_plan.setup(), [campaign = m_plan.campaign(), day = m_plan.day()](Battle& battle) {
        battle.setNames(campaign.names());
        return bringHardships(campaign, battle, day);
    });
    // Once the cards know how wide they now have to be.
    QMetaObject::invokeMethod(this, &SetupForm::arrangeSides, Qt::QueuedConnection);
}

void SetupForm::resizeEvent(QResizeEvent* event) {
    Page::resizeEvent(event);
    const bool beside = width() >= theme::em(76);
    if (QBoxLayout* home = beside ? m_oddsBeside : m_oddsUnder; home->indexOf(m_odds) < 0)
        home->insertWidget(0, m_odds);
    m_oddsArea->setVisible(beside);
    arrangeSides();
}

void SetupForm::arrangeSides() {
    const int cards =
        m_sideRow->itemAt(FirstSide)->minimumSize().width() + m_sideRow->itemAt(SecondSide)->minimumSize().width();
    m_sideRow->setDirection(width() >= std::max(theme::em(54), cards + theme::em(5)) ? QBoxLayout::LeftToRight
                                                                                     : QBoxLayout::TopToBottom);
}

void SetupForm::showOccasion() {
    m_name->showValue(m_plan.setup().name);
    m_date->setCalendar(campaign().settings().calendar);
    m_date->setDay(m_plan.day());
    showPlace(m_place, campaign(), campaign().find(m_plan.id())->place);
    m_system->button(static_cast<int>(m_plan.setup().system))->setChecked(true);
    m_goodFor->setText(m_plan.setup().system->names.goodFor);
}

void SetupForm::showWarnings() {
    const BattleSetup& setup = m_plan.setup();
    const QStringList warnings = sidesWithoutCommand(setup) + setup.system->warnings(setup);
    // A GM who has marked any PC knows how, and may well want a battle without them.
    const bool hasPcs = std::ranges::any_of(campaign().heroes(), [](const Hero& hero) { return hero.stats.pc; });
    const QString npcsOnly = hasPcs ? QString() : npcsOnlyHint(setup);
    if (campaign().armies().size() < 2)
        m_warnings->showNotice(tr("A battle needs two armies. Muster them on the Armies page, and come back."),
                               NoticeKind::Information, tr("Go to Armies"),
                               [this] { workspace().showSection(Section::Armies); });
    else if (!npcsOnly.isEmpty())
        m_warnings->showNotice(firstLines(QStringList{npcsOnly} + warnings, 5), NoticeKind::Warning, tr("Mark the PCs"),
                               [this] { workspace().showSection(Section::Heroes); });
    else if (warnings.isEmpty())
        m_warnings->hide();
    else
        m_warnings->showNotice(firstLines(warnings, 5), NoticeKind::Warning);
}

void SetupForm::showSide(Side side) {
    const BattleSetup& setup = m_plan.setup();
    const SideCard& parts = m_sides[side];
    const bool mustered = setup.forces.headcount(side) > 0;
    parts.card->setHeading(sideTitle(setup, side));
    parts.card->setStripe(QColor(colourOf(setup, side)));
    parts.forces->refresh();
    for (SideRules* rules : parts.rules) {
        const bool inForce = rules->system() == setup.system;
        rules->setVisible(inForce && mustered);
        if (!inForce)
            continue;
        rules->refresh();
        parts.figure->setText(mustered ? rules->figure() : QString());
    }
}

void SetupForm::showReadiness() {
    const BattleSetup& setup = m_plan.setup();
    const Status ready = validate(setup);
    const bool armyMissing = std::ranges::any_of(
        bothSides, [&](Side side) { return setup.sides[side].armies.empty() && setup.forces.headcount(side) == 0; });
    m_begin->setEnabled(ready.has_value());
    m_record->setEnabled(!armyMissing);
    if (armyMissing)
        m_readiness->setText(tr("Choose an army for each side."));
    else
        m_readiness->setText(ready ? m_plan.caution() : ready.error().message);
    theme::setTone(m_readiness, ready ? Tone::Muted : Tone::Warning);
}

void SetupForm::takeBalance(TroopIx troop, Count count) {
    const BattleTroop line = m_plan.setup().forces.troops[troop];
    const Count lacking = count - m_plan.available(troop);
    if (line.origin && lacking > 0 &&
        !confirm(this,
                 fill(tr("Reinforce %1 with %2 more?"), m_plan.campaign().nameOf(NameKind::Troops, line.name), lacking),
                 fill(tr("The roster of %1 has only %2 on that day. The ledger will show the rest as reinforcements."),
                      line.army, count - lacking),
                 tr("Reinforce")))
        return;
    settle(m_plan.setCount(troop, count, applyBalance), nullptr);
}

bool SetupForm::begin() {
    const auto start = [this](Campaign& war) { return beginBattle(war, m_plan.id()); };
    return m_date->commit() && m_error->check(m_plan.storeAnd(tr("Begin the battle"), start));
}

void SetupForm::settleInOneRoll(const OneRollTable& table, int roll) {
    if (begin())
        workspace().check(
            document().play(m_plan.id(), [&](Battle& battle) { return playInOneRoll(battle, table, roll); }));
}

void SetupForm::settle(const Status& status, QWidget* field) {
    if (!status)
        refresh();
    m_error->check(status, field);
}

} // namespace warledger
