#include "ui/armies/ArmyTabs.h"

#include "core/base/Text.h"
#include "core/campaign/Places.h"
#include "core/campaign/Rosters.h"
#include "core/campaign/War.h"
#include "ui/widgets/Inputs.h"
#include "ui/widgets/SheetView.h"

#include <QBoxLayout>
#include <QComboBox>

namespace warledger {
namespace {

constexpr int placeColumn = 1;

SheetRow rowFor(const Campaign& campaign, const LedgerLine& line, const QString& place) {
    const TroopEntry& entry = line.entry;
    const bool toCome = entry.day > campaign.today();
    const bool isShort = entry.kind == TroopChange::Shortfall;
    QString story = describe(campaign, entry);
    if (!entry.note.isEmpty())
        story = fill("%1: %2", story, entry.note);
    if (toCome)
        story = fill(Text::tr("%1 (to come)"), story);
    SheetRow row{
        entry.id.value,
        {{.text = campaign.dateText(entry.day), .tone = Tone::Muted},
         {.text = place, .tone = Tone::Muted, .tip = place},
         {.text = campaign.nameOf(entry.troop), .tip = campaign.nameOf(entry.troop)},
         {.text = story, .tone = isShort ? Tone::Warning : Tone::Ink, .icon = isShort ? "warning" : "", .tip = story},
         {.text = entry.change == 0 ? QString("0") : signedText(entry.change),
          .tone = entry.change < 0   ? Tone::Danger
                  : entry.change > 0 ? Tone::Good
                                     : Tone::Muted},
         {.text = countText(line.balance)},
         {.text = countText(line.armyBalance), .tone = Tone::Muted}}};
    for (SheetCell& cell : row.cells)
        cell.isDefault = toCome;
    return row;
}

/// "Mustered +40 · Killed −12 · Wounded −6 = 22 today"
QString accountOf(const std::vector<LedgerLine>& lines, Day today) {
    std::map<TroopChange, Count> sums;
    Count total = 0;
    for (const LedgerLine& line : lines)
        if (line.entry.day <= today) {
            sums[line.entry.kind] += line.entry.change;
            total += line.entry.change;
        }
    QStringList parts;
    for (const auto& [kind, sum] : sums)
        if (sum != 0)
            parts << label(kind) + QChar::Nbsp + signedText(sum);
    if (parts.isEmpty())
        return Text::tr("Every muster, loss, promotion and return will be entered here, with its date.");
    return fill(Text::tr("%1  =  %2 today"), parts.join("  ·  "), countText(total));
}

} // namespace

LedgerTab::LedgerTab(Workspace& workspace)
    : ArmyTab(workspace), m_line(named(new QComboBox, "ledgerLine", tr("Troop line"))), m_summary(new PlainLabel),
      m_entries(named(new SheetView(new SheetModel, TableUse::Reading, 3), "ledger", tr("Ledger"))),
      m_open(makeButton(tr("Open the battle"), "openLedgerBattle", "battles")),
      m_redate(makeButton(tr("Redate…"), "redateEntry", "calendar")),
      m_remove(makeButton(tr("Remove"), "removeEntry", "remove")) {
    m_entries->sheet()->setColumns({{tr("Date")},
                                    {tr("Place"), tr("Where the army was, by its marches and battles")},
                                    {tr("Troops")},
                                    {tr("What happened")},
                                    {tr("Change"), {}, Qt::AlignRight},
                                    {tr("In the line"), tr("The line’s count afterwards"), Qt::AlignRight},
                                    {tr("In the army"), tr("The army’s headcount afterwards"), Qt::AlignRight}});
    m_line->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_line->setMinimumContentsLength(8);
    m_summary->setObjectName("ledgerSummary");
    m_summary->setWordWrap(true);

    auto* bar = new QHBoxLayout;
    bar->addWidget(m_line, 1);
    bar->addStretch(1);
    for (QPushButton* button : {m_open, m_redate, m_remove})
        bar->addWidget(button);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, theme::em(0.7), 0, 0);
    column->addLayout(bar);
    column->addWidget(m_summary);
    column->addWidget(m_entries, 1);

