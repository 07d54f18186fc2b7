#include "ui/help/HelpDialog.h"

#include "core/base/Text.h"
#include "ui/help/ManualView.h"
#include "ui/preferences/Preferences.h"
#include "ui/theme/Theme.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialogs.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDesktopServices>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QShortcut>

#include <utility>

namespace warledger {

HelpDialog* HelpDialog::showFor(QWidget* window, const QString& address, const HouseRules& rules) {
    // Made afresh, as the house rules, the menus or the theme may have changed.
    qDeleteAll(window->findChildren<HelpDialog*>());
    // A modal dialog keeps input from every window but its own children.
    QWidget* modal = QApplication::activeModalWidget();
    auto* help = new HelpDialog(Manual(rules, window), modal != nullptr ? modal : window);
    if (auto* dialog = qobject_cast<QDialog*>(modal))
        connect(dialog, &QDialog::finished, help, &QWidget::close);
    help->go(address);
    help->show();
    help->activateWindow();
    return help;
}

HelpDialog::HelpDialog(Manual manual, QWidget* parent)
    : QDialog(parent), m_manual(std::move(manual)), m_search(makeSearchField(tr("Search the manual"), "helpSearch")),
      m_back(makeIconButton("back", tr("Back"), "helpBack")),
      m_list(named(new QListWidget, "helpList", tr("Pages of the manual"))),
      m_view(named(new ManualView, "helpText", tr("The manual"))) {
    setObjectName("helpDialog");
    setWindowTitle(tr("Manual"));
    setWindowFlag(Qt::WindowMaximizeButtonHint);
    setAttribute(Qt::WA_DeleteOnClose);
    m_back->setShortcut(Qt::ALT | Qt::Key_Left);
    m_back->setAutoDefault(false);
    m_list->setWordWrap(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_list->setFixedWidth(theme::em(19));
    m_search->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto* finder = new QHBoxLayout;
    finder->addWidget(m_back);
    finder->addWidget(m_search, 1);
    auto* grid = new QGridLayout(this);
    grid->setSpacing(theme::em(0.5));
    grid->addLayout(finder, 0, 0);
    grid->addWidget(m_list, 1, 0);
    grid->addWidget(m_view, 0, 1, 2, 1);
    grid->setColumnStretch(1, 1);
    setTabOrder(m_back, m_search);
    setTabOrder(m_search, m_list);
    setTabOrder(m_list, m_view);

    connect(m_back, &QPushButton::clicked, this, &HelpDialog::goBack);
    connect(m_search, &QLineEdit::textChanged, this, &HelpDialog::search);
    connect(m_list, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item != nullptr)
            go(item->data(Qt::UserRole).toString());
    });
    connect(m_view, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        if (link.isRelative())
            go(link.toString());
        else
            QDesktopServices::openUrl(link);
    });
    connect(new QShortcut(QKeySequence::Find, this), &QShortcut::activated, this, [this] {
        m_search->setFocus();
        m_search->selectAll();
    });
    search({});
    m_search->setFocus();
    if (!restoreGeometry(Preferences::instance().layout("help").toByteArray()))
        resizeDialog(this, 80, 50);
}

void HelpDialog::go(const QString& link) {
    const QString address = link.startsWith('#') ? m_address.section('#', 0, 0) + link : link;
    if (m_manual.pageAt(address) == nullptr)
        return;
    remember();
    display(address);
}

void HelpDialog::remember() {
    if (!m_address.isEmpty())
        m_trail.push_back({m_address, m_view->place()});
}

void HelpDialog::goBack() {
    const Visit visit = m_trail.back();
    m_trail.pop_back();
    display(visit.address);
    m_view->holdAt(visit.place);
}

void HelpDialog::display(const QString& address) {
    m_address = address;
    m_view->showPage(*m_manual.pageAt(address), address.section('#', 1));
    m_view->mark(searchPatterns(m_search->text()));
    m_back->setEnabled(!m_trail.empty());
    selectEntry();
}

void HelpDialog::selectEntry() {
    const QString wanted = m_isSearching ? m_address : m_address.section('#', 0, 0);
    int row = m_list->count() - 1;
    while (row >= 0 && m_list->item(row)->data(Qt::UserRole).toString() != wanted)
        --row;
    const QSignalBlocker quiet(m_list);
    m_list->setCurrentRow(row);
}

void HelpDialog::addHeading(const QString& text) {
    QListWidgetItem* item = addEntry(text, {});
    item->setFlags(Qt::NoItemFlags);
    item->setFont(theme::font(TextRole::Strong));
    item->setForeground(theme::colour(Tone::Muted));
}

QListWidgetItem* HelpDialog::addEntry(const QString& text, const QString& address) {
    auto* item = new QListWidgetItem(text);
    item->setData(Qt::UserRole, address);
    m_list->addItem(item);
    return item;
}

void HelpDialog::search(const QString& query) {
    const bool wasSearching = std::exchange(m_isSearching, !searchPatterns(query).isEmpty());
    {
        const QSignalBlocker quiet(m_list);
        m_list->clear();
        m_list->setSpacing(m_isSearching ? theme::em(0.2) : 0);
    }
    if (!m_isSearching) {
        QString part;
        for (const ManualPage& page : m_manual.pages()) {
            if (std::exchange(part, page.part) != page.part)
                addHeading(part);
            addEntry(page.title, page.name);
        }
        m_view->mark({});
        selectEntry();
        return;
    }
    // Back leads to where the search began, and not through each letter of it.
    if (!wasSearching)
        remember();
    const std::vector<ManualSection> found = m_manual.search(query);
    for (const ManualSection& section : found)
        addEntry(section.position == 0 ? section.heading
                                       : fill("%1 › %2", m_manual.pageAt(section.page)->title, section.heading),
                 section.address());
    if (found.empty()) {
        addHeading(tr("No page has all those words. Try fewer."));
        m_view->mark({});
    } else {
        display(found.front().address());
    }
}

void HelpDialog::keyPressEvent(QKeyEvent* event) {
    // What the search field has no use for: these go through the list, and through the page.
    const int key = event->key();
    if (m_search->hasFocus() && (key == Qt::Key_Up || key == Qt::Key_Down))
        static_cast<QObject*>(m_list)->event(event);
    else if (m_search->hasFocus() && (key == Qt::Key_PageUp || key == Qt::Key_PageDown))
        static_cast<QObject*>(m_view)->event(event);
    else if (key == Qt::Key_Return || key == Qt::Key_Enter)
        m_view->setFocus();
    else
        QDialog::keyPressEvent(event);
}

void HelpDialog::hideEvent(QHideEvent* event) {
    Preferences::instance().setLayout("help", saveGeometry());
    QDialog::hideEvent(event);
}

} // namespace warledger
