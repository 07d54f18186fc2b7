#include "ui/campaign/DispatchTab.h"

#include "core/base/Text.h"
#include "core/campaign/Places.h"
#include "core/campaign/War.h"
#include "core/campaign/war/Letters.h"
#include "core/campaign/war/Lives.h"
#include "core/campaign/war/Sorting.h"
#include "core/report/Chat.h"
#include "core/report/DispatchReport.h"
#include "core/report/Export.h"
#include "core/view/Words.h"
#include "ui/preferences/Preferences.h"
#include "ui/war/Orders.h"
#include "ui/widgets/FlowLayout.h"
#include "ui/widgets/Inks.h"
#include "ui/widgets/Inputs.h"
#include "ui/widgets/SheetView.h"
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QListWidget>
#include <QShortcut>

namespace warledger {

namespace {

class FigureView : public QWidget {
public:
    explicit FigureView(const std::optional<block::Figure>& figure) : m_figure(figure) {}

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        if (m_figure)
            m_figure->paint(painter, inkFor(*this), size());
    }

private:
    const std::optional<block::Figure>& m_figure;
};

const SentDispatch* latestSent(const Campaign& campaign, HeroId hero) {
    const SentDispatch* latest = nullptr;
    for (const SentDispatch* sent : campaign.table<SentDispatch>().of(hero))
        latest = sent->day <= campaign.today() && (!latest || sent->day >= latest->day) ? sent : latest;
    return latest;
}

/// Whether the commander has had today's dispatch, and nothing has come since.
bool isUpToDate(const Campaign& campaign, const DispatchView& draft) {
    const SentDispatch* sent = latestSent(campaign, draft.hero);
    return sent && sent->day == draft.day && draft.news == 0 &&
           campaign.table<Commander>().find(draft.hero)->line.isEmpty();
}

} // namespace

DispatchTab::DispatchTab(Workspace& workspace)
    : Page(workspace),
      m_commanders(named(new SheetView(new SheetModel, TableUse::Reading), "commanders", tr("Commanders"))),
      m_which(named(new QComboBox, "whichDispatch", tr("Which dispatch"))),
      m_untrue(named(new Notice, "untrueDispatch", {})),
      m_lines(named(new QListWidget, "dispatch", tr("The dispatch"))),
      m_picture(named(new FigureView(m_figure), "dispatchMap", tr("What they know of the map"))),
      m_ownLine(named(new TextField, "ownLine", tr("A line from you"))),
      m_status(named(new ElidingLabel({}, TextRole::Body, Tone::Muted), "dispatchStatus", {})) {
    m_commanders->sheet()->setColumns(
        {{tr("Commander")}, {tr("New"), tr("Sightings, letters and news since their last dispatch"), Qt::AlignRight}});
    m_untrue->setClosable(false);
    m_lines->setWordWrap(true);
    m_lines->setSpacing(theme::em(0.12));
    m_lines->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_lines->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_lines->setTextElideMode(Qt::ElideNone);
    m_lines->setResizeMode(QListView::Adjust);
    m_ownLine->setPlaceholderText(tr("Add a line of your own"));
    m_which->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (QWidget* part : std::initializer_list<QWidget*>{m_commanders, m_lines, m_picture})
        part->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);

    auto* text = new QVBoxLayout;
    for (QWidget* part : std::initializer_list<QWidget*>{m_which, m_untrue, m_lines, m_ownLine})
        text->addWidget(part);
    auto* row = new QHBoxLayout;
    row->addWidget(m_commanders, 4);
    row->addLayout(text, 8);
    row->addWidget(m_picture, 8);
    auto* column = new QVBoxLayout(this);
    column->addLayout(row, 1);
    column->addLayout(makeButtons());
    column->addWidget(m_status);
    setFocusProxy(m_commanders);

    connect(m_commanders, &SheetView::currentIdChanged, this, [this] { listDispatches(true); });
    connect(m_which, &QComboBox::activated, this, &DispatchTab::showDispatch);
    connect(m_lines, &QListWidget::currentRowChanged, this, [this](int line) {
        m_strike->setEnabled(line >= 0 && line < std::ssize(m_shown) && m_shown[line].scouts);
    });
    connect(m_ownLine, &TextField::committed, this, [this](const QString& line) {
        if (commander())
            this->workspace().check(document().put(tr("Add a line to a dispatch"), Commander{commander(), line}));
    });
    connect(&m_checker, &QTimer::timeout, this, &DispatchTab::checkNext);
}