    connect(m_line, &QComboBox::activated, this, &LedgerTab::invalidate);
    connect(m_entries, &SheetView::currentIdChanged, this, &LedgerTab::enableButtons);
    connect(m_entries, &SheetView::opened, m_open, &QPushButton::click);
    connect(m_entries, &SheetView::removalRequested, m_remove, &QPushButton::click);
    connect(m_open, &QPushButton::clicked, this, [this] { this->workspace().showBattle(currentEntry()->battle); });
    connect(m_redate, &QPushButton::clicked, this, [this] { askToRedateEntry(this->workspace(), *currentEntry()); });
    connect(m_remove, &QPushButton::clicked, this, [this] {
        const TroopEntryId id = currentEntry()->id;
        this->workspace().check(document().correct(tr("Remove a ledger entry"),
                                                   [id](Campaign& changed) { return removeEntry(changed, id); }));
    });
}

std::optional<TroopEntry> LedgerTab::currentEntry() const {
    const TroopEntry* entry = campaign().troopLedger().find({m_entries->currentId()});
    return entry ? std::optional(*entry) : std::nullopt;
}

void LedgerTab::enableButtons() {
    const std::optional<TroopEntry> entry = currentEntry();
    m_open->setEnabled(entry && entry->battle);
    m_redate->setEnabled(entry && isEditable(*entry));
    m_remove->setEnabled(entry && isEditable(*entry));
}

void LedgerTab::showArmy(const Army& army) {
    const QVariant chosen = m_line->currentData();
    m_line->clear();
    m_line->addItem(tr("All troops"));
    for (const Troop* troop : campaign().troops().of(army.id))
        m_line->addItem(troop->name, troop->id.value);
    m_line->setCurrentIndex(std::max(m_line->findData(chosen), 0));

    std::vector<LedgerLine> lines = ledgerOf(campaign(), army.id);
    if (const TroopId only{m_line->currentData().toLongLong()})
        std::erase_if(lines, [only](const LedgerLine& line) { return line.entry.troop != only; });
    std::vector<SheetRow> rows;
    rows.reserve(lines.size());
    const std::map<Day, PlaceId> itinerary = itineraryOf(campaign(), army.id);
    for (const LedgerLine& line : lines)
        rows.push_back(rowFor(campaign(), line, campaign().nameOf(placeOf(campaign(), line.entry, itinerary))));
    m_entries->setColumnHidden(placeColumn, itinerary.empty());
    m_entries->sheet()->setRows(std::move(rows));
    m_entries->fit();
    m_summary->setText(accountOf(lines, campaign().today()));
    enableButtons();
}

HonoursTab::HonoursTab(Workspace& workspace)
    : ArmyTab(workspace),
      m_battles(named(new SheetView(new SheetModel, TableUse::Reading, 1), "honours", tr("Battle honours"))),
      m_untried(new EmptyHint("star", tr("No battle honours yet"),
                              tr("Each battle is listed here once its aftermath has been applied."))),
      m_notes(named(new NotesField, "armyNotes", tr("Notes on the army"))) {
    m_battles->sheet()->setColumns({{tr("Date")}, {tr("Battle")}, {tr("Against")}, {tr("Result")}});
    m_notes->setPlaceholderText(tr("Notes, for your eyes only"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, theme::em(0.7), 0, 0);
    row->addWidget(m_battles, 2);
    row->addWidget(m_untried, 2);
    row->addWidget(m_notes, 1);

    connect(m_battles, &SheetView::opened, this, [this](qint64 battle) { this->workspace().showBattle({battle}); });
    m_notes->storeWith([this](qint64 id, const QString& text) {
        if (!campaign().find(ArmyId{id}))
            return Status();
        Army army = *campaign().find(ArmyId{id});
        army.notes = text;
        Status status = document().put(fill(tr("Change %1"), campaign().nameOf(army.id)), army);
        this->workspace().check(status);
        return status;
    });
}

void HonoursTab::showArmy(const Army& army) {
    std::vector<SheetRow> rows;
    for (const Honour& honour : honoursOf(campaign(), army.id)) {
        const BattleRecord& battle = *campaign().find(honour.battle);
        const RecordSide& foe = battle.sides[foeOf(honour.side)];
        const bool won = honour.result == BattleResult::Won;
        rows.push_back({battle.id.value,
                        {{.text = campaign().dateText(battle.day), .tone = Tone::Muted},
                         {.text = battle.name, .tip = battle.name},
                         {.text = foe.name, .swatch = QColor(foe.colour), .tip = foe.name},
                         {.text = label(honour.result), .icon = won ? "star" : ""}}});
    }
    m_battles->setVisible(!rows.empty());
    m_untried->setVisible(rows.empty());
    m_battles->sheet()->setRows(std::move(rows));
    m_battles->fit();
    m_notes->showNotes(army.id.value, army.notes);
}

} // namespace warledger
