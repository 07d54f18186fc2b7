#include "ui/import/ImportDialog.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "ui/import/ReadingPanel.h"
#include "ui/shell/Preferences.h"
#include "ui/shell/Workspace.h"
#include "ui/widgets/Controls.h"

#include <QClipboard>
#include <QComboBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QFileInfo>
#include <QGuiApplication>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QScreen>
#include <QTabWidget>
#include <QTableView>
#include <QTimer>
#include <QtConcurrentRun>

#include <algorithm>
#include <set>

namespace warledger {
namespace {

constexpr int armyRole = Qt::UserRole + 1;
constexpr int typingPauseMs = 250;

} // namespace

ImportDialog::ImportDialog(Workspace& workspace, ArmyId army, QWidget* parent)
    : QDialog(parent), m_workspace(workspace) {
    setObjectName("importDialog");
    setWindowTitle(tr("Import troops and heroes"));
    setAcceptDrops(true);
    m_job.catalogue = Catalogue::current();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(theme::em(1.2), theme::em(1), theme::em(1.2), theme::em(1));
    layout->setSpacing(theme::em(0.6));
    layout->addLayout(makeSourceRow());
    layout->addWidget(m_notice = new Notice);
    m_notice->setObjectName("importNotice");
    m_notice->setClosable(false);
    auto* middle = new QHBoxLayout;
    layout->addLayout(middle, 1);
    middle->setSpacing(theme::em(1));
    middle->addWidget(makePreview(), 1);
    middle->addWidget(m_panel = new ReadingPanel);
    layout->addWidget(m_error = new ErrorLine);
    layout->addLayout(makeTargetRow(army));
    for (QPushButton* button : findChildren<QPushButton*>())
        button->setAutoDefault(false);
    m_accept->setDefault(true);

    connect(m_panel, &ReadingPanel::encodingChanged, this, [this] { read(true); });
    connect(m_panel, &ReadingPanel::optionsChanged, this, [this] { read(false); });
    connect(&m_watcher, &QFutureWatcherBase::finished, this, [this] {
        if (std::exchange(m_outdated, false))
            return startJob();
        m_reading = false;
        showPreview(*m_watcher.result());
    });
    resize(QSize(theme::em(80), theme::em(45)).boundedTo(screen()->availableSize() * 0.94));
    ImportPreview nothing;
    showPreview(nothing);
    m_text->setFocus();
}

QLayout* ImportDialog::makeSourceRow() {
    auto* row = new QHBoxLayout;
    row->addWidget(new PlainLabel(tr("Import"), TextRole::Title));
    row->addSpacing(theme::em(0.6));
    row->addWidget(m_source = new ElidingLabel({}, TextRole::Body, Tone::Muted), 1);
    m_source->setObjectName("importSource");
    QPushButton* paste = makeButton(tr("&Paste"), "importPaste", "paste");
    QPushButton* open = makeButton(tr("&Open a file…"), "importOpen", "open");
    row->addWidget(paste);
    row->addWidget(open);
    connect(paste, &QPushButton::clicked, this, [this] { readMime(QGuiApplication::clipboard()->mimeData()); });
    connect(open, &QPushButton::clicked, this, &ImportDialog::chooseFile);
    return row;
}

QWidget* ImportDialog::makePreview() {
    const Settings& settings = m_workspace.campaign().settings();
    m_job.options.armourBase = settings.houseRules.units.armourBase;
    m_tabs = named(new QTabWidget, "importTabs", tr("Troops, heroes and the source text"));
    for (const Tab tab : {TroopsTab, HeroesTab}) {
        m_models[tab] = new RowsModel(tab == HeroesTab, true, {settings.descendingAc, m_job.options.armourBase}, this);
        m_tables[tab] = named(new QTableView, tab == HeroesTab ? "importHeroes" : "importTroops",
                              tab == HeroesTab ? tr("Heroes as understood") : tr("Troops as understood"));
        m_tables[tab]->setModel(m_models[tab]);
        m_tables[tab]->setItemDelegate(new RowsDelegate(this));
        styleTable(m_tables[tab], TableUse::Editing);
        m_tables[tab]->setTabKeyNavigation(false);
        m_tables[tab]->horizontalHeader()->setResizeContentsPrecision(60);
        fitColumns(m_tables[tab]);
        m_tabs->addTab(m_tables[tab], {});
        connect(m_models[tab], &RowsModel::ticksChanged, this, &ImportDialog::showSummary);
        connect(m_models[tab], &RowsModel::refused, this, [this](const QString& why) { m_error->showError(why); });
        connect(m_models[tab], &RowsModel::edited, this,
                [this](const ImportRow& row, const ImportRow&, ImportField field, const QString& typed) {
                    m_job.edits[{row.source, field}] = typed;
                    if (row.isFaulty())
                        QTimer::singleShot(0, this, [this] { showMessages(); });
                });
    }
    m_text = named(new QPlainTextEdit, "importText", tr("The text to import"));
    m_text->setTabChangesFocus(true);
    m_text->setAcceptDrops(false);
    m_text->viewport()->setAcceptDrops(false);
    m_text->setPlaceholderText(
        tr("Paste or type here, or drop a file: cells from a spreadsheet, CSV, a list such as "
           "\"40 militia\", stat blocks from a PDF or a web page, a bestiary as JSON, or a Foundry VTT actor."));
    m_text->installEventFilter(this);
    m_tabs->addTab(m_text, tr("Text"));
    m_typingPause = new QTimer(this);
    m_typingPause->setSingleShot(true);
    m_typingPause->setInterval(typingPauseMs);
    connect(m_text, &QPlainTextEdit::textChanged, this, [this] {
        m_typingPause->start();
        showSummary();
    });
    connect(m_typingPause, &QTimer::timeout, this, [this] {
        m_typing = true;
        m_job.path.clear();
        m_job.text = m_text->toPlainText();
        read(true);
    });

    m_search = makeSearchField(tr("Search by name"), "importSearch");
    connect(m_search, &QLineEdit::textChanged, this, [this](const QString& text) {
        for (RowsModel* model : m_models)
            model->setSearch(text);
    });
    auto* tools = new QHBoxLayout;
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
    m_messages = named(new QListWidget, "importMessages", tr("Errors, warnings and notes"));
    m_messages->setWordWrap(true);
    m_messages->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_messages->setFixedHeight(theme::em(6.4));
    connect(m_messages, &QListWidget::currentItemChanged, this,
            [this](const QListWidgetItem* item) { goToSource(item ? item->data(Qt::UserRole).toInt() : -1); });

    auto* preview = new QWidget;
    auto* column = new QVBoxLayout(preview);
    column->setContentsMargins({});
    column->addLayout(tools);
    column->addWidget(m_tabs, 1);
    column->addWidget(makeHint(
        tr("(7) is a default, ≈ a guess, and ! needs a look. Point at a cell for the reason, or type over it.")));
    column->addWidget(m_messages);
    return preview;
}

QLayout* ImportDialog::makeTargetRow(ArmyId army) {
    m_target = named(new QComboBox, "importTarget", tr("Where the ticked rows go"));
    m_target->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_target->setMinimumContentsLength(22);
    m_target->addItem(theme::icon("add"), tr("A new army"), static_cast<int>(Target::NewArmy));
    for (const Army& each : m_workspace.campaign().armies()) {
        if (each.retired)
            continue;
        m_target->addItem(swatchIcon(QColor(each.colour)), each.name, static_cast<int>(Target::Army));
        m_target->setItemData(m_target->count() - 1, each.name, armyRole);
        if (each.id == army)
            m_target->setCurrentIndex(m_target->count() - 1);
    }
    m_target->addItem(theme::icon("armies"), tr("The armies named, or none"), static_cast<int>(Target::AsNamed));
    m_target->addItem(theme::icon("book"), tr("My catalogue"), static_cast<int>(Target::Catalogue));
    m_newName = named(new QLineEdit, "importArmyName", tr("The new army’s name"));
    m_newName->setPlaceholderText(tr("Its name"));
    m_newName->setMaxLength(limits::nameLength);
    auto* into = new QLabel(tr("In&to"));
    into->setBuddy(m_target);
    QPushButton* cancel = makeButton(tr("Cancel"), "cancel");
    m_accept = makePrimaryButton(tr("&Import"), "accept");
    auto* row = new QHBoxLayout;
    row->addWidget(into);
    row->addWidget(m_target);
    row->addWidget(m_newName, 1);
    row->addSpacing(theme::em(0.5));
    row->addWidget(m_summary = new ElidingLabel, 2);
    m_summary->setObjectName("importSummary");
    row->addWidget(m_accept);
    row->addWidget(cancel);
    connect(m_target, &QComboBox::currentIndexChanged, this, &ImportDialog::targetChanged);
    connect(m_target, &QComboBox::activated, this, [this] { m_targetChosen = true; });
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_accept, &QPushButton::clicked, this, &ImportDialog::accept);
    return row;
}

