#include "ui/import/ImportDialog.h"

#include "core/base/Text.h"
#include "ui/import/PreviewTabs.h"
#include "ui/import/ReadingPanel.h"
#include "ui/import/TargetPicker.h"
#include "ui/preferences/Preferences.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialogs.h"
#include "ui/workspace/Workspace.h"

#include <QCheckBox>
#include <QClipboard>
#include <QDir>
#include <QDropEvent>
#include <QFileDialog>
#include <QFileInfo>
#include <QGuiApplication>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QTimer>
#include <QtConcurrentRun>

#include <algorithm>

namespace warledger {
namespace {

using Target = TargetPicker::Target;
constexpr int typingPauseMs = 250;

} // namespace

ImportDialog::ImportDialog(Workspace& workspace, ArmyId army, QWidget* parent)
    : QDialog(parent), m_workspace(workspace) {
    setObjectName("importDialog");
    setWindowTitle(tr("Import troops and heroes"));
    setAcceptDrops(true);
    const Settings& settings = workspace.campaign().settings();
    m_job.catalogue = Catalogue::current();
    m_job.options.armourBase = armourBase(settings.houseRules);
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
    middle->addWidget(m_preview = new PreviewTabs({settings.descendingAc, m_job.options.armourBase}), 1);
    middle->addWidget(m_panel = new ReadingPanel);
    layout->addWidget(m_error = new ErrorLine);
    m_destination = new TargetPicker(workspace, army);
    layout->addWidget(m_destination->updateOffer());
    layout->addLayout(makeLastRow());
    for (QPushButton* button : findChildren<QPushButton*>())
        button->setAutoDefault(false);
    m_accept->setDefault(true);

    m_preview->textBox()->installEventFilter(this);
    m_typingPause = new QTimer(this);
    m_typingPause->setSingleShot(true);
    m_typingPause->setInterval(typingPauseMs);
    connect(m_preview->textBox(), &QPlainTextEdit::textChanged, this, [this] {
        m_typingPause->start();
        showSummary();
    });
    connect(m_typingPause, &QTimer::timeout, this, [this] {
        m_typing = true;
        m_job.paths.clear();
        m_job.text = m_preview->textBox()->toPlainText();
        read(true);
    });
    connect(m_preview, &PreviewTabs::ticksChanged, this, &ImportDialog::showSummary);
    connect(m_preview, &PreviewTabs::refused, this, [this](const QString& why) { m_error->showError(why); });
    connect(m_preview, &PreviewTabs::edited, this, [this](int source, ImportField field, const QString& typed) {
        m_job.edits[{source, field}] = typed;
        QTimer::singleShot(0, this, &ImportDialog::showSummary); // a new name may be a known hero's
    });
    connect(m_destination, &TargetPicker::changed, this, &ImportDialog::destinationChanged);
    connect(m_panel, &ReadingPanel::sourceChanged, this, [this] { read(true); });
    connect(m_panel, &ReadingPanel::optionsChanged, this, [this] { read(false); });
    connect(&m_watcher, &QFutureWatcherBase::finished, this, [this] {
        if (std::exchange(m_outdated, false))
            return startJob();
        m_reading = false;
        showPreview(*m_watcher.result());
    });
    resizeDialog(this, 88, 50);
    ImportPreview nothing;
    showPreview(nothing);
    m_preview->textBox()->setFocus();
}

QLayout* ImportDialog::makeSourceRow() {
    auto* row = new QHBoxLayout;
    row->addWidget(new PlainLabel(tr("Import"), TextRole::Title));
    row->addSpacing(theme::em(0.6));
    row->addWidget(m_source = new ElidingLabel({}, TextRole::Body, Tone::Muted), 1);
    m_source->setObjectName("importSource");
    QPushButton* paste = makeButton(tr("&Paste"), "importPaste", "paste");
    QPushButton* open = makeButton(tr("&Open files…"), "importOpen", "open");
    QPushButton* folder = makeButton(tr("Open a &folder…"), "importFolder");
    row->addWidget(paste);
    row->addWidget(open);
    row->addWidget(folder);
    connect(paste, &QPushButton::clicked, this, [this] { readMime(QGuiApplication::clipboard()->mimeData()); });
    connect(open, &QPushButton::clicked, this, &ImportDialog::chooseFiles);
    connect(folder, &QPushButton::clicked, this, &ImportDialog::chooseFolder);
    return row;
}

QLayout* ImportDialog::makeLastRow() {
    QPushButton* cancel = makeButton(tr("Cancel"), "cancel");
    m_accept = makePrimaryButton(tr("&Import"), "accept");
    auto* row = new QHBoxLayout;
    row->addWidget(m_destination);
    row->addSpacing(theme::em(0.5));
    row->addWidget(m_summary = new ElidingLabel, 1);
    m_summary->setObjectName("importSummary");
    row->addWidget(m_accept);
    row->addWidget(cancel);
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
    QStringList paths;
    for (const QUrl& url : data->urls())
        if (url.isLocalFile())
            paths.append(QDir::cleanPath(url.toLocalFile()));
    if (paths.isEmpty())
        return readText(data->text());
    readPaths(paths);
}

void ImportDialog::chooseFiles() {
    const QStringList paths =
        QFileDialog::getOpenFileNames(this, tr("Import troops and heroes"), Preferences::instance().folder(),
                                      tr("Rosters and bestiaries (*.xlsx *.xlsm *.ods *.csv *.tsv *.txt *.md *.json "
                                         "*.yaml *.yml *.xml *.db);;All files (*)"));
    if (paths.isEmpty())
        return;
    Preferences::instance().rememberFolderOf(paths.first());
    readPaths(paths);
}

void ImportDialog::chooseFolder() {
    const QString path = QFileDialog::getExistingDirectory(this, tr("Import every roster in a folder"),
                                                           Preferences::instance().folder());
    if (path.isEmpty())
        return;
    Preferences::instance().rememberFolderOf(path);
    readPaths({path});
}

void ImportDialog::readPaths(const QStringList& paths) {
    m_job.paths = paths;
    m_job.text.clear();
    m_preview->showText(QString());
    const QFileInfo first(paths.first());
    m_sourceTitle = paths.size() > 1 ? first.dir().dirName()
                    : first.isDir()  ? first.fileName()
                                     : first.completeBaseName();
    m_destination->suggestName(m_sourceTitle);
    begin(paths.size() > 1 ? fill(tr("%1 and %2 more"), first.fileName(), paths.size() - 1) : first.fileName());
}

void ImportDialog::readText(const QString& text) {
    m_job.paths.clear();
    m_job.text = text;
    m_preview->showText(text.size() <= longestEditableText ? std::optional(text) : std::nullopt);
    begin(tr("Pasted text"));
}

void ImportDialog::begin(const QString& name) {
    m_sourceName = name;
    m_typing = false;
    m_typingPause->stop();
    m_preview->searchField()->clear();
    m_panel->restart(!m_job.paths.isEmpty());
    read(true);
}

void ImportDialog::read(bool afresh) {
    m_job.ticks.clear();
    if (afresh) {
        m_job.sheet.reset();
        m_job.edits.clear();
    } else {
        for (const RowsModel* model : m_preview->models())
            for (const RowsModel::Entry& entry : model->entries())
                if (!entry.row.isFaulty())
                    m_job.ticks.emplace_hint(m_job.ticks.end(), entry.row.source, entry.ticked);
    }
    const int armourBase = m_job.options.armourBase;
    m_job.options = m_panel->options();
    m_job.options.armourBase = armourBase;
    m_job.encoding = m_panel->encoding();
    m_job.sheetName = m_panel->sheetName();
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
    if (isNew && !m_job.paths.isEmpty() && !m_typingPause->isActive())
        m_preview->showText(preview.text ? preview.text : preview.sheet ? std::nullopt : std::optional(QString()));
    m_job.sheet = preview.sheet;
    const QString name = m_sourceName.isEmpty() ? tr("Typed text") : m_sourceName;
    m_source->setText(preview.sheet ? fill(tr("%1, read as %2"), name, preview.sheet->description()) : m_sourceName);
    if (!preview.error.isEmpty() && !(m_typing && m_job.text.trimmed().isEmpty()))
        m_notice->showNotice(preview.error, m_typing ? NoticeKind::Information : NoticeKind::Error);
    else
        m_notice->hide();
    const SourceSheet none;
    m_panel->showReading(preview.sheet ? *preview.sheet : none, preview.roster);

    const bool onlyHeroes = preview.troops.empty() && !preview.heroes.empty();
    m_preview->showRows(preview);
    if (isNew && (preview.namesArmies || (onlyHeroes && m_destination->target() == Target::NewArmy)))
        m_destination->suggest(Target::AsNamed);
    if (isNew)
        destinationChanged();
    showSummary();
    if (isNew && !m_typing) {
        m_preview->turnToRows();
        QWidget* next = m_destination->nameField() ? static_cast<QWidget*>(m_destination->nameField()) : m_accept;
        (preview.isBestiary      ? m_preview->searchField()
         : m_accept->isEnabled() ? next
                                 : m_preview->currentTab())
            ->setFocus();
    }
}

void ImportDialog::sendToCatalogue() {
    m_destination->choose(Target::Catalogue);
}

void ImportDialog::destinationChanged() {
    RowsModel* troops = m_preview->models().front();
    // A bestiary goes into the catalogue whole, unless the GM has begun to pick from it.
    if (m_destination->target() == Target::Catalogue &&
        std::ranges::none_of(troops->entries(), &RowsModel::Entry::ticked))
        troops->tickShown(true);
    showSummary();
}

void ImportDialog::showSummary() {
    m_preview->models().back()->settlePcs(m_workspace.campaign(), m_destination->armyName());
    ImportTotals totals;
    int faulty = 0;
    bool hasRows = false;
    std::vector<ImportRow> heroes;
    for (const RowsModel* model : m_preview->models()) {
        for (const RowsModel::Entry& entry : model->entries()) {
            hasRows = true;
            faulty += entry.row.isFaulty() ? 1 : 0;
            if (entry.ticked)
                totals.add(entry.row);
            if (entry.ticked && entry.row.isHero)
                heroes.push_back(entry.row);
        }
    }
    totals.updated = m_destination->offerUpdates(heroes);
    const bool toCatalogue = m_destination->target() == Target::Catalogue;
    const bool any = totals.troopLines > 0 || (totals.heroes > 0 && !toCatalogue);
    const bool busy = m_reading || m_typingPause->isActive();
    QString text = !toCatalogue
                       ? totals.toString()
                       : fill(totals.troopLines == 1 ? tr("%1 troop type") : tr("%1 troop types"), totals.troopLines);
    if (toCatalogue && totals.heroes > 0)
        text += tr(" · the catalogue takes no heroes");
    if (!any)
        text = !hasRows                           ? QString()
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

void ImportDialog::accept() {
    m_accept->setFocus(); // which commits a cell that is being typed
    if (!m_accept->isEnabled())
        return;
    if (QLineEdit* name = m_destination->nameField(); name && name->text().trimmed().isEmpty()) {
        name->setFocus();
        return m_error->showError(tr("Give the new army a name."), name);
    }
    const QString group = m_job.paths.isEmpty() ? tr("Imported") : m_sourceTitle;
    if (m_error->check(m_destination->add(m_preview->tickedRows(), group)))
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
    if (event->matches(QKeySequence::Paste)) {
        readMime(QGuiApplication::clipboard()->mimeData());
    } else if (event->matches(QKeySequence::Find)) {
        m_preview->searchField()->setFocus();
        m_preview->searchField()->selectAll();
    } else {
        QDialog::keyPressEvent(event);
    }
}

bool ImportDialog::eventFilter(QObject* watched, QEvent* event) {
    // A paste into the empty box is a whole source: it goes straight to the preview, however long it is.
    const bool isPaste =
        event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->matches(QKeySequence::Paste);
    const QPlainTextEdit* box = m_preview->textBox();
    if (watched != box || !isPaste || !(box->document()->isEmpty() || box->isReadOnly()))
        return QDialog::eventFilter(watched, event);
    readMime(QGuiApplication::clipboard()->mimeData());
    return true;
}

} // namespace warledger
