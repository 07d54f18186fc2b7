#include "ui/campaign/JournalTab.h"

#include "core/base/Cut.h"
#include "core/campaign/Places.h"
#include "ui/widgets/DateField.h"
#include "ui/widgets/Inputs.h"
#include "ui/widgets/SheetView.h"
#include "ui/workspace/Removal.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QCompleter>
#include <QFormLayout>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <QStringListModel>

namespace warledger {
namespace {

constexpr int noteColumn = 2;

Status setPlace(Campaign& campaign, JournalNote& note, const QString& name) {
    const Result<PlaceId> place = placeNamed(campaign, name);
    WL_TRY(place);
    note.place = *place;
    return {};
}

/// Shows the latest notes whole. Measuring all of a long journal would make the window slow to resize.
void fitRows(QAbstractItemView* list, QHeaderView* rows) {
    constexpr int mostMeasured = 100;
    for (int row = 0; row < std::min(rows->count(), mostMeasured); ++row)
        rows->resizeSection(row, list->sizeHintForRow(row) + theme::em(0.7));
}

} // namespace

JournalTab::JournalTab(Workspace& workspace, QWidget* parent)
    : Page(workspace, parent),
      m_list(named(new SheetView(new SheetModel, TableUse::Reading, noteColumn), "journal", tr("Journal"))),
      m_empty(
          new EmptyHint("book", tr("The journal is empty"),
                        tr("Write what happens between the battles. Public notes go into the players’ chronicle, and "
                           "secret ones only into yours."))),
      m_form(new Card), m_date(named(new DateField, "noteDate", tr("Date of the note"))),
      m_place(named(new TextField, "notePlace", tr("Place of the note"))),
      m_text(named(new NotesField, "noteText", tr("Note"))),
      m_secret(named(new QCheckBox(tr("Secret: keep it from the players")), "noteSecret", tr("Secret"))),
      m_error(new ErrorLine), m_add(makePrimaryButton(tr("Add to the journal"), "addNote")),
      m_new(makeButton(tr("New note"), "newNote", "add")), m_remove(makeButton(tr("Remove"), "removeNote", "remove")) {
    layOut();
    connect(m_list, &SheetView::currentIdChanged, this, [this](qint64 id) {
        if (!m_refreshing && id != 0 && id != m_note.value)
            showNote({id});
    });
    connect(m_list, &SheetView::opened, m_text, qOverload<>(&QWidget::setFocus));
    connect(m_list, &SheetView::removalRequested, this, [this](qint64 id) { remove({id}); });
    connect(m_remove, &QPushButton::clicked, this, [this] { remove(m_note); });
    connect(m_add, &QPushButton::clicked, this, [this] {
        if (m_date->commit() && add(m_secret->isChecked()))
            m_text->setFocus();
    });
    connect(m_new, &QPushButton::clicked, this, [this] {
        showNote({});
        m_text->setFocus();
    });
    connect(m_date, &DateField::dayEdited, this, [this](Day day) {
        edit(m_note, m_date, [day](Campaign&, JournalNote& note) {
            note.day = day;
            return Status();
        });
    });
    connect(m_place, &TextField::committed, this, [this](const QString& name) {
        edit(m_note, m_place, [&](Campaign& campaign, JournalNote& note) { return setPlace(campaign, note, name); });
    });
    m_text->storeWith([this](qint64 id, const QString& text) {
        return edit({id}, nullptr, [&](Campaign&, JournalNote& note) {
            note.text = text;
            return Status();
        });
    });
    connect(m_secret, &QCheckBox::clicked, this, [this](bool secret) {
        edit(m_note, nullptr, [secret](Campaign&, JournalNote& note) {
            note.secret = secret;
            return Status();
        });
    });
}

void JournalTab::layOut() {
    m_list->sheet()->setColumns({{tr("Date")}, {tr("Place")}, {tr("Note")}});
    m_list->setWordWrap(true);
    m_list->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn); // or its coming and going would wrap the notes anew
    connect(m_list->horizontalHeader(), &QHeaderView::sectionResized, this, [this](int column) {
        if (column == noteColumn)
            fitRows(m_list, m_list->verticalHeader());
    });
    m_date->setErrorLine(m_error);
    m_place->setPlaceholderText(tr("Optional"));
    auto* completer = new QCompleter(m_place);
    completer->setModel(new QStringListModel(completer));
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    m_place->setCompleter(completer);
    m_text->setPlaceholderText(tr("What happened?"));