bool ImportDialog::canRead(const QMimeData* data) {
    return data && (data->hasText() || data->urls().value(0).isLocalFile());
}

void ImportDialog::readMime(const QMimeData* data) {
    if (!canRead(data))
        return m_notice->showNotice(tr("There is no text to paste. Copy some cells or a stat block first."),
                                    NoticeKind::Warning);
    const QList<QUrl> urls = data->urls();
    if (urls.isEmpty() || !urls.first().isLocalFile())
        return readText(data->text());
    if (urls.size() > 1)
        return m_notice->showNotice(tr("Import one file at a time."), NoticeKind::Warning);
    readPath(urls.first().toLocalFile());
}

void ImportDialog::chooseFile() {
    const QString path = QFileDialog::getOpenFileName(
        this, tr("Import troops and heroes"), Preferences::instance().folder(),
        tr("Rosters and bestiaries (*.csv *.tsv *.txt *.md *.json *.db *.xlsx *.ods);;All files (*)"));
    if (path.isEmpty())
        return;
    Preferences::instance().rememberFolderOf(path);
    readPath(path);
}

void ImportDialog::readPath(const QString& path) {
    m_job.path = path;
    m_job.text.clear();
    showText(QString());
    if (!m_newName->isModified())
        m_newName->setText(QFileInfo(path).completeBaseName());
    begin(QFileInfo(path).fileName());
}

