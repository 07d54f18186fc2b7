#include "ui/import/PreviewTabs.h"

#include "core/base/Text.h"
#include "ui/import/MessageList.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Labels.h"

#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTabWidget>
#include <QTableView>
#include <QTimer>

namespace warledger {

PreviewTabs::PreviewTabs(ArmourDisplay armour, QWidget* parent)
    : QWidget(parent), m_tabs(makeTabs("importTabs", tr("Troops, heroes and the source text"))),
      m_text(named(new QPlainTextEdit, "importText", tr("The text to import"))), m_messages(new MessageList) {
    addTable(TroopsTab, armour);
    addTable(HeroesTab, armour);
    m_text->setTabChangesFocus(true);
    m_text->setAcceptDrops(false);
    m_text->viewport()->setAcceptDrops(false);
    m_text->setPlaceholderText(
        tr("Paste or type here, or drop files or a folder. Warledger reads:\n\n"
           "•  workbooks, CSV files and copied cells, of troops or of heroes\n"
           "•  lists, such as   40 militia\n"
           "•  old-school stat blocks, such as   6 Orcs: AC 14, HD 1, ML 8\n"
           "•  stat blocks of later editions, Pathfinder and Shadowdark, from a PDF or a web page\n"
           "•  bestiaries as JSON, YAML or Fight Club XML, Obsidian notes, and Foundry VTT actors\n\n"
           "You see the result first, and can change any of it."));
    m_tabs->addTab(m_text, tr("Text"));

    QWidget* tools = makeTools();
    m_tabs->setCornerWidget(tools);
    QWidget* legend = makeHint(
        tr("(7) is a default, ≈ a guess, and ! needs a look. Point at a cell for the reason, or type over it."));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_tabs, 1);
    column->addWidget(legend);
    column->addWidget(m_messages);
    connect(m_tabs, &QTabWidget::currentChanged, this, [tools, legend](int tab) {
        tools->setVisible(tab != TextTab);
        legend->setVisible(tab != TextTab);
    });
    connect(m_messages, &MessageList::sourceChosen, this, &PreviewTabs::goToSource);
}

void PreviewTabs::addTable(Tab tab, ArmourDisplay armour) {
    RowsModel* model = m_models[tab] = new RowsModel(tab == HeroesTab, true, armour, this);
    QTableView* table = m_tables[tab] = tab == HeroesTab
                                            ? makeRowsTable(model, "importHeroes", tr("Heroes as understood"))
                                            : makeRowsTable(model, "importTroops", tr("Troops as understood"));
    m_tabs->addTab(table, {});
    connect(model, &RowsModel::ticksChanged, this, &PreviewTabs::ticksChanged);
    connect(model, &RowsModel::refused, this, &PreviewTabs::refused);
    connect(model, &RowsModel::edited, this,
            [this](const ImportRow& before, const ImportRow&, ImportField field, const QString& typed) {
                emit edited(before.source, field, typed);
                if (before.isFaulty())
                    QTimer::singleShot(0, this, &PreviewTabs::showMessages);
            });
}

QWidget* PreviewTabs::makeTools() {
    m_search = makeSearchField(tr("Search"), "importSearch");
    connect(m_search, &QLineEdit::textChanged, this, [this](const QString& text) {
        for (RowsModel* model : m_models)
            model->setSearch(text);
    });
    m_search->setFixedWidth(theme::em(9));
    auto* corner = new QWidget;
    auto* tools = new QHBoxLayout(corner);
    tools->setContentsMargins({});
    tools->addWidget(m_search, 1);
    for (const bool ticked : {true, false}) {
        QPushButton* button =
            makeButton(ticked ? tr("Tick &all") : tr("Tick &none"), ticked ? "importTickAll" : "importTickNone");
        tools->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, ticked] {
            for (RowsModel* model : m_models)
                model->tickShown(ticked);
        });
    }
    return corner;
}

void PreviewTabs::showRows(ImportPreview& preview) {
    m_tabs->setTabText(TroopsTab, fill(tr("Troops (%1)"), preview.troops.size()));
    m_tabs->setTabText(HeroesTab, fill(tr("Heroes (%1)"), preview.heroes.size()));
    m_models[TroopsTab]->setEntries(std::move(preview.troops));
    m_models[HeroesTab]->setEntries(std::move(preview.heroes));
    const int current = m_tabs->currentIndex();
    for (const Tab tab : {TroopsTab, HeroesTab}) {
        m_tabs->setTabVisible(tab, !m_models[tab]->entries().empty());
        m_tabs->setTabEnabled(tab, m_tabs->isTabVisible(tab)); // or Ctrl+Tab would turn to a hidden tab
    }
    if (m_tabs->isTabVisible(current))
        m_tabs->setCurrentIndex(current);
    else
        turnToRows();
    m_said = std::move(preview.roster.messages);
    showMessages();
}

void PreviewTabs::turnToRows() {
    m_tabs->setCurrentIndex(m_tabs->isTabVisible(TroopsTab)   ? TroopsTab
                            : m_tabs->isTabVisible(HeroesTab) ? HeroesTab
                                                              : TextTab);
}

void PreviewTabs::showText(const std::optional<QString>& text) {
    const QSignalBlocker notTyped(m_text);
    m_text->setPlainText(text.value_or(tr("A workbook, several files or a very long text cannot be edited here.")));
    m_text->setReadOnly(!text);
}

QWidget* PreviewTabs::currentTab() const {
    return m_tabs->currentWidget();
}

void PreviewTabs::showMessages() {
    std::set<int> faulty;
    for (const RowsModel* model : m_models)
        for (const RowsModel::Entry& entry : model->entries())
            if (entry.row.isFaulty())
                faulty.insert(faulty.end(), entry.row.source);
    m_messages->showMessages(m_said, faulty);
}

void PreviewTabs::goToSource(int source) {
    m_search->clear();
    for (const Tab tab : {TroopsTab, HeroesTab}) {
        if (const int row = m_models[tab]->rowOfSource(source); row >= 0) {
            m_tabs->setCurrentIndex(tab);
            m_tables[tab]->setCurrentIndex(m_models[tab]->index(row, 0));
        }
    }
}

std::vector<ImportRow> PreviewTabs::tickedRows() const {
    std::vector<ImportRow> rows;
    for (const RowsModel* model : m_models)
        for (const RowsModel::Entry& entry : model->entries())
            if (entry.ticked)
                rows.push_back(entry.row);
    return rows;
}

void PreviewTabs::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (const int tab = m_tabs->currentIndex();
        (isEnter || event->key() == Qt::Key_Down) && m_search->hasFocus() && tab != TextTab) {
        // On to the first match's count, so that creatures can be picked from the keyboard.
        m_tables[tab]->setFocus();
        m_tables[tab]->setCurrentIndex(m_models[tab]->index(0, tab == TroopsTab ? 1 : 0));
    } else if (!isEnter) { // which only ends an edit here, and must not reach the Import button
        QWidget::keyPressEvent(event);
    }
}

} // namespace warledger
