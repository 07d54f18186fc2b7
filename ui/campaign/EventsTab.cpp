#include "ui/campaign/EventsTab.h"

#include "core/base/Text.h"
#include "core/campaign/War.h"
#include "core/campaign/war/Sorting.h"
#include "core/view/EventEdits.h"
#include "core/view/knowledge/Knowledge.h"
#include "ui/war/Orders.h"
#include "ui/widgets/SheetView.h"
#include "ui/workspace/Removal.h"

#include <QBoxLayout>
#include <QLineEdit>

namespace warledger {

EventsTab::EventsTab(Workspace& workspace)
    : EditionTab(workspace), m_search(makeSearchField(tr("Search the events"), "eventSearch")),
      m_list(named(new SheetView(new SheetModel, TableUse::Reading, 1), "events", tr("Events"))),
      m_change(makeButton(tr("Change…"), "changeEvent", "edit")),
      m_remove(makeButton(tr("Take back"), "removeEvent", "remove")) {
    m_list->sheet()->setColumns({{tr("Date")}, {tr("What")}});
    auto* bar = new QHBoxLayout;
    bar->addWidget(m_search);
    bar->addStretch(1);
    bar->addWidget(m_change);
    bar->addWidget(m_remove);
    auto* column = new QVBoxLayout(this);
    column->addLayout(bar);
    column->addWidget(m_list, 1);

    connect(m_search, &QLineEdit::textChanged, this, &EventsTab::invalidate);
    connect(m_list, &SheetView::currentIdChanged, this, &EventsTab::enableButtons);
    connect(m_list, &SheetView::opened, m_change, &QPushButton::click);
    connect(m_list, &SheetView::removalRequested, m_remove, &QPushButton::click);
    connect(m_change, &QPushButton::clicked, this, &EventsTab::change);
    connect(m_remove, &QPushButton::clicked, this, &EventsTab::remove);
}

void EventsTab::refresh() {
    m_lines.clear();
    m_change->setVisible(isGm());
    m_remove->setVisible(isGm());
    const Knowledge known = knowledgeOf(campaign(), edition());
    for (WarEvent& event : happeningsOf(known, latestDay)) {
        if (event.kind != WarEvent::Kind::Life || !event.minor)
            m_lines.push_back({std::move(event)});
    }
    // The Journal tab is the GM's alone.
    for (const JournalNote& note : known.campaign().journal()) {
        if (!isGm())
            m_lines.push_back({{.day = note.day, .text = note.text.simplified()}});
    }
    for (const Reminder& reminder : known.campaign().table<Reminder>()) {
        const QString repeats = repeatText(reminder);
        m_lines.push_back({{.day = reminder.day,
                            .text = repeats.isEmpty() ? reminder.text.simplified()
                                                      : fill("%1 (%2)", reminder.text.simplified(), repeats)},
                           reminder.id});
    }
    for (const Dismissal& dismissal : known.campaign().table<Dismissal>())
        m_lines.push_back(
            {{.day = dismissal.day, .text = describe(known.campaign(), dismissal) + '.'}, {}, dismissal.id});
    std::erase_if(m_lines, [this](const Line& line) { return !matchesSearch(line.event.text, m_search->text()); });
    sortStably(m_lines, [](const Line& line) { return line.event.day; });
    std::ranges::reverse(m_lines);
    std::vector<SheetRow> rows;
    for (const auto& [event, reminder, dismissal] : m_lines) {
        const bool toCome = event.day > campaign().today();
        rows.push_back({std::ssize(rows) + 1,
                        {{.text = campaign().dateText(event.day), .tone = Tone::Muted, .isDefault = toCome},
                         {.text = event.text,
                          .isDefault = toCome,
                          .swatch = event.colour,
                          .icon = reminder ? "calendar" : "info",
                          .tip = event.text}}});
    }
    m_list->sheet()->setRows(std::move(rows));
    m_list->fit();
    enableButtons();
}

const EventsTab::Line* EventsTab::currentLine() const {
    const qint64 row = m_list->currentId();
    return row < 1 || row > std::ssize(m_lines) ? nullptr : &m_lines[row - 1];
}

void EventsTab::enableButtons() {
    using Kind = WarEvent::Kind;
    const Line* line = currentLine();
    const Kind kind = line && isGm() ? line->event.kind : Kind::Want;
    const bool isWorkedOut = kind == Kind::Want || kind == Kind::SupplyCut;
    m_change->setEnabled(line && !line->dismissal && !isWorkedOut && kind != Kind::Hardship && kind != Kind::Missed &&
                         kind != Kind::Halt && kind != Kind::Placing);
    m_remove->setEnabled(!isWorkedOut && kind != Kind::Life);
}

void EventsTab::change() {
    using Kind = WarEvent::Kind;
    const auto [event, reminder, dismissal] = *currentLine();
    if (reminder)
        return askForReminder(workspace(), reminder);
    switch (event.kind) {
    case Kind::March:
    case Kind::Arrival: return askToMarch(workspace(), {.replaces = {event.row}});
    case Kind::Holder: return editPlace(workspace(), event.place, event.day);
    case Kind::Siege: return askToBesiege(workspace(), {}, {}, {event.row});
    case Kind::SiegeEnd: return askToEndSiege(workspace(), {event.row});
    case Kind::Truce:
    case Kind::TruceEnd: return askForPact(workspace(), {event.row});
    case Kind::Sighting: return askForSighting(workspace(), {}, {event.row});
    case Kind::Supply: return askForSupply(workspace(), {}, {event.row});
    case Kind::Letter: return askForLetter(workspace(), {}, {event.row});
    case Kind::Allegiance:
    case Kind::Home:
    case Kind::Walls:
    case Kind::Retirement:
    case Kind::Return: return askToRedate(workspace(), event);
    case Kind::Life: return workspace().showHero({event.row});
    case Kind::Dealing:
        return campaign().table<AccountEntry>().find({event.row})->isCoin() ? askForCoin(workspace(), {}, {event.row})
                                                                            : askForFood(workspace(), {}, {event.row});
    default: break;
    }
}

void EventsTab::remove() {
    const Line line = *currentLine();
    removeWithNotice(workspace(), line.reminder ? tr("the reminder") : tr("the event"), false, [&line](Campaign& war) {
        war.erase<Reminder>(line.reminder);
        war.erase<Dismissal>(line.dismissal);
        return takeBackEvent(war, line.event);
    });
}

} // namespace warledger