void ImportDialog::readText(const QString& text) {
    m_job.path.clear();
    m_job.text = text;
    showText(text.size() <= longestEditableText ? std::optional(text) : std::nullopt);
    begin(tr("Pasted text"));
}

void ImportDialog::begin(const QString& name) {
    m_sourceName = name;
    m_typing = false;
    m_search->clear();
    m_panel->restart(!m_job.path.isEmpty());
    read(true);
}

void ImportDialog::showText(const std::optional<QString>& text) {
    m_text->setPlainText(text.value_or(tr("This source is too long to edit here.")));
    m_text->setReadOnly(!text);
    m_typingPause->stop();
}

void ImportDialog::read(bool afresh) {
    m_job.ticks.clear();
    if (afresh) {
        m_job.sheet.reset();
        m_job.edits.clear();
    } else {
        for (const RowsModel* model : m_models)
            for (const RowsModel::Entry& entry : model->entries())
                if (!entry.row.isFaulty())
                    m_job.ticks.emplace_hint(m_job.ticks.end(), entry.row.source, entry.ticked);
    }
    const int armourBase = m_job.options.armourBase;
    m_job.options = m_panel->options();
    m_job.options.armourBase = armourBase;
    m_job.encoding = m_panel->encoding();
    m_job.headings = m_panel->headings();
    m_outdated = std::exchange(m_reading, true);
    if (!m_outdated)
        startJob();
    showSummary();
}

void ImportDialog::startJob() {
    m_watcher.setFuture(QtConcurrent::run(runImportJob, m_job));
}

void ImportDialog::showPreview(ImportPreview& preview) {
    const bool isNew = !m_job.sheet;
    if (isNew && !m_job.path.isEmpty())
        showText(preview.text ? preview.text : preview.sheet ? std::nullopt : std::optional(QString()));
    m_job.sheet = preview.sheet;
    const QString name = m_sourceName.isEmpty() ? tr("Typed text") : m_sourceName;
    m_source->setText(preview.sheet ? fill(tr("%1, read as %2"), name, label(preview.sheet->format)) : m_sourceName);
    if (!preview.error.isEmpty() && !(m_typing && m_job.text.trimmed().isEmpty()))
        m_notice->showNotice(preview.error, m_typing ? NoticeKind::Information : NoticeKind::Error);
    else
        m_notice->hide();
    const SourceSheet none;
    m_panel->showReading(preview.sheet ? *preview.sheet : none, preview.roster);

    const auto namesArmy = [](const RowsModel::Entry& entry) { return !entry.row.army.isEmpty(); };
    const bool namesArmies =
        std::ranges::any_of(preview.troops, namesArmy) || std::ranges::any_of(preview.heroes, namesArmy);
    const bool hasTroops = !preview.troops.empty();
    const bool hasHeroes = !preview.heroes.empty();
    m_tabs->setTabText(TroopsTab, fill(tr("Troops (%1)"), preview.troops.size()));
    m_tabs->setTabText(HeroesTab, fill(tr("Heroes (%1)"), preview.heroes.size()));
    m_tabs->setTabEnabled(TroopsTab, hasTroops);
    m_tabs->setTabEnabled(HeroesTab, hasHeroes);
    m_models[TroopsTab]->setEntries(std::move(preview.troops));
    m_models[HeroesTab]->setEntries(std::move(preview.heroes));
    if (isNew && !m_typing) {
        m_tabs->setCurrentIndex(hasTroops ? TroopsTab : hasHeroes ? HeroesTab : TextTab);
        showSummary();
        QWidget* next = target() == Target::NewArmy ? static_cast<QWidget*>(m_newName) : m_accept;
        (preview.isBestiary ? m_search : m_accept->isEnabled() ? next : m_tabs->currentWidget())->setFocus();
    }
    if (isNew && !m_targetChosen && (namesArmies || (hasHeroes && !hasTroops && target() == Target::NewArmy)))
        m_target->setCurrentIndex(m_target->findData(static_cast<int>(Target::AsNamed)));
    m_said = std::move(preview.roster.messages);
    showMessages();
    if (isNew)
        targetChanged();
    showSummary();
}

