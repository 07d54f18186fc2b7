#include "ui/campaign/AccountsTab.h"

#include "core/base/Text.h"
#include "core/campaign/war/Entries.h"
#include "core/campaign/war/Retirements.h"
#include "ui/war/Orders.h"
#include "ui/widgets/SheetView.h"
#include "ui/workspace/Removal.h"

#include <QBoxLayout>

namespace warledger {
namespace {

SheetCell changeCell(std::optional<Decimal> change) {
    if (!change)
        return {};
    return {.text = (*change > Decimal() ? "+" : "") + amountText(*change),
            .tone = *change < Decimal() ? Tone::Danger : Tone::Good};
}

} // namespace

AccountsTab::AccountsTab(Workspace& workspace)
    : Page(workspace),
      m_list(named(new SheetView(new SheetModel, TableUse::Reading), "accounts", tr("Treasuries and stores"))),
      m_flows(
          named(new SheetView(new SheetModel, TableUse::Reading), "flows", tr("What comes in and goes out each day"))),
      m_statement(named(new SheetView(new SheetModel, TableUse::Reading, 1), "statement", tr("Entries"))),
      m_summary(new ElidingLabel({}, TextRole::Strong)), m_rates(makeButton({}, "editRates")),
      m_change(makeButton(tr("Change…"), "changeEntry", "edit")),
      m_remove(makeButton(tr("Remove"), "removeAccountEntry", "remove")) {
    m_list->sheet()->setColumns({{tr("Whose")}, {tr("Today"), {}, Qt::AlignRight}});
    m_flows->sheet()->setColumns(
        {{tr("Daily gains and costs")}, {tr("Worked out as")}, {tr("A day"), {}, Qt::AlignRight}});
    m_statement->sheet()->setColumns(
        {{tr("Date")}, {tr("What")}, {tr("Change"), {}, Qt::AlignRight}, {tr("Balance"), {}, Qt::AlignRight}});
    QPushButton* add = makeButton(tr("Enter…"), "addAccountEntry", "add");
    auto* bar = new QHBoxLayout;
    bar->addWidget(m_summary, 1);
    for (QPushButton* button : {add, m_rates, m_change, m_remove})
        bar->addWidget(button);
    auto* right = new QVBoxLayout;
    right->addLayout(bar);
    right->addWidget(m_flows, 2);
    right->addWidget(m_statement, 3);
    auto* row = new QHBoxLayout(this);
    row->setSpacing(theme::em(0.8));
    row->addWidget(m_list, 3);
    row->addLayout(right, 7);

    connect(m_list, &SheetView::currentIdChanged, this, &AccountsTab::showAccount);
    connect(m_statement, &SheetView::currentIdChanged, this, &AccountsTab::enableButtons);
    connect(m_statement, &SheetView::opened, m_change, &QPushButton::click);
    connect(m_statement, &SheetView::removalRequested, m_remove, &QPushButton::click);
    connect(add, &QPushButton::clicked, this, [this] { enter({}); });
    connect(m_change, &QPushButton::clicked, this, [this] { enter(currentLine()->entry); });
    connect(m_rates, &QPushButton::clicked, this, &AccountsTab::editRates);
    connect(m_remove, &QPushButton::clicked, this, &AccountsTab::remove);
}

Account AccountsTab::account() const {
    const auto found = m_accounts.find(m_list->currentId());
    return found == m_accounts.end() ? Account() : found->second;
}

const StatementLine* AccountsTab::currentLine() const {
    const qint64 row = m_statement->currentId();
    return row < 1 || row > std::ssize(m_lines) ? nullptr : &m_lines[row - 1];
}

void AccountsTab::refresh() {
    m_supplies.reset();
    m_supplies.emplace(m_positions.emplace(campaign()));
    m_accounts.clear();
    std::vector<SheetRow> rows;
    for (const Account& one : m_supplies->accounts()) {
        const qint64 id =
            3 * (one.army.value + one.place.value + one.faction.value) + (one.army ? 1 : 0) + (one.place ? 2 : 0);
        const Army* army = campaign().find(one.army);
        const Faction* faction = campaign().find(one.faction);
        m_accounts[id] = one;
        rows.push_back({id,
                        {{.text = nameOf(campaign(), one),
                          .isDefault = isRetired(campaign(), one.army),
                          .swatch = army || faction ? QColor(army ? army->colour : faction->colour) : QColor(),
                          .icon = "map"},
                         {amountText(campaign(), m_supplies->balanceOf(one)->on(campaign().today()).value(),
                                     faction != nullptr)}}});
    }
    m_list->sheet()->setRows(std::move(rows));
    m_list->fit();
    if (!account() && !m_accounts.empty())
        m_list->setCurrentId(m_list->sheet()->idAt(0));
    showAccount();
}

void AccountsTab::showAccount() {
    const Account shown = account();
    const Day today = campaign().today();
    std::vector<SheetRow> rows;
    for (const FlowItem& item : shown ? m_supplies->flowsOn(shown, today) : std::vector<FlowItem>())
        rows.push_back({std::ssize(rows) + 1,
                        {{item.what}, {.text = item.working, .tone = Tone::Muted}, changeCell(item.daily.value())}});
    m_flows->setVisible(!rows.empty());
    m_flows->sheet()->setRows(std::exchange(rows, {}));
    m_flows->fit();

    m_lines = statementOf(*m_supplies, shown);
    for (const StatementLine& line : m_lines) {
        SheetRow& row = rows.emplace_back(SheetRow{std::ssize(rows) + 1,
                                                   {{.text = campaign().dateText(line.day), .tone = Tone::Muted},
                                                    {.text = line.text,
                                                     .tone = line.entry ? Tone::Ink : Tone::Muted,
                                                     .icon = line.warns ? "warning" : "",
                                                     .tip = line.text},
                                                    changeCell(line.change),
                                                    {line.balance ? amountText(*line.balance) : QString()}}});
        for (SheetCell& cell : row.cells)
            cell.isDefault = line.day > today;
    }
    m_statement->sheet()->setRows(std::move(rows));
    m_statement->fit();
    m_statement->scrollToBottom();

    const std::optional<Outlook> outlook = m_supplies->outlookOn(shown, today);
    QString summary = outlook ? fill(tr("%1 a day"), changeCell(outlook->daily).text) : QString();
    if (outlook && outlook->runsOut)
        summary = fill(*outlook->runsOut < today ? tr("%1; ran out on %2") : tr("%1; runs out on %2"), summary,
                       campaign().dateText(*outlook->runsOut));
    m_summary->setText(summary);
    m_rates->setText(shown.army ? tr("Rations…") : tr("Rates…"));
    m_rates->setAccessibleName(m_rates->text());
    m_rates->setEnabled(static_cast<bool>(shown));
    enableButtons();
}

void AccountsTab::enableButtons() {
    const StatementLine* line = currentLine();
    m_change->setEnabled(line && line->entry);
    m_remove->setEnabled(line && (line->entry || line->rate));
}

void AccountsTab::enter(AccountEntryId corrected) {
    if (const Account shown = account(); shown.faction)
        askForCoin(workspace(), nameOf(campaign(), shown), corrected);
    else
        askForFood(workspace(), shown, corrected);
}

void AccountsTab::editRates() {
    if (const Account shown = account(); shown.army)
        editWages(workspace(), shown.army);
    else if (shown.place)
        editPlace(workspace(), shown.place);
    else
        editFaction(workspace(), nameOf(campaign(), shown));
}

void AccountsTab::remove() {
    const StatementLine line = *currentLine();
    removeWithNotice(workspace(), line.entry ? tr("the entry") : tr("the rate"), false, [&line](Campaign& war) {
        war.erase<AccountEntry>(line.entry);
        war.erase<Rate>(line.rate);
        return Status();
    });
}

} // namespace warledger