QLayout* DispatchTab::makeButtons() {
    auto* buttons = new FlowLayout;
    const auto add = [&](QPushButton* button, Qt::Key key, const std::function<void()>& run) {
        buttons->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, run] {
            if (commander())
                run();
        });
        new QShortcut(key, this, button, &QPushButton::click, Qt::WidgetWithChildrenShortcut);
        button->setFocusPolicy(Qt::TabFocus);
        return button;
    };
    m_copyText = add(makePrimaryButton(tr("Copy the text (C)"), "copyDispatch"), Qt::Key_C, [this] { copyText(); });
    m_copyPicture = add(makeButton(tr("Copy the map (P)"), "copyDispatchMap"), Qt::Key_P, [this] { copyPicture(); });
    add(makeButton(tr("Letter… (L)"), "sendLetter"), Qt::Key_L, [this] { askForLetter(workspace(), commander()); });
    add(makeButton(tr("March… (M)"), "orderCommander"), Qt::Key_M,
        [this] { askToMarch(workspace(), {heroOn(campaign(), commander(), campaign().today()).army}); });
    add(makeButton(tr("Sighting… (S)"), "plantSighting"), Qt::Key_S,
        [this] { askForSighting(workspace(), {}, {}, commander()); });
    m_strike = add(makeButton(tr("Not seen (X)"), "strikeOut"), Qt::Key_X, [this] { strikeOutLine(); });
    m_strike->setToolTip(tr("Keeps the selected sighting from this commander, as if the scouts had missed that army"));
    add(makeButton(tr("Save all… (A)"), "saveDispatches"), Qt::Key_A, [this] {
        if (const QString folder = QFileDialog::getExistingDirectory(this, tr("Save today’s dispatches"),
                                                                     Preferences::instance().folder());
            !folder.isEmpty())
            saveAll(folder);
    });
    return buttons;
}

HeroId DispatchTab::commander() const {
    return m_drafts.contains({m_commanders->currentId()}) ? HeroId{m_commanders->currentId()} : HeroId();
}

const SentDispatch* DispatchTab::chosenSent() const {
    return campaign().table<SentDispatch>().find({m_which->currentData().toLongLong()});
}

bool DispatchTab::dependsOn(const ChangeSet& changes) const {
    // Sending a dispatch or adding a line concerns only that commander.
    ChangeSet rest = changes;
    for (const SentDispatch& sent : std::exchange(std::get<TableChange<SentDispatch>>(rest.tables).written, {}))
        m_drafts.erase(sent.hero);
    for (const Commander& one : std::exchange(std::get<TableChange<Commander>>(rest.tables).written, {}))
        m_drafts.erase(one.id);
    if (!rest.isEmpty()) {
        m_drafts.clear();
        m_verdicts.clear();
    }
    return true;
}

void DispatchTab::refresh() {
    if (const QByteArray bytes = campaign().map() ? campaign().map()->bytes : QByteArray();
        std::exchange(m_imageBytes, bytes) != bytes)
        m_image = decodeMap(bytes).value_or(QImage());
    for (const HeroId hero : commandersOf(campaign())) {
        if (!m_drafts.contains(hero))
            m_drafts[hero] = dispatchFor(campaign(), hero);
    }
    showCommanders();
    if (!commander())
        m_commanders->setCurrentId(m_commanders->sheet()->idAt(0));
    listDispatches(true);
    m_checker.start();
}

void DispatchTab::showCommanders() {
    std::vector<SheetRow> rows;
    for (const auto& [hero, draft] : m_drafts) {
        const auto isUntrue = [this](const SentDispatch* sent) {
            return m_verdicts.contains(sent->id) && !m_verdicts.at(sent->id);
        };
        const bool isFlagged = std::ranges::any_of(campaign().table<SentDispatch>().of(hero), isUntrue);
        const bool isSent = isUpToDate(campaign(), draft);
        const Army* army = campaign().find(heroOn(campaign(), hero, draft.day).army);
        rows.push_back({hero.value,
                        {{.text = campaign().nameOf(hero),
                          .swatch = army ? QColor(army->colour) : QColor(),
                          .tip = dotted({campaign().nameOf(hero), army ? army->name : QString()})},
                         {.text = isSent ? tr("Sent") : toText(draft.news),
                          .tone = isSent ? Tone::Muted : Tone::Accent,
                          .icon = isFlagged ? "warning" : "",
                          .tip = isFlagged ? tr("A correction has made one of their dispatches untrue") : QString()}}});
    }
    m_commanders->sheet()->setRows(std::move(rows));
    m_commanders->fit();
}

void DispatchTab::listDispatches(bool latest) {
    const int chosen = m_which->currentIndex();
    m_which->clear();
    if (commander() && !isUpToDate(campaign(), m_drafts.at(commander())))
        m_which->addItem(tr("Today’s, not yet sent"));
    std::vector<const SentDispatch*> sent = campaign().table<SentDispatch>().of(commander());
    sortStably(sent, [this](const SentDispatch* one) {
        return std::tuple(one->day > campaign().today(), -one->day, -one->id.value);
    });
    for (const SentDispatch* one : sent) {
        const bool isUntrue = m_verdicts.contains(one->id) && !m_verdicts.at(one->id);
        m_which->addItem(
            isUntrue ? theme::icon("warning", Tone::Warning) : QIcon(),
            fill(isUntrue ? tr("Sent on %1, and no longer true") : tr("Sent on %1"), campaign().dateText(one->day)),
            one->id.value);
    }
    m_which->setCurrentIndex(latest ? 0 : chosen);
    if (latest)
        showDispatch();
}