void ImportDialog::showMessages() {
    constexpr int mostShown = 300;
    const QSignalBlocker quiet(m_messages);
    m_messages->clear();
    std::set<int> faulty;
    for (const RowsModel* model : m_models)
        for (const RowsModel::Entry& entry : model->entries())
            if (entry.row.isFaulty())
                faulty.insert(faulty.end(), entry.row.source);
    const QIcon icons[] = {theme::icon("info", Tone::Muted), theme::icon("warning", Tone::Warning),
                           theme::icon("close", Tone::Danger)};
    // Errors first, then what concerns the whole source, then the rest.
    const auto rank = [](const ImportMessage& message) {
        return message.severity == Severity::Error  ? 0
               : message.severity == Severity::Note ? 3
               : message.index < 0                  ? 1
                                                    : 2;
    };
    int unshown = 0;
    for (int wanted = 0; wanted < 4; ++wanted) {
        for (const ImportMessage& message : m_said) {
            const bool mended = wanted == 0 && message.index >= 0 && !faulty.contains(message.index);
            if (rank(message) != wanted || mended)
                continue;
            if (m_messages->count() == mostShown) {
                ++unshown;
                continue;
            }
            auto* item = new QListWidgetItem(icons[static_cast<int>(message.severity)], message.text, m_messages);
            item->setData(Qt::UserRole, message.index);
        }
    }
    if (unshown > 0)
        (new QListWidgetItem(fill(tr("…and %1 more."), unshown), m_messages))->setData(Qt::UserRole, -1);
    m_messages->setVisible(m_messages->count() > 0);
}

void ImportDialog::goToSource(int source) {
    if (source < 0)
        return;
    m_search->clear();
    for (const Tab tab : {TroopsTab, HeroesTab}) {
        if (const int row = m_models[tab]->rowOfSource(source); row >= 0) {
            m_tabs->setCurrentIndex(tab);
            m_tables[tab]->setCurrentIndex(m_models[tab]->index(row, 0));
        }
    }
}

ImportDialog::Target ImportDialog::target() const {
    return static_cast<Target>(m_target->currentData().toInt());
}

void ImportDialog::sendToCatalogue() {
    m_targetChosen = true;
    m_target->setCurrentIndex(m_target->findData(static_cast<int>(Target::Catalogue)));
}

void ImportDialog::targetChanged() {
    m_newName->setVisible(target() == Target::NewArmy);
    RowsModel* troops = m_models[TroopsTab];
    // A bestiary goes into the catalogue whole, unless the GM has begun to pick from it.
    if (target() == Target::Catalogue && std::ranges::none_of(troops->entries(), &RowsModel::Entry::ticked))
        troops->tickShown(true);
    showSummary();
}

void ImportDialog::showSummary() {
    ImportTotals totals;
    int faulty = 0;
    for (const RowsModel* model : m_models) {
        for (const RowsModel::Entry& entry : model->entries()) {
            faulty += entry.row.isFaulty() ? 1 : 0;
            if (entry.ticked)
                totals.add(entry.row);
        }
    }
    const bool toCatalogue = target() == Target::Catalogue;
    const bool any = totals.troopLines > 0 || (totals.heroes > 0 && !toCatalogue);
    const bool busy = m_reading || m_typingPause->isActive();
    QString text = !toCatalogue
                       ? totals.toString()
                       : fill(totals.troopLines == 1 ? tr("%1 troop type") : tr("%1 troop types"), totals.troopLines);
    if (toCatalogue && totals.heroes > 0)
        text += tr(" · the catalogue takes no heroes");
    if (!any)
        text = !m_job.sheet                       ? QString()
               : toCatalogue && totals.heroes > 0 ? tr("The catalogue takes no heroes.")
                                                  : tr("Tick the rows that you want, or type their counts.");
    if (faulty > 0)
        text +=
            fill(faulty == 1 ? tr(" · %1 row with an error is left out") : tr(" · %1 rows with errors are left out"),
                 faulty);
    m_summary->setText(busy ? tr("Reading…") : text);
    m_accept->setEnabled(any && !busy);
    m_error->dismiss();
}