    auto* fields = new QFormLayout;
    fields->addRow(tr("Date"), m_date);
    fields->addRow(tr("Place"), m_place);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_add);
    buttons->addWidget(m_new);
    buttons->addStretch();
    buttons->addWidget(m_remove);
    m_form->body()->addLayout(fields);
    m_form->body()->addWidget(m_text, 1);
    m_form->body()->addWidget(m_secret);
    m_form->body()->addWidget(m_error);
    m_form->body()->addLayout(buttons);

    auto* row = new QHBoxLayout(this);
    row->setSpacing(theme::em(0.8));
    row->addWidget(m_list, 2);
    row->addWidget(m_empty, 2);
    row->addWidget(m_form, 1);
}

bool JournalTab::dependsOn(const ChangeSet& changes) const {
    return changes.touches<JournalNote, Place, Settings>();
}

void JournalTab::refresh() {
    std::vector<const JournalNote*> notes;
    for (const JournalNote& note : campaign().journal())
        notes.push_back(&note);
    std::ranges::sort(notes, std::greater(), [](const JournalNote* note) { return std::pair(note->day, note->id); });
    std::vector<SheetRow> rows;
    for (const JournalNote* note : notes) {
        const QString text = cutTo(note->text, 500);
        rows.push_back({note->id.value,
                        {{campaign().dateText(note->day)},
                         {.text = campaign().nameOf(note->place), .tone = Tone::Muted},
                         {.text = note->secret ? fill(tr("Secret: %1"), text.simplified()) : text.simplified(),
                          .icon = note->secret ? "hidden" : "",
                          .tip = text}}});
    }
    m_list->setVisible(!rows.empty());
    m_empty->setVisible(rows.empty());
    {
        const QScopedValueRollback refreshing(m_refreshing, true);
        m_list->sheet()->setRows(std::move(rows));
    }
    m_list->fit();
    fitRows(m_list, m_list->verticalHeader());

    QStringList places;
    for (const Place& place : campaign().places())
        places << place.name;
    qobject_cast<QStringListModel*>(m_place->completer()->model())->setStringList(places);
    m_date->setCalendar(campaign().settings().calendar);
    // A new note that is being written stays as it is.
    if (m_note || (m_text->toPlainText().isEmpty() && m_place->text().isEmpty()))
        fillForm();
}

bool JournalTab::isWriting() const {
    return !m_note && !m_text->toPlainText().trimmed().isEmpty();
}

// A note that the GM has not finished may be one that the players must not see, so it is added as a secret.
QStringList JournalTab::keep(Occasion occasion) {
    if (occasion == Occasion::Closing && isWriting() && !add(true))
        return {m_text->toPlainText()};
    return {};
}

void JournalTab::showNote(NoteId id) {
    if (isWriting()) {
        if (!id || !add(true)) {
            const QScopedValueRollback refreshing(m_refreshing, true);
            return m_list->selectionModel()->clear();
        }
        workspace().notify(
            tr("The note that you were writing is in the journal, as a secret until you say otherwise."));
    }
    m_note = id;
    m_error->dismiss();
    fillForm();
}

void JournalTab::fillForm() {
    const JournalNote* stored = campaign().find(m_note);
    const JournalNote note = stored ? *stored : JournalNote{.day = campaign().today()};
    m_note = note.id;
    m_form->setHeading(m_note ? tr("Note") : tr("New note"));
    m_date->setDay(note.day);
    m_place->showValue(campaign().nameOf(note.place));
    m_secret->setChecked(note.secret);
    m_add->setVisible(!m_note);
    m_new->setVisible(bool(m_note));
    m_remove->setVisible(bool(m_note));
    {
        const QScopedValueRollback refreshing(m_refreshing, true);
        if (m_note)
            m_list->setCurrentId(m_note.value);
        else
            m_list->selectionModel()->clear();
    }
    m_text->showNotes(m_note.value, note.text);
}

Status JournalTab::edit(NoteId id, QWidget* field, const std::function<Status(Campaign&, JournalNote&)>& change) {
    if (!campaign().find(id))
        return {};
    Status status = document().change(tr("Edit a note"), [&](Campaign& campaign) -> Status {
        JournalNote note = *campaign.find(id);
        WL_TRY(change(campaign, note));
        campaign.put(note);
        return {};
    });
    m_error->check(status, field);
    return status;
}

bool JournalTab::add(bool secret) {
    const Status added = document().change(tr("Add a note"), [&](Campaign& campaign) -> Status {
        JournalNote note{.day = m_date->day(), .text = m_text->toPlainText().trimmed(), .secret = secret};
        WL_TRY(setPlace(campaign, note, m_place->text()));
        campaign.put(note);
        return {};
    });
    if (!m_error->check(added))
        return false;
    m_text->clear();
    m_place->clear();
    fillForm();
    return true;
}

void JournalTab::remove(NoteId id) {
    removeWithNotice(workspace(), tr("the note"), false, [id](Campaign& campaign) {
        campaign.erase<JournalNote>(id);
        return Status();
    });
}

} // namespace warledger