void DispatchTab::showDispatch() {
    m_lines->clear();
    m_shown.clear();
    m_figure.reset();
    m_messages.clear();
    m_nextMessage = 0;
    m_status->setText(tr("Copying all of its text marks a dispatch as sent."));
    const auto add = [this](const DispatchView::Line& line, bool isTitle) {
        auto* item = new QListWidgetItem(line.text, m_lines);
        QFont font = m_lines->font();
        font.setBold(isTitle);
        item->setFont(font);
        m_shown.push_back(line);
    };
    const SentDispatch* sent = chosenSent();
    if (sent) {
        m_messages = chatMessagesOf(sent->text);
        for (const QString& section : sent->text.split("\n\n").mid(1)) {
            const QStringList lines = section.split("\n• ");
            for (qsizetype line = 0; line < lines.size(); ++line)
                add({lines[line]}, line == 0 && lines.size() > 1);
        }
        if (!m_verdicts.contains(sent->id))
            m_verdicts[sent->id] = isStillTrue(campaign(), *sent);
    } else if (commander()) {
        m_messages = chatMessagesOf(m_drafts.at(commander()).text());
        for (const DispatchView::Section& section : m_drafts.at(commander()).sections) {
            add({section.title}, true);
            for (const DispatchView::Line& line : section.lines)
                add(line, false);
        }
    }
    if (Campaign then = campaign(); sent && sent->day < then.today() && advanceTo(then, sent->day))
        m_figure = dispatchFigure(dispatchFor(then, sent->hero), m_image);
    else if (commander())
        m_figure = dispatchFigure(m_drafts.at(commander()), m_image);
    m_untrue->showNotice(sent && !m_verdicts.at(sent->id)
                             ? tr("You have since corrected the past, and part of this dispatch is no longer true.")
                             : QString(),
                         NoticeKind::Warning);
    m_ownLine->showValue(commander() ? campaign().table<Commander>().find(commander())->line : QString());
    m_picture->setVisible(m_figure.has_value());
    m_picture->update();
    m_copyPicture->setEnabled(m_figure.has_value());
    m_strike->setEnabled(false);
}

void DispatchTab::checkNext() {
    const SentDispatch* next = nullptr;
    for (const SentDispatch& sent : campaign().table<SentDispatch>())
        next = m_verdicts.contains(sent.id) ? next : &sent;
    if (!next || !isVisible() || m_drafts.empty())
        return m_checker.stop();
    if (m_verdicts[next->id] = isStillTrue(campaign(), *next); !m_verdicts[next->id]) {
        showCommanders();
        listDispatches(false);
    }
}

void DispatchTab::copyText() {
    const qsizetype part = m_nextMessage;
    const qsizetype parts = m_messages.size();
    const QString name = campaign().nameOf(commander());
    QApplication::clipboard()->setText(m_messages.value(part));
    m_nextMessage = (part + 1) % parts;
    if (m_nextMessage == 0 && !chosenSent()) {
        const DispatchView draft = m_drafts.at(commander());
        if (!workspace().check(document().change(fill(tr("Send the dispatch for %1"), name),
                                                 [&](Campaign& war) { return markAsSent(war, draft); })))
            return;
    }
    m_status->setText(part + 1 < parts
                          ? fill(tr("Copied part %1 of %2. Paste it, and press C for the next."), part + 1, parts)
                      : parts > 1 ? fill(tr("Copied the last part for %1."), name)
                                  : fill(tr("Copied the text for %1."), name));
}

void DispatchTab::copyPicture() {
    if (!m_figure)
        return;
    QApplication::clipboard()->setImage(imageOf(*m_figure, chatPictureWidth));
    m_status->setText(fill(tr("Copied the map for %1."), campaign().nameOf(commander())));
}

void DispatchTab::strikeOutLine() {
    const DispatchView::Line line = m_shown.at(static_cast<std::size_t>(m_lines->currentRow()));
    const HeroId hero = commander();
    workspace().check(document().change(tr("Keep a sighting from a commander"),
                                        [&](Campaign& war) { return strikeOut(war, hero, line); }));
}

void DispatchTab::saveAll(const QString& folder) {
    // One that went out today is saved as it was sent.
    std::vector<DispatchView> all;
    std::vector<DispatchView> unsent;
    for (const auto& [hero, draft] : m_drafts) {
        Campaign before = campaign();
        const bool isSent = isUpToDate(before, draft);
        if (isSent)
            before.erase<SentDispatch>(latestSent(campaign(), hero)->id);
        all.push_back(isSent ? dispatchFor(before, hero) : draft);
        if (!isSent)
            unsent.push_back(draft);
    }
    FileBatch batch;
    const Status saved =
        addDispatches(batch, folder, all, m_image).and_then([&] { return batch.commit(); }).and_then([&] {
            return document().change(tr("Send all dispatches"), [&](Campaign& war) -> Status {
                for (const DispatchView& draft : unsent)
                    WL_TRY(markAsSent(war, draft));
                return {};
            });
        });
    if (workspace().check(saved))
        m_status->setText(fill(tr("Saved them in %1."), QDir::toNativeSeparators(folder)));
}

} // namespace warledger