std::vector<ImportRow> ImportDialog::tickedRows() const {
    std::vector<ImportRow> rows;
    for (const RowsModel* model : m_models)
        for (const RowsModel::Entry& entry : model->entries())
            if (entry.ticked)
                rows.push_back(entry.row);
    return rows;
}

Status ImportDialog::addToCatalogue(const std::vector<ImportRow>& rows) {
    const QString group = m_job.path.isEmpty() ? tr("Imported") : QFileInfo(m_job.path).completeBaseName();
    std::vector<TroopType> types;
    QStringList names;
    for (const ImportRow& row : rows) {
        if (!row.isHero) {
            types.push_back({row.name(), group, row.troop.stats});
            names.append(row.name());
        }
    }
    std::vector<TroopType> before = Catalogue::current().types();
    std::size_t position = 0;
    std::erase_if(before, [&](const TroopType&) { return !Catalogue::current().isOwn(position++); });
    WL_TRY(Catalogue::store(types));
    const int repeats = static_cast<int>(names.removeDuplicates());
    QString news = fill(names.size() == 1 ? tr("Added %1 troop type to your catalogue.")
                                          : tr("Added %1 troop types to your catalogue."),
                        names.size());
    if (repeats > 0)
        news += ' ' + tr("Of rows that share a name, the last was kept.");
    m_workspace.notify(news, NoticeKind::Success, tr("Undo"), [workspace = &m_workspace, before, names] {
        workspace->check(Catalogue::store(before, names));
    });
    return {};
}

Status ImportDialog::addToCampaign(const std::vector<ImportRow>& rows) {
    const QString army =
        target() == Target::NewArmy ? m_newName->text().trimmed() : m_target->currentData(armyRole).toString();
    const auto totals =
        m_workspace.document().make(tr("Import"), [&](Campaign& campaign) { return addRows(campaign, rows, army); });
    WL_TRY(totals);
    if (totals->troopLines > 0)
        m_workspace.showArmy(totals->firstArmy);
    else
        m_workspace.showSection(Section::Heroes);
    m_workspace.notify(army.isEmpty() ? fill(tr("Imported %1."), totals->toString())
                                      : fill(tr("Added %1 to %2."), totals->toString(), army),
                       NoticeKind::Success);
    return {};
}

void ImportDialog::accept() {
    m_accept->setFocus(); // which commits a cell that is being typed
    if (!m_accept->isEnabled())
        return;
    if (target() == Target::NewArmy && m_newName->text().trimmed().isEmpty()) {
        m_newName->setFocus();
        return m_error->showError(tr("Give the new army a name."), m_newName);
    }
    const std::vector<ImportRow> rows = tickedRows();
    if (m_error->check(target() == Target::Catalogue ? addToCatalogue(rows) : addToCampaign(rows)))
        QDialog::accept();
}

void ImportDialog::dragEnterEvent(QDragEnterEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(canRead(event->mimeData()));
}

void ImportDialog::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    readMime(event->mimeData());
}

void ImportDialog::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (event->matches(QKeySequence::Paste)) {
        readMime(QGuiApplication::clipboard()->mimeData());
    } else if ((isEnter || event->key() == Qt::Key_Down) && m_search->hasFocus()) {
        // On to the first match's count, so that creatures can be picked from the keyboard.
        m_tables[TroopsTab]->setFocus();
        m_tables[TroopsTab]->setCurrentIndex(m_models[TroopsTab]->index(0, 1));
    } else if (event->matches(QKeySequence::Find)) {
        m_search->setFocus();
        m_search->selectAll();
    } else if (!isEnter || !m_tabs->isAncestorOf(focusWidget())) { // Enter in a table only ends an edit
        QDialog::keyPressEvent(event);
    }
}

bool ImportDialog::eventFilter(QObject* watched, QEvent* event) {
    // A paste into the empty box is a whole source: it goes straight to the preview, however long it is.
    const bool isPaste =
        event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->matches(QKeySequence::Paste);
    if (watched != m_text || !isPaste || !(m_text->document()->isEmpty() || m_text->isReadOnly()))
        return QDialog::eventFilter(watched, event);
    readMime(QGuiApplication::clipboard()->mimeData());
    return true;
}

} // namespace warledger
