#include "ui/report/ReportDialog.h"

#include "core/base/Text.h"
#include "core/battle/RuleSystem.h"
#include "core/battle/Wording.h"
#include "core/report/Export.h"
#include "core/view/CampaignView.h"
#include "core/view/Words.h"
#include "ui/preferences/Preferences.h"
#include "ui/report/PageView.h"
#include "ui/report/PagesToPrint.h"
#include "ui/report/TaleDialog.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/DateField.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/EditionChoice.h"
#include "ui/widgets/Labels.h"
#include "ui/widgets/Panels.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QMenu>
#include <QPrintDialog>
#include <QPrinter>
#include <QProgressDialog>
#include <QScrollArea>
#include <QTimer>

namespace warledger {

namespace {

struct KindText {
    QString name;
    QString about;
};

/// In the order of ReportKind.
QList<KindText> kindTexts() {
    return {{Text::tr("Battle report"), Text::tr("The tale, the forces, the timeline, the casualties and every roll.")},
            {Text::tr("Chronicle"),
             Text::tr("The war as a book: its story day by day, its chart and map, careers and the fallen.")},
            {Text::tr("Muster sheet"), Text::tr("One army as it stands today.")},
            {Text::tr("Cards"), Text::tr("To cut out: a card for each unit, or for each side and hero.")},
            {Text::tr("Battle worksheet"), Text::tr("Filled in with the forces, and blank for the dice.")},
            {Text::tr("Rules reference"), Text::tr("The rules on one page, with your house rules.")},
            {Text::tr("Situation report"),
             Text::tr("One page: where everyone is, how long they can last, and what is due.")},
            {Text::tr("Previously, in the war…"),
             Text::tr("One page of what has happened lately, to read out before play.")},
            {Text::tr("Dispatch"), Text::tr("What is new to one commander, with a map of what they know.")}};
}

struct FileKind {
    QString name;
    QString suffix;
};

FileKind fileKindOf(ReportDialog::Format format) {
    switch (format) {
    case ReportDialog::Format::Html: return {Text::tr("Web page"), "html"};
    case ReportDialog::Format::Markdown: return {Text::tr("Markdown"), "md"};
    case ReportDialog::Format::Png: return {Text::tr("PNG picture"), "png"};
    case ReportDialog::Format::Svg: return {Text::tr("SVG picture"), "svg"};
    default: return {Text::tr("PDF"), "pdf"};
    }
}

QComboBox* makeChoice(const QString& objectName, const QString& name, const QStringList& items = {}) {
    auto* box = named(new QComboBox, objectName, name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->addItems(items);
    return box;
}

} // namespace

ReportDialog::ReportDialog(Document& document, const ReportOrder& order, QWidget* parent)
    : QDialog(parent), m_document(document), m_order(order) {
    setObjectName("reportDialog");
    setWindowTitle(tr("Print and share"));
    auto* side = new QWidget;
    side->setFixedWidth(theme::em(17));
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins(0, 0, theme::em(0.6), 0);
    auto* choices = new QWidget;
    auto* above = new QVBoxLayout(choices);
    above->setContentsMargins({});
    above->addWidget(new PlainLabel(windowTitle(), TextRole::Heading));
    above->addLayout(makeChoices());
    m_about = makeHint({});
    above->addWidget(m_about);
    above->addStretch();
    column->addWidget(makeScrolling(choices), 1);
    m_error = named(new ErrorLine, "reportError", tr("Error"));
    column->addWidget(m_error);
    m_status = makeHint({});
    m_status->setObjectName("reportStatus");
    column->addWidget(m_status);
    column->addLayout(makeButtons());

    m_view = named(new PageView, "preview", tr("Preview"));
    auto* row = new QHBoxLayout(this);
    row->addWidget(side);
    row->addWidget(m_view, 1);
    resizeDialog(this, 76, 60);
    listSubjects();
}

QLayout* ReportDialog::makeChoices() {
    m_kind = makeChoice("reportKind", tr("What to print"));
    for (const KindText& kind : kindTexts())
        m_kind->addItem(kind.name);
    if (!m_order.commander && m_document.campaign().table<Commander>().isEmpty())
        m_kind->removeItem(static_cast<int>(ReportKind::Dispatch));
    m_kind->setCurrentIndex(static_cast<int>(m_order.kind));
    m_subject = makeChoice("reportSubject", tr("Of"));
    m_edition = named(new EditionChoice, "reportEdition", tr("Edition"));
    m_edition->showEditions(
        m_document.campaign(),
        {{tr("The GM's, with everything"), Audience::Gm}, {tr("The players', without secrets"), Audience::Players}},
        m_order.edition());
    m_paper = makeChoice("reportPaper", tr("Paper"), {tr("A4"), tr("Letter")});
    m_paper->setCurrentIndex(Preferences::instance().paper() == QPageSize::Letter ? 1 : 0);
    auto* whole = named(new QCheckBox(tr("Show whole pages")), "wholePage", tr("Show whole pages"));

    connect(m_kind, &QComboBox::currentIndexChanged, this, [this](int index) {
        m_order.kind = static_cast<ReportKind>(index);
        listSubjects();
        preview();
    });
    connect(m_subject, &QComboBox::currentIndexChanged, this, [this] {
        readSubject();
        preview();
    });
    connect(m_edition, &QComboBox::currentIndexChanged, this, [this] {
        m_order = m_order.forEdition(m_edition->edition());
        preview();
    });
    connect(m_paper, &QComboBox::currentIndexChanged, this, [this](int index) {
        Preferences::instance().setPaper(pageSizeOf(static_cast<Paper>(index)).id());
        preview();
    });
    connect(whole, &QCheckBox::toggled, this, [this](bool on) { m_view->setWholePage(on); });

    m_form = new QFormLayout;
    m_form->setRowWrapPolicy(QFormLayout::WrapAllRows);
    for (QComboBox* box : std::initializer_list<QComboBox*>{m_kind, m_subject, m_edition, m_paper})
        m_form->addRow(box->accessibleName(), box);
    addDayChoices();
    m_form->addRow(whole);
    m_rewrite = makeButton(tr("Rewrite the tale…"), "rewriteTale", "edit");
    connect(m_rewrite, &QPushButton::clicked, this, [this] {
        if (TaleDialog(m_document, m_order.battle, this).exec() == QDialog::Accepted)
            preview();
    });
    m_form->addRow(m_rewrite);
    return m_form;
}

void ReportDialog::addDayChoices() {
    m_someDays = named(new QCheckBox(tr("Only some dates")), "someDays", tr("Only some dates"));
    m_from = named(new DateField, "reportFrom", tr("From"));
    m_to = named(new DateField, "reportTo", tr("To"));
    m_rolls = named(new QCheckBox(tr("Every round and roll")), "reportRolls", tr("Every round and roll"));
    const DayRange lately = latelyIn(viewOf(m_document.campaign(), m_order.edition(), Depth::Chart));
    const auto changed = [this] {
        showDayChoices();
        preview();
    };
    m_form->addRow(m_someDays);
    for (DateField* field : {m_from, m_to}) {
        field->setCalendar(m_document.campaign().settings().calendar);
        field->setDay((field == m_from ? lately.from : lately.to).value_or(1));
        m_form->addRow(field->accessibleName(), field);
        connect(field, &DateField::dayEdited, this, changed);
    }
    m_form->addRow(m_rolls);
    for (QCheckBox* box : {m_someDays, m_rolls})
        connect(box, &QCheckBox::toggled, this, changed);
}

void ReportDialog::showDayChoices() {
    const bool chronicle = m_order.kind == ReportKind::Chronicle;
    const bool ranged = chronicle ? m_someDays->isChecked() : isOfDays(m_order.kind);
    for (QCheckBox* box : {m_someDays, m_rolls})
        m_form->setRowVisible(box, chronicle);
    for (DateField* field : {m_from, m_to})
        m_form->setRowVisible(field, ranged);
    m_order.range = ranged ? DayRange{m_from->day(), m_to->day()} : DayRange();
    m_order.rolls = m_rolls->isChecked();
}

bool ReportDialog::hasTale() const {
    const BattleRecord* record =
        m_order.kind == ReportKind::Battle ? m_document.campaign().find(m_order.battle) : nullptr;
    if (!record || record->status != BattleStatus::UnderWay)
        return record && record->isDecided();
    const Result<Battle> battle = m_document.battle(record->id);
    return battle && battle->isOver();
}

QLayout* ReportDialog::makeButtons() {
    QPushButton* toPrinter = makePrimaryButton(tr("Print…"), "print", "print");
    connect(toPrinter, &QPushButton::clicked, this, &ReportDialog::print);
    QPushButton* pdf = makeButton(tr("Save as PDF…"), "savePdf");
    connect(pdf, &QPushButton::clicked, this, [this] { chooseFile(Format::Pdf); });
    QPushButton* others = makeButton(tr("Other formats"), "otherFormats");
    auto* menu = named(new QMenu(others), "formatMenu", tr("Other formats"));
    const auto add = [this, menu](const QString& text, Format format) {
        return menu->addAction(text, this, [this, format] { chooseFile(format); });
    };
    add(tr("One web page (HTML)…"), Format::Html);
    add(tr("Markdown…"), Format::Markdown);
    menu->addSeparator();
    m_pictureActions = {add(tr("The timeline or chart as PNG…"), Format::Png),
                        add(tr("The timeline or chart as SVG…"), Format::Svg)};
    others->setMenu(menu);
    QPushButton* done = makeButton(tr("Close"), "close");
    connect(done, &QPushButton::clicked, this, &QDialog::reject);
    toPrinter->setDefault(true);

    m_outlets = {toPrinter, pdf, others};
    auto* column = new QVBoxLayout;
    for (QPushButton* button : {toPrinter, pdf, others, done})
        column->addWidget(button);
    return column;
}

void ReportDialog::showEvent(QShowEvent* event) {
    QDialog::showEvent(event);
    if (!event->spontaneous())
        QTimer::singleShot(0, this, &ReportDialog::preview);
}

void ReportDialog::listSubjects() {
    const QSignalBlocker quiet(m_subject);
    m_subject->clear();
    const auto add = [this](const QString& text, qint64 id, bool chosen) {
        m_subject->addItem(text, id);
        if (chosen)
            m_subject->setCurrentIndex(m_subject->count() - 1);
    };
    const CampaignView war = viewOf(m_document.campaign(), Audience::Gm, Depth::Chart);
    if (m_order.kind == ReportKind::Muster) {
        for (const ArmyView& army : war.armies)
            add(army.name, army.id.value, army.id == m_order.army);
    } else if (!isOfWholeWar(m_order.kind)) {
        // The rule systems are listed under negative numbers, beside the battles.
        for (const System system : systemsWithOwnRules()) {
            if (m_order.kind == ReportKind::Rules)
                add(fill(tr("Any %1"), label(system).toLower()), -1 - static_cast<int>(system),
                    !m_order.battle && system == m_order.system);
        }
        const BattleStatus unfit =
            m_order.kind == ReportKind::Battle ? BattleStatus::Planned : BattleStatus::ResultOnly;
        for (auto battle = war.battles.rbegin(); battle != war.battles.rend(); ++battle) {
            if (battle->status != unfit)
                add(dotted({battle->name, battle->date}), battle->id.value, battle->id == m_order.battle);
        }
    }
    m_form->setRowVisible(m_subject, !isOfWholeWar(m_order.kind));
    m_subject->setEnabled(m_subject->count() > 0);
    showDayChoices();
    m_about->setText(kindTexts().at(static_cast<int>(m_order.kind)).about);
    readSubject();
}

void ReportDialog::readSubject() {
    const qint64 id = m_subject->currentData().toLongLong();
    if (m_order.kind == ReportKind::Muster)
        m_order.army = {id};
    else if (!isOfWholeWar(m_order.kind))
        m_order.battle = {std::max<qint64>(id, 0)};
    if (id < 0)
        m_order.system = *std::ranges::find(systems(), -1 - id, [](System one) { return qint64{int{one}}; });
    m_form->setRowVisible(m_rewrite, hasTale());
}

bool ReportDialog::run(const QString& doing, const std::function<Status(const OnProgress&)>& job) {
    QProgressDialog progress(doing, tr("Cancel"), 0, 1000, this);
    progress.setObjectName("reportProgress");
    progress.setWindowTitle(windowTitle());
    progress.setWindowModality(Qt::WindowModal);
    progress.setMinimumDuration(400);
    progress.setAutoClose(false);
    progress.setValue(0);
    m_status->clear();
    const Status result = job([&progress](qsizetype done, qsizetype total) {
        progress.setValue(static_cast<int>(999 * done / std::max<qsizetype>(1, total)));
        // setValue() lets Cancel be pressed only when the bar moves.
        if (progress.isVisible())
            QCoreApplication::processEvents();
        return !progress.wasCanceled();
    });
    if (!result && progress.wasCanceled()) {
        m_error->dismiss();
        m_status->setText(result.error().message);
        return false;
    }
    return m_error->check(result);
}

void ReportDialog::preview() {
    m_pages.reset();
    m_view->showPages({});
    const bool made = run(tr("Laying out the pages…"), [this](const OnProgress& progress) -> Status {
        if (!isOfWholeWar(m_order.kind) && m_subject->count() == 0)
            return fail(m_order.kind == ReportKind::Muster
                            ? tr("There is no army yet. Muster one on the Armies page.")
                            : tr("There is no such battle yet. Start one on the Battles page."));
        Result<Report> report = compose(m_document, m_order, partOf(progress, 0, 60));
        WL_TRY(report);
        const Result<Pages> pages =
            Pages::of(*report, static_cast<Paper>(m_paper->currentIndex()), partOf(progress, 60, 100));
        WL_TRY(pages);
        m_report = std::move(*report);
        m_pages = *pages;
        return {};
    });
    m_view->showPages(m_pages);
    for (QWidget* outlet : std::as_const(m_outlets))
        outlet->setEnabled(made);
    for (QAction* action : std::as_const(m_pictureActions))
        action->setEnabled(made && m_report.picture);
    if (made) {
        m_status->setText(counted(m_pages->count(), tr("1 page"), tr("%1 pages")));
        m_error->showError(fontWarning(m_report));
    }
}

void ReportDialog::chooseFile(Format format) {
    const FileKind kind = fileKindOf(format);
    const QString reader =
        m_order.faction || m_order.commander ? readerOf(m_document.campaign(), m_order.edition()) : tr("players");
    const QString title = m_order.audience == Audience::Gm ? m_report.title : fill("%1 (%2)", m_report.title, reader);
    const QString path = chooseFileToSave(this, fill(tr("Save as %1"), kind.name), title, kind.name, kind.suffix);
    if (!path.isEmpty())
        saveAs(format, path);
}

bool ReportDialog::saveAs(Format format, const QString& path) {
    const bool saved = run(tr("Saving…"), [&](const OnProgress& progress) -> Status {
        if (!m_pages || ((format == Format::Png || format == Format::Svg) && !m_report.picture))
            return fail(tr("There is nothing to save."));
        switch (format) {
        case Format::Html: return saveHtml(m_report, path, progress);
        case Format::Markdown: return saveMarkdown(m_report, path, progress);
        case Format::Png: return savePng(*m_report.picture, path);
        case Format::Svg: return saveSvg(*m_report.picture, path);
        default: return savePdf(*m_pages, path, progress);
        }
    });
    if (saved && (format == Format::Pdf || format == Format::Png))
        m_error->showError(fontWarning(m_report));
    if (saved)
        m_status->setText(fill(tr("Saved as “%1”."), QFileInfo(path).fileName()));
    return saved;
}

void ReportDialog::print() {
    QPrinter printer(QPrinter::HighResolution);
    printer.setDocName(m_pages->title());
    printer.setPageSize(pageSizeOf(m_pages->paper()));
    // The pages have margins of their own.
    printer.setFullPage(true);
    // Qt 6.4 refuses whatever is typed under "Pages" while the printer has no range yet.
    printer.setFromTo(1, m_pages->count());
    QPrintDialog dialog(&printer, this);
    dialog.setMinMax(1, m_pages->count());
    if (dialog.exec() != QDialog::Accepted)
        return;
    const QList<int> chosen = takePagesToPrint(printer, m_pages->count());
    const bool sent = run(tr("Printing…"), [&](const OnProgress& progress) -> Status {
        if (chosen.isEmpty())
            return fail(tr("The report has none of those pages."));
        // The job is aborted while its painter is still open, or the pages so far would be printed.
        return m_pages->print(
            printer,
            [&](qsizetype done, qsizetype total) {
                const bool goOn = progress(done, total);
                if (!goOn)
                    printer.abort();
                return goOn;
            },
            chosen);
    });
    if (sent)
        m_status->setText(printer.outputFileName().isEmpty()
                              ? tr("Sent to the printer.")
                              : fill(tr("Saved as “%1”."), QFileInfo(printer.outputFileName()).fileName()));
}

} // namespace warledger
